"""The pages, and what each is made from."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from ledger import Replay
from ledger.engine.recording import Trace
from ledger.rulebook import Player, Subject
from projections.accounts.club import club_accounts, club_audit
from projections.accounts.statements import Statement, audit
from projections.disputes.rulings import ruling_at, steps_of
from projections.history.entries import Entry, game_record
from projections.history.wording import Wording
from projections.kit.projection import projection_of
from projections.report.headlines import ruling_headline
from projections.report.jinja import remembering, render
from projections.report.pictures import Picture
from projections.report.pictures.chart import chart_of
from projections.report.pictures.colours import colours_of
from projections.report.report_data import ReportData
from projections.report.score import score_parts
from projections.report.site.frame import Frame
from projections.report.site.links import EVENTS_ON_A_PAGE, TERRITORIES_ON_A_PAGE, Links
from projections.report.site.sheets import ROOMS, Sheet, audit_sheet, sheet
from projections.report.site.type_sizes import SIZES, type_size
from projections.tables.territory import by_worth, land_of

T = TypeVar("T")
File = tuple[str, Callable[[], str]]
Step = tuple[Entry, list[Trace]]

# These have pages of their own. Every other table of the game is shown as it is.
_TOLD_ELSEWHERE = ("standings", "games", "roster")


def style_sheet(players: Sequence[str]) -> str:
    return render("style.css", colours=colours_of(players), rooms=ROOMS, type_sizes=SIZES)


class Site:
    def __init__(
        self, data: ReportData, picture: Callable[[], Picture], frame: Frame | None = None
    ) -> None:
        self._data, self._picture, self._frame = data, picture, frame
        self._wording = (frame and frame.wording) or Wording(data.replay)
        self._links = Links(data)
        self._land = land_of(data.replay)
        skipped = (*_TOLD_ELSEWHERE, data.leading_table, "map" if self._land else "")
        self._others = [name for name, rows in data.rows.items() if rows and name not in skipped]
        self._render = partial(
            render,
            data=data,
            frame=frame,
            headings=projection_of(data.replay).headings,
            headline=partial(ruling_headline, data),
            links=self._links,
            remembered=remembering(),
            colours=colours_of(data.players),
            receipt=data.replay.history.receipt,
            has_land=bool(self._land),
            has_tables=bool(self._others),
        )

    def file(self, path: str) -> str | None:
        """A game's page is asked for after each of its steps, so it does not wait for the rest."""
        if number := re.fullmatch(r"pages/game-(\d{1,9})\.html", path):
            opening = self._data.replay.history.event_named(number[1])
            name = opening.id if opening else None
            return self._game(name) if name and path == f"pages/{self._links.game(name)}" else None
        make = self.files().get(path)
        return make() if make else None

    def files(self) -> dict[str, Callable[[], str]]:
        """For each file's path, the function that makes its text."""
        return {"index.html": self._index} | {f"pages/{n}": make for n, make in self._pages()}

    def _pages(self) -> Iterator[File]:
        data, links = self._data, self._links
        yield "style.css", partial(style_sheet, data.players)
        for template in ("games", "rulings", "findings"):
            yield f"{template}.html", partial(self._page, template)
        yield "totals.html", self._totals
        for position, step in steps_of(data.replay):
            yield str(links.ruling(step.start)), partial(self._ruling, position, step)
        if self._others:
            yield "tables.html", self._tables
        for player in data.replay.campaign.players:
            yield str(links.player(player.name)), partial(self._player, player)
            if data.rows_where("roster", "player", player.name) or links.records[player.name]:
                yield links.roster(player.name), partial(self._roster, player)
        for game in data.games:
            yield str(links.game(game.name)), partial(self._game, game.name)
        entries = sorted(data.entries.values(), key=lambda entry: entry.position)
        yield from self._paged("events", entries, EVENTS_ON_A_PAGE)
        yield from self._paged("land", self._land, TERRITORIES_ON_A_PAGE, steps=self._steps)

    def _page(self, template: str, **values: Any) -> str:
        # A live site shows a game's page at an address of its own.
        root, pages = (
            (self._frame.root, f"{self._frame.root}pages/") if self._frame else ("../", "")
        )
        values = {
            "wording": self._wording,
            "here": template,
            "root": root,
            "pages": pages,
            **values,
        }
        return self._render(f"{template}.html", **values)

    def _paged(self, template: str, items: Sequence[T], size: int, **values: Any) -> Iterator[File]:
        parts = [items[start : start + size] for start in range(0, len(items), size)]
        for number, part in enumerate(parts, 1):
            place = {"items": part, "number": number, "last": len(parts)}
            yield f"{template}-{number}.html", partial(self._page, template, **place, **values)

    def _index(self) -> str:
        data = self._data
        return self._render(
            "index.html",
            wording=self._wording,
            here="index",
            root="",
            pages="pages/",
            style=style_sheet(data.players),
            picture=self._picture(),
            standings=self._sheet(data.rows[data.leading_table]),
            chart=chart_of(data.progress),
        )

    def _tables(self) -> str:
        sheets = {name: self._sheet(self._data.rows[name]) for name in self._others}
        return self._page("tables", sheets=sheets)

    def _totals(self) -> str:
        replay = self._data.replay
        audits = (club_audit(replay, account) for account in club_accounts(replay))
        sheets = [
            (audit, audit_sheet(audit, self._links))
            for audit in audits
            if audit.rules or audit.misstatements
        ]
        return self._page("totals", audits=sheets)

    def _ruling(self, position: int, step: range) -> str:
        replay = self._data.replay
        others = (each for at, each in steps_of(replay) if at == position and each != step)
        return self._page(
            "ruling",
            ruling=ruling_at(replay, position, step),
            others=[ruling_at(replay, position, each) for each in others],
        )

    def _player(self, player: Player) -> str:
        data, name = self._data, player.name
        games = {game.position: game for game in data.games}
        own = self._sheets_where("player", name)
        own.pop("games", None)
        history = self._steps(player.subject)
        land = [territory for territory in self._land if territory.owner is player]
        return self._page(
            "player",
            player=player,
            standing=own.pop("standings", None),
            statements=_statements(data.replay, player),
            games=[games[entry.position] for entry, _ in history if entry.position in games],
            roster=own.pop("roster", None),
            sheets=own,
            land=land,
            scoring=by_worth(data.replay, land),
            score=score_parts(data.replay, player, data.progress),
            moves=list(_of_land(history)),
            history=history,
            rulings=[ruling for ruling in data.rulings if ruling.rows(name)],
        )

    def _roster(self, player: Player) -> str:
        own = self._sheets_where("player", player.name)
        roster = own.get("roster")
        return self._page(
            "roster",
            player=player,
            standing=own.get("standings"),
            roster=roster,
            type_size=type_size(roster) if roster else SIZES[0],
            records=self._links.records[player.name],
            steps=self._steps,
        )

    def _game(self, name: str) -> str:
        own, frame = self._sheets_where("game", name), self._frame
        return self._page(
            "game",
            wording=replace(self._wording, here=name),
            game=game_record(self._data.replay, name),
            lead=frame.game(name) if frame and frame.game else "",
            sides=own.pop("games", None),
            in_heading=projection_of(self._data.replay).in_game_heading,
            sheets=own,
        )

    def _sheet(self, rows: Sequence[Any], *without: str) -> Sheet:
        return sheet(rows, self._links, self._wording, {*without, *self._data.replay.unused})

    def _sheets_where(self, column: str, value: str) -> dict[str, Sheet]:
        """Each table's rows about one player or game."""
        return {
            name: self._sheet(rows, column, "position")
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
    statements = (
        audit(replay, player.name, account.name, with_references=True)
        for account in player.accounts
    )
    return sorted(enumerate(statements, 1), key=lambda s: s[1].account != replay.ruleset.currency)


def _of_land(steps: list[Step]) -> Iterator[Step]:
    for entry, traces in steps:
        if moves := [
            t for t in traces if any(subject.kind == "territory" for subject in t.subjects)
        ]:
            yield entry, moves
