"""What both sides need to know before an arranged game, and whether a list would do for it."""

from msgspec import Struct

from ledger import Proposal, Replay
from ledger.engine.queries import query
from projections.bolt_action.companies import RosterRow, roster_row
from projections.history.wording import Wording
from projections.tables.arrangements import Arrangement
from rules.bolt_action import ArmyFielded, BoltAction, FieldedUnit, GameArranged, capitals
from rules.bolt_action.fielding import part_of
from rules.bolt_action.sequence import is_later_recruit


class BriefedSide(Struct, frozen=True):
    player: str
    sponsor: str | None
    points_limit: int | None
    penalty: str | None
    """Why the limit is not the points that were agreed."""
    role: str | None
    bombardment: str | None


class Briefing(Struct, frozen=True):
    """The terms of an arranged game, as the rules make them for each side."""

    points: int | None
    capital: str | None
    mission: str | None
    sides: tuple[BriefedSide, ...]


class ListCheck(Struct, frozen=True):
    """What the rules make of a game and its list."""

    units: tuple[RosterRow, ...]
    """As they are fielded."""
    faults: tuple[str, ...]
    at_fault: tuple[str, ...]
    """The units that those are about."""


class ListTerms(Struct, frozen=True):
    """One side of a game that is in, as its list must meet it."""

    is_open: bool
    """Whether they have a Company, and have reported nothing of it for this game."""
    points_limit: int | None
    later_recruits: tuple[str, ...]
    arranged_at: int | None


_BOMBARDMENTS = {
    "Defender": "Bombarded before the game on a 2+, as in the scenario.",
    "Attacker": "Always bombarded, as Turn 2 begins and the first wave is on the table.",
}


@query
def briefing(replay: Replay[BoltAction], arranged: Arrangement) -> Briefing:
    """An arranged game as it would be if it were played now, or as it was played."""
    campaign, terms = replay.campaign, arranged.terms
    assert isinstance(terms, GameArranged)
    battle = campaign.games[arranged.game] if arranged.game else None
    capital = campaign.territories.get(terms.capital) if terms.capital else None
    holder = capital.owner if capital else None
    defender = battle.defender if battle else holder
    is_assault = capital and defender and defender.name in arranged.sides
    played = {side.player: side.points_limit for side in battle.sides} if battle else {}
    sides = []
    for name, hired_by in zip(
        arranged.sides, (terms.hired_by, terms.opponent_hired_by), strict=True
    ):
        player, sponsor = campaign.players[name], campaign.find_player(hired_by or "")
        limit = played.get(player) or capitals.points_limit(campaign.options, player, terms.points)
        penalty = None
        if player.capital_occupied and (limit != terms.points or limit is None):
            share = campaign.options.occupied_points
            penalty = f"{share}% of the points, as {player.seat.owner} holds {name}'s capital."
        role = ("Defender" if player is defender else "Attacker") if is_assault else None
        bombardment = _BOMBARDMENTS.get(role or "")
        sides.append(
            BriefedSide(name, sponsor.name if sponsor else None, limit, penalty, role, bombardment)
        )
    mission = capitals.POINT_DEFENSE if is_assault else None
    return Briefing(terms.points, capital.name if capital else None, mission, tuple(sides))


@query
def list_terms(replay: Replay[BoltAction], game: str, player: str) -> ListTerms | None:
    """What a player's list for a game must meet. None if they did not play it."""
    battle = replay.campaign.games.get(game)
    side = next((s for s in battle.sides if s.player.name == player), None) if battle else None
    if not (battle and side):
        return None
    units = side.player.company.units
    later = tuple(unit.name for unit in units if is_later_recruit(battle, unit))
    is_open = len(units) > len(later) and not side.army
    return ListTerms(is_open, side.points_limit, later, battle.arranged_at)


def list_check(proposal: Proposal) -> ListCheck:
    """All that is wrong with a write and, if it ends with a list, the units of that."""
    last = proposal.events[-1]
    units = _fielded(proposal.before, last) if isinstance(last, ArmyFielded) else ()
    if units and len(proposal.events) > 1:
        # A game that a rule refuses must not hide what is wrong with its list.
        proposal = proposal.waiving("Only counted")
    replay = proposal.after if len(proposal.events) > 1 else proposal.before
    wording = Wording(replay, here=getattr(last, "game", None))
    subjects = (subject for finding in proposal.findings for subject in finding.subjects)
    return ListCheck(
        units,
        tuple(wording(finding.message) for finding in proposal.findings),
        tuple(subject.name for subject in subjects if subject.kind == "unit"),
    )


def as_listed(
    replay: Replay[BoltAction], event: ArmyFielded
) -> tuple[Replay[BoltAction], tuple[RosterRow, ...]]:
    """The campaign as it was when this side gave its list, and these units as they would go."""
    then = replay.until(replay.cached(_listed_at, event.game, event.player))
    return then, _fielded(then, event)


def _listed_at(replay: Replay[BoltAction], game: str, player: str) -> int | None:
    battle, who = replay.campaign.games.get(game), replay.campaign.find_player(player)
    armies = (side.army for side in (battle.sides if battle else ()) if side.player is who)
    return next((army.reported_at for army in armies if army), None)


@query
def _fielded(replay: Replay[BoltAction], event: ArmyFielded) -> tuple[RosterRow, ...]:
    player = replay.campaign.find_player(event.player)
    entries = (FieldedUnit(unit=each) if isinstance(each, str) else each for each in event.units)
    return tuple(
        roster_row(player.name, unit, part_of(unit, entry, []))
        for entry in entries
        if player and (unit := player.company.units.get(entry.unit))
    )
