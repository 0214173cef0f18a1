"""What a fold reads from the aggregates each time that a week, a turn or else a game ends."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, Self, TypeVar

from ledger.rulebook import Campaign, RuleSet

T = TypeVar("T")
StageReader = Callable[[RuleSet, Campaign[Any, Any, Any]], T]

_MOST_ROWS_UNASKED = 5_000
_usual_readers: list[StageReader[Any]] = []


def read_at_each_stage(reader: StageReader[T]) -> StageReader[T]:
    """Has a fold that records everything run this too, so that asking later costs no other."""
    _usual_readers.append(reader)
    return reader


class Stages:
    def __init__(self, asked: Iterable[StageReader[Any]], *, usual: bool) -> None:
        self._asked = frozenset(asked)
        readers = self._asked.union(_usual_readers if usual else ())
        self.read: dict[StageReader[Any], dict[int, Any]] = {reader: {} for reader in readers}
        """For each reader that has missed no stage, its values by the last event covered."""

    def end(self, position: int, ruleset: RuleSet, campaign: Campaign[Any, Any, Any]) -> None:
        for reader, values in list(self.read.items()):
            is_long = len(values) * len(campaign.players) > _MOST_ROWS_UNASKED
            if is_long and reader not in self._asked:
                del self.read[reader]
            else:
                values[position] = reader(ruleset, campaign)

    def successor(self) -> Self:
        """A copy to extend, which leaves this one as it is."""
        successor = copy(self)
        successor.read = {reader: dict(values) for reader, values in self.read.items()}
        return successor
