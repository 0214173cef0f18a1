"""Newcomers who have asked to join. They wait beside the chain until an organiser decides."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ledger.errors import ForbiddenError, RefusedError, TooOftenError, UsageError
from ledger.ledger import Ledger
from ledger.rulebook import Event, Joining, name_key
from ledger.rulebook.documents import Draft
from ledger.store.invitations import LINKS
from ledger.store.people import Person
from ledger.store.tokens import hash_of, new_token
from ledger.values.event_fields import given_fields
from ledger.write.outcomes import Outcome, Stored
from ledger.write.quotas import reading_little, require_small
from ledger.write.rights import require_organiser

APPLICATIONS = "applications"
MOST_WAITING = 50


class Application(Struct, frozen=True):
    """What a newcomer has entered: the fields of the event that would add them."""

    key: str
    player: str
    fields: dict[str, Any]


class Applications:
    """The newcomers of one ledger who wait to be admitted."""

    def __init__(self, book: Ledger) -> None:
        self._book, self._chain = book, book._chain

    @property
    def event(self) -> type[Event]:
        """The game's event that adds a player."""
        return next(kind for kind in self._book.ruleset.events if issubclass(kind, Joining))

    def apply(self, fields: Mapping[str, Any], *, seed: str | None = None) -> str:
        """Gives the token that is theirs once they are admitted. Raises what a write would."""
        token, waiting = new_token(seed), self.waiting()
        if self.of(token) or self._book.invitations.holder(token):
            return token
        if len(waiting) >= MOST_WAITING:
            raise TooOftenError("Too many people are waiting to join. Tell the organiser.")
        with reading_little():
            proposal = self._book.propose(Draft(self.event.__name__, dict(fields)))
        require_small(proposal.events)
        given = given_fields(proposal.events[0])
        if given.keys() & set(Event.__struct_fields__):
            raise ForbiddenError("A newcomer gives only their own details.")
        if proposal.refusals:
            raise RefusedError(proposal.refusals)
        name = given["player"]
        if any(name_key(each.player) == name_key(name) for each in waiting):
            raise UsageError(f"Someone called {name} is waiting to join already.")
        note = msgspec.json.encode(Application(hash_of(token), name, given)).decode()
        self._chain.change_notes(APPLICATIONS, {hash_of(token): note})
        return token

    def waiting(self) -> list[Application]:
        notes = self._chain.notes(APPLICATIONS).values()
        return [msgspec.json.decode(note, type=Application) for note in notes]

    def of(self, token: str) -> Application | None:
        return next((each for each in self.waiting() if each.key == hash_of(token)), None)

    def admit(self, application: Application, by: Person) -> Outcome:
        """Adds the player, and makes their token work. After a crash, it can be done again."""
        draft = Draft(self.event.__name__, application.fields)
        outcome = self._book.submit(draft, by=by, key=application.key)
        if isinstance(outcome, Stored):
            person = Person(application.player, outcome.receipt.position)
            self._chain.change_notes(LINKS, {application.key: msgspec.json.encode(person).decode()})
            self._chain.change_notes(APPLICATIONS, {}, [application.key])
        return outcome

    def turn_away(self, application: Application, by: Person) -> None:
        require_organiser(by, "turn a newcomer away")
        self._chain.change_notes(APPLICATIONS, {}, [application.key])
