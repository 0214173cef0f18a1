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
    whose = {"game": due.game.name if due.game else None, "player": crew.name if crew else None}
    known = {name: value for name, value in whose.items() if name in due.event.__struct_fields__}
    known |= due.entries[0]
    return Move(due.event, {n: value for n, value in known.items() if value is not None}, due.what)
