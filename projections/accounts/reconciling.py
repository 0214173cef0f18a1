"""Where a player's own sheet parts from their statement, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger import ReadOptions, Replay
from ledger.formats.documents import encoding_remarks, read_document
from ledger.schema.dates import readings
from ledger.util import limits
from projections.accounts.aligning import Clues, aligned, stems
from projections.accounts.own_sheet import Tally, read_tallies
from projections.accounts.statements import Line, Statement, audit

Kind = Literal["different", "extra", "missing", "arithmetic"]


class Discrepancy(Struct, frozen=True):
    row: int | None
    """The sheet's row. A missing line has none."""
    kind: Kind
    date: str | None
    words: str | None
    sheet: int | None
    ledger: int | None
    """The right figure. For a slip of arithmetic, the two are running balances."""
    position: int | None
    game: str | None
    rule: str | None
    why: str


@dataclass(frozen=True)
class Reconciliation:
    statement: Statement
    file: str
    closing: int
    """What the sheet comes to."""
    discrepancies: tuple[Discrepancy, ...]
    """From the oldest on."""
    agrees_to: int | None
    """The last row before the first discrepancy."""
    remarks: tuple[str, ...] = ()
    """What was passed over or guessed in reading the sheet."""


@dataclass(frozen=True)
class _Entry:
    """One amount of the sheet, or a slip of so much in its running balance."""

    tally: Tally
    amount: int
    is_slip: bool = False


def reconcile(
    replay: Replay[Any],
    player: str,
    sheet: str | Path,
    account: str | None = None,
    options: ReadOptions | None = None,
) -> Reconciliation:
    """Compares a CSV, TSV or xlsx with the statement. Raises MalformedError."""
    options = options or ReadOptions()
    statement = audit(replay, player, account)
    document = read_document(sheet, options.encoding, limits.OWN_SHEET)
    tallies = _oldest_first(read_tallies(document, statement.player))
    entries, lines = list(_entries(tallies)), list(statement.lines)
    closing = sum(entry.amount for entry in entries)
    if entries and not tallies[0].amounts and entries[0].tally is tallies[0]:
        # A balance brought forward stands for all the lines up to it.
        balances = [line.balance for line in lines]
        if entries[0].amount in balances:
            del lines[: balances.index(entries.pop(0).amount) + 1]
    order = replay.timeline.order
    lines = sorted(
        [*lines, *_refused(replay, statement)], key=lambda line: order.index(line.position)
    )
    with replay.reading():
        steps = list(_compared(replay, entries, lines))
    found = tuple(step for step in steps if isinstance(step, Discrepancy))
    agreed = steps[: steps.index(found[0])] if found else steps
    agrees_to = next((step for step in reversed(agreed) if isinstance(step, int)), None)
    return Reconciliation(
        statement, document.name, closing, found, agrees_to, tuple(encoding_remarks(document))
    )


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
    balance, has_amounts = 0, any(tally.amounts for tally in tallies)
    for tally in tallies:
        yield from (_Entry(tally, amount) for amount in tally.amounts)
        balance += sum(tally.amounts)
        if tally.balance is not None and tally.balance != balance:
            is_slip = has_amounts and (bool(tally.amounts) or tally is not tallies[0])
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


def _compared(
    replay: Replay[Any], entries: list[_Entry], lines: list[Line]
) -> Iterator[Discrepancy | int]:
    """Each discrepancy, and the row of each line that agrees, in the sheet's order."""
    years = {replay.campaign.start.year, *(line.date.year for line in lines if line.date)}
    counted = [entry for entry in entries if not entry.is_slip]
    own = [_own_clues(entry, years) for entry in counted]
    pairs = aligned(own, [_clues(replay, line) for line in lines])
    matched = set(pairs.values())
    missing = [at for at, line in enumerate(lines) if line.amount and at not in matched][::-1]
    indexes = iter(range(len(counted)))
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


def _own_clues(entry: _Entry, years: set[int]) -> Clues:
    days = frozenset(reading.date() for reading in readings(entry.tally.date[:100], years))
    return Clues(entry.amount, days, stems(entry.tally.words))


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
        position=line.position if line else None,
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
