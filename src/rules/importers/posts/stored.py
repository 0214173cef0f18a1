"""What a ledger holds already of the games and claims that posts tell of."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger import Event, EventAmended, Replay, Status
from ledger.rulebook import name_key
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import GamePlayed, PlayerJoined, TerritoryClaimed
from rules.importers.posts.players import Players
from rules.importers.posts.post import NOTE_BEGINS

_DISPUTED = ("result", "roll", "reroll", "date", "player", "opponent")

PairAndDay = tuple[frozenset[str], dt.date]
"""A pair of players and a day."""


def pair_and_day(player: str, opponent: str, day: dt.date) -> PairAndDay:
    return frozenset([name_key(player), name_key(opponent)]), day


def posts_in(event: Event) -> list[str]:
    """The posts that an event's note keeps, in the form in which they are compared."""
    lines = (event.note or "").split("\n")
    return [comparable(line) for line in lines if line.startswith(NOTE_BEGINS)]


def comparable(note: str) -> str:
    return " ".join(note.casefold().split()).replace(", ", ",")


@dataclass(eq=False)
class StoredClaim:
    position: int
    recorded: TerritoryClaimed
    current: TerritoryClaimed
    stands: bool
    by_organiser: bool
    """It was recorded by hand, or has been corrected."""


@dataclass(eq=False)
class StoredGame:
    recorded: GamePlayed
    current: GamePlayed
    stands: bool
    ruled: bool
    """The organiser has amended it."""
    posts: set[str]
    """Those that it and its claims keep."""
    claims: list[StoredClaim] = field(default_factory=list)

    def claims_of(self, player: str) -> list[StoredClaim]:
        return [
            claim for claim in self.claims if name_key(claim.recorded.player) == name_key(player)
        ]

    def land_of(self, player: str) -> set[str]:
        """All that the player ever claimed with it, whether or not that still stands."""
        versions = (
            version
            for claim in self.claims_of(player)
            for version in (claim.recorded, claim.current)
        )
        return {name_key(name) for claim in versions for name in claim.territories}

    def heard_from(self, player: str) -> bool:
        return any(post.startswith(comparable(f"{NOTE_BEGINS}{player}:")) for post in self.posts)


class Stored:
    """The stored games and claims. Void and refused ones count, or their posts would come back."""

    def __init__(self, replay: Replay[BoltAction]) -> None:
        self.replay, self.campaign = replay, replay.campaign
        self.players = Players(self.campaign.players)
        self.joined: dict[str, int] = {}
        """The position of each player's PlayerJoined."""
        self.by_post: dict[str, list[StoredGame]] = {}
        self.by_pair_and_day: dict[PairAndDay, list[StoredGame]] = {}
        self.by_land: dict[tuple[str, frozenset[str]], StoredGame] = {}
        """By a player and all that one post of theirs claimed."""
        games: dict[str, StoredGame] = {}
        for position, event in enumerate(replay.history.events, 1):
            current = replay.event(position)
            if isinstance(current, PlayerJoined) and self._stands(position):
                self.joined[current.player] = position
            elif isinstance(event, GamePlayed):
                games[name_key(event.id)] = self._add_game(position, event)
            elif isinstance(event, TerritoryClaimed) and (game := games.get(name_key(event.game))):
                self._add_claim(position, event, game)

    def keeps(self, note: str) -> bool:
        return comparable(note) in self.by_post

    def free_ids(self) -> Iterator[str]:
        return self.replay.history.free_ids(len(self.campaign.games) + 1)

    def _stands(self, position: int) -> bool:
        return self.replay.status(position) is Status.APPLIED

    def _corrections(self, position: int) -> list[Event]:
        return [
            self.replay.event(correction) for correction in self.replay.corrections_of(position)
        ]

    def _add_game(self, position: int, recorded: GamePlayed) -> StoredGame:
        current = self.replay.event(position)
        assert isinstance(current, GamePlayed)
        amendments = [
            event for event in self._corrections(position) if isinstance(event, EventAmended)
        ]
        ruled = any(
            not posts_in(amendment) and not amendment.set.keys().isdisjoint(_DISPUTED)
            for amendment in amendments
        )
        game = StoredGame(recorded, current, self._stands(position), ruled, set())
        for event in (recorded, *amendments):
            self._keep(event, game)
        keys = (
            pair_and_day(version.player, version.opponent, day)
            for version in (recorded, current)
            for day in self._days(version)
        )
        for key in set(keys):
            self.by_pair_and_day.setdefault(key, []).append(game)
        return game

    def _days(self, game: GamePlayed) -> list[dt.date]:
        """A game with no date may have been on any day of its week."""
        battle = self.campaign.games.get(game.id)
        if game.date or not battle:
            return [game.date] if game.date else []
        return [battle.week.sunday - dt.timedelta(days=back) for back in range(7)]

    def _add_claim(self, position: int, recorded: TerritoryClaimed, game: StoredGame) -> None:
        current = self.replay.event(position)
        assert isinstance(current, TerritoryClaimed)
        by_organiser = not posts_in(recorded) or bool(self._corrections(position))
        stands = self._stands(position)
        game.claims.append(StoredClaim(position, recorded, current, stands, by_organiser))
        self.by_land[name_key(recorded.player), frozenset(recorded.territories)] = game
        self._keep(recorded, game)

    def _keep(self, event: Event, game: StoredGame) -> None:
        for post in posts_in(event):
            if post not in game.posts:
                game.posts.add(post)
                self.by_post.setdefault(post, []).append(game)
