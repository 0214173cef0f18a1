"""Any table's rows as cells for a page, each leading to what it names or rests on."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct

from ledger.rulebook import game_called
from ledger.rulebook.english import in_words
from projections.accounts.club import ClubAudit
from projections.history.wording import Wording
from projections.kit.columns import echoes, kinds_of, sources_of
from projections.kit.phrases import printable
from projections.report.site.links import Links

ROOMS = (18, 30, 44, 58, 999)
"""Widths in rem, for which the style sheet has rules."""
_LONGEST_WORD = 16


class Cell(Struct, frozen=True):
    column: str
    text: str
    link: str | None
    is_figure: bool
    is_flag: bool
    player: str | None
    """Whom it names, if anyone."""

    @property
    def longest_word(self) -> int:
        return max(map(len, printable(self.text).split()), default=0)

    @property
    def must_break(self) -> bool:
        return self.longest_word > _LONGEST_WORD


class Sheet(Struct, frozen=True):
    columns: list[Cell]
    """One filled cell of each column."""
    rows: list[list[Cell]]
    lead: str | None
    """The column that heads a row, where a narrow screen shows rows as cards."""
    room: int
    """One of `ROOMS`. With less than this, the rows are shown as cards."""


def sheet(
    rows: Sequence[Any], links: Links, wording: Wording, without: Collection[str] = ()
) -> Sheet:
    """Columns with nothing to say are left out."""
    fields = rows[0].__struct_fields__ if rows else ()
    hidden = {*without, *echoes(rows)}
    columns = [c for c in fields if c not in hidden and any(_text(getattr(r, c)) for r in rows)]
    return _sheet_of([list(_cells(row, columns, links, wording)) for row in rows])


def _cells(row: Any, columns: list[str], links: Links, wording: Wording) -> Iterator[Cell]:
    """Each of the club's currencies has a column, which leads to its statement."""
    for column in columns:
        if sources_of(row.__class__).get(column) == "accounts":
            for name, balance in getattr(row, column).items():
                link = links.account(row.player, name) or links.player(row.player)
                yield Cell(name, str(balance), link, True, False, None)
        else:
            yield _cell(row, column, links, wording)


def audit_sheet(audit: ClubAudit, links: Links) -> Sheet:
    """A column for each rule. Land that is counted has no account, and leads to the player's."""
    rules, rows = audit.rules, []
    for line in audit.lines:
        name = line.player
        link = links.account(name, audit.account) or links.player(
            name, "land" if line.amounts else ""
        )
        figures = [
            (_rule_in_words(rule, audit.account), line.amounts.get(rule, 0)) for rule in rules
        ]
        rows.append([Cell("player", name, links.player(name), False, False, name)])
        for column, amount in [*figures, ("balance", line.balance)]:
            rows[-1].append(Cell(column, str(amount), link, True, False, None))
        if audit.misstatements:
            own = [each.position for each in audit.misstatements if each.player == name]
            link = links.event(own[-1]) if own else None
            rows[-1].append(
                Cell("stated_otherwise", in_words(line.stated), link, True, False, None)
            )
    return _sheet_of(rows)


def _rule_in_words(rule: str, account: str) -> str:
    """Under the heading LP, `lp.game` is `game`."""
    return re.sub(r"[.-]", "_", rule.removeprefix(f"{account}."))


def _sheet_of(cells: list[list[Cell]]) -> Sheet:
    samples = [next(cell for cell in column if cell.text) for column in zip(*cells, strict=True)]
    lead = next((sample.column for sample in samples if not sample.is_figure), None)
    # Without its label, an opponent's name would seem to say whose row it is.
    lead = None if lead == "opponent" else lead
    needed = sum(map(_narrowest, zip(*cells, strict=True)))
    return Sheet(samples, cells, lead, next((room for room in ROOMS if needed <= room), ROOMS[-1]))


def _narrowest(column: Sequence[Cell]) -> float:
    """The rem that a column needs, if no ordinary word is to be broken."""
    text = max(0.55 * min(c.longest_word, _LONGEST_WORD) + (2 if c.player else 0) for c in column)
    return 1.1 + max(text, 0.45 * max(map(len, column[0].column.split("_"))))


def _text(value: Any) -> str:
    if isinstance(value, float):
        return in_words(round(value, 2))
    return "" if value is False else in_words(value)


def _cell(row: Any, column: str, links: Links, wording: Wording) -> Cell:
    value = getattr(row, column)
    kind, is_figure = kinds_of(row.__class__).get(column), type(value) in (int, float)
    link = links.named(kind, value)
    player = value if link and kind == "player" else None
    if column == "winner" and value is True:
        link = links.victory(getattr(row, "player", ""))
    elif link is None and (is_figure or kind or column in sources_of(row.__class__)):
        link = links.behind(row, column)
    if isinstance(value, str):
        value = wording(game_called(value) if kind == "game" else value)
    return Cell(column, _text(value), link, is_figure, value is True, player)
