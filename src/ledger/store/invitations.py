"""The tokens with which people sign in to the web. Only their hashes are kept, beside the chain."""

import re
import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import msgspec

from ledger.engine.replay import Replay
from ledger.errors import UsageError
from ledger.rulebook import name_key
from ledger.store.chain import Chain
from ledger.store.people import Person


class Invitations:
    """The links of one ledger, as `club.invitations`."""

    def __init__(self, chain: Chain, replay: Callable[[], Replay[Any]]) -> None:
        self._chain, self._replay = chain, replay

    def invite(self, person: Person) -> str:
        """A new token for them. It cannot be looked up again, and their others still work."""
        token, holder = secrets.token_urlsafe(24), msgspec.json.encode(person).decode()
        with self._chain.lock:
            self._chain.store.change_notes("links", {_hash(token): holder}, ())
        return token

    def revoke(self, person: Person) -> int:
        """Ends all their tokens, and says how many there were."""
        theirs = [key for key, holder in self._links().items() if _is_same(_read(holder), person)]
        if theirs:
            with self._chain.lock:
                self._chain.store.change_notes("links", {}, theirs)
        return len(theirs)

    def holder(self, token: str) -> Person | None:
        """Whose token it is, under their present name."""
        holder = self._links().get(_hash(token))
        return self._as_now(_read(holder)) if holder else None

    def people(self) -> list[Person]:
        """All who have a token."""
        people = (self._as_now(_read(holder)) for holder in self._links().values())
        return list(dict.fromkeys(filter(None, people)))

    def _links(self) -> dict[str, str]:
        with self._chain.lock:
            return self._chain.store.notes("links")

    def _as_now(self, person: Person) -> Person | None:
        """None if their PlayerJoined no longer stands."""
        if person.is_organiser:
            return person
        name = self._replay().cached(_names).get(person.joined_at)
        return Person(name, person.joined_at) if name else None


def _names(replay: Replay[Any]) -> dict[int | None, str]:
    return {player.joined_at: player.name for player in replay.campaign.players}


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _read(holder: str) -> Person:
    return msgspec.json.decode(holder, type=Person)


def _is_same(one: Person, other: Person) -> bool:
    if one.is_organiser and other.is_organiser:
        return name_key(one.name) == name_key(other.name)
    return one.joined_at == other.joined_at


def link_to(url: str, token: str) -> str:
    """The link with which a token signs in at this address. Raises UsageError."""
    if not re.fullmatch(r"https?://[^/?#@\s]+/?", url):
        raise UsageError(f"{url} is not a site's address. Give one like https://club.example.org.")
    return f"{url.rstrip('/')}/join/{token}"
