"""`Thug x2` in a crew, which a ledger stores as two Thugs."""

from msgspec.structs import replace

from ledger.rulebook import Event, limits, name_and_copies
from rules.malifaux.events import CrewHired


def spell_out(event: Event) -> Event:
    if not isinstance(event, CrewHired):
        return event
    counted = list(map(name_and_copies, event.models))
    if sum(copies for _, copies in counted) > limits.LIST_ITEMS:
        return event
    return replace(event, models=tuple(name for name, copies in counted for _ in range(copies)))


def as_a_name(name: str) -> str:
    """How a crew spells a model whose own name ends like a count: `Golem-X2`."""
    stem, _ = name_and_copies(name)
    return name if stem == name else f"{stem}-{name[len(stem) :].lstrip()}"
