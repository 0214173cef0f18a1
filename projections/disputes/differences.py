"""What differs between two replays: for `diff`, and for the preview of a write."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct

from ledger import EventAmended, Finding, Proposal, Replay, Status, Suggestion, UsageError
from ledger.engine.points import PeriodEnd, Point
from ledger.engine.queries import query
from ledger.rulebook import Event, count, listing, name_key
from ledger.rulebook.events import Correction
from ledger.rulebook.findings import by_position
from projections.disputes.causes import Cause, Causes
from projections.disputes.figures import changed_names, names_of
from projections.disputes.rulings import steps_of
from projections.history.narrator import Narrator
from projections.kit.columns import echoes, kinds_of
from projections.kit.notebook import html_table, html_text
from projections.kit.phrases import one_line
from projections.kit.rows import Row, Rows
from projections.kit.table import Table
from projections.tables.common import tables


class Change(Row, frozen=True):
    """One cell that differs. A row that comes or goes has None on its other side."""

    table: str
    row: str
    column: str
    before: Any
    after: Any


class Shift(Struct, frozen=True):
    """Rows of one table that changed alike, as the territories of one claim are."""

    table: str
    rows: list[str]
    changes: list[Change]


class KnockOn(Struct, frozen=True):
    """An event that becomes refused, or legal."""

    position: int
    id: str | None
    summary: str
    before: Status
    after: Status
    refusals: tuple[Finding, ...]
    """What now stands against it, or what used to."""
    causes: tuple[Cause, ...]
    suggestions: tuple[Suggestion, ...]
    """Every way to put it right. Striking it out is the last."""

    @property
    def remedies(self) -> tuple[Suggestion, ...]:
        """Those worth offering: striking it out is not, where there are two better ways."""
        return self.suggestions[:-1] if len(self.suggestions) > 2 else self.suggestions


class FollowUp(Struct, frozen=True):
    """A correction that built on one that is now being undone."""

    position: int
    summary: str


@dataclass(frozen=True, repr=False)
class Difference:
    """All that differs between two replays: cells of tables, and events that fare otherwise."""

    changes: Rows[Change]
    knock_ons: list[KnockOn]
    altered: list[int]
    """The positions of all events of both replays whose status or effects differ."""
    follow_ups: Sequence[FollowUp] = ()
    refused: Sequence[Finding] = ()
    """What stands against the events that only the second replay has, which so change nothing."""

    def __repr__(self) -> str:
        return f"<Difference: {self._summary}>"

    def _repr_html_(self) -> str:
        html = html_text(self._summary)
        if self.changes:
            html += self.changes._repr_html_()
        if self.knock_ons:
            columns = "event", "summary", "before", "after", "why"
            html += html_table(columns, self.knock_ons, _cells)
        return html

    @property
    def _summary(self) -> str:
        where = listing(dict.fromkeys(change.table for change in self.changes))
        cells = f"{count(len(self.changes), 'change')} in {where}" if where else "no changes"
        told = f"{cells}, and {count(len(self.knock_ons), 'knock-on effect')}"
        if self.refused:
            told += f". A new event is refused: {one_line(self.refused[0].message)[:200]}"
        return told

    def rows(self) -> Rows[Change]:
        """The changes, and each knock-on effect as a change of status in the log."""
        flips = (
            Change("log", str(k.position), "status", k.before, k.after) for k in self.knock_ons
        )
        return Rows(Change, [*self.changes, *flips])

    def shifts(self) -> list[Shift]:
        """The changes, with rows that change alike taken together."""
        alike: dict[str, Shift] = {}
        for (table, row), cells in groupby(self.changes, lambda change: (change.table, change.row)):
            changes = list(cells)
            key = repr([(table, change.column, change.before, change.after) for change in changes])
            alike.setdefault(key, Shift(table, [], changes)).rows.append(row)
        return list(alike.values())


def _cells(knock_on: KnockOn) -> tuple[Any, ...]:
    why = " ".join(finding.message for finding in knock_on.refusals)
    return knock_on.position, knock_on.summary, knock_on.before, knock_on.after, why


@query
def compare(before: Replay[Any], after: Replay[Any]) -> Difference:
    """All that differs between two replays of one campaign."""
    if before.ruleset is not after.ruleset:
        raise UsageError("These are campaigns of two games, so they cannot be compared.")
    causes = Causes(before, after)
    renamed = changed_names(names_of(before), names_of(after))
    compared = (table for table in tables(after).values() if table.compared)
    names = (Change("standings", new, "player", old, new) for old, new in renamed.items())
    cells = (change for table in compared for change in _changes(table, before, after, renamed))
    return Difference(
        Rows(Change, [*names, *cells]),
        list(_knock_ons(before, after, causes)),
        causes.altered,
        refused=[f for f in after.findings if f.refuses and f.position > len(before.history)],
    )


def _with_names(row: Any, kinds: Mapping[str, str], renamed: Mapping[str, str]) -> Any:
    def named(value: Any) -> Any:
        is_several = isinstance(value, tuple)
        return tuple(map(named, value)) if is_several else renamed.get(value, value)

    columns = (column for column, kind in kinds.items() if kind == "player")
    return msgspec.structs.replace(row, **{c: named(getattr(row, c)) for c in columns})


def preview(proposal: Proposal) -> Difference | None:
    """What a write would change, if it is a correction or alters earlier-recorded outcomes."""
    if not proposal.reaches_back or proposal.before is None:
        return None
    difference = compare(proposal.before, proposal.after)
    only_corrects = all(isinstance(proposal.after.event(n), Correction) for n in proposal.positions)
    if not difference.altered and not only_corrects:
        return None
    return replace(difference, follow_ups=_follow_ups(proposal.after, proposal.positions))


@query
def _follow_ups(after: Replay[Any], new: range) -> list[FollowUp]:
    found = []
    struck = list(filter(None, map(after.target_of, new)))
    for undone in (*struck, *(part for ruling in struck for part in after.parts_of(ruling))):
        if (target := after.target_of(undone)) is None:
            continue
        fallout = after.known_at(undone).refused - after.known_at(undone - 1).refused
        answers = (correction for event in fallout for correction in after.corrections_of(event))
        fields = _fields_set(after.event(undone))
        on_target = after.corrections_of(target)
        repeats = (
            amendment for amendment in on_target if fields & _fields_set(after.event(amendment))
        )
        later = sorted(at for at in {*answers, *repeats} if at > undone and at not in after.void)
        found += [FollowUp(at, Narrator(after).summary(at)) for at in later]
    return found


def _fields_set(correction: Event) -> set[str]:
    return set(map(name_key, correction.set)) if isinstance(correction, EventAmended) else set()


def two_points(
    replay: Replay[Any], start: Point | None, end: Point | None, until: Point | None = None
) -> tuple[Replay[Any], Replay[Any]]:
    """The replays that `campaign diff` compares.

    An id, position or time is the campaign as it was known then. A date or a period is that point
    of the corrected timeline. With no `start`, it is what was known when `until` was recorded or,
    with neither, just before the last ruling.
    """
    after = replay if end is None else _at(replay, end)
    before = _at(replay, _published(after, until) if start is None else start)
    return (before, after) if until is None else (before.until(until), after.until(until))


def _at(replay: Replay[Any], point: Point) -> Replay[Any]:
    at = replay.history.locate(point)
    on_timeline = type(at) is dt.date or isinstance(at, PeriodEnd)
    return replay.until(point) if on_timeline else replay.known_at(point)


def _published(replay: Replay[Any], until: Point | None) -> int:
    if until is not None:
        return [at for at in replay.until(until).positions if at not in replay.corrections][-1]
    steps = steps_of(replay)
    return max(1, (steps[-1][1].start if steps else len(replay.history)) - 1)


def _changes(
    table: Table[Any], before: Replay[Any], after: Replay[Any], renamed: Mapping[str, str]
) -> Iterator[Change]:
    """A player who was renamed is one player, under their later name."""
    earlier: Sequence[Any] = table(before)
    if renamed:
        row_type: type[Struct] = table.row
        earlier = [_with_names(row, kinds_of(row_type), renamed) for row in earlier]
    old, new = (
        {tuple(getattr(row, column) for column in table.key): row for row in rows}
        for rows in (earlier, table(after))
    )
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            label = " ".join(str(part) for part in key if part is not None)
            told = {*table.key, *echoes([rows[key] for rows in (old, new) if key in rows])}
            for column in table.columns:
                was, now = getattr(old.get(key), column, None), getattr(new.get(key), column, None)
                if (
                    column not in told
                    and was != now
                    and (was or now or (key in old and key in new))
                ):
                    yield Change(table.name, label, column, was, now)


def _knock_ons(before: Replay[Any], after: Replay[Any], causes: Causes) -> Iterator[KnockOn]:
    narrator = Narrator(after)
    old, new = _refusals(before), _refusals(after)
    suggestions = after.suggestions(f for at in causes.altered for f in new.get(at, ()))
    for position in causes.altered:
        was, now = before.status(position), after.status(position)
        if was is not now and now is not Status.VOID and Status.REFUSED in (was, now):
            yield KnockOn(
                position,
                after.event(position).id,
                narrator.summary(position),
                was,
                now,
                tuple(new.get(position) or old[position]),
                causes.chain(position),
                tuple(suggestions.get(position, ())),
            )


def _refusals(replay: Replay[Any]) -> dict[int, list[Finding]]:
    return by_position(finding for finding in replay.findings if finding.refuses)
