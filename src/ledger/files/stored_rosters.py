"""The stored event of which a file with one army list is another version."""

from collections.abc import Iterator
from typing import Any

from ledger.engine.history import History
from ledger.engine.replay import Replay, Status
from ledger.files.earlier_imports import EarlierImports
from ledger.rulebook import Event, GameOpening, Subject, listing, name_key
from ledger.rulebook.messages import entry_at, say
from ledger.values.event_fields import given_fields
from ledger.values.items import name_of

_FEWEST_ALIKE = 3
"""One fewer will do, if neither list has any other."""


def stored_roster(
    history: History, earlier: EarlierImports, roster: Event, file: str, *, named: bool
) -> int | None:
    """The position of one that applies. With `named`, only what came under that name counts.

    A player has one Company, and joins once. Models may be added many times, so those are the
    same list only if they come from the same file, or are mostly the same.
    """
    items = _items(roster)
    if roster.id or not items:
        return None
    ours = _introduced(roster)
    files = (e for e in earlier.imports if (e.file == file if named else e.is_copy_of(file)))
    of_file = {position for each in files for position in each.positions}

    def is_version(position: int) -> bool:
        stored = history.timeline.event(position)
        theirs = _introduced(stored)
        shared = ours & theirs
        if any(subject.name not in items for subject in shared):
            return True
        if not shared or stored.date != roster.date:
            return False
        is_several = len(shared) + (ours == theirs) >= _FEWEST_ALIKE
        is_most = is_several and 2 * len(shared) > len(ours | theirs)
        return position in of_file or (is_most and not named)

    alike = (at for at, event in enumerate(history.events, 1) if type(event) is type(roster))
    if not (versions := list(filter(is_version, alike))):
        return None
    replay = Replay[Any](history).brief()
    return next((at for at in reversed(versions) if replay.status(at) is Status.APPLIED), None)


def namesakes(history: History, roster: Event) -> Iterator[str]:
    """A remark for a new list that has names from the player's earlier ones."""
    if not (items := _items(roster)) or isinstance(roster, GameOpening):
        return
    ours = {subject for subject in _introduced(roster) if subject.name in items}
    stored = (history.timeline.event(at) for at in range(1, len(history) + 1) if ours)
    shared = {at: both for at, it in enumerate(stored, 1) if (both := ours & _introduced(it))}
    if not shared:
        return
    replay = Replay[Any](history).brief()
    for position, subjects in shared.items():
        if replay.status(position) is Status.APPLIED:
            yield say(
                "Take care: {} has {} already. This list comes on top of that one. "
                "If it should take its place, correct that one instead.",
                entry_at(position),
                listing(sorted(items[subject.name] for subject in subjects)),
            )


def _items(roster: Event) -> dict[str, str]:
    """The names of its models or units, by their keys."""
    lists = (value for value in given_fields(roster).values() if isinstance(value, list))
    names = (name_of(item) for listed in lists for item in listed if type(item) is dict)
    return {name_key(name): name for name in names}


def _introduced(event: Event) -> set[Subject]:
    return {subject.key for subject in event.introduces()}
