"""The address of everything in the site. They are made of numbers, never of what a user typed."""

from collections.abc import Iterator
from typing import Any

from ledger.rulebook import Named, Subject, name_key
from projections.reporting.report_data import ReportData
from projections.territory import land_of

EVENTS_ON_A_PAGE = 200
TERRITORIES_ON_A_PAGE = 200

_OF_GAMES = ("wins", "draws", "losses", "played", "games", "games_played")
_OF_LAND = ("score", "territories", "monopolies")


class Links:
    """Addresses within the folder of pages. What has no page has None."""

    def __init__(self, data: ReportData) -> None:
        self._data = data
        self._players = Named((name, n) for n, name in enumerate(data.players, 1))
        self._games = Named((each.name, each.position) for each in data.games)
        self._events = {at: n for n, at in enumerate(sorted(data.entries))}
        self._territories = Named((each.name, each.index) for each in land_of(data.replay))
        self.records = {player: dict(self._records(player)) for player in data.players}
        """For each player, their units or models that have a history, with a number each."""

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
        names = [name_key(each.name) for each in self._accounts(player)]
        for keys in (names, [name.partition(":")[0] for name in names]):
            if name_key(account) in keys:
                return self.player(player, f"account-{keys.index(name_key(account)) + 1}")
        return None

    def named(self, column: str, value: Any) -> str | None:
        """The page of what a cell names."""
        if column == "position" and isinstance(value, int):
            return self.event(value)
        if not isinstance(value, str):
            return None
        if column in ("game", "last_game"):
            return self.game(value)
        if column in ("territory", "capital", "base"):
            return self.territory(value)
        return self.player(value) if value in self.records else None

    def behind(self, row: Any, column: str) -> str | None:
        """Where the events behind a figure are told."""
        player = getattr(row, "player", None)
        for name in row.__struct_fields__ if player in self.records else ():
            subject = Subject(name, str(getattr(row, name)), player or "")
            if number := self.records[subject.owner].get(subject):
                return f"{self.roster(subject.owner)}#record-{number}"
        for name in ("position", "game", "territory"):
            if found := self.named(name, getattr(row, name, None)):
                return found
        if not isinstance(player, str):
            return "events-1.html"
        return self._account_behind(row, player, column) or self.part_behind(player, column)

    def part_behind(self, player: str, column: str) -> str | None:
        if column in _OF_GAMES:
            return self.player(player, "games")
        on_land = column in _OF_LAND and self._territories
        return self.player(player, "land" if on_land else "history")

    def _account_behind(self, row: Any, player: str, column: str) -> str | None:
        qualified = (f"{column}:{getattr(row, name)}" for name in row.__struct_fields__)
        names = (getattr(row, "account", column), column.partition("_")[0], column.rstrip("s"))
        return next(filter(None, (self.account(player, n) for n in (*qualified, *names))), None)

    def _accounts(self, player: str) -> Any:
        return self._data.replay.campaign.players[player].accounts

    def _records(self, player: str) -> Iterator[tuple[Subject, int]]:
        """A column that is named for a kind of subject, such as `unit`, holds such subjects."""
        data = self._data
        subjects = (
            Subject(column, value, player)
            for table in data.tables.values()
            for row in data.rows_where(table.name, "player", player)
            for column in table.columns
            if column != "account" and isinstance(value := getattr(row, column), str)
        )
        known = dict.fromkeys(each for each in subjects if data.about(each))
        return ((each, number) for number, each in enumerate(known, 1))
