"""A roster in the player's own words. No rule reads it."""

from collections.abc import Iterable

from ledger.rulebook import Effect, HasSubject, Offered, Ruling, Section, did_you_mean
from rules.custom.aggregates import Custom, Member, Unit
from rules.custom.events import UnitAdded, UnitChanged, UnitRemoved

rules = Section("Rosters")

UNKNOWN = rules.refusal("unit.unknown", "A unit that is not on the roster.", waivable=False)
DUPLICATE = rules.refusal("unit.duplicate", "A second unit of one name.", waivable=False)
ADDED = rules.effect("unit.added", "A unit joins a roster.")
CHANGED = rules.effect("unit.changed", "A unit has a new value or new notes.")
REMOVED = rules.effect("unit.removed", "A unit is struck off.")
rules.point(UNKNOWN, DUPLICATE, at="unit")


class SetUnit(Effect):
    player: Member
    unit: Unit

    def apply(self, campaign: Custom) -> None:
        self.player.units[self.unit.name] = self.unit

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player.unit_subject(self.unit.name)]

    def describe(self) -> str:
        value = "" if self.unit.value is None else f", worth {self.unit.value}"
        notes = f": {self.unit.notes}" if self.unit.notes else ""
        return f"{self.player} has {self.unit.name}{value}{notes}"


class RemoveUnit(SetUnit):
    def apply(self, campaign: Custom) -> None:
        del self.player.units[self.unit.name]

    def describe(self) -> str:
        return f"{self.player} no longer has {self.unit.name}"


@rules.on(UnitAdded)
def add(campaign: Custom, event: UnitAdded) -> Ruling:
    player = campaign.player(event.player)
    if unit := player.units.get(event.unit):
        message = f"{player} has a unit called {unit.name}. Give this one another name."
        raise DUPLICATE(message, player.unit_subject(unit.name))
    yield SetUnit(ADDED, player, Unit(event.unit, event.value, event.notes))


@rules.on(UnitChanged, UnitRemoved)
def change(campaign: Custom, event: UnitChanged | UnitRemoved) -> Ruling:
    player = campaign.player(event.player)
    unit = player.units.get(event.unit)
    if unit is None:
        hint = did_you_mean(event.unit, player.units.names())
        message = f"{player} has no unit called {event.unit}.{hint}"
        raise UNKNOWN.missing(message, player.unit_subject(event.unit))
    if isinstance(event, UnitRemoved):
        yield RemoveUnit(REMOVED, player, unit)
    else:
        value = unit.value if event.value is None else event.value
        notes = unit.notes if event.notes is None and not event.clear_notes else event.notes
        yield SetUnit(CHANGED, player, Unit(unit.name, value, notes))


@rules.offers(UnitChanged)
@rules.offers(UnitRemoved)
def units(campaign: Custom, player: str) -> Offered:
    return {"unit": [unit.name for unit in campaign.player(player).units]}
