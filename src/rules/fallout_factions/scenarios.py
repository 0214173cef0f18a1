"""Step 3: the roll, who chooses the Scenario, and what each Location allows."""

from ledger.rulebook import Posting, Rule, Ruling, Section, listing, say
from ledger.rulebook.messages import at_terminal
from rules.fallout_factions.aggregates import Battle, Fallout, Side, Token
from rules.fallout_factions.boston import Location, Scenario
from rules.fallout_factions.events import ScenarioChosen, ScenarioRolled
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.reputation import REPUTATION_TIED
from rules.fallout_factions.steps import SETUP_ORDER, GameEffect, TakeStep, side_of

rules = Section("Step 3: the Scenario")

SCOUTING_LIMIT = rules.refusal("scouting.limit", "Too many Scouting Points on the roll.")
SCENARIO_CHOOSER = rules.refusal(
    "scenario.chooser", "The roll gave the choice to the other crew, or to neither."
)
SCENARIO_LOCATION = rules.refusal(
    "scenario.location", "A Scenario that this Attacker cannot choose in this Location."
)
SCENARIO_ROLLED = rules.effect(
    "scenario.rolled", "The roll, moved by Scouting Points, says who chooses or forces a Skirmish."
)
SCENARIO_CHOSEN = rules.effect("scenario.chosen", "Whoever chooses the Scenario is the Attacker.")
rules.point(SCOUTING_LIMIT, at="scouting")
rules.point(SCENARIO_CHOOSER, at="player")
rules.point(SCENARIO_LOCATION, at="scenario")
rules.trim(SCOUTING_LIMIT, of="scouting")

_RAIDS = {Scenario.KIDNAP, Scenario.MIDNIGHT_RAID, Scenario.SABOTAGE}
_ON_HOME_TURF = {*_RAIDS, Scenario.CATTLE_DRIVE, Scenario.TRAPPED}
_WHERE_HOSTILE = {*_RAIDS, Scenario.SKIRMISH}
_ELSEWHERE = {Scenario.SKIRMISH, Scenario.CATTLE_DRIVE}

DIE = rules.die(ScenarioRolled, "roll", sides=lambda campaign: campaign.options.die)


class Roll(TakeStep):
    event: ScenarioRolled
    score: int
    chooser: Side | None

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        self.game.chooser = self.chooser

    def describe(self) -> str:
        roll = self.event.roll
        moved = f", which scouts make {self.score}" if self.score != roll else ""
        then = f"{self.chooser} chooses" if self.chooser else "nobody chooses"
        return f"the scenario roll is {roll}{moved}, so {then}"


class Choose(TakeStep):
    side: Side

    def describe(self) -> str:
        return f"{self.side} chooses the Scenario"


class SettleScenario(GameEffect):
    scenario: Scenario
    attacker: Side | None
    choices: dict[Side, tuple[Scenario, ...]]
    tokens: list[Token]

    def apply(self, campaign: Fallout) -> None:
        game = self.game
        game.settled_scenario, game.attacker = self.scenario, self.attacker
        game.tokens = self.tokens
        for side, scenarios in self.choices.items():
            side.scenarios = scenarios

    def describe(self) -> str:
        attacker = f"{self.attacker} as the" if self.attacker else "no"
        return f"the Scenario is {self.scenario} with {attacker} Attacker"


def choices(
    options: FalloutOptions, location: Location, attacker: Side, defender: Side
) -> tuple[Scenario, ...]:
    """What the Attacker may choose. We follow the rulebook's text, as its table has gaps."""
    if not options.enforces(SCENARIO_LOCATION):
        return tuple(Scenario)
    if location is Location.WASTELAND:
        outmatched = defender.reputation - attacker.reputation >= options.trapped_gap
        return (Scenario.SKIRMISH, Scenario.TRAPPED) if outmatched else (Scenario.SKIRMISH,)
    allowed: set[Scenario] = set()
    if defender.crew.home_turf is location:
        allowed |= _ON_HOME_TURF
    if defender.crew.balance(location.control) > attacker.crew.balance(location.control):
        allowed |= _WHERE_HOSTILE
    return tuple(scenario for scenario in Scenario if scenario in (allowed or _ELSEWHERE))


