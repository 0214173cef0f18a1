"""Someone who holds a link: a player, or an organiser."""

from typing import Any, Self

from msgspec import Struct

from ledger.engine.history import Request
from ledger.engine.replay import Replay
from ledger.errors import UsageError
from ledger.rulebook import limits, listing


class Person(Struct, frozen=True):
    """Someone who writes to the ledger through a link: a player, or an organiser."""

    name: str
    joined_at: int | None = None
    """A player is known by the position of their PlayerJoined, since their name may change."""

    @property
    def is_organiser(self) -> bool:
        return self.joined_at is None

    @property
    def as_author(self) -> int | str:
        """How the records that come through their link name them."""
        return self.joined_at or self.name

    def wrote(self, replay: Replay[Any], position: int) -> bool:
        """Whether this event came through their link, whatever its `by` says."""
        return replay.history.origin(position).author == self.as_author

    @classmethod
    def organiser(cls, name: str) -> Self:
        if not 0 < len(name.strip()) <= limits.FIELD_CHARACTERS:
            raise UsageError("Give the organiser's name. It will sign their entries.")
        return cls(name.strip())

    @classmethod
    def player(cls, replay: Replay[Any], name: str) -> Self:
        """The player with this name or alias. Raises UsageError."""
        with replay.reading():
            player = replay.campaign.find_player(name)
            if player is None:
                names = listing(map(str, replay.campaign.players), "or") or "nobody"
                raise UsageError(f"{name} is not a player. It could be {names}.")
            return cls(player.name, player.joined_at)

    def request(self, key: str, content: bytes) -> Request:
        """Each person has keys of their own."""
        return Request.of(f"{self.as_author!r} {key}", content)
