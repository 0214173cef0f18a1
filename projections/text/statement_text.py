"""A statement as text."""

from collections.abc import Iterator
from typing import Any

from ledger.rulebook import listing
from ledger.rulebook.names import did_you_mean
from projections.accounts.statements import Line, Statement
from projections.disputes.figures import net_in_words
from projections.kit.phrases import one_line
from projections.text.table_text import aligned
from projections.text.widths import paragraph

_COLUMNS = ("event", "game", "rule", "why", "amount", "balance")


def statement_text(statement: Statement) -> str:
    """What `audit` prints for one player."""
    account, others = statement.account, statement.other_accounts
    earned, spent = _verbs(statement)
    notes = []
    if not statement.lines:
        held = f" {statement.player} has {listing(others)}." if others else ""
        notes.append(
            f"Nothing was ever posted to {account}.{did_you_mean(account, others) or held}"
        )
    if holdings := statement.holdings:
        notes.append(holdings.summary)
        if not statement.is_of_holdings:
            notes.append(f"For that line by line, name the account {holdings.name}.")
        elif others:
            notes.append(f"Their accounts are {listing(others)}.")
    for ruling in statement.rulings:
        net = net_in_words(ruling.net)[statement.player]
        undone = ", since undone" if ruling.undone else ""
        added = f", added to in event {ruling.first}" if ruling.first != ruling.position else ""
        title = f"The ruling in event {ruling.position}{added}"
        notes.append(f'{title} ("{ruling.reason}"{undone}): {net}.')
    return "\n".join(
        [
            one_line(f"Statement of {statement.player}: {account}"),
            "",
            aligned(_COLUMNS, list(_rows(statement))),
            "",
            f"Opening {statement.opening} + {earned} {statement.earned} "
            f"- {spent} {statement.spent} = closing {statement.closing}",
            *map(paragraph, notes),
        ]
    )


def _verbs(statement: Statement) -> tuple[str, str]:
    return ("gained", "lost") if statement.is_of_holdings else ("earned", "spent")


def _rows(statement: Statement) -> Iterator[tuple[Any, ...]]:
    earned, spent = _verbs(statement)
    yield None, None, None, "Opening balance", None, statement.opening
    for part in statement.subtotals:
        for line in part.lines:
            yield line.position, line.game, line.rule, _why(line), line.amount, line.balance
        if statement.period_name and part.period:
            totals = f"{earned} {part.earned}, {spent} {part.spent}"
            label = f"= {statement.period_name} {part.period}: {totals}"
            yield None, None, None, label, None, part.closing
    yield None, None, None, "Closing balance", None, statement.closing


def _why(line: Line) -> str:
    if line.believed is None:
        return line.why
    return f"{line.why} (was {line.believed} before event {line.believed_until})"
