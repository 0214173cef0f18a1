"""Results as a third person keeps them: `Player 1`, `Player 2` and who won."""

import re
from dataclasses import dataclass

from ledger.files.rows import Row
from ledger.rulebook import Result
from ledger.rulebook.names import name_key
from ledger.values.faults import UnreadableError, shown
from ledger.values.scalars import result_called

_FIRST = r"(?:(?:p|player|side)(?:1|a|one)|firstplayer|home)"
_SECOND = r"(?:(?:p|player|side)(?:2|b|two)|secondplayer|away)"
_WON = r"(?:wins?|won|victory)?"
_SCORES = {"1-0": Result.WIN, "0-1": Result.LOSS}


@dataclass(frozen=True)
class ResultColumns:
    first: int
    second: int
    outcome: int | None
    """None where the first is the winner, and the second the loser."""
    whose: int | None = None
    """The side of which `outcome` says Win or Loss, if its heading names one."""

    @property
    def columns(self) -> tuple[int | None, ...]:
        return self.first, self.second, self.outcome

    def fields(self, row: Row) -> dict[str, str]:
        """Raises UnreadableError if the row does not say who played and who won."""
        player, opponent = row.cell(self.first), row.cell(self.second)
        if not (player and opponent):
            raise UnreadableError("This row does not name both players. Mend it, or remove it.")
        return {"player": player, "opponent": opponent, "result": self._result(row).value}

    def _result(self, row: Row) -> Result:
        """For the first side."""
        if self.outcome is None:
            return Result.WIN
        cell, names = row.cell(self.outcome), (row.cell(self.first), row.cell(self.second))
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
        if result := word if word is Result.DRAW else _SCORES.get(cell.replace(" ", "")):
            return result
        said = f"{shown(cell)} does not say" if cell else "Nothing says"
        raise UnreadableError(
            f"{said} who won. Write {shown(names[0])}, {shown(names[1])} or Draw, "
            "or remove the row."
        )


def result_columns(header: Row) -> ResultColumns | None:
    """None unless the headings are those of such a sheet."""
    keys = [_key(cell) for cell in header.cells]

    def headed(words: str) -> int | None:
        found = [column for column, key in enumerate(keys) if re.fullmatch(words, key)]
        return found[0] if len(found) == 1 else None

    first, second = headed(_FIRST + "(?:name)?"), headed(_SECOND + "(?:name)?")
    winner, result = headed("winner|whowon|wonby|victor"), headed("result|outcome")
    if first is not None and second is not None:
        firsts, seconds = headed(f"{_FIRST}s?result"), headed(f"{_SECOND}s?result")
        outcomes = [(winner, None), (result, None), (firsts, first), (seconds, second)]
        found = next((outcome for outcome in outcomes if outcome[0] is not None), None)
        return ResultColumns(first, second, *found) if found else None
    first, second, loser = headed("player"), headed("opponent"), headed("loser")
    if winner is None or result is not None:
        return None
    if first is not None and second is not None:
        return ResultColumns(first, second, winner)
    # Another column may say that it was a draw.
    if loser is not None and not any(re.search("draw|^tie", key) for key in keys):
        return ResultColumns(winner, loser, None)
    return None


def _key(text: str) -> str:
    return re.sub(r"\W", "", name_key(text))
