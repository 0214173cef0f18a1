"""Where a campaign stands: the land that may still be claimed, or else who has won and why."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ledger import Replay, fields_of
from ledger.rulebook.lifecycle import THE_END
from projections.kit.phrases import full_stop
from projections.tables.awaited import DueRow, due


class OpenClaim(Struct, frozen=True):
    """A row of `due` that asks a player for land."""

    row: DueRow
    player: str
    territories: tuple[str, ...]
    """Those that they could take next."""


class Victory(Struct, frozen=True):
    position: int
    winners: tuple[str, ...]
    reason: str


def open_claims(replay: Replay[Any]) -> Iterator[OpenClaim]:
    for row in due.with_references(replay):
        fields = fields_of(replay.ruleset.event_types[row.event])
        land = [field.name for field in fields if field.required and field.refers_to == "territory"]
        if row.player and land:
            yield OpenClaim(row, row.player, row.choices.get(land[0], ()))


def victory(replay: Replay[Any]) -> Victory | None:
    """The winners may be named more than once, and the last time stands."""
    winners = tuple(player.name for player in replay.campaign.winners)
    for traces in reversed(replay.trail.values()) if winners else ():
        for trace in reversed(traces):
            if THE_END in trace.subjects:
                return Victory(trace.position, winners, full_stop(trace.sentence))
    return None
