"""One reading of a player's sheet against their statement, line by line or week by week."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ledger import Replay
from ledger.values.dates import DateOrder, readings
from projections.accounts.alignment import Clues, aligned, stems
from projections.accounts.discrepancies import Discrepancy, Kind
from projections.accounts.lump_sums import lumped
from projections.accounts.own_sheet import Reading, Tally
from projections.accounts.statements import Line, Statement


@dataclass(frozen=True)
class _Entry:
    """One amount of the sheet, or a slip of so much in its running balance."""

    tally: Tally
    amount: int
    is_slip: bool = False


Step = Discrepancy | int
"""What is wrong with a line, or the row of one that agrees."""


def discrepancies_in(steps: list[Step]) -> list[Discrepancy]:
    return [step for step in steps if isinstance(step, Discrepancy)]


@dataclass(frozen=True)
class Comparison:
    replay: Replay[Any]
    statement: Statement
    dates: DateOrder

    def of(self, reading: Reading) -> tuple[int, list[Step], list[str]]:
        """What the sheet comes to, how it compares, and any remark on the way it was compared."""
        replay, tallies = self.replay, _oldest_first(reading.tallies)
        if tallies and tallies[0].opening:
            tallies = [replace(tallies[0], amounts=(), balance=tallies[0].opening), *tallies]
        entries, lines = list(_entries(tallies)), list(self.statement.lines)
        closing = sum(entry.amount for entry in entries)
        if entries and not tallies[0].amounts and entries[0].tally is tallies[0]:
            # A balance brought forward stands for all the lines up to it.
            balances = [line.balance for line in lines]
            if entries[0].amount in balances:
                del lines[: balances.index(entries.pop(0).amount) + 1]

        lines += _refused(replay, self.statement)
        lines.sort(key=lambda line: replay.index_of(line.position))
        years = {replay.campaign.start.year, *(line.date.year for line in lines if line.date)}
        counted = [entry for entry in entries if not entry.is_slip]
        own = [self._own_clues(entry, years) for entry in counted]
        pairs = aligned(own, [_clues(replay, line) for line in lines])
        steps = list(_steps(entries, own, lines, pairs))
        is_off = any(found.kind in ("different", "extra") for found in discrepancies_in(steps))
        if is_off and (lumps := self._lumped(counted, own, lines, reading)):
            by_period = list(_steps(entries, own, *lumps))
            if len(discrepancies_in(by_period)) < len(discrepancies_in(steps)):
                period = self.statement.period_name
                return closing, by_period, [f"The sheet is compared by the {period}."]
        return closing, steps, []

    def _own_clues(self, entry: _Entry, years: set[int]) -> Clues:
        found = readings(entry.tally.date[:100], years).items()
        days = (day.date() for day, order in found if self.dates in (None, order) or not order)
        return Clues(entry.amount, frozenset(days), stems(entry.tally.words))

    def _lumped(
        self, entries: list[_Entry], own: list[Clues], lines: list[Line], reading: Reading
    ) -> tuple[list[Line], dict[int, int]] | None:
        """If each row is of a known week or turn, the ledger's lines summed to match."""
        period, start = self.statement.period_name, self.replay.campaign.start
        sums = []
        for entry, clues in zip(entries, own, strict=True):
            weeks = [(day - start).days // 7 + 1 for day in clues.days if day >= start]
            number = entry.tally.period or (min(weeks, default=0) if period == "week" else 0)
            if not (number and period):
                return None
            sums.append((number, entry.amount))
        return lumped(sums, lines, period or "", is_net=reading.is_net)


def _oldest_first(tallies: list[Tally]) -> list[Tally]:
    """A sheet may be kept as a bank does, newest first. Its balances show that."""

    def follows(rows: Sequence[Tally]) -> int:
        return sum(
            after.balance == before.balance + sum(after.amounts)
            for before, after in pairwise(rows)
            if before.balance is not None
        )

    return tallies[::-1] if follows(tallies[::-1]) > follows(tallies) else tallies


def _entries(tallies: list[Tally]) -> Iterator[_Entry]:
    """After a slip the sheet's own figure is carried on, so that each is told once."""
    amounts = [amount for tally in tallies for amount in tally.amounts]
    # A sheet that lists only its spending shows what it earns as rises in the balance.
    balance, lists_income = 0, max(amounts, default=0) > 0
    for tally in tallies:
        yield from (_Entry(tally, amount) for amount in tally.amounts)
        balance += sum(tally.amounts)
        if tally.balance is not None and tally.balance != balance:
            is_listed = lists_income or (bool(amounts) and tally.balance < balance)
            is_slip = is_listed and (bool(tally.amounts) or tally is not tallies[0])
            yield _Entry(tally, tally.balance - balance, is_slip)
            balance = tally.balance


def _refused(replay: Replay[Any], statement: Statement) -> Iterator[Line]:
    """The player's refused events that the statement lacks. The sheet may have counted one."""
    listed = {line.position for line in statement.lines}
    for finding in replay.findings:
        position, event = finding.position, replay.event(finding.position)
        is_theirs = (
            str(replay.campaign.find_player(getattr(event, "player", "") or "")) == statement.player
        )
        if finding.refuses and is_theirs and position not in listed and not hasattr(event, "game"):
            listed.add(position)
            why = f"refused: {finding.message}"
            yield Line(position, None, event.date, None, finding.rule, why, 0, 0)


def _steps(
    entries: list[_Entry], own: list[Clues], lines: list[Line], pairs: dict[int, int]
) -> Iterator[Step]:
    """In the sheet's order. `own` and `pairs` are for the entries that are no slips."""
    matched = set(pairs.values())
    missing = [at for at, line in enumerate(lines) if line.amount and at not in matched][::-1]
    indexes = iter(range(len(own)))
    rows: dict[Clues, int] = {}
    for entry in entries:
        if entry.is_slip:
            yield _slip(entry)
            continue
        index = next(indexes)
        at = pairs.get(index)
        while missing and at is not None and missing[-1] < at:
            yield _discrepancy("missing", None, lines[missing.pop()])
        if at is None:
            yield _extra(entry, rows.get(own[index]))
        elif lines[at].amount != entry.amount:
            yield _discrepancy("different", entry, lines[at])
        else:
            yield entry.tally.row
        rows.setdefault(own[index], entry.tally.row)
    yield from (_discrepancy("missing", None, lines[at]) for at in reversed(missing))


def _clues(replay: Replay[Any], line: Line) -> Clues:
    note = None if line.game else replay.event(line.position).note
    words = stems(" ".join(filter(None, (line.why, line.game, line.rule, note))))
    return Clues(line.amount, frozenset(filter(None, [line.date])), words, line.game is not None)


def _discrepancy(kind: Kind, entry: _Entry | None, line: Line | None) -> Discrepancy:
    why = line.why if line else "the ledger has no such line"
    if line and entry and line.believed == entry.amount:
        why += f" (it was {line.believed} until the correction in event {line.believed_until})"
    day = line.date if line else None
    return Discrepancy(
        row=entry.tally.row if entry else None,
        kind=kind,
        date=str(day or (entry.tally.date if entry else "")) or None,
        words=entry.tally.words or None if entry else None,
        sheet=entry.amount if entry else None,
        ledger=line.amount if line else None,
        position=line.position or None if line else None,
        game=line.game if line else None,
        rule=line.rule if line else None,
        why=why,
    )


def _extra(entry: _Entry, twin: int | None) -> Discrepancy:
    found = _discrepancy("extra", entry, None)
    return replace(found, why=f"{found.why}, and it repeats row {twin}") if twin else found


def _slip(entry: _Entry) -> Discrepancy:
    stated = entry.tally.balance or 0
    right = stated - entry.amount
    why = f"the balance says {stated}, but the sheet's own figures make {right}"
    return replace(_discrepancy("arithmetic", entry, None), sheet=stated, ledger=right, why=why)
