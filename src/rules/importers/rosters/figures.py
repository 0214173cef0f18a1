"""A roster model by model, for the games that keep no units."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.importers.rosters.roster import Roster, Selection, apportion


@dataclass(frozen=True)
class Figure:
    """One model, with its share of the price of the gear that its unit bought."""

    name: str
    points: float
    selection: Selection
    unit: Selection
    heads_unit: bool
    """It is the unit's only model, or the one for whom the unit is named."""

    @property
    def whole(self) -> Selection:
        """All that is this model's own: its unit, if it is alone there."""
        return self.unit if self.unit.models < 2 else self.selection


def figures_of(roster: Roster) -> list[tuple[Figure, int]]:
    """Each model with its whole price. A unit that lists no models counts as one."""
    priced: list[tuple[Figure, int]] = []
    for unit, price in zip(roster.units, roster.prices, strict=True):
        figures = list(_figures(unit, unit, unit.name))
        if len(figures) < 2:
            name = unit.custom_name or (figures[0].name if figures else unit.name)
            figures = [Figure(name, price, figures[0].selection if figures else unit, unit, True)]
        priced += zip(figures, apportion(price, [figure.points for figure in figures]), strict=True)
    return priced


def sharing(roster: Roster) -> list[str]:
    """The guess that `figures_of` makes, if it has to."""
    shared = any(unit.models > 1 for unit in roster.units)
    return ["what a unit pays as a whole is shared evenly among its models"] if shared else []


def batches(roster: Roster) -> list[str]:
    """A line is one model and its price, so one that stands for several is split by hand."""
    parts = (part for unit in roster.units for part in unit.packs())
    names = dict.fromkeys(part.name for part in parts if part.batch > 1 or part.repeats_a_count)
    advice = "If it is several, convert the roster and give each its own line."
    return [f"Each {name} is read as one model. {advice}" for name in names]


def _figures(selection: Selection, unit: Selection, name: str) -> Iterator[Figure]:
    holders = [part for part in selection.selections if part.models]
    within = [f for holder in holders for f in _figures(holder, unit, _name(holder, selection))]
    rest = selection.points - sum(holder.points for holder in holders)
    if selection.type == "model" and selection.number:
        heads = selection.name == unit.name and selection.number == 1
        figure = Figure(name, rest / selection.number, selection, unit, heads)
        yield from [figure] * selection.number + within
    else:
        yield from (replace(part, points=part.points + rest / len(within)) for part in within)


def _name(model: Selection, parent: Selection) -> str:
    """A `Warrior` under `Orc Warrior` is better known by the latter."""
    is_part = f" {model.name} " in f" {parent.name} " and parent.type != "model"
    return model.custom_name or (parent.name if is_part else model.name)
