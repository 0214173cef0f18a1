"""Results as a third person keeps them: `Player 1`, `Player 2` and who won."""

import re
from dataclasses import dataclass, replace

from ledger.files.rows import Row, Sheet
from ledger.rulebook import Result
from ledger.rulebook.names import name_key
from ledger.values.faults import UnreadableError, shown
from ledger.values.scalars import result_called

_FIRST = r"(?:(?:p|player|side)(?:1|a|one)|firstplayer|home)"
_SECOND = r"(?:(?:p|player|side)(?:2|b|two)|secondplayer|away)"
_WON = r"(?:wins?|won|victory)?"
_RESULT = "result|outcome|w(?:in|on)?(?:d|draw|t|tie)?l(?:oss|ose|ost)?(?:d|draw|t|tie)?"
_DRAWN = "(?:is|wasita)?(?:drawn?|tied?)"
_YES, _NO = ("yes", "y", "x", "true", "1"), ("no", "n", "false", "0")
_SCORES = {"1-0": Result.WIN, "0-1": Result.LOSS}


@dataclass(frozen=True)
class ResultColumns:
    first: int
    second: int
    outcome: int | None
    """None where the first is the winner, and the second the loser."""
    whose: int | None = None
    """The side of which `outcome` says Win or Loss, if its heading names one."""
    beside: int | None = None
    """A column that may tell of a draw, beside the one that names the winner."""
    asks_if_drawn: bool = False
    """Whether that one is headed Draw, and so holds a yes or a no."""

    @property
    def columns(self) -> tuple[int | None, ...]:
        return self.first, self.second, self.beside if self.outcome is None else self.outcome

    def fields(self, row: Row) -> dict[str, str]:
        """Raises UnreadableError if the row does not say who played and who won."""
        player, opponent = row.cell(self.first), row.cell(self.second)
        if not (player and opponent):
            raise UnreadableError("This row does not name both players. Mend it, or remove it.")
        return {"player": player, "opponent": opponent, "result": self._result(row).value}

    def _result(self, row: Row) -> Result:
        """For the first side."""
        cell = row.cell(self.beside)
        other = self._told_by(cell, row)
        if self.outcome is None:
            if other is Result.DRAW or (self.asks_if_drawn and _key(cell) in _YES):
                return Result.DRAW
            is_no = self.asks_if_drawn and _key(cell) in _NO
            if is_no or not _key(cell) or Result.WIN in (other, result_called(cell)):
                return Result.WIN
            raise UnreadableError(
                f"{shown(cell)} does not say whether this was a draw. Write Draw, or leave it "
                "empty. If the column only holds scores, head it Score."
            )
        named = row.cell(self.outcome)
        if not (result := self._told_by(named, row)):
            said = f"{shown(named)} does not say" if named else "Nothing says"
            raise UnreadableError(
                f"{said} who won. Write {shown(row.cell(self.first))}, "
                f"{shown(row.cell(self.second))} or Draw, or remove the row."
            )
        # A score may give the winner's figure first.
        if other not in (None, result) and cell.replace(" ", "") not in _SCORES:
            raise UnreadableError(f"{shown(named)} and {shown(cell)} disagree. Mend one.")
        return result

    def _told_by(self, cell: str, row: Row) -> Result | None:
        names = row.cell(self.first), row.cell(self.second)
        key, word = _key(cell), result_called(cell)
        if word and self.whose is not None:
            return word if self.whose == self.first else word.opposite
        for sides in (
            [re.escape(_key(name)) for name in names],
            [_FIRST, _SECOND],
            [re.escape(_key(name.partition(" ")[0])) for name in names],
        ):
            won = [bool(key and re.fullmatch(side + _WON, key)) for side in sides]
            if won.count(True) == 1:
                return Result.WIN if won[0] else Result.LOSS
        return word if word is Result.DRAW else _SCORES.get(cell.replace(" ", ""))


def result_columns(header: Row) -> ResultColumns | None:
    """None unless the headings are those of such a sheet."""
    keys = [_key(cell) for cell in header.cells]

    def headed(words: str) -> int | None:
        found = [column for column, key in enumerate(keys) if re.fullmatch(words, key)]
        return found[0] if len(found) == 1 else None

    first, second = headed(_FIRST + "(?:name)?"), headed(_SECOND + "(?:name)?")
    winner, result = headed("winner|whowon|wonby|victor"), headed("result|outcome")
    if winner is None and result is None:
        result = headed(_RESULT)
    if first is not None and second is not None:
        firsts, seconds = headed(f"{_FIRST}s?result"), headed(f"{_SECOND}s?result")
        outcomes = [(winner, None), (result, None), (firsts, first), (seconds, second)]
        found = next((outcome for outcome in outcomes if outcome[0] is not None), None)
        beside = None if winner is None else result
        return ResultColumns(first, second, *found, beside) if found else None
    first, second, loser = headed("player"), headed("opponent"), headed("loser")
    if winner is None:
        return None
    if first is not None and second is not None:
        return ResultColumns(first, second, winner) if result is None else None
    # Another column may say that it was a draw.
    result, drawn = headed(_RESULT), headed(_DRAWN)
    others = [at for at, key in enumerate(keys) if at == result or re.search("draw|^tie", key)]
    if loser is None or others not in ([], [result], [drawn]):
        return None
    return ResultColumns(winner, loser, None, None, next(iter(others), None), drawn is not None)


def with_result_headed(sheet: Sheet, header: Row) -> tuple[Sheet, Row]:
    """Beside `Opponent`, a column such as `W/L` is the field `result`."""
    keys = [_key(cell) for cell in header.cells]
    found = [at for at, key in enumerate(keys) if re.fullmatch(_RESULT, key)]
    if len(found) != 1 or "opponent" not in keys or "result" in keys or result_columns(header):
        return sheet, header
    cells = (*header.cells[: found[0]], "result", *header.cells[found[0] + 1 :])
    rows = [Row(it.line, cells, it.width) if it.cells == header.cells else it for it in sheet.rows]
    return replace(sheet, rows=rows), Row(header.line, cells, header.width)


def _key(text: str) -> str:
    return re.sub(r"\W", "", name_key(text))
