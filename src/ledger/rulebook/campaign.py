"""The aggregate that every rule set extends, and the refusals that its look-ups raise."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from ledger.rulebook.aggregate import Aggregate
from ledger.rulebook.english import listing
from ledger.rulebook.events import CampaignStarted, GameArranged, Joining
from ledger.rulebook.messages import Reference, in_source
from ledger.rulebook.names import Named, did_you_mean, name_key
from ledger.rulebook.offers import DICE_RANGE
from ledger.rulebook.options import Options
from ledger.rulebook.players import AliasIndex, Player, Result
from ledger.rulebook.section import Section
from ledger.rulebook.snapshots import Snapshot
from ledger.rulebook.subjects import Subject

rules = Section("Players and games")

PLAYER_UNKNOWN = rules.refusal(
    "player.unknown",
    "A player who has not joined or has left, or an alias that two players share.",
    waivable=False,
)
PLAYER_DUPLICATE = rules.refusal(
    "player.duplicate", "Joining twice, or taking another player's name or alias.", waivable=False
)
GAME_UNKNOWN = rules.refusal(
    "game.unknown", "A game that is missing, void or refused.", waivable=False
)
GAME_PLAYER = rules.refusal(
    "game.player",
    "A player who has no part in that game, or one person in two of its roles.",
    waivable=False,
)
"""The refusal of a player who has no part in a game."""
rules.declared.append(DICE_RANGE)
PLAYER_JOINED = rules.effect("player.joined", "A player enters the campaign.")
"""The rule of a `Join`."""
rules.point(PLAYER_UNKNOWN, GAME_PLAYER, at="player")
rules.point(PLAYER_DUPLICATE, at=["player", "aliases", "name"])
rules.point(GAME_UNKNOWN, at="game")
rules.point(DICE_RANGE, at="roll")


@dataclass(eq=False, slots=True, repr=False)
class Game(Aggregate):
    """One game between players. Extend it to keep more."""

    name: str
    parties: tuple[Player, ...] = field(default=(), kw_only=True)
    """The players whom its opening event names, sponsors last. The fold fills this in."""
    opened_at: int = field(default=0, kw_only=True)
    """The position of its opening event."""
    period_began_at: int = field(default=0, kw_only=True)
    """Equal for the games of one week or turn."""

    @property
    def subject(self) -> Subject:
        return Subject("game", self.name)

    @property
    def reference(self) -> Reference:
        return Reference("game", self.name, self.name)

    def results(self) -> Iterable[tuple[Player, Result | None, int | None]]:
        """Each side's player, result and points, as far as the game keeps them."""
        return ()

    @property
    def awaits_result(self) -> bool:
        """Whether it has begun, and has no result yet."""
        return any(result is None for _, result, _ in self.results())

    def setting(self, player: Player) -> dict[str, Any]:
        """What was played and where, as the fields of an opening that names this side first.

        It is for a game whose later steps may settle them, and has only those that are settled.
        """
        return {}

    def pairs(self) -> Iterable[frozenset[Player]]:
        """Each two players who met in it, for a game that has more than one a side."""
        return [frozenset(self.parties[:2])]

    def __str__(self) -> str:
        return self.name


OptionsT = TypeVar("OptionsT", bound=Options)
PlayerT = TypeVar("PlayerT", bound=Player)
GameT = TypeVar("GameT", bound=Game)


