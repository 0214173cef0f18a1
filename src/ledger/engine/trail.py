"""Effects as plain values that outlast their replay, for histories and comparisons."""

from collections.abc import Container, Iterable

from msgspec import Struct

from ledger.rulebook import Effect, Event, Subject
from ledger.schema.shapes import mentions


class Trace(Struct, frozen=True, gc=False):
    """One effect of one event, in words."""

    position: int
    rule: str
    sentence: str
    subjects: tuple[Subject, ...]


class Trail:
    """An observer that keeps each event's traces, or only those of some positions."""

    def __init__(self, only: Container[int] | None = None) -> None:
        self.traces: dict[int, list[Trace]] = {}
        self._only = only

    def __call__(self, position: int, effect: Effect) -> None:
        if self._only is None or position in self._only:
            subjects = tuple([each.subject for each in effect.subjects()])
            trace = Trace(position, effect.rule.id, effect.describe(), subjects)
            self.traces.setdefault(position, []).append(trace)


def keys_concerned(event: Event, traces: Iterable[Trace]) -> set[Subject]:
    """The keys of all that the event names, and all that its effects touch."""
    touched = (each for trace in traces for each in trace.subjects)
    return {each.key for each in (*mentions(event), *touched)}
