"""The earlier seasons of a ledger that a site has gone on with. Each is one note of its records."""

import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from ledger.engine.history import History, Origin, Receipt
from ledger.errors import StoreError
from ledger.rulebook import listing
from ledger.store import records
from ledger.store.base import note_of
from ledger.store.chain import Chain

SEASONS = "seasons"


class PastSeason(Struct, frozen=True):
    """A season that is over. It is kept under its last receipt, which the next one names."""

    number: int
    name: str
    receipt: str
    packed: bytes


@dataclass
class _Records:
    sealed: list[bytes]

    def receipt(self, position: int) -> Receipt:
        return Receipt(position, records.hash_of(self.sealed[position - 1]).decode())

    def states(self, after: int, last: int) -> Iterator[bytes]:
        return iter(self.sealed[after:last])

    def origin(self, position: int) -> Origin:
        return records.record_of(self.sealed[position - 1]).origin


def seasons_of(chain: Chain) -> list[PastSeason]:
    """The oldest first."""
    try:
        seasons = [msgspec.json.decode(n, type=PastSeason) for n in chain.notes(SEASONS).values()]
    except msgspec.MsgspecError:
        raise _damaged(chain) from None
    return sorted(seasons, key=lambda season: season.number)


def left_behind(history: History) -> str:
    """What to say when only these events are copied, if their ledger holds earlier seasons."""
    if not isinstance(history.records, Chain):
        return ""
    with closing(Chain(history.records.store.again())) as chain:
        names = [season.name for season in seasons_of(chain)]
    return (
        f"Earlier seasons are left out: {listing(names)}. "
        "Export to .db, or restore a backup, to keep them."
        if names
        else ""
    )


def with_one_more(chain: Chain, name: str, history: History) -> dict[str, str]:
    """The notes that the ledger will have once this history is a past season."""
    assert history.records
    notes, receipt = chain.notes(SEASONS), str(history.receipt)
    # A record is JSON, which has no line break of its own.
    packed = zlib.compress(b"\n".join(history.records.states(0, len(history))))
    season = PastSeason(len(notes) + 1, name, receipt, packed)
    return {**notes, receipt: note_of(season)}


def history_of(season: PastSeason, chain: Chain) -> History:
    """Its chain is checked as a ledger's is. Raises StoreError."""
    try:
        kept = _Records(zlib.decompress(season.packed).split(b"\n"))
    except zlib.error:
        raise _damaged(chain) from None
    intact = records.count_intact(records.GENESIS, kept.sealed)
    if intact < len(kept.sealed) or str(kept.receipt(intact)) != season.receipt:
        raise _damaged(chain)
    ruleset = records.rule_set_of(kept.sealed[0])
    events = list(map(records.event_decoder(ruleset), kept.sealed))
    return History(season.name, ruleset, events, kept.origin, kept, picture=chain.picture)


def _damaged(chain: Chain) -> StoreError:
    return StoreError(f"An earlier season in {chain.store.name} is damaged. Restore a backup.")
