"""A complaint that finds no fault with an entry, and only asks to add what was left out."""

from typing import Any

from ledger import DisputeRaised, Replay
from ledger.rulebook import listing, name_key
from ledger.values.changes import change_in_words
from ledger.values.event_fields import given_fields
from projections.history.set_up_changes import reading_before


def addition_asked(replay: Replay[Any], position: int) -> str | None:
    """Such as `roll 4`, if the entry lacked every field that this complaint sets."""
    target = replay.subject_of(position)
    complaint = replay.event(position) if target else None
    if not (target and isinstance(complaint, DisputeRaised)) or complaint.void or complaint.events:
        return None
    # A figure that a game's end left out has counted all the same, as played or as 0.
    if type(replay.event(target)) is replay.ruleset.game_end:
        return None
    # The entry as it read then, since it has those fields once the request is granted.
    given = set(map(name_key, given_fields(reading_before(replay, target, position))))
    if any(name_key(name.partition(".")[0]) in given for name in complaint.set):
        return None
    added = [change_in_words(name, None, new) for name, new in complaint.set.items()]
    return listing(added) if added and None not in complaint.set.values() else None
