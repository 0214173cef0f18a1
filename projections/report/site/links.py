"""The address of everything in the site. They are made of numbers, never of what a user typed."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from ledger.rulebook import Subject, name_key
from ledger.rulebook.names import Named
from projections.disputes.rulings import steps_of
from projections.kit.columns import kinds_of, sources_of
from projections.report.report_data import ReportData
from projections.tables.territory import land_of

EVENTS_ON_A_PAGE = 200
TERRITORIES_ON_A_PAGE = 200

_KINDS_WITH_PAGES = ("event", "player", "game", "territory")


class Links:
    """Addresses within the folder of pages. What has no page has None."""

    def __init__(self, data: ReportData) -> None:
        self._data = data
        self._players = Named((name, n) for n, name in enumerate(data.players, 1))
        self._events = {at: n for n, at in enumerate(sorted(data.replay.positions))}
        self._territories = Named(
            (territory.name, territory.index) for territory in land_of(data.replay)
        )
        self._rulings = {at: step.start for _, step in steps_of(data.replay) for at in step}

    @cached_property
    def records(self) -> dict[str, dict[Subject, int]]:
        """For each player, their units or models that have a history, with a number each."""
        return {player: dict(self._records(player)) for player in self._data.players}

    @cached_property
    def _games(self) -> Named[int]:
        games = self._data.replay.campaign.games
        return Named((game.name, game.opened_at) for game in games)

    def event(self, position: int) -> str | None:
        if position not in self._events:
            return None
        return f"events-{self._events[position] // EVENTS_ON_A_PAGE + 1}.html#e{position}"

    def player(self, name: str, part: str = "") -> str | None:
        number = self._players.get(name)
        return f"player-{number}.html{part and '#'}{part}" if number else None

    def roster(self, player: str) -> str:
        return f"roster-{self._players[player]}.html"

    def game(self, name: str) -> str | None:
        position = self._games.get(name)
        return f"game-{position}.html" if position else None

    def territory(self, name: str) -> str | None:
        index = self._territories.get(name)
        if index is None:
            return None
        return f"land-{index // TERRITORIES_ON_A_PAGE + 1}.html#t{index + 1}"

    def account(self, player: str, account: str) -> str | None:
        """The statement of this account, or the first of a family such as `control:...`."""
        if player not in self._players:
            return None
        names = [name_key(held.name) for held in self._accounts(player)]
        for keys in (names, [name.partition(":")[0] for name in names]):
            if name_key(account) in keys:
                return self.player(player, f"account-{keys.index(name_key(account)) + 1}")
        return None

    def named(self, kind: str | None, value: Any) -> str | None:
        """The page of an event, player, game or territory."""
        has_page = kind in _KINDS_WITH_PAGES and isinstance(value, int if kind == "event" else str)
        return getattr(self, kind)(value) if kind and has_page else None

    def ruling(self, position: int) -> str | None:
        """The page of the ruling that this event is, or is a part of."""
        first = self._rulings.get(position)
        return f"ruling-{first}.html" if first else None

    def victory(self, player: str) -> str | None:
        """Where a winner's page says why they won."""
        victory = self._data.victory
        return self.player(player, "victory") if victory and player in victory.winners else None

    def behind(self, row: Any, column: str) -> str | None:
        """Where the events behind a figure are told."""
        kinds, source = kinds_of(row.__class__), sources_of(row.__class__).get(column)
        player = getattr(row, "player", None)
        has_roster = source == "roster" and self._data.rows_where(source, "player", player or "")
        if player and source and (source in ("games", "land", "score") or has_roster):
            return self.player(player, source)
        if player and source and (statement := self.account(player, source.format(**asdict(row)))):
            return statement
        for subject in _subjects_of(row) if player in self._data.players else ():
            if number := self.records[subject.owner].get(subject):
                return f"{self.roster(subject.owner)}#record-{number}"
        pages = (
            self.named(kind, getattr(row, name)) for name, kind in kinds.items() if kind != "player"
        )
        return next(
            filter(None, pages), self.player(player, "history") if player else "events-1.html"
        )

    def _accounts(self, player: str) -> Any:
        return self._data.replay.campaign.players[player].accounts

    def _records(self, player: str) -> Iterator[tuple[Subject, int]]:
        data = self._data
        own = (row for table in data.tables for row in data.rows_where(table, "player", player))
        known = dict.fromkeys(s for row in own for s in _subjects_of(row) if data.about(s))
        return ((subject, number) for number, subject in enumerate(known, 1))


def _subjects_of(row: Any) -> Iterator[Subject]:
    """The units, models and the like that a player's row names."""
    for column, kind in kinds_of(row.__class__).items():
        if kind not in _KINDS_WITH_PAGES and isinstance(name := getattr(row, column), str):
            yield Subject(kind, name, row.player)
