"""Newcomers who have asked to join. They wait beside the chain until an organiser decides."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ledger.errors import (
    ForbiddenError,
    LedgerError,
    Problem,
    RefusedError,
    TooOftenError,
    UsageError,
)
from ledger.ledger import Ledger
from ledger.rulebook import Event, Joining, Reporter, name_key
from ledger.rulebook.documents import Draft
from ledger.store.base import note_of
from ledger.store.invitations import LINKS
from ledger.store.people import Person
from ledger.store.tokens import hash_of, new_token
from ledger.values.commands import parse_event
from ledger.values.event_fields import as_entry, given_fields, mentions
from ledger.write.outcomes import Outcome, Refused, Stored
from ledger.write.quotas import reading_little, require_small
from ledger.write.rights import require_organiser

APPLICATIONS, TURNED_AWAY = "applications", "turned_away"
MOST_WAITING = 50


class Application(Struct, frozen=True):
    """What a newcomer has entered: the fields of the event that would add them."""

    key: str
    player: str
    fields: dict[str, Any]
    force: dict[str, Any] | None = None
    """An entry of their own that is to follow it, such as their Company."""


class Applications:
    """The newcomers of one ledger who wait to be admitted."""

    def __init__(self, book: Ledger) -> None:
        self._book, self._chain = book, book._chain

    @property
    def event(self) -> type[Event]:
        """The game's event that adds a player."""
        return next(kind for kind in self._book.ruleset.events if issubclass(kind, Joining))

    def apply(
        self,
        fields: Mapping[str, Any],
        force: Draft | None = None,
        *,
        seed: str | None = None,
        changing: str | None = None,
    ) -> str:
        """Gives the token that is theirs once they are admitted. Raises what a write would.

        `changing` is the token of an application, waiting or turned away, that this replaces.
        """
        own = self.of(changing) if changing else None
        token = changing if changing and own else new_token(seed)
        if not own and (self.of(token) or self._book.invitations.holder(token)):
            return token
        others = [each for each in self.waiting() if each != own]
        if len(others) >= MOST_WAITING:
            raise TooOftenError("Too many people are waiting to join. Tell the organiser.")
        joining, *rest = self._judged(fields, force)
        name = given_fields(joining)["player"]
        if any(name_key(each.player) == name_key(name) for each in others):
            raise UsageError(f"Someone called {name} is waiting to join already.")
        if wanted := self._land_of(joining) & self.land_asked_for(but=own):
            raise UsageError(f"Someone who is waiting to join has asked for {min(wanted)}.")
        entry = as_entry(rest[0]) if rest else None
        note = Application(hash_of(token), name, given_fields(joining), entry)
        self._chain.change_notes(APPLICATIONS, {note.key: note_of(note)})
        if changing and self.turned_away(changing):
            self._chain.change_notes(TURNED_AWAY, {}, [hash_of(changing)])
        return token

    def _judged(self, fields: Mapping[str, Any], force: Draft | None) -> Sequence[Event]:
        drafts = [Draft(self.event.__name__, dict(fields))]
        if force:
            drafts.append(
                Draft(force.event, {**force.fields, "player": fields.get("player") or "?"})
            )
        with reading_little():
            proposal = self._book.propose(*drafts)
        require_small(events := proposal.events)
        given = {name for event in events for name in given_fields(event)}
        is_theirs = all(event.reporter() is Reporter.PLAYER for event in events[1:])
        if given & {*Event.__struct_fields__, "opponent", "game"} or not is_theirs:
            raise ForbiddenError("A newcomer gives only their own details.")
        if refusals := proposal.refusals:
            # The force of someone who could not join has no fault of its own.
            first = refusals[0].position
            raise RefusedError([each for each in refusals if each.position == first])
        return events

    def problems_in(self, error: LedgerError) -> list[Problem]:
        """What `apply` raised, as problems of entry 0, the joining, or of entry 1, the force."""
        if not isinstance(error, RefusedError):
            return list(Refused(error).problems)
        known = len(self._book)
        return [
            Problem(each.message, field=each.field, entry=max(each.position - known - 1, 0))
            for each in error.findings
        ]

    def drafts(self, application: Application) -> list[Draft]:
        """What admitting them would store."""
        drafts = [Draft(self.event.__name__, application.fields)]
        if force := dict(application.force or {}):
            drafts.append(Draft(force.pop("event"), force))
        return drafts

    def obstacles(self, application: Application) -> list[str]:
        """Why they could no longer join as they asked to, as when their land was claimed since."""
        findings = self._book.replay().judge(self._joining(application))
        return [finding.message for finding in findings if finding.refuses]

    def land_asked_for(self, *, but: Application | None = None) -> set[str]:
        """Where those who wait are to start."""
        others = (self._joining(each) for each in self.waiting() if each != but)
        return {land for joining in others for land in self._land_of(joining)}

    def _joining(self, application: Application) -> Event:
        return parse_event(self._book.ruleset, self.event.__name__, application.fields)

    def _land_of(self, joining: Event) -> set[str]:
        named = {name_key(each.name) for each in mentions(joining) if each.kind == "territory"}
        with (replay := self._book.replay()).reading():
            on_the_map = replay.campaign.names_of("territory", ()) if named else ()
            return {name for name in on_the_map if name_key(name) in named}

    def waiting(self) -> list[Application]:
        notes = self._chain.notes(APPLICATIONS).values()
        return [msgspec.json.decode(note, type=Application) for note in notes]

    def of(self, token: str) -> Application | None:
        return next((each for each in self.waiting() if each.key == hash_of(token)), None)

    def turned_away(self, token: str) -> Application | None:
        """What its holder had asked for, if that was turned down."""
        note = self._chain.notes(TURNED_AWAY).get(hash_of(token))
        return msgspec.json.decode(note, type=Application) if note else None

    def admit(self, application: Application, by: Person) -> Outcome:
        """Adds the player, and makes their token work. After a crash, it can be done again."""
        outcome = self._book.submit(*self.drafts(application), by=by, key=application.key)
        if isinstance(outcome, Stored):
            person = Person(application.player, outcome.positions[0])
            self._chain.change_notes(LINKS, {application.key: note_of(person)})
            self._chain.change_notes(APPLICATIONS, {}, [application.key])
        return outcome

    def turn_away(self, application: Application, by: Person) -> None:
        require_organiser(by, "turn a newcomer away")
        # It is kept so that they can be told, and need not type it all again.
        older = list(self._chain.notes(TURNED_AWAY))[: 1 - MOST_WAITING]
        note = note_of(application)
        self._chain.change_notes(TURNED_AWAY, {application.key: note}, older)
        self._chain.change_notes(APPLICATIONS, {}, [application.key])
