"""What the columns of a player's own sheet mean. A heading such as Total can mean two things."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.files.sheets import Row
from ledger.values.faults import shown

SPENDING = r"spen[dt]\w*|costs?|debits?|out|paid|expenses?|minus|purchases?"
IN_HAND = r"left|remaining|available|in (?:the )?(?:hand|bank)|bank(?:ed)?"

# A heading means the first of these that it matches. The other columns are words.
_HEADINGS = {
    "date": r"\b(?:date|day|when)\b|^week (?:of|end|begin|start|commenc)|^w/[ce]$",
    "period": r"^(?:week|wk|turn)(?: ?(?:no\.?|number|#))?$",
    "opening": r"^(?:opening|start(?:ing)?|previous|brought|carried)\b(?! time)",
    "signed": r"\+ ?/ ?-|\b(?:amount|change|delta)\b|(?:earn|gain)\w* ?(?:/|or) ?(?:spen|los)",
    "earned": r"\b(?:earn\w*|gain\w*|income|credits?|in(?! [a-z])|received|plus)\b|^\+$",
    "spent": rf"\b(?:{SPENDING})\b|^-$",
    "balance": rf"\b(?:balance|bal|running|closing|cumulative|{IN_HAND})\b",
    "total": r"\btotal\b",
    "currency": r"\b(?:lps?|xp|caps|logistics? points)\b",
    "unit": r"^(?:points|value|net)$",
}
# What else a player keeps count of, in columns beside their account's.
_COUNTED = re.compile(r"(?i)\b(?:lp|xp|vp|caps|experience|territor|land|hex|kill|men|unit)")
AMOUNTS = {"signed", "earned", "spent", "currency", "unit"}
FIGURES = {*AMOUNTS, "balance", "total"}

Indexes = tuple[int, ...]


@dataclass(frozen=True)
class Columns:
    date: int | None
    period: int | None
    opening: int | None
    gains: Indexes
    """Where a figure counts as it is signed."""
    spent: Indexes
    balance: int | None
    net: int | None = None
    """Where each row must add up its own amounts."""
    spends_negative: bool = False
    """Whether the sheet writes what is spent as -185. If not, -185 there is a refund."""
    remark: str | None = None
    """Says what was assumed, where the headings do not."""

    @property
    def figures(self) -> set[int | None]:
        return {self.opening, *self.gains, *self.spent, self.balance, self.net}


def parts_of(header: Row) -> dict[str, list[int]]:
    """The columns of each of `_HEADINGS` that the row has."""
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(header.cells):
        heading = cell[:100].lower().replace("_", " ")
        parts = [part for part, words in _HEADINGS.items() if re.search(words, heading)]
        if re.search(r"\b(?:on|for|from)$", heading) and "date" not in parts:
            continue
        if "amount" in heading and not {"earned", "spent", "balance"}.isdisjoint(parts[1:2]):
            parts.remove("signed")
        if parts:
            columns.setdefault(parts[0], []).append(column)
    return columns


def meanings(header: Row, numeric: set[int], account: str) -> Iterator[Columns]:
    """The plainest meaning, and then the others. The `numeric` columns hold only figures."""
    counted = (_COUNTED.findall(cell.lower()) for cell in header.cells)
    foreign = {at for at, words in enumerate(counted) if words and account.lower() not in words}
    parts = {
        part: [at for at in found if at not in foreign] or found
        for part, found in parts_of(header).items()
    }

    def first(part: str) -> int | None:
        return next(iter(parts.get(part, ())), None)

    def plain(part: str) -> Indexes:
        """`Total earned` beside `Earned` is a sum of it, and `Paid` beside `Cost` may say yes."""
        found = parts.get(part, [])
        own = [at for at in found if not re.search("(?i)total|so far|to date", header.cells[at])]
        return tuple([at for at in own if at in numeric] or (own or found)[:1])

    totals, spent = parts.get("total", []), plain("spent")
    gains = plain("earned") + (() if spent and "earned" in parts else plain("signed"))
    gains = gains or plain("currency") or plain("unit")[:1]
    balance = max(parts.get("balance", totals), default=None)
    opening = first("opening") if first("opening") in numeric else None
    usual = Columns(first("date"), first("period"), opening, gains, spent, balance)
    others: list[Columns] = []
    for total in totals:
        running = None if balance == total else balance
        remark = f"{shown(header.cells[total])} is read as each row's own sum, not as a balance."
        others.append(replace(usual, gains=(total,), balance=running, remark=remark))
        if gains and spent and balance == total:
            others.append(replace(usual, balance=None, net=total, remark=remark))
    for extra in sorted(numeric - foreign - usual.figures - {usual.date, usual.period, *totals}):
        remark = f"{shown(header.cells[extra])} is read as earned."
        others.append(replace(usual, gains=(*gains, extra), remark=remark))
    # A sheet that spends must earn somewhere.
    if totals and not gains and (spent or balance not in totals):
        yield others.pop(0)
    yield usual
    yield from others
