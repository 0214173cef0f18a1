"""The notes that go with a copy of a ledger. Sealed entries and chat addresses never do."""

from collections.abc import Collection
from contextlib import closing

from ledger.store.base import Notes, Store
from ledger.store.invitations import ENDED, LINKS, PASSES, person_in
from ledger.store.picture_notes import PICTURES
from ledger.store.season_notes import SEASONS

OF_LINKS = (LINKS, PASSES, ENDED)
COPIED = (*OF_LINKS, PICTURES, SEASONS)


def notes_to_copy(store: Store, length: int, kinds: Collection[str] = COPIED) -> Notes:
    """For a copy of the first `length` events."""
    notes = {kind: store.notes(kind) for kind in kinds}
    # Someone else may come to join at a position that the copy does not have.
    links = notes[LINKS].items()
    notes[LINKS] = {key: who for key, who in links if (person_in(who).joined_at or 0) <= length}
    return notes


def merged(*all_notes: Notes, ended: Collection[str] = ()) -> Notes:
    """Together, and without any link that one of them knows to have ended."""
    notes = {
        kind: {key: note for each in all_notes for key, note in each.get(kind, {}).items()}
        for kind in COPIED
    }
    notes[ENDED] |= dict.fromkeys(ended, "")
    for kind in (LINKS, PASSES):
        notes[kind] = {key: note for key, note in notes[kind].items() if key not in notes[ENDED]}
    return notes


def copy_notes(source: Store, copy: Store, length: int) -> None:
    """Gives a copy the source's pictures, past seasons and links, so that the same phones work."""
    with closing(source.again()) as original:
        notes = merged(notes_to_copy(copy, length), notes_to_copy(original, length))
    for kind, put in notes.items():
        if (had := copy.notes(kind)) != put:
            copy.change_notes(kind, put, had.keys() - put.keys())
