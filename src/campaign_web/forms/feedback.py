"""What a form has to say when it comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import ledger
from campaign_web.visitors import wording

MOST_PROBLEMS = 20
"""How many are told in one answer, which must not dwarf what was sent."""
_STATUSES = {
    ledger.ForbiddenError: 403,
    ledger.hosting.TooLargeError: 413,
    ledger.RefusedError: 422,
    ledger.hosting.TooOftenError: 429,
}


def status_of(error: ledger.LedgerError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


@dataclass
class Feedback:
    errors: dict[str, list[str]] = field(default_factory=dict)
    """The messages, by the name of the control at fault."""
    question: ledger.Question | None = None
    preface: Sequence[str] = ()
    """What the page says ahead of the question."""
    ways_on: Sequence[str] = ()
    """What can still be done about a refusal: `ask` the organiser, or `allow` it."""
    reasons: list[str] = field(default_factory=list)
    marked: list[str] = field(default_factory=list)
    """The controls that have shown their errors."""
    _parts: dict[str, tuple[str, str, str]] = field(default_factory=dict)
    """For a part of a field: the field, its error, and the shorter words for the part."""

    @property
    def has_failed(self) -> bool:
        return bool(self.reasons)

    @property
    def status(self) -> int:
        """The HTTP status of a page that shows this."""
        return 400 if self.has_failed else 200

    def fail(self, control: str, message: str) -> None:
        if message not in self.errors.setdefault(control, []):
            self.errors[control].append(message)
            # These may go to the organiser, with a request.
            self.reasons.append(replace(wording(), reader=None, here=None)(message))

    def add_problems(self, problems: Iterable[ledger.Problem], places: Sequence[str] = ()) -> None:
        """Files each problem under its control. `places` has each event's prefix of names."""
        for problem in islice(problems, MOST_PROBLEMS):
            index = problem.entry
            place = places[index] if index is not None and index < len(places) else ""
            self.fail(place + (problem.field or ""), problem.message)
            if problem.part and problem.field:
                told = place + problem.field, problem.message, problem.part.message
                self._parts[f"{place}{problem.part.field}"] = told

    def take(self, control: str) -> list[str]:
        """A control's own errors. Those that none takes are shown above the form."""
        whole, message, own = self._parts.pop(control, ("", "", ""))
        if message in self.errors.get(whole, ()):
            self.errors[whole].remove(message)
            self.errors.setdefault(control, []).append(own)
        if control in self.errors:
            self.marked.append(control)
        return self.errors.pop(control, [])

    def concerns(self, place: str) -> bool:
        return any(control.startswith(place) for control in (*self.errors, *self._parts))
