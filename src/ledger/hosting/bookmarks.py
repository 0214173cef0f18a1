"""Where each person has got to: the forms that they left unfinished, and the news they have read.

These lie beside the chain and are in no backup, since an unfinished army list is a secret.
"""

import datetime as dt

import msgspec
from msgspec import Struct

from ledger.errors import TooLargeError
from ledger.ledger import Ledger
from ledger.store.base import note_of
from ledger.store.people import Person
from ledger.store.tokens import hash_of

BOOKMARKS, OF_NEWCOMERS = "bookmarks", "newcomers_forms"
MOST_NEWCOMERS = 20
_MOST_FORMS, _LARGEST_FORM = 8, 100_000


class Unfinished(Struct, frozen=True):
    """A form as it was left."""

    key: str
    """The retry key under which it would be stored."""
    fields: str
    """What was typed, as the site packed it."""
    day: dt.date
    until: dt.datetime


class _Note(Struct, omit_defaults=True):
    forms: dict[str, Unfinished] = {}
    """By address, the oldest first."""
    read: int = 0


class Bookmarks:
    """One person's unfinished forms, and how far they have read the ledger."""

    def __init__(self, book: Ledger, person: Person) -> None:
        self._chain, self._person, self._key = book._chain, person, repr(person.as_author)

    @property
    def read(self) -> int:
        """The position up to which they have seen their news."""
        return self._note().read or self._person.joined_at or 0

    def mark_read(self, position: int) -> None:
        self._put(_Note(self._note().forms, min(position, len(self._chain.events))))

    def form(self, address: str) -> Unfinished | None:
        """The form that they left at this address, unless it is old or has been stored since."""
        form = self._note().forms.get(address)
        if form is None or form.until < dt.datetime.now(dt.UTC):
            return None
        return None if self._person.request(form.key, b"").key in self._chain.keys else form

    def keep(self, address: str, key: str, fields: str, lasting: dt.timedelta) -> None:
        """Only their latest few forms are kept. Raises TooLargeError."""
        form, note = _unfinished(address, key, fields, lasting), self._note()
        others = [pair for pair in note.forms.items() if pair[0] != address][1 - _MOST_FORMS :]
        self._put(_Note({**dict(others), address: form}, note.read))

    def drop(self, address: str) -> None:
        note = self._note()
        if note.forms.pop(address, None):
            self._put(note)

    def _note(self) -> _Note:
        return msgspec.json.decode(self._chain.notes(BOOKMARKS).get(self._key, "{}"), type=_Note)

    def _put(self, note: _Note) -> None:
        self._chain.change_notes(BOOKMARKS, {self._key: note_of(note)})


class NewcomersForm:
    """The one form of someone who has no link of their own yet. Only the latest few are kept."""

    def __init__(self, book: Ledger, browser: str) -> None:
        """`browser` is a secret that only they hold."""
        self._chain, self._key = book._chain, hash_of(browser)

    def form(self, address: str) -> Unfinished | None:
        form = self._forms().get(self._key)
        return form if form and form.until >= dt.datetime.now(dt.UTC) else None

    def keep(self, address: str, key: str, fields: str, lasting: dt.timedelta) -> None:
        """Raises TooLargeError."""
        note = note_of(_unfinished(address, key, fields, lasting))
        others = sorted((form.until, at) for at, form in self._forms().items() if at != self._key)
        oldest = [at for _, at in others[: 1 - MOST_NEWCOMERS]]
        self._chain.change_notes(OF_NEWCOMERS, {self._key: note}, oldest)

    def drop(self, address: str) -> None:
        self._chain.change_notes(OF_NEWCOMERS, {}, [self._key])

    def _forms(self) -> dict[str, Unfinished]:
        notes = self._chain.notes(OF_NEWCOMERS).items()
        return {at: msgspec.json.decode(note, type=Unfinished) for at, note in notes}


def _unfinished(address: str, key: str, fields: str, lasting: dt.timedelta) -> Unfinished:
    if len(address) + len(key) + len(fields) > _LARGEST_FORM:
        raise TooLargeError("That form is too large to keep.")
    return Unfinished(key, fields, dt.date.today(), dt.datetime.now(dt.UTC) + lasting)
