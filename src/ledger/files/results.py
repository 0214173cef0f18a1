"""Results as a third person keeps them: `Player 1`, `Player 2` and who won."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from ledger.files.rows import Row, Sheet
from ledger.rulebook import Result, listing
from ledger.rulebook.names import name_key
from ledger.values.faults import UnreadableError, shown
from ledger.values.scalars import result_called

_FIRST = r"(?:(?:p|player|side)(?:1|a|one)|firstplayer|home|attacker)"
_SECOND = r"(?:(?:p|player|side)(?:2|b|two)|secondplayer|away|defender)"
_WON = r"(?:wins?|won|victory)?"
_RESULT = "result|outcome|w(?:in|on)?(?:d|draw|t|tie)?l(?:oss|ose|ost)?(?:d|draw|t|tie)?"
_YES, _NO = ("yes", "y", "x", "true", "1"), ("no", "n", "false", "0")
_SCORES = {"1-0": Result.WIN, "0-1": Result.LOSS}


class Tells(Enum):
    """What a column says of a game, by its heading. The first that a sheet has gives the result."""

    WINNER = "winner|whowon|wonby|victor"
    RESULT = _RESULT
    """Who won or, beside another column that says so, anything else, such as the score."""
    FIRST = f"{_FIRST}s?(?:{_RESULT})|(?:{_RESULT})(?:for)?{_FIRST}"
    """Win, Loss or Draw, for the first side."""
    SECOND = f"{_SECOND}s?(?:{_RESULT})|(?:{_RESULT})(?:for)?{_SECOND}"
    LOSER = "loser"
    IF_DRAWN = "(?:is|wasita)?(?:drawn?|tied?)(?:yn|yesno)?"


@dataclass(frozen=True)
class ResultColumns:
    header: Row
    first: int
    second: int
    outcome: int | None
    """None where the first is the winner, and the second the loser."""
    tells: dict[int, Tells]
    """That column, and each other that speaks of the result. They must agree."""

    @property
    def columns(self) -> tuple[int, ...]:
        """Those that are read whole."""
        tells = self.tells.items()
        whole = (at for at, it in tells if it is not Tells.RESULT or self.outcome in (None, at))
        return self.first, self.second, *whole

    def fields(self, row: Row) -> dict[str, str]:
        """Raises UnreadableError if the row does not say who played and who won."""
        player, opponent = row.cell(self.first), row.cell(self.second)
        if not (player and opponent):
            raise UnreadableError("This row does not name both players. Mend it, or remove it.")
        result = self._win_or_draw(row) if self.outcome is None else self._result(row)
        for column, cell in enumerate(row.cells):
            says_drawn = len(cell) > 1 and result_called(cell) is Result.DRAW
            if says_drawn and result is not Result.DRAW and column not in self.columns:
                winner = self.first if self.outcome is None else self.outcome
                raise self._disagreement(row, [winner, column])
        return {"player": player, "opponent": opponent, "result": result.value}

    def _win_or_draw(self, row: Row) -> Result:
        for column, tells in self.tells.items():
            cell, told = row.cell(column), self._told_by(column, row)
            if told is Result.DRAW:
                return told
            is_no = tells is Tells.IF_DRAWN and _key(cell) in _NO
            if _key(cell) and not is_no and Result.WIN not in (told, result_called(cell)):
                raise UnreadableError(
                    f"{shown(cell)} does not say whether this was a draw. Write Draw, or leave it "
                    "empty. If the column only holds scores, head it Score."
                )
        return Result.WIN

    def _result(self, row: Row) -> Result:
        """For the first side."""
        said, whole = dict[int, Result](), self.columns
        for column, tells in self.tells.items():
            cell, told = row.cell(column), self._told_by(column, row)
            # Beside the outcome, a score may give the winner's figure first.
            if told and (column in whole or cell.replace(" ", "") not in _SCORES):
                said[column] = told
            elif _key(cell) and column in whole and tells is not Tells.IF_DRAWN:
                raise self._silence(row, f"{shown(cell)} does not say")
        if not said:
            raise self._silence(row, "Nothing says")
        if len(set(said.values())) > 1:
            raise self._disagreement(row, said)
        return next(iter(said.values()))

    def _silence(self, row: Row, says: str) -> UnreadableError:
        first, second = shown(row.cell(self.first)), shown(row.cell(self.second))
        remedy = f"Write {first}, {second} or Draw, or remove the row."
        return UnreadableError(f"{says} who won. {remedy}")

    def _disagreement(self, row: Row, columns: Iterable[int]) -> UnreadableError:
        cells = listing(f"{shown(row.cell(at))} under {self.header.cell(at)}" for at in columns)
        return UnreadableError(f"{cells} disagree about who won. Mend one.")

    def _told_by(self, column: int, row: Row) -> Result | None:
        cell, tells = row.cell(column), self.tells[column]
        word = result_called(cell)
        if word is Result.DRAW or (tells is Tells.IF_DRAWN and _key(cell) in _YES):
            return Result.DRAW
        if word and tells in (Tells.FIRST, Tells.SECOND):
            return word if tells is Tells.FIRST else word.opposite
        named = None if tells is Tells.IF_DRAWN else self._side_named(cell, row)
        return named.opposite if named and tells is Tells.LOSER else named

    def _side_named(self, cell: str, row: Row) -> Result | None:
        """A win for the first side, and a loss for the second."""
        key, names = _key(cell), (row.cell(self.first), row.cell(self.second))
        for sides in (
            [re.escape(_key(name)) for name in names],
            [_FIRST, _SECOND],
            [re.escape(_key(name.partition(" ")[0])) for name in names],
        ):
            won = [bool(key and re.fullmatch(side + _WON, key)) for side in sides]
            if won.count(True) == 1:
                return Result.WIN if won[0] else Result.LOSS
        return _SCORES.get(cell.replace(" ", ""))


def result_columns(header: Row) -> ResultColumns | None:
    """None unless the headings are those of such a sheet."""
    keys = [_key(cell) for cell in header.cells]

    def headed(words: str) -> int | None:
        found = [column for column, key in enumerate(keys) if re.fullmatch(words, key)]
        return found[0] if len(found) == 1 else None

    tells = {at: it for it in Tells for at, key in enumerate(keys) if re.fullmatch(it.value, key)}
    first, second = headed(_FIRST + "(?:name)?"), headed(_SECOND + "(?:name)?")
    if first is None or second is None:
        first, second = headed("player"), headed("opponent")
        if first is not None and second is not None:
            tells = {at: Tells.FIRST if it is Tells.RESULT else it for at, it in tells.items()}
            # With only a result for the player, they are the fields of a game.
            if [*tells.values()] == [Tells.FIRST]:
                return None
    if first is not None and second is not None:
        outcomes = [at for at, it in tells.items() if it not in (Tells.LOSER, Tells.IF_DRAWN)]
        return ResultColumns(header, first, second, outcomes[0], tells) if outcomes else None
    winner, loser = headed(Tells.WINNER.value), headed(Tells.LOSER.value)
    # Any other column about draws would go unread.
    is_unread = (re.search("draw|^tie", key) for at, key in enumerate(keys) if at not in tells)
    if winner is None or loser is None or any(is_unread):
        return None
    others = {at: it for at, it in tells.items() if at not in (winner, loser)}
    return ResultColumns(header, winner, loser, None, others)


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
