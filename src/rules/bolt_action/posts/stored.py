"""What a ledger holds already of the games, claims and decisions that posts tell of."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from ledger import EventAmended, Replay, Status
from ledger.rulebook import Event, name_key
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import GamePlayed, PostSettled, TerritoryClaimed
from rules.bolt_action.posts.decisions import ABOUT_LAND, SETTLES
from rules.bolt_action.posts.listed_land import TerritoryNames
from rules.bolt_action.posts.player_names import Players
from rules.bolt_action.posts.post import NOTE_BEGINS, comparable

_DISPUTED = ("result", "roll", "reroll", "date", "player", "opponent")
_NAMING = ("player", "opponent", "hired_by", "opponent_hired_by")

EventT = TypeVar("EventT", bound=Event)
PairAndDay = tuple[frozenset[str | None], dt.date | None]


def pair_and_day(game: GamePlayed, day: dt.date | None = None) -> PairAndDay:
    return frozenset([game.player, game.opponent]), day or game.date


def is_from_a_post(event: Event) -> bool:
    return (event.note or "").startswith(NOTE_BEGINS)


def claimant_of(player: str, game: GamePlayed) -> str:
    return {game.player: game.hired_by, game.opponent: game.opponent_hired_by}.get(player) or player


def _renamed(event: EventT, rename: Callable[[str], str | None]) -> EventT:
    names = {part: name for part in _NAMING if (name := getattr(event, part, None))}
    return replace(event, **{part: rename(name) or name for part, name in names.items()})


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
    position: int
    recorded: GamePlayed
    current: GamePlayed
    stands: bool
    ruled: bool
    """The organiser has amended it."""
    posts: set[str] = field(default_factory=set)
    """Those that it and its claims keep, in the form in which they are compared."""
    authors: set[str] = field(default_factory=set)
    claims: list[StoredClaim] = field(default_factory=list)

    def claims_of(self, player: str) -> list[StoredClaim]:
        claimant = claimant_of(player, self.current)
        return [claim for claim in self.claims if claim.recorded.player == claimant]

    def land_of(self, player: str) -> set[str]:
        """All that their side ever claimed with it, whether or not that still stands."""
        versions = (v for claim in self.claims_of(player) for v in (claim.recorded, claim.current))
        return {name_key(name) for claim in versions for name in claim.territories}

    def keeps(self, *notes: str) -> bool:
        return self.posts.issuperset(map(comparable, notes))


class Stored:
    """Void and refused events count too, or their posts would come back. Names are today's."""

    def __init__(self, replay: Replay[BoltAction]) -> None:
        self.replay, self.campaign = replay, replay.campaign
        self.players, self.land = Players(self.campaign), TerritoryNames(self.campaign.territories)
        self.games: dict[str, StoredGame] = {}
        self.by_pair_and_day: dict[PairAndDay, list[StoredGame]] = {}
        self.by_author: dict[str, list[StoredGame]] = {}
        self.settled: dict[str, PostSettled] = {}
        """By the key of a message or, for a decision about land, by its own."""
        self._by_post: dict[str, list[StoredGame]] = {}
        for position, event in enumerate(replay.history.events, 1):
            if isinstance(event, GamePlayed):
                self.games[name_key(event.id)] = self._add_game(position, event)
            elif isinstance(event, TerritoryClaimed) and name_key(event.game) in self.games:
                self._add_claim(position, event, self.games[name_key(event.game)])
            self._add_settlement(position, replay.event(position))

    def games_keeping(self, note: str) -> list[StoredGame]:
        return self._by_post.get(comparable(note), [])

    def free_ids(self) -> Iterator[str]:
        return self.replay.history.free_ids(len(self.campaign.games) + 1)

    def with_first_names(self, event: EventT) -> EventT:
        """For an event that goes back in the timeline, where a newer name is not known yet."""
        players = self.campaign.players
        return _renamed(event, lambda name: (*players[name].former_names, name)[0])

    def _stands(self, position: int) -> bool:
        return self.replay.status(position) is Status.APPLIED

    def _versions(self, position: int, recorded: EventT) -> tuple[EventT, EventT]:
        """As it was recorded, and as it is now."""
        current = self.replay.event(position)
        assert isinstance(current, type(recorded))
        return _renamed(recorded, self.players.named), _renamed(current, self.players.named)

    def _add_game(self, position: int, recorded: GamePlayed) -> StoredGame:
        versions = self._versions(position, recorded)
        corrections = map(self.replay.event, self.replay.corrections_of(position))
        amendments = [event for event in corrections if isinstance(event, EventAmended)]
        ruled = any(
            not is_from_a_post(amendment) and not amendment.set.keys().isdisjoint(_DISPUTED)
            for amendment in amendments
        )
        game = StoredGame(position, *versions, self._stands(position), ruled)
        for event in (recorded, *amendments):
            self._keep(event, game)
        for key in {pair_and_day(each, day) for each in versions for day in self._days(each)}:
            self.by_pair_and_day.setdefault(key, []).append(game)
        return game

    def _days(self, game: GamePlayed) -> list[dt.date]:
        """A game with no date may have been on any day of its week."""
        battle = self.campaign.games.get(game.id)
        if game.date or not battle:
            return [game.date] if game.date else []
        first, last = self.campaign.weeks.first_day(battle.week.number), battle.week.sunday
        return [last - dt.timedelta(days=back) for back in range((last - first).days + 1)]

    def _add_claim(self, position: int, recorded: TerritoryClaimed, game: StoredGame) -> None:
        by_organiser = not is_from_a_post(recorded) or bool(self.replay.corrections_of(position))
        versions = self._versions(position, recorded)
        game.claims.append(StoredClaim(position, *versions, self._stands(position), by_organiser))
        self._keep(recorded, game)

    def _keep(self, event: Event, game: StoredGame) -> None:
        for line in (event.note or "").split("\n"):
            name, _, text = line.removeprefix(NOTE_BEGINS).partition(": ")
            author = self.players.named(name) or name
            post = comparable(f"{NOTE_BEGINS}{author}: {text}")
            if line.startswith(NOTE_BEGINS) and post not in game.posts:
                game.posts.add(post)
                self._by_post.setdefault(post, []).append(game)
                if author not in game.authors:
                    game.authors.add(author)
                    self.by_author.setdefault(author, []).append(game)

    def _add_settlement(self, position: int, event: Event) -> None:
        if event.note and event.note.startswith(SETTLES):
            event = PostSettled(decision=event.note.removeprefix(SETTLES).partition(":")[0])
        if isinstance(event, PostSettled) and self._stands(position):
            key = event.decision
            self.settled[key if key.endswith(ABOUT_LAND) else key.partition("-")[0]] = event
