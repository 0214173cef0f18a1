"""Putting right a map that is stored: from it to a sketch, and from that to corrections."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger import Draft, EventAmended, Replay, UsageError, given_fields
from ledger.engine.queries import query
from ledger.files.pictures import size_of_picture
from ledger.rulebook import Event
from ledger.rulebook.names import Named
from ledger.values.event_fields import naming_fields
from rules.territory.events import MapDrawn
from rules.territory.land import AnyMap
from rules.territory.layout import lay_out
from rules.territory.sketch import MOST_PLACES, Sketch


@query
def sketch_of(replay: Replay[AnyMap]) -> Sketch | None:
    """The campaign's map as a sketch, if it is one of pins on a picture."""
    drawing, land = replay.campaign.drawing, list(replay.campaign.territories)
    if not (drawing and drawing.picture) or drawing.grid or drawing.outlines:
        return None
    if len(land) > MOST_PLACES or not (picture := replay.history.picture(drawing.picture)):
        return None
    (width, height), positions = size_of_picture(picture), Named(drawing.positions.items())
    keys = {territory: f"p{territory.index + 1}" for territory in land}
    features = dict.fromkeys(feature for territory in land for feature in territory.features)
    sketch = Sketch(
        height / width,
        pins={keys[territory]: positions[territory.name] for territory in land},
        names={keys[territory]: territory.name for territory in land},
        features={f: frozenset(keys[t] for t in land if f in t.features) for f in features},
    )
    borders = frozenset((keys[t], keys[n]) for t in land for n in t.neighbours if keys[t] < keys[n])
    proposed = frozenset(sketch.borders())
    return replace(sketch, joined=borders - proposed, parted=proposed - borders)


@query
def redrawn(replay: Replay[AnyMap], draft: Draft, reason: str | None) -> list[Draft]:
    """The amendments that make this the campaign's map. Entries follow a territory's new name."""
    old, new = replay.campaign.drawing, msgspec.convert(draft.fields, MapDrawn)
    assert old
    fields = (name for name in new.__struct_fields__ if name not in Event.__struct_fields__)
    changes = {n: getattr(new, n) or None for n in fields if _meaning(new, n) != _meaning(old, n)}
    if not changes:
        raise UsageError("The map is as it was, so there is nothing to save.")
    amendments = [(replay.campaign.drawn_at, changes), *_renamings(replay, new_names(old, new))]
    return [
        Draft(EventAmended.__name__, {"target": target, "set": changes, "reason": reason})
        for target, changes in amendments
    ]


def _meaning(drawing: MapDrawn, field: str) -> object:
    """A journal may give a border from one side only, and a list in any order."""
    if field == "borders" and drawing.borders:
        return {t.name: set(map(str, t.neighbours)) for t in lay_out(drawing)}
    if field == "features":
        return {feature: set(land) for feature, land in drawing.features.items()}
    return getattr(drawing, field)


def new_names(old: MapDrawn, new: MapDrawn) -> Named[str]:
    """A territory that has stayed in its place is the same one."""
    names = {place: name for name, place in (*new.outlines.items(), *new.positions.items())}
    places = (*old.outlines.items(), *old.positions.items())
    return Named((name, names[at]) for name, at in places if names.get(at, name) != name)


def _renamings(replay: Replay[Any], names: Named[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    def renamed(value: Any) -> Any:
        return list(map(renamed, value)) if isinstance(value, list) else names.get(value) or value

    for position in filter(replay.stands, replay.positions if names else ()):
        event = replay.event(position)
        kinds, given = naming_fields(type(event)), given_fields(event)
        land = {n: it for n, it in given.items() if kinds.get(n) == "territory"}
        if not isinstance(event, MapDrawn) and (
            changes := {n: renamed(it) for n, it in land.items() if renamed(it) != it}
        ):
            yield position, changes
