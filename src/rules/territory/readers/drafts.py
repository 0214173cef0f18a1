"""What all kinds of map share: the limit on their size, and what is said of their borders."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ledger import limits
from ledger.reading.faults import malformed
from ledger.rulebook import Draft, count, listing
from rules.territory.aggregates import groups_of
from rules.territory.events import MapDrawn
from rules.territory.layout import lay_out

Borders = Mapping[str, Sequence[str]]


def require_size(territories: int, file: str) -> None:
    if territories > limits.TERRITORIES:
        raise malformed(f"The limit for a map is {limits.TERRITORIES:,} territories.", file)


def both_ways(names: Sequence[str], pairs: Iterable[tuple[int, int]]) -> Borders:
    """Each territory with all its neighbours in the map's order, as is easiest to check."""
    near: list[set[int]] = [set() for _ in names]
    for one, other in pairs:
        near[one].add(other)
        near[other].add(one)
    return {name: tuple(names[i] for i in sorted(near[at])) for at, name in enumerate(names)}


def map_draft(layout: Mapping[str, Any], remarks: Iterable[str], **drawing: Any) -> Draft:
    """A MapDrawn with this `layout` (a grid, or borders), and a word on how it hangs together."""
    fields = {**layout, **{name: value for name, value in drawing.items() if value}}
    return Draft("MapDrawn", fields, None, (*_survey(MapDrawn(**layout)), *remarks))


def _survey(drawing: MapDrawn) -> Iterator[str]:
    territories = dict.fromkeys(lay_out(drawing))
    borders = sum(len(each.neighbours) for each in territories) // 2
    size = count(len(territories), "territory", "territories")
    yield f"The map has {size} and {count(borders, 'border')}."
    if islands := [each for each in territories if not each.neighbours]:
        yield f"Islands, which border nothing: {listing(islands)}."
    groups = [group for group in groups_of(territories) if len(group) > 1]
    if len(groups) > 1:
        parts = (f"{len(each):,} with {min(each, key=lambda t: t.index)}" for each in groups)
        yield f"No border joins these groups of territories: {listing(parts)}."
