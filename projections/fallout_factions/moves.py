"""What a card or a Story Phase offers to enter."""

from typing import Any

from msgspec import Struct

from ledger.rulebook import Due, Event, Player


class Move(Struct, frozen=True):
    """An event that can be entered now, the fields of it that are known, and a word on it."""

    event: type[Event]
    known: dict[str, Any]
    note: str = ""


def move_for(due: Due, crew: Player | None) -> Move:
    whose = {"game": due.game and due.game.name, "player": crew and crew.name}
    known = {name: value for name, value in whose.items() if name in due.event.__struct_fields__}
    return Move(
        due.event, {n: v for n, v in {**known, **due.entries[0]}.items() if v is not None}, due.what
    )
