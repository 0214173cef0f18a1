"""All that a report tells, gathered in one pass and indexed by what it is about."""

import datetime as dt
from functools import cached_property
from itertools import groupby
from typing import Any

from msgspec import Struct

from ledger import Finding, Replay, Status
from ledger.engine.recording import Trace, keys_concerned
from ledger.rulebook import GameOpening, Subject
from ledger.rulebook.findings import Severity
from projections.disputes.rulings import Ruling, rulings
from projections.history.entries import Entry, entries_at, headline_of
from projections.history.house_rules import house_rules
from projections.kit.projection import projection_of
from projections.report.interventions import interventions
from projections.report.outlook import OpenClaim, Victory, open_claims, victory
from projections.report.progress import Progress
from projections.tables.awaited import DueRow, due
from projections.tables.common import balances, tables
from projections.tables.teams import TeamRow, teams


class Game(Struct, frozen=True):
    """A game that stands."""

    name: str
    position: int
    period: str | None
    date: dt.date | None
    headline: str


class ReportData:
    """It is kept with its replay, so it holds plain values and no aggregate."""

    def __init__(self, replay: Replay[Any]) -> None:
        self.replay = replay
        self.progress = Progress(replay)
        self.name: str = replay.campaign.name
        self.players: list[str] = [player.name for player in replay.campaign.players]
        own = projection_of(replay).tables
        self.tables = {table.name: table for table in own or (balances,)}
        """The game's own, or else the balances."""

        self._groups: dict[tuple[str, str], dict[Any, list[Any]]] = {}

    @cached_property
    def rows(self) -> dict[str, list[Any]]:
        return {name: table.with_references(self.replay) for name, table in self.tables.items()}

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """By position, in timeline order."""
        told = entries_at(self.replay, self.replay.positions, self.replay.trail)
        return {each.position: each for each in told}

    def entry(self, position: int) -> Entry:
        """One of `entries`, less its effects, for a page that needs too few to word them all."""
        if "entries" in vars(self):
            return self.entries[position]
        return next(entries_at(self.replay, [position], {}))

    @cached_property
    def teams(self) -> list[TeamRow]:
        return teams.with_references(self.replay) if teams in tables(self.replay).values() else []

    @cached_property
    def house_rules(self) -> list[str]:
        return house_rules(self.replay)

    @property
    def leading_table(self) -> str:
        return "standings" if "standings" in self.tables else next(iter(self.tables))

    @property
    def stage(self) -> str:
        """Where the campaign has got to, such as `Week 3`."""
        label = self.progress.now.label
        return f"{label}, final" if self.replay.campaign.ended else label

    @property
    def scope(self) -> str:
        """Which events this report rests on."""
        covered, known = len(self.replay.positions), len(self.replay.history)
        return f"{covered:,} of {known:,} events" if covered < known else f"Events 1 to {known:,}"

    @cached_property
    def rulings(self) -> list[Ruling]:
        return rulings(self.replay)

    @cached_property
    def interventions(self) -> dict[int, str]:
        return dict(interventions(self.replay))

    @cached_property
    def open_findings(self) -> list[Finding]:
        return [
            finding for finding in self.replay.findings if finding.severity is not Severity.WAIVED
        ]

    @cached_property
    def due(self) -> list[DueRow]:
        return due.with_references(self.replay)

    @cached_property
    def open_claims(self) -> list[OpenClaim]:
        return list(open_claims(self.replay))

    @cached_property
    def victory(self) -> Victory | None:
        return victory(self.replay)

    @cached_property
    def chase(self) -> list[str]:
        """What the game has to say besides what is due."""
        told = {row.what for row in self.due}
        return [line for line in projection_of(self.replay).chase(self.replay) if line not in told]

    @cached_property
    def games(self) -> list[Game]:
        return [
            Game(
                event.id, entry.position, entry.period, event.date, headline_of(self.replay, entry)
            )
            for entry in self.entries.values()
            if isinstance(event := entry.event, GameOpening) and entry.status is Status.APPLIED
        ]

    @property
    def games_by_period(self) -> list[tuple[str | None, list[Game]]]:
        return [(key, list(games)) for key, games in groupby(self.games, lambda f: f.period)]

    @cached_property
    def latest_games(self) -> list[Game]:
        return [game for game in self.games if self.progress.is_news(game.position)]

    def rows_where(self, table: str, column: str, value: str) -> list[Any]:
        if (table, column) not in self._groups:
            groups = self._groups[table, column] = {}
            if table in self.tables and column in self.tables[table].columns:
                for row in self.tables[table].with_references(self.replay):
                    groups.setdefault(getattr(row, column), []).append(row)
        return self._groups[table, column].get(value, [])

    def about(self, subject: Subject) -> list[Entry]:
        """The events that name or change it, and their corrections, in timeline order."""
        return self._by_subject.get(subject.key, [])

    def traces_about(self, entry: Entry, subject: Subject) -> list[Trace]:
        """The event's effects that touch the subject."""
        return self._traces.get((entry.position, subject), [])

    @cached_property
    def _traces(self) -> dict[tuple[int, Subject], list[Trace]]:
        found: dict[tuple[int, Subject], list[Trace]] = {}
        for entry in self.entries.values():
            for trace in entry.traces:
                for subject in set(trace.subjects):
                    found.setdefault((entry.position, subject), []).append(trace)
        return found

    @cached_property
    def _by_subject(self) -> dict[Subject, list[Entry]]:
        found: dict[Subject, list[Entry]] = {}
        roots: dict[int | None, Entry] = {}
        for position, entry in sorted(self.entries.items()):
            roots[position] = roots.get(entry.target, entry)
        for entry in self.entries.values():
            concerned = roots[entry.position]
            for key in keys_concerned(self.replay.campaign, concerned.event, concerned.traces):
                found.setdefault(key, []).append(entry)
        return found
