"""`Thug x2` in a crew, which a ledger stores as two Thugs."""

import re

from msgspec.structs import replace

from ledger.rulebook import Event, limits
from rules.malifaux.events import CrewHired

_COUNTED = re.compile(r"(.*\S) +[x\u00d7] ?([1-9][0-9]?)", re.IGNORECASE)


def spell_out(event: Event) -> Event:
    if not isinstance(event, CrewHired):
        return event
    counted = list(map(_name_and_copies, event.models))
    if sum(copies for _, copies in counted) > limits.LIST_ITEMS:
        return event
    return replace(event, models=tuple(name for name, copies in counted for _ in range(copies)))


def as_a_name(name: str) -> str:
    """How a crew spells a model whose own name ends like a count: `Golem-X2`."""
    match = _COUNTED.fullmatch(name)
    return f"{match[1]}-{name[match.end(1) :].lstrip()}" if match else name


def _name_and_copies(text: str) -> tuple[str, int]:
    """`Thug x2 x2` stays as it is, or it would grow each time that it was spelt out."""
    match = _COUNTED.fullmatch(text)
    return (match[1], int(match[2])) if match and not _COUNTED.fullmatch(match[1]) else (text, 1)