class Campaign(Generic[OptionsT, PlayerT, GameT]):
    """All that the rules know at one point of the timeline."""

    known_accounts: ClassVar[tuple[str, ...]] = ()
    """If there are any, another gets a warning. `xp:` stands for all that begin so."""

    def __init__(self, started: CampaignStarted, options: OptionsT) -> None:
        self.name = started.name
        self.start = started.start
        self.options = options
        self.players: Named[PlayerT] = Named()
        self.alias_index = AliasIndex()
        self.games: Named[GameT] = Named()
        self.games_between: dict[frozenset[Player], list[GameT]] = {}
        """For each `pair` of players, their games in timeline order."""
        self.arranged: dict[frozenset[Player], tuple[int, GameArranged]] = {}
        """For each `pair` that has yet to play the game it arranged: the position and the terms."""
        self.period_began_at = 0
        """The position of the last event that divided two weeks or turns."""
        self.position = 0
        """The position of the event being judged."""
        self.latest_date = started.start
        """The latest date of any event that has applied, or else the start."""
        self.ended_at: int | None = None
        """The position of the event that ended the campaign."""
        self.winners: tuple[PlayerT, ...] = ()
        self.won_outright = False
        """Whether they won by something other than the score."""

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    @property
    def zone(self) -> dt.tzinfo | None:
        """The clock by which a player's entry is dated. None is the computer's own."""
        from zoneinfo import ZoneInfo

        return ZoneInfo(self.options.zone) if self.options.zone else None

    @property
    def unused(self) -> frozenset[str]:
        """What this club does without, and pages leave out: sections, events, options, columns."""
        return frozenset()

    def player(self, name: str) -> PlayerT:
        """The player with this name or alias, who must not have left."""
        player = self.players.get(name) or self.find_player(name)
        if player is None:
            if namesakes := self.alias_index.fitting(name):
                message = f"{name} could be {listing(namesakes, 'or')}. Give the player's name."
                raise PLAYER_UNKNOWN(message, *namesakes, value=name)
            hint = did_you_mean(name, (player.name for player in self.players))
            raise PLAYER_UNKNOWN.missing(f"{name} has not joined.{hint}", Subject("player", name))
        if player.left:
            raise PLAYER_UNKNOWN(
                f"{player} has left the campaign.", player, belongs_before=player.left_at
            )
        return player

    def find_player(self, name: str) -> PlayerT | None:
        """The one player whom this name or alias fits, whether or not they have left."""
        if player := self.players.get(name):
            return player
        fitting = self.alias_index.fitting(name)
        return self.players[fitting[0].name] if len(fitting) == 1 else None

    def pair(self, one: str, other: str) -> frozenset[Player]:
        return frozenset(filter(None, map(self.find_player, (one, other))))

    def begin_period(self, last_day: dt.date | None) -> None:
        """Arranged games lapse with a turn, or with a week that had this last day."""
        self.period_began_at = self.position
        self.arranged = {
            pair: (at, terms)
            for pair, (at, terms) in self.arranged.items()
            if last_day and terms.day > last_day
        }

    def key_of(self, subject: Subject) -> Subject:
        """As `subject.key`, and the same for all the names of one player."""
        player = self.find_player(subject.name) if subject.kind == "player" else None
        return (player.subject if player else subject).key

    def game(self, name: str) -> GameT:
        game = self.games.get(name)
        if game is None:
            message = in_source(f"There is no game {name}.", "There is no such game.")
            raise GAME_UNKNOWN.missing(message, Subject("game", name))
        return game

    def account_name(self, player: PlayerT, name: str) -> str:
        """The account that a person means by this name. A rule set may know better spellings."""
        return name

    @property
    def declared_accounts(self) -> tuple[str, ...]:
        """The game's own, and then the club's."""
        return (*self.known_accounts, *self.options.accounts)

    def declared_account(self, name: str) -> str:
        """The name as the game or the club spells it, if either has this account."""
        key = name_key(name)
        return next((known for known in self.declared_accounts if name_key(known) == key), name)

    def club_score(self, player: PlayerT) -> int:
        """What the club's currencies add to the game's own figure."""
        return sum(worth * player.balance(name) for name, worth in self.options.accounts.items())

    def holding(self, player: PlayerT, name: str) -> int | None:
        """How much they hold of what is in no account, such as land, if that is its name."""
        return None

    def names_of(self, kind: str, owners: Iterable[PlayerT]) -> Iterable[str]:
        """What a field marked `names_a(kind)` could name, such as these players' units."""
        return ()

    def snapshot(self) -> Snapshot:
        """Who holds what. A game with land or influence overrides this."""
        return Snapshot()

    def require_newcomer(self, event: Joining) -> None:
        if player := self.players.get(event.player):
            raise PLAYER_DUPLICATE(f"{player} has joined already.", player)


def require_different(*players: Player | None) -> None:
    """Refuses one person in two roles of a game. An empty role is None."""
    for player in players:
        if player and players.count(player) > 1:
            raise GAME_PLAYER(f"{player} cannot have two roles in one game.", player)