def offered(options: FalloutOptions, game: Battle, side: Side) -> tuple[Scenario, ...] | None:
    """What the crew could choose as the Attacker: as things stand, or as they stood at step 3."""
    if side.scenarios or not game.location:
        return side.scenarios
    return choices(options, game.location, side, game.against(side))


def settle(
    rule: Rule,
    options: FalloutOptions,
    game: Battle,
    location: Location,
    scenario: Scenario,
    attacker: Side | None,
) -> Ruling:
    allowed = {side: choices(options, location, side, game.against(side)) for side in game.sides}
    if attacker and scenario not in allowed[attacker]:
        standing = _standing(options, location, attacker, game.against(attacker))
        yield SCENARIO_LOCATION(
            f"{attacker} cannot choose {scenario} in {location.in_prose}, {standing}. "
            f"{attacker} may choose {listing(allowed[attacker], 'or')} there.",
            *game.with_rosters,
            *(side.crew.account_subject(location.control) for side in game.sides),
        )
    yield SettleScenario(rule, game, scenario, attacker, allowed, tokens_of(options, scenario))


def tokens_of(options: FalloutOptions, scenario: Scenario | None) -> list[Token]:
    objectives = options.sabotage_objectives if scenario is Scenario.SABOTAGE else 0
    return [Token(number) for number in range(1, objectives + 1)]


def _standing(options: FalloutOptions, location: Location, attacker: Side, defender: Side) -> str:
    if location is Location.WASTELAND:
        return (
            f"where only Trapped! can replace a Skirmish, against a Reputation at least "
            f"{options.trapped_gap} higher ({defender.reputation} against {attacker.reputation})"
        )
    own, theirs = (side.crew.balance(location.control) for side in (attacker, defender))
    turf = "is" if defender.crew.home_turf is location else "is not"
    return (
        f"where {attacker} has {own} Control, and {defender} has {theirs} and {turf} on Home Turf"
    )


@rules.on(ScenarioRolled)
def roll(campaign: Fallout, event: ScenarioRolled) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    assert game.location
    yield from DIE.objections(campaign, event)
    spent = {side_of(campaign, game, name): points for name, points in event.scouting.items()}
    for side, points in spent.items():
        if points > options.scouting_limit:
            spends = f"{side} spends {points} Scouting Points on the roll"
            yield SCOUTING_LIMIT(f"{spends}, and {options.scouting_limit} is the most.")
    higher = _higher(campaign, game, event)
    lower = game.against(higher)
    score = event.roll + spent.get(higher, 0) - spent.get(lower, 0)
    chooser = None
    if score < options.skirmish_from:
        chooser = lower
    elif score > options.skirmish_to:
        chooser = higher

    for side, points in spent.items():
        why = "moving the scenario roll"
        yield Posting(SCENARIO_ROLLED, side.crew, game.location.scouting, -points, why, game)
    yield Roll(SCENARIO_ROLLED, game, event, score, chooser)
    if not chooser:
        yield from settle(SCENARIO_ROLLED, options, game, game.location, Scenario.SKIRMISH, None)


def _higher(campaign: Fallout, game: Battle, event: ScenarioRolled) -> Side:
    named = side_of(campaign, game, event.higher) if event.higher else None
    one, other = game.sides
    if one.reputation != other.reputation:
        return max(game.sides, key=lambda side: side.reputation)
    if named is None:
        raise REPUTATION_TIED(
            f"{one} and {other} both have a Reputation of {one.reputation}. Each rolls a die: "
            + at_terminal("give whoever rolls more as `higher`.", "pick whoever rolls more."),
            *game.with_rosters,
        )
    return named


@rules.on(ScenarioChosen)
def choose(campaign: Fallout, event: ScenarioChosen) -> Ruling:
    game = campaign.game(event.game)
    assert game.location
    side = side_of(campaign, game, event.player)
    if (ScenarioRolled, None) not in game.recorded:
        raise SETUP_ORDER(
            say("{} has no scenario roll yet. Record {} first.", game, ScenarioRolled), game
        )
    if side is not game.chooser:
        given = (
            f"to {game.chooser}, not to {side}" if game.chooser else "to nobody: it is a Skirmish"
        )
        message = say("The roll in {} gave the choice {}.", game, given)
        yield SCENARIO_CHOOSER(message, *game.with_rosters)
    yield Choose(SCENARIO_CHOSEN, game, event, side)
    yield from settle(SCENARIO_CHOSEN, campaign.options, game, game.location, event.scenario, side)
