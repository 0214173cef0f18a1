"""The parts of a roster's tree, for lists that come in another shape."""

from collections.abc import Iterable
from typing import Any

from ledger.values.faults import UnreadableError, malformed, shown
from ledger.values.scalars import read_whole

Tree = dict[str, Any]
"""A roster, a force or a selection, as New Recruit's JSON has it."""


def costing(points: float) -> list[Tree]:
    return [{"name": "pts", "value": points}]


def priced(points: int | str, whose: str, file: str) -> list[Tree]:
    try:
        return costing(read_whole(points))
    except UnreadableError:
        message = f"{whose} has {shown(points)} for its points. Export the list again."
        raise malformed(message, file) from None


def with_extras_in_units(lines: Iterable[Tree]) -> list[Tree]:
    """A priced line that is no unit, such as a vehicle's option, goes into the unit before it.

    One that comes before all of its platoon's units goes into the first.
    """
    kept: list[Tree] = []
    lines = list(lines)
    unit = next((line for line in lines if line["type"] == "unit"), None)
    for line in lines:
        if line["type"] != "unit" and unit and any(cost["value"] for cost in line["costs"]):
            unit["selections"].append(line)
        else:
            kept.append(line)
            unit = line if line["type"] == "unit" else unit
    return kept
