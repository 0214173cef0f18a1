"""A player, their accounts, and the effects that bring them in and out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from ledger.rulebook.aggregate import Aggregate
from ledger.rulebook.english import amount_in_words, listing
from ledger.rulebook.messages import Reference, at_terminal
from ledger.rulebook.names import Named, name_key, without_accents
from ledger.rulebook.outcomes import Effect
from ledger.rulebook.subjects import HasSubject, Subject


class Result(StrEnum):
    """A win, a draw or a loss."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def opposite(self) -> "Result":
        """The same game, as the opponent saw it."""
        return _OPPOSITES[self]

    @property
    def verb(self) -> str:
        """As in `Red beats Blue`."""
        return _VERBS[self]

    def between(self, side: Sequence[object], against: Sequence[object]) -> str:
        """As in `Red and Green beat Blue`."""
        verb = self.verb if len(side) == 1 else _PLURAL_VERBS[self]
        return f"{listing(side)} {verb} {listing(against)}"


_OPPOSITES = {Result.WIN: Result.LOSS, Result.DRAW: Result.DRAW, Result.LOSS: Result.WIN}
_VERBS = {Result.WIN: "beats", Result.DRAW: "draws with", Result.LOSS: "loses to"}
_PLURAL_VERBS = {Result.WIN: "beat", Result.DRAW: "draw with", Result.LOSS: "lose to"}


@dataclass(eq=False, slots=True)
class Account:
    """The running sums of one player's postings under one name."""

    name: str
    balance: int = 0
    earned: int = 0
    agreed_at: int | None = None


class Member(HasSubject, Protocol):
    """One of a player's units or models."""

    name: str


@dataclass(eq=False, slots=True, repr=False)
class Player(Aggregate):
    """A player, with their accounts and results. Extend it to keep more."""

    name: str
    aliases: tuple[str, ...] = ()
    left: bool = False
    accounts: Named[Account] = field(default_factory=Named)
    results: dict[Result, int] = field(default_factory=lambda: dict.fromkeys(Result, 0))
    team: str | None = field(default=None, kw_only=True)
    left_at: int | None = field(default=None, kw_only=True)
    joined_at: int = field(default=0, kw_only=True)
    """The position of their PlayerJoined. Unlike their name, it never changes."""
    former_names: tuple[str, ...] = field(default=(), kw_only=True)
    renamed_at: tuple[int, ...] = field(default=(), kw_only=True)
    """For each former name, the position of the event that replaced it."""
    renamed_members: Named[Member] = field(default_factory=Named, kw_only=True)
    """Their units or models, living or not, by the names that these once had."""

    @property
    def subject(self) -> Subject:
        return Subject("player", self.name)

    @property
    def reference(self) -> Reference:
        return Reference("player", self.name, self.name)

    @property
    def informal_names(self) -> tuple[str, ...]:
        """What else may stand for this player, such as their crew's name. Any alias beats these."""
        return ()

    def territories_with(self, feature: str) -> int:
        """How many they hold, in a game that has a map."""
        return 0

    def name_at(self, position: int) -> str:
        """What they were called when that event was entered."""
        for name, until in zip(self.former_names, self.renamed_at, strict=True):
            if position <= until:
                return name
        return self.name

    def account(self, name: str) -> Account:
        """The account, or an empty one that is not kept, if nothing was ever posted to it."""
        return self.accounts.get(name) or Account(name)

    def open_account(self, name: str) -> Account:
        """The account, kept from now on. For effects only."""
        account = self.accounts.get(name)
        if account is None:
            account = self.accounts[name] = Account(name)
        return account

    def balance(self, account: str) -> int:
        return self.account(account).balance

    def amount_in_words(self, account: str, amount: int) -> str:
        """Such as `250 LP`. A game may have its own words for its accounts."""
        words = amount_in_words(amount, account)
        return at_terminal(words, words.replace(":", " for ", 1)) if ":" in words else words

    def account_subject(self, account: str) -> Subject:
        return Subject("account", self.account(account).name, self.name)

    def __str__(self) -> str:
        return self.name


class Join(Effect):
    """The effect that adds a player to the campaign."""

    player: Player

    def apply(self, campaign: Any) -> None:
        self.player.joined_at = campaign.position
        campaign.players[self.player.name] = self.player
        campaign.alias_index.add(self.player)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player]

    def describe(self) -> str:
        return f"{self.player} joins"


class Rename(Effect):
    player: Player
    old: str
    new: str
    aliases: tuple[str, ...]

    def apply(self, campaign: Any) -> None:
        player, former = self.player, [] if self.old == self.new else [self.old]
        player.name, player.former_names = self.new, (*player.former_names, *former)
        player.renamed_at += (campaign.position,) * len(former)
        player.aliases = tuple(dict.fromkeys((*player.aliases, *former, *self.aliases)))
        campaign.players = Named((other.name, other) for other in campaign.players)
        campaign.alias_index.add(player)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player]

    def describe(self) -> str:
        news = [] if self.old == self.new else [f"is now called {self.new}"]
        if self.aliases:
            news.append(f"also answers to {listing(self.aliases)}")
        return f"{self.old} {', and '.join(news) or 'keeps their name'}"


class AliasIndex:
    """Finds players by anything but their name."""

    def __init__(self) -> None:
        self._aliases: dict[str, list[Player]] = {}
        self._informal: dict[str, list[Player]] = {}

    def add(self, player: Player) -> None:
        names = player.name, *player.aliases, *player.informal_names
        informal = *player.informal_names, *map(without_accents, names)
        for index, spellings in ((self._aliases, player.aliases), (self._informal, informal)):
            for key in map(name_key, spellings):
                if player not in index.setdefault(key, []):
                    index[key].append(player)

    def having_alias(self, name: str) -> list[Player]:
        return self._aliases.get(name_key(name), [])

    def fitting(self, name: str) -> list[Player]:
        """An alias beats an informal name, or a spelling without accents."""
        return self.having_alias(name) or self._informal.get(name_key(name), [])


class Leave(Effect):
    player: Player

    def apply(self, campaign: Any) -> None:
        self.player.left, self.player.left_at = True, campaign.position

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player]

    def describe(self) -> str:
        return f"{self.player} leaves"
