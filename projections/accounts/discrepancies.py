"""One way in which a player's own sheet parts from their statement."""

from typing import Literal

from projections.kit.rows import Row

Kind = Literal["different", "extra", "missing", "arithmetic"]


class Discrepancy(Row, frozen=True):
    """One place where a player's own sheet parts from the ledger."""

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
