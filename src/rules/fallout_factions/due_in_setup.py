"""What is due in each step of set-up, and from whom."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from ledger.rulebook import Due, GameEvent, count, listing, say
from ledger.rulebook.accounts import FUNDS
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, Side
from rules.fallout_factions.battlefield import TOKENS, tokens_wanted
from rules.fallout_factions.boston import CAPS, COVERED, Scenario
from rules.fallout_factions.deployment import DEPLOY_FORWARD, DEPLOY_GROUPS
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.reputation import leg_up
from rules.fallout_factions.scenarios import SCOUTING_LIMIT
from rules.fallout_factions.sitting_out import SITTING_OUT_HALF, SITTING_OUT_LEADER, fewest_playing
from rules.fallout_factions.steps import setup_left


def due_in_setup(campaign: Fallout, game: Battle) -> Iterator[Due]:
    """The first step that anyone has to take, and any before it that do not hold it up."""
    for event, sides in setup_left(game):
        present = [side for side in sides if not side.crew.left]
        dues = list(_STEPS[event](campaign, game, present)) if present else []
        yield from dues
        # Few crews need step 1. Once one crew's Chems are shown, the other may well have none.
        is_revealed = event is events.ChemsPurchased and len(sides) == 1
        if dues and not (event is events.LeaderNominated or is_revealed):
            return


def has_a_say(campaign: Fallout, game: Battle, side: Side, step: type[GameEvent]) -> bool:
    """Whether this side has anything to enter in a step that each crew takes for itself."""
    return not side.crew.left and any(_STEPS[step](campaign, game, [side]))


def scouts(options: FalloutOptions, game: Battle) -> dict[Side, float]:
    """The sides that can move the scenario roll, and by how much."""
    limit = options.scouting_limit if options.enforces(SCOUTING_LIMIT) else inf
    most = {side: min(_to_spend(options, game, side), limit) for side in game.sides}
    return {side: points for side, points in most.items() if points > 0 and not side.crew.left}


def _to_spend(options: FalloutOptions, game: Battle, side: Side) -> float:
    """Its Scouting Points of the Location, unless the club allows debts."""
    held = side.crew.balance(game.location.scouting) if game.location else 0
    return held if options.enforces(FUNDS) else inf


def _points(most: float) -> str:
    return "Scouting Points" if most == inf else f"up to {count(int(most), 'Scouting Point')}"


def crews_of(sides: Iterable[Side]) -> tuple[Crew, ...]:
    return tuple(side.crew for side in sides if not side.crew.left)


def _leaders(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    for crew in crews_of(sides):
        if crew.available and not crew.natural_leaders:
            what = say(
                "{} has no Natural Leader available, and must name a Leader for {}.", crew, game
            )
            yield Due((crew,), events.LeaderNominated, what, game)


def _location(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    what = say(
        "{} each take a Strategy Test for {}. More Hits choose the Location, and level "
        "Hits mean the Wasteland.",
        listing(sides),
        game,
    )
    # The Hits say who chose, and on level Hits it is nobody.
    yield Due(crews_of(sides), events.LocationChosen, what, game, entries=({"player": None},))


def _roll(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    assert game.location
    options = campaign.options
    lower, higher = sorted(game.sides, key=lambda side: side.reputation)
    is_level = lower.reputation == higher.reputation
    below, above = ("the lower", "the higher") if is_level else (lower, higher)
    what = say(
        "{} may roll for the Scenario of {}. Below {}, {} chooses. Above {}, {} does. In "
        "between, it is a Skirmish.",
        listing(sides, "or"),
        game,
        options.skirmish_from,
        below,
        options.skirmish_to,
        above,
    )
    if is_level:
        what += " Reputations are level, so each rolls a die for who counts as the higher."
    for side, most in scouts(options, game).items():
        what += f" {side} may move the roll by spending {_points(most)}."
    yield Due(crews_of(sides), events.ScenarioRolled, what, game)


def _scenario(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    (side,) = sides
    what = say("{} is the Attacker in {}, and must choose the Scenario.", side, game)
    yield Due((side.crew,), events.ScenarioChosen, what, game)


def _battlefield(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    options = campaign.options
    pieces = [f"at least {count(options.major_terrain, 'piece')} of Major Terrain"]
    pieces += (count(n, TOKENS[kind]) for kind, n in tokens_wanted(options, game.scenario).items())
    what = say("The Battlefield of {} is to be set, with {}.", game, listing(pieces))
    yield Due(crews_of(sides), events.BattlefieldSet, what, game)


def _sitting_out(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    for side in sides:
        crew, options = side.crew, campaign.options
        half = fewest_playing(options, crew) if options.enforces(SITTING_OUT_HALF) else 0
        leader = 1 if side.leaders and options.enforces(SITTING_OUT_LEADER) else 0
        most = len(crew.available) - max(half, leader)
        if most > 0:
            what = say("{} may sit up to {} out of {}, or none.", side, count(most, "model"), game)
            yield Due((crew,), events.ModelsSatOut, what, game)
            if game.scenario in COVERED:
                return  # A Defender who declared first would take the Attacker's chance away.


def _chems(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    options = campaign.options
    for side in sides:
        crew, budget = side.crew, leg_up(options, game, side).chem_budget
        dice = count(crew.tier * options.chem_dice_per_tier, "die", "dice")
        leg_up_adds = f", to add to a Leg-Up of {budget}" if budget else ""
        words = (
            "{} rolls {} for the Chem Budget in {}{}, and may buy Chems. {} has {} Caps besides."
        )
        what = say(words, side, dice, game, leg_up_adds, side, crew.balance(CAPS))
        yield Due((crew,), events.ChemsPurchased, what, game)


def _repositioning(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    for side in sides:
        if (most := _to_spend(campaign.options, game, side)) > 0:
            what = say("{} may spend {} to reposition in {}.", side.crew, _points(most), game)
            yield Due((side.crew,), events.ModelsRepositioned, what, game)


def _deployment(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    for side in sides:
        is_checked = side is game.defender and game.scenario in COVERED
        terms = ", and ".join(_terms(campaign.options, game, side)) if is_checked else ""
        what = say("{} deploys in {}{}.", side, game, terms and f", with {terms}")
        yield Due((side.crew,), events.CrewDeployed, what, game)


def _terms(options: FalloutOptions, game: Battle, defender: Side) -> Iterator[str]:
    grunts = f"Grunts of up to {options.forward_health} Health in all"
    champions = min(options.forward_champions, len(defender.champions))
    if not options.enforces(DEPLOY_FORWARD):
        yield "any models forward"
    elif game.scenario is Scenario.KIDNAP and champions:
        yield from (f"{count(champions, 'Champion')} forward", grunts)
    else:
        yield f"{grunts} forward"
    if game.scenario is Scenario.SABOTAGE:
        yield f"the rest in two {'even ' if options.enforces(DEPLOY_GROUPS) else ''}groups"


_STEPS: dict[type[GameEvent], Callable[[Fallout, Battle, list[Side]], Iterator[Due]]] = {
    events.LeaderNominated: _leaders,
    events.LocationChosen: _location,
    events.ScenarioRolled: _roll,
    events.ScenarioChosen: _scenario,
    events.BattlefieldSet: _battlefield,
    events.ModelsSatOut: _sitting_out,
    events.ChemsPurchased: _chems,
    events.ModelsRepositioned: _repositioning,
    events.CrewDeployed: _deployment,
}
