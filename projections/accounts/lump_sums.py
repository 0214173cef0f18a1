"""A sheet with one sum a week: the ledger's lines, summed in the same way."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.rulebook import listing
from projections.accounts.statements import Line


def lumped(
    sums: Sequence[tuple[int, int]], lines: Sequence[Line], period: str, *, is_net: bool
) -> tuple[list[Line], dict[int, int]] | None:
    """The lines, with one for each of the sheet's `sums`, and the index of each sum's line.

    A sum is its week and its amount. None if the sheet earns, or spends, twice in one week.
    """
    weeks: dict[int | None, dict[bool, int]] = {}
    for index, (week, amount) in enumerate(sums):
        if weeks.setdefault(week, {}).setdefault(amount > 0, index) != index:
            return None
    of_week: dict[int | None, list[Line]] = {}
    for line in lines:
        of_week.setdefault(line.period, []).append(line)
    merged: list[Line] = []
    pairs: dict[int, int] = {}
    for number, own in of_week.items():
        ways = weeks.get(number, {})
        is_whole = is_net and len(ways) == 1
        earned, spent = _both_ways(own, {earns: sums[index][1] for earns, index in ways.items()})
        groups = dict.fromkeys(ways, own) if is_whole else {True: earned, False: spent}
        for earns, group in groups.items():
            if earns in ways and group:
                pairs[ways[earns]] = len(merged)
                merged.append(_sum_of(group, sums[ways[earns]][1], f"{period} {number}"))
            else:
                merged += group
    return merged, pairs


def _both_ways(lines: list[Line], stated: dict[bool, int]) -> tuple[list[Line], list[Line]]:
    """What was earned and what was spent. A refund goes with either, as the sheet has it."""
    earned, spent = list[Line](), list[Line]()
    for line in lines:
        (earned if line.amount > 0 or line.game else spent).append(line)
    too_much = sum(line.amount for line in earned) - stated.get(True, 0)
    too_little = stated.get(False, 0) - sum(line.amount for line in spent)
    refund = next((line for line in earned if line.amount == too_much and not line.game), None)
    if refund and too_much == too_little and False in stated:
        earned.remove(refund)
        spent.append(refund)
    return earned, spent


def _sum_of(lines: list[Line], stated: int, week: str) -> Line:
    """It has the rule of the line that would explain the difference, if one does."""
    amount = sum(line.amount for line in lines)
    forgotten = (line for line in lines if line.amount == amount - stated)
    unpaid = (line for line in lines if not line.amount and (stated > amount) == bool(line.game))
    cause = next(forgotten, None) or next(unpaid, None) or (lines[0] if len(lines) == 1 else None)
    parts = (f"{line.amount} ({', '.join(filter(None, [line.why, line.rule]))})" for line in lines)
    why = f"{week} has {listing(parts, most=20)}"
    whole = cause or replace(lines[0], position=0, game=None, rule=None)
    return replace(whole, date=None, amount=amount, why=why, believed=None)
