"""What both sides need to know before an arranged game, and whether a list would do for it."""

from msgspec import Struct

from ledger import Proposal, Replay
from ledger.engine.queries import query
from projections.bolt_action.companies import RosterRow, roster_row
from projections.history.wording import Wording
from projections.tables.arrangements import Arrangement
from rules.bolt_action import ArmyFielded, BoltAction, GameArranged, capitals, skills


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
    """As they are fielded. There are none if the list cannot be counted."""
    faults: tuple[str, ...]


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
    defender = battle.defender if battle else capital.owner if capital else None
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


def list_check(proposal: Proposal) -> ListCheck:
    """For a write that ends with a list, or has none: its units, and all that is wrong with it."""
    last = proposal.events[-1]
    if not isinstance(last, ArmyFielded):
        wording = Wording(proposal.before)
        return ListCheck((), tuple(wording(finding.message) for finding in proposal.findings))
    counted = proposal.waiving("Only counted")
    after: Replay[BoltAction] = counted.after
    faults = tuple(Wording(after, here=last.game)(finding.message) for finding in counted.findings)
    return ListCheck(() if counted.refusals else _fielded(after, last), faults)


@query
def _fielded(replay: Replay[BoltAction], event: ArmyFielded) -> tuple[RosterRow, ...]:
    player = replay.campaign.player(event.player)
    army = replay.campaign.game(event.game).side_played_by(player).army
    assert army
    return tuple(roster_row(player.name, *each) for each in (army.listed or {}).items())


@query
def skills_of(replay: Replay[BoltAction], player: str) -> dict[str, dict[str, str]]:
    """For each of a player's units, what each of its skills does."""
    units = replay.campaign.players[player].company.units
    return {unit.name: skills.effects_for(unit) for unit in units}
