"""A roster that goes on into the next season."""

from collections.abc import Iterator

from ledger.rulebook import Event
from rules.custom.aggregates import Member
from rules.custom.events import PlayerJoined, UnitAdded


def rejoin(player: Member, joining: PlayerJoined, carry: bool) -> Iterator[Event]:
    yield joining
    for unit in player.units if carry else ():
        yield UnitAdded(player=player.name, unit=unit.name, value=unit.value, notes=unit.notes)
