"""Purchased weapons, counted by name and cost: the same weapon may be bought at two prices."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ledger.rulebook import listing, name_key
from rules.bolt_action.events import Weapon


class Arm(NamedTuple):
    name: str
    cost: int


Arms = Mapping[Arm, int]
"""How many of each, the dearest first. No count is 0, and none is ever changed in place."""


@lru_cache(maxsize=1024)
def of(bought: tuple[Weapon, ...]) -> Arms:
    """Units that were bought with the same weapons share the count."""
    return added({}, bought)


def added(arms: Arms, bought: Iterable[Weapon]) -> Arms:
    spellings = {name_key(arm.name): arm.name for arm in arms}
    counts = dict(arms)
    for weapon in bought:
        if weapon.count:
            arm = Arm(spellings.setdefault(name_key(weapon.name), weapon.name), weapon.cost)
            counts[arm] = counts.get(arm, 0) + weapon.count
    return {arm: counts[arm] for arm in sorted(counts, key=lambda arm: -arm.cost)}


def without(arms: Arms, gone: Arms) -> Arms:
    return {arm: left for arm, held in arms.items() if (left := held - gone.get(arm, 0)) > 0}


def dearest(arms: Arms, most: int) -> Arms:
    if total(arms) <= most:
        return arms
    chosen: dict[Arm, int] = {}
    for arm, held in arms.items():
        if taken := min(held, most):
            chosen[arm] = taken
            most -= taken
    return chosen


def picked(arms: Arms, wanted: Mapping[str, int]) -> tuple[Arms, dict[str, int]]:
    """Those that are wanted, and for each name of which there are too few, how many there are."""
    lacking = {name_key(name): number for name, number in wanted.items()}
    chosen: dict[Arm, int] = {}
    for arm, held in arms.items():
        if taken := min(held, lacking.get(key := name_key(arm.name), 0)):
            chosen[arm] = taken
            lacking[key] -= taken
    short = {name: n - lacking[name_key(name)] for name, n in wanted.items()}
    return chosen, {name: held for name, held in short.items() if held < wanted[name]}


def total(arms: Arms) -> int:
    return sum(arms.values())


def cost(arms: Arms) -> int:
    return sum([arm.cost * held for arm, held in arms.items()]) if arms else 0


def by_name(arms: Arms) -> dict[str, int]:
    counts: dict[str, int] = {}
    for arm, held in arms.items():
        counts[arm.name] = counts.get(arm.name, 0) + held
    return counts


def worded(arms: Arms) -> str:
    """`1 LMG and 2 SMG`."""
    counts = by_name(arms)
    return listing((f"{held} {name}" for name, held in counts.items()), most=len(counts))
