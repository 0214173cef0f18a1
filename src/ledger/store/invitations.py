"""The tokens with which people sign in to the web. Only their hashes are kept, beside the chain."""

from collections.abc import Callable, Collection
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ledger.engine.replay import Replay
from ledger.errors import UsageError
from ledger.rulebook import name_key
from ledger.store.base import note_of
from ledger.store.chain import Chain
from ledger.store.people import Person
from ledger.store.tokens import hash_of, new_token

LINKS, PASSES, ENDED = "links", "passes", "ended_links"
"""Kinds of note. Ended links are remembered, so that no backup brings one back."""

Purpose = Literal["spectator", "joining", "once"]


class Pass(Struct, frozen=True):
    """A link that writes nothing: it reads, asks to join, or is swapped once for a `person`'s."""

    purpose: Purpose
    person: Person | None = None


class Invitations:
    """The links of one ledger, as `club.invitations`."""

    def __init__(self, chain: Chain, replay: Callable[[], Replay[Any]]) -> None:
        self._chain, self._replay = chain, replay

    def invite(self, person: Person) -> str:
        """A new token for them. It cannot be looked up again, and their others still work."""
        return self.issue(person)

    def issue(
        self,
        holder: Person | Pass,
        *,
        replacing: bool = False,
        sparing: str = "",
        seed: str | None = None,
    ) -> str:
        """A token for a person or a pass. `replacing` ends their others, but for `sparing`.

        A secret `seed` makes it safe to ask twice: the token is the same, and nothing changes.
        """
        if isinstance(holder, Person) and not self._as_now(holder):
            raise UsageError(f"{holder.name} has left the campaign, so a link would not work.")
        token, kind = new_token(seed), _kind(holder)
        known = self._chain.notes(kind).keys() | self._chain.notes(ENDED).keys()
        if hash_of(token) not in known:
            ended = self._hashes(holder, sparing) if replacing else []
            self._end(kind, ended, {hash_of(token): note_of(holder)})
        return token

    def revoke(self, holder: Person | Pass, *, sparing: str = "", shown: str | None = None) -> int:
        """Ends all their tokens but `sparing`, and says how many.

        With `shown`, an earlier `state`, it ends none if they have been given another since.
        """
        theirs = self._hashes(holder, sparing) if shown in (None, self.state(holder)) else []
        if theirs:
            self._end(_kind(holder), theirs, {})
        return len(theirs)

    def state(self, holder: Person | Pass) -> str:
        """Text that changes with the tokens that they have, and is empty if there are none."""
        hashes = sorted(self._hashes(holder))
        return hash_of("".join(hashes))[:16] if hashes else ""

    def holder(self, token: str) -> Person | None:
        """Whose token it is, under their present name."""
        holder = self._chain.notes(LINKS).get(hash_of(token))
        return self._as_now(person_in(holder)) if holder else None

    def pass_of(self, token: str) -> Pass | None:
        """What a token allows, if it is no person's."""
        held = self._chain.notes(PASSES).get(hash_of(token))
        return pass_in(held) if held else None

    def redeem(self, token: str) -> str | None:
        """Swaps a pass that works once for its person's own token. Only one caller gets it."""
        key = hash_of(token)
        held = self._chain.notes(PASSES).get(key)
        if not (held and (person := pass_in(held).person)):
            return None
        self._chain.change_notes(ENDED, {key: ""})
        is_first = self._chain.change_notes(PASSES, {}, [key], expect=(key, held))
        return self.invite(person) if is_first else None

    def people(self) -> list[Person]:
        """All who have a token."""
        people = (self._as_now(person_in(each)) for each in self._chain.notes(LINKS).values())
        return list(dict.fromkeys(filter(None, people)))

    def _end(self, kind: str, hashes: Collection[str], instead: dict[str, str]) -> None:
        if hashes:
            self._chain.change_notes(ENDED, dict.fromkeys(hashes, ""))
        self._chain.change_notes(kind, instead, hashes)

    def _hashes(self, holder: Person | Pass, sparing: str = "") -> list[str]:
        def is_theirs(note: str) -> bool:
            if isinstance(holder, Pass):
                return pass_in(note) == holder
            return _is_same(person_in(note), holder)

        notes = self._chain.notes(_kind(holder)).items()
        return [key for key, note in notes if is_theirs(note) and key != hash_of(sparing)]

    def _as_now(self, person: Person) -> Person | None:
        """None if they have left, or their PlayerJoined no longer stands."""
        if person.is_organiser:
            return person
        name = self._replay().cached(present_players).get(person.joined_at)
        return Person(name, person.joined_at) if name else None


def present_players(replay: Replay[Any]) -> dict[int | None, str]:
    return {player.joined_at: player.name for player in replay.campaign.players if not player.left}


def person_in(note: str) -> Person:
    return msgspec.json.decode(note, type=Person)


def pass_in(note: str) -> Pass:
    return msgspec.json.decode(note, type=Pass)


def _kind(holder: Person | Pass) -> str:
    """Passes are kept apart, as release 1.1 would take one for an organiser's link."""
    return PASSES if isinstance(holder, Pass) else LINKS


def _is_same(one: Person, other: Person) -> bool:
    if one.is_organiser and other.is_organiser:
        return name_key(one.name) == name_key(other.name)
    return one.joined_at == other.joined_at
