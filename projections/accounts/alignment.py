"""Which line of a player's sheet is which line of their statement."""

import datetime as dt
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_MOST_COMPARISONS = 250_000
_SAME_WORDS = {"won": "win", "vict": "win", "beat": "win", "lost": "loss", "drew": "draw"}
_EMPTY_WORDS = {"the", "and", "for", "but", "with", "agai", "week", "game"}
_STRONG = 2


@dataclass(frozen=True)
class Clues:
    amount: int
    days: frozenset[dt.date]
    """Each day that its date could be."""
    words: frozenset[str]
    is_game: bool = False


def stems(text: str) -> frozenset[str]:
    found = {word[:4] for word in re.findall(r"[^\W\d_]\w{2,}|\w\d+", text.casefold())}
    return frozenset(_SAME_WORDS.get(stem, stem) for stem in found - _EMPTY_WORDS)


def aligned(sheet: Sequence[Clues], ledger: Sequence[Clues]) -> dict[int, int]:
    """For each line of the sheet that has one, the index of its line in the ledger."""
    in_order = dict(_in_order(sheet, ledger))
    pairs = {
        own: at
        for own, at in in_order.items()
        if sheet[own].amount == ledger[at].amount or _is_certain(sheet[own], ledger[at])
    }
    _add_moved(pairs, sheet, ledger)
    taken = set(pairs.values())
    return {own: at for own, at in in_order.items() if at not in taken} | pairs


def _is_certain(own: Clues, line: Clues) -> bool:
    """Whether the sheet counts a game that paid nothing. Its amount must then match no other."""
    return line.is_game and not line.amount and _evidence(own, line) >= _STRONG


def _evidence(own: Clues, line: Clues) -> int:
    dated = (3 if own.days & line.days else -3) if own.days and line.days else 0
    return dated + 2 * min(len(own.words & line.words), 2)


def _likeness(own: Clues, line: Clues) -> int:
    """Above 0 if they could be the same line."""
    evidence = _evidence(own, line)
    if own.amount == line.amount:
        return 8 + evidence
    if line.is_game and own.amount > 0:
        return evidence + (not line.amount) + (not own.words)
    is_same_way = own.amount * line.amount > 0
    return (
        evidence + (is_same_way and not own.words)
        if own.amount * line.amount >= 0
        else evidence - 1
    )


def _in_order(sheet: Sequence[Clues], ledger: Sequence[Clues]) -> Iterator[tuple[int, int]]:
    """The likeliest pairs that keep both orders. Lists that are too long for this are left."""
    if len(sheet) * len(ledger) > _MOST_COMPARISONS:
        return
    best = [[0] * (len(ledger) + 1) for _ in range(len(sheet) + 1)]
    for own in reversed(range(len(sheet))):
        row, below = best[own], best[own + 1]
        for at in reversed(range(len(ledger))):
            row[at] = max(below[at], row[at + 1], below[at + 1] + _likeness(sheet[own], ledger[at]))
    own = at = 0
    while own < len(sheet) and at < len(ledger):
        likeness = _likeness(sheet[own], ledger[at])
        if likeness > 0 and best[own][at] == best[own + 1][at + 1] + likeness:
            yield own, at
            own, at = own + 1, at + 1
        elif best[own][at] == best[own + 1][at]:
            own += 1
        else:
            at += 1


def _add_moved(pairs: dict[int, int], sheet: Sequence[Clues], ledger: Sequence[Clues]) -> None:
    """Pairs equal amounts wherever they stand: first those of one day, then the undated."""
    taken = set(pairs.values())
    free: dict[tuple[int, dt.date | None], deque[int]] = {}
    for at, line in enumerate(ledger):
        if at not in taken:
            free.setdefault((line.amount, min(line.days, default=None)), deque()).append(at)
    any_day: dict[int, deque[int]] = {}
    for own, line in enumerate(sheet):
        queues = (free.get((line.amount, day)) for day in (*sorted(line.days), None))
        if own not in pairs and line.days and (queue := next(filter(None, queues), None)):
            pairs[own] = queue.popleft()
    for at in sorted(at for queue in free.values() for at in queue):
        any_day.setdefault(ledger[at].amount, deque()).append(at)
    for own, line in enumerate(sheet):
        if own not in pairs and not line.days and (queue := any_day.get(line.amount)):
            pairs[own] = queue.popleft()
