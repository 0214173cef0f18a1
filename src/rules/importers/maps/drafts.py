"""What all kinds of map share: the limit on their size, and what is said of their borders."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ledger import Draft
from ledger.rulebook import limits, listing, name_key
from ledger.values.faults import UnreadableError, malformed
from rules.territory.aggregates import groups_of
from rules.territory.events import MapDrawn
from rules.territory.layout import lay_out, size_in_words

Borders = Mapping[str, Sequence[str]]


def require_size(territories: int, file: str) -> None:
    if territories > limits.TERRITORIES:
        raise malformed(f"The limit for a map is {limits.TERRITORIES:,} territories.", file)


def require_alike(name: str, known: str) -> None:
    """Names match whatever their spaces and hyphens, but `A1-11` was never meant as `A11-1`."""
    if name != known and re.findall(r"\d+", name) != re.findall(r"\d+", known):
        raise UnreadableError(
            f"{name} and {known} would be one territory, as names match whatever their spaces, "
            "hyphens and underscores. Part the numbers with a full stop or a letter."
        )


def both_ways(names: Sequence[str], pairs: Iterable[tuple[int, int]]) -> Borders:
    """Each territory with all its neighbours in the map's order, as is easiest to check."""
    near: list[set[int]] = [set() for _ in names]
    for one, other in pairs:
        near[one].add(other)
        near[other].add(one)
    return {name: tuple(names[i] for i in sorted(near[at])) for at, name in enumerate(names)}


def by_feature(marks: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """From pairs of a territory and a feature. A feature is spelt as it first was."""
    spellings: dict[str, str] = {}
    held: dict[str, dict[str, None]] = {}
    for territory, feature in marks:
        held.setdefault(spellings.setdefault(name_key(feature), feature), {})[territory] = None
    return {feature: tuple(territories) for feature, territories in held.items()}


def map_draft(layout: Mapping[str, Any], remarks: Iterable[str], **drawing: Any) -> Draft:
    """A MapDrawn with this `layout` (a grid, or borders), and a word on how it hangs together."""
    fields = {**layout, **{name: value for name, value in drawing.items() if value}}
    return Draft("MapDrawn", fields, None, (*_survey(MapDrawn(**layout)), *remarks))


def _survey(drawing: MapDrawn) -> Iterator[str]:
    territories = dict.fromkeys(lay_out(drawing))
    yield f"The map has {size_in_words(territories)}."
    if islands := [territory for territory in territories if not territory.neighbours]:
        yield f"Islands, which border nothing: {listing(islands)}."
    groups = [group for group in groups_of(territories) if len(group) > 1]
    if len(groups) > 1:
        parts = (f"{len(group):,} with {min(group, key=lambda t: t.index)}" for group in groups)
        yield f"No border joins these groups of territories: {listing(parts)}."
