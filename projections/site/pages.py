"""The pages, and what each is made from."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from ledger import Replay
from ledger.engine.recording import Trace
from ledger.rulebook import Player, Subject
from projections.accounts.statements import Statement, audit
from projections.pictures import Picture
from projections.pictures.chart import chart_of
from projections.pictures.colours import colours_of
from projections.projection import projection_of
from projections.reporting.report_data import Entry, ReportData
from projections.reporting.templating import render
from projections.reporting.wording import ruling_headline
from projections.site.links import EVENTS_ON_A_PAGE, TERRITORIES_ON_A_PAGE, Links
from projections.site.printing import type_size
from projections.site.tables import ROOMS, Sheet, sheet
from projections.territory import by_worth, land_of

T = TypeVar("T")
File = tuple[str, str]
Step = tuple[Entry, list[Trace]]

# These have pages of their own. Every other table of the game is shown as it is.
_TOLD_ELSEWHERE = ("standings", "games", "roster")


class Site:
    def __init__(self, data: ReportData, picture: Picture) -> None:
        self._data, self._picture = data, picture
        self._links = Links(data)
        self._colours = colours_of(data.players)
        self._land = land_of(data.replay)
        skipped = (*_TOLD_ELSEWHERE, data.leading_table, "map" if self._land else "")
        self._others = [name for name, rows in data.rows.items() if rows and name not in skipped]
        self._render = partial(
            render,
            data=data,
            rooms=ROOMS,
            headline=partial(ruling_headline, data),
            links=self._links,
            colours=self._colours,
            receipt=data.replay.history.receipt,
            has_land=bool(self._land),
            has_tables=bool(self._others),
        )

    def files(self) -> Iterator[File]:
        """Each file's name and text."""
        data = self._data
        yield self._index()
        yield "pages/style.css", self._render("style.css")
        yield self._page("games")
        yield self._page("rulings")
        for ruling in data.rulings:
            yield self._page("ruling", self._links.ruling(ruling.first), ruling=ruling)
        yield self._page("findings")
        if self._others:
            sheets = {name: sheet(data.rows[name], self._links) for name in self._others}
            yield self._page("tables", sheets=sheets)
        yield from self._players()
        yield from self._games()
        entries = sorted(data.entries.values(), key=lambda entry: entry.position)
        yield from self._paged("events", entries, EVENTS_ON_A_PAGE)
        yield from self._paged("land", self._land, TERRITORIES_ON_A_PAGE, steps=self._steps)

    def _page(self, template: str, name: str | None = None, **values: Any) -> File:
        text = self._render(f"{template}.html", here=template, root="../", pages="", **values)
        return f"pages/{name or f'{template}.html'}", text

    def _paged(self, template: str, items: Sequence[T], size: int, **values: Any) -> Iterator[File]:
        parts = [items[start : start + size] for start in range(0, len(items), size)]
        for number, part in enumerate(parts, 1):
            name = f"{template}-{number}.html"
            yield self._page(template, name, items=part, number=number, last=len(parts), **values)

    def _index(self) -> File:
        data = self._data
        return "index.html", self._render(
            "index.html",
            here="index",
            root="",
            pages="pages/",
            picture=self._picture,
            standings=sheet(data.rows[data.leading_table], self._links),
            chart=chart_of(data.progress),
        )

    def _players(self) -> Iterator[File]:
        data, links = self._data, self._links
        games = {game.position: game for game in data.games}
        for player in data.replay.campaign.players:
            name = player.name
            own = self._sheets_where("player", name)
            roster = own.pop("roster", None)
            records = links.records[name]
            standing = own.pop("standings", None)
            own.pop("games", None)
            history = self._steps(player.subject)
            land = [territory for territory in self._land if territory.owner is player]
            yield self._page(
                "player",
                links.player(name),
                player=player,
                standing=standing,
                statements=_statements(data.replay, player),
                games=[games[e.position] for e, _ in history if e.position in games],
                roster=roster,
                sheets=own,
                land=land,
                scoring=by_worth(data.replay, land, data.progress.now.scores.get(name)),
                moves=list(_of_land(history)),
                history=history,
                rulings=[ruling for ruling in data.rulings if ruling.rows(name)],
            )
            if roster or records:
                yield self._page(
                    "roster",
                    links.roster(name),
                    player=player,
                    standing=standing,
                    roster=roster,
                    type_size=type_size(roster) if roster else 10,
                    records=records,
                    steps=self._steps,
                )

    def _games(self) -> Iterator[File]:
        for game in self._data.games:
            own = self._sheets_where("game", game.name)
            yield self._page(
                "game",
                self._links.game(game.name),
                game=game,
                sides=own.pop("games", None),
                in_heading=projection_of(self._data.replay).in_game_heading,
                sheets=own,
                entries=self._data.about(Subject("game", game.name)),
            )

    def _sheets_where(self, column: str, value: str) -> dict[str, Sheet]:
        """Each table's rows about one player or game."""
        return {
            name: sheet(rows, self._links, without=[column])
            for name in self._data.tables
            if (rows := self._data.rows_where(name, column, value))
        }

    def _steps(self, subject: Subject) -> list[Step]:
        """The subject's events, each with only the effects that touch it."""
        return [
            (entry, self._data.traces_about(entry, subject)) for entry in self._data.about(subject)
        ]


def _statements(replay: Replay[Any], player: Player) -> list[tuple[int, Statement]]:
    """Each with its account's number. The currency comes first."""
    statements = (audit(replay, player.name, account.name) for account in player.accounts)
    return sorted(enumerate(statements, 1), key=lambda s: s[1].account != replay.ruleset.currency)


def _of_land(steps: list[Step]) -> Iterator[Step]:
    for entry, traces in steps:
        if moves := [
            t for t in traces if any(subject.kind == "territory" for subject in t.subjects)
        ]:
            yield entry, moves
