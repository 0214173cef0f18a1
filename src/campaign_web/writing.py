"""From what was sent to stored events, once. The forms and the API both come through here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

import ledger
from campaign_web.club import club, look_again, now
from ledger import Event, Person, Proposal, Receipt, Request
from ledger.rulebook import GameEvent, GameOpening


class Draft(NamedTuple):
    """An event whose fields are still as they were typed."""

    event: str
    fields: Mapping[str, Any]
    place: str = ""
    """What the names of its controls begin with, in a form of several events."""


def events_of(drafts: Sequence[Draft]) -> list[Event]:
    """A game with no id gets a free one, and the events after it are its own unless they say."""
    ruleset, events, problems = now().ruleset, [], list[ledger.Problem]()
    ids, game = _free_ids(drafts), None
    for name, typed, place in drafts:
        kind, fields = ruleset.event_types.get(name) or Event, dict(typed)
        if issubclass(kind, GameOpening):
            game = fields["id"] = fields.get("id") or next(ids)
        elif issubclass(kind, GameEvent) and game:
            fields.setdefault("game", game)
        try:
            events.append(ledger.parse_event(ruleset, name, fields))
        except ledger.MalformedError as error:
            problems += (replace(p, field=place + (p.field or "")) for p in error.problems)
    if problems:
        raise ledger.MalformedError(problems)
    return events


def _free_ids(drafts: Sequence[Draft]) -> Iterator[str]:
    given = [draft.fields.get("id") for draft in drafts]
    yield from (name for name in now().history.free_ids() if name not in given)


def request_from(person: Person, key: str, content: bytes) -> Request:
    """Each person has keys of their own."""
    return Request.of(f"{person.joined_at or person.name!r} {key}", content)


def store(
    person: Person,
    propose: Callable[[], Proposal],
    agree: Callable[[Proposal], bool],
    once: Request | None,
) -> tuple[Receipt | None, bool]:
    """The receipt, unless `agree` declined, and whether this was the request's first time."""
    book = club().book

    def afresh() -> Proposal:
        # Another program may write between the reading of the form's choices and its judging.
        while True:
            look_again()
            known = len(book)
            proposal = propose()
            proposal.request = once
            if proposal.positions.start == known + 1:
                return proposal

    def earlier() -> Receipt | None:
        return book.receipt_for(once) if once else None

    with club().writing:
        if receipt := earlier():
            return receipt, False
        club().count_write(person)
        try:
            receipt = book.write(afresh, agree)
        except ledger.LedgerError:
            # What stands in its way may be its own twin, stored through another server.
            if not earlier():
                raise
        finally:
            look_again()
        return (receipt, True) if receipt else (earlier(), False)
