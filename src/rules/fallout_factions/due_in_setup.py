"""What is due in each step of set-up: from whom, and with which legal choices."""

from collections.abc import Callable, Iterable, Iterator

from ledger.rulebook import Due, GameEvent, count, listing
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, Member, Side
from rules.fallout_factions.boston import CAPS, COVERED, Location, Scenario, chem_account
from rules.fallout_factions.leaders import fit_to_lead
from rules.fallout_factions.models import Role
from rules.fallout_factions.reputation import leg_up
from rules.fallout_factions.scenarios import offered
from rules.fallout_factions.sitting_out import fewest_playing
from rules.fallout_factions.steps import SETUP, setup_left

_LONGEST_LIST = 100


def due_in_setup(campaign: Fallout, game: Battle) -> Iterator[Due]:
    """The first step that anyone has to take. Step 1 comes with the next, as few crews need it."""
    reached = None
    for event, sides in setup_left(game):
        if reached and SETUP[event] > reached:
            return
        if present := [side for side in sides if not side.crew.left]:
            for due in _STEPS[event](campaign, game, present):
                reached = None if event is events.LeaderNominated else SETUP[event]
                yield due


def numbers(least: int, most: int) -> tuple[int, ...]:
    """Empty if there are too many to pick from, so that the number is typed."""
    return tuple(range(least, most + 1)) if most - least < _LONGEST_LIST else ()


def names(things: Iterable[Member | Side]) -> tuple[str, ...]:
    return tuple(map(str, things))


def crews_of(sides: Iterable[Side]) -> tuple[Crew, ...]:
    return tuple(side.crew for side in sides if not side.crew.left)


def _leaders(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    for crew in crews_of(sides):
        if crew.available and not crew.natural_leaders:
            what = f"{crew} has no Natural Leader available, and names a Leader for {game}."
            choices = {"model": names(fit_to_lead(crew))}
            yield Due((crew,), events.LeaderNominated, what, game, choices=choices)


def _location(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    what = (
        f"{listing(sides)} each take a Strategy Test for {game}. More Hits choose the Location, "
        "and level Hits mean the Wasteland."
    )
    # The Hits say who chose, and on level Hits it is nobody.
    entries = ({"player": None},)
    choices = {"location": tuple(Location)}
    yield Due(crews_of(sides), events.LocationChosen, what, game, None, entries, choices)


def _roll(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    assert game.location
    options = campaign.options
    lower, higher = sorted(game.sides, key=lambda side: side.reputation)
    is_level = lower.reputation == higher.reputation
    below, above = ("the lower", "the higher") if is_level else (lower, higher)
    what = (
        f"{listing(sides, 'or')} rolls for the Scenario of {game}. Below {options.skirmish_from} "
        f"{below} chooses, above {options.skirmish_to} {above} does, and between it is a Skirmish."
    )
    if is_level:
        what += " Reputations are level, so each rolls a die for who counts as the higher."
    held = {side: side.crew.balance(game.location.scouting) for side in sides}
    scouts = {s: most for s in sides if (most := min(held[s], options.scouting_limit)) > 0}
    for side, most in scouts.items():
        what += f" {side} may move the roll by spending up to {count(most, 'Scouting Point')}."
    choices = {
        "roll": numbers(1, options.die),
        "scouting": names(scouts),
        "higher": names(sides) if is_level else (),
    }
    yield Due(crews_of(sides), events.ScenarioRolled, what, game, choices=choices)


def _scenario(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    (side,) = sides
    legal = offered(campaign.options, game, side) or ()
    what = f"{side} is the Attacker in {game}, and chooses the Scenario."
    yield Due((side.crew,), events.ScenarioChosen, what, game, choices={"scenario": legal})


def _battlefield(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    options = campaign.options
    pieces = [f"at least {count(options.major_terrain, 'piece')} of Major Terrain"]
    if game.scenario is Scenario.SABOTAGE:
        pieces.append(count(options.sabotage_objectives, "Objective Token"))
        pieces.append(count(options.sabotage_search_tokens, "Search Token"))
    elif game.scenario is Scenario.KIDNAP:
        pieces.append(count(options.kidnap_search_tokens, "Search Token"))
    what = f"The Battlefield of {game} is to be set, with {listing(pieces)}."
    yield Due(crews_of(sides), events.BattlefieldSet, what, game)


def _sitting_out(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    for side in sides:
        crew = side.crew
        spare = [model for model in crew.available if side.leaders != [model]]
        most = min(
            len(crew.available) - fewest_playing(campaign.options, crew),
            len(crew.available) - bool(side.leaders),
        )
        if most > 0:
            what = f"{side} may sit up to {count(most, 'model')} out of {game}, or none."
            yield Due((crew,), events.ModelsSatOut, what, game, choices={"models": names(spare)})
            if game.scenario in COVERED:
                return  # A Defender who declared first would take the Attacker's chance away.


def _chems(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    options = campaign.options
    for side in sides:
        crew, budget = side.crew, leg_up(options, game, side).chem_budget
        dice = count(crew.tier * options.chem_dice_per_tier, "die", "dice")
        leg_up_adds = f", to add to its Leg-Up of {budget}" if budget else ""
        what = (
            f"{side} rolls {dice} for its Chem Budget in {game}{leg_up_adds}, and buys any Chems. "
            f"It has {crew.balance(CAPS)} Caps besides."
        )
        room = (
            c for c in options.chem_prices if crew.balance(chem_account(c)) < options.dose_limit
        )
        choices = {"rolls": numbers(1, options.die), "chems": tuple(room)}
        yield Due((crew,), events.ChemsPurchased, what, game, choices=choices)


def _repositioning(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    assert game.location
    for crew in crews_of(sides):
        if (held := crew.balance(game.location.scouting)) > 0:
            what = (
                f"{crew} may spend up to {count(held, 'Scouting Point')} to reposition in {game}."
            )
            choices = {"points": numbers(0, held)}
            yield Due((crew,), events.ModelsRepositioned, what, game, choices=choices)


def _deployment(campaign: Fallout, game: Battle, sides: list[Side]) -> Iterator[Due]:
    options = campaign.options
    for side in sides:
        what, choices = f"{side} deploys in {game}", {}
        if side is game.defender and game.scenario in COVERED:
            grunts = f"Grunts of up to {options.forward_health} Health in all"
            forward = [
                model
                for model in side.playing
                if model.role is Role.GRUNT and model.health <= options.forward_health
            ]
            if game.scenario is Scenario.SABOTAGE:
                what += f", with {grunts} forward, and the rest in two even groups"
                choices["groups"] = names([*side.playing, *side.legends])
            elif champions := min(options.forward_champions, len(side.champions)):
                what += f", with {count(champions, 'Champion')} forward, and {grunts}"
                forward = [*side.champions, *forward]
            else:
                what += f", with {grunts} forward"
            choices["forward"] = names([*forward, *side.legends])
        yield Due((side.crew,), events.CrewDeployed, f"{what}.", game, choices=choices)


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
