"""A store's rows as one unbroken hash chain of events."""

import datetime as dt
from collections.abc import Iterator, Sequence

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from ledger.bulk import collector_paused, tracked
from ledger.errors import BrokenChainError, StoreError
from ledger.replaying.history import Origin, Receipt
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import CampaignStarted
from ledger.store import records
from ledger.store.base import Store

_PAGE = 500


class Chain:
    """The events read so far, each checked against the hash before it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.events: list[Event] = []
        self.ruleset: RuleSet | None = None
        self._last_state: bytes | None = None
        self._page: tuple[int, list[bytes]] = (0, [])

    def catch_up(self) -> None:
        """Reads what has been stored since the last look. Raises BrokenChainError."""
        known, stored = len(self.events), self.store.last_position()
        if known and [row.state for row in self.store.select(known - 1, 1)] != [self._last_state]:
            raise self._broken(known, "has changed or gone since it was read")
        if stored != known:
            with collector_paused():
                for row in tracked(self._rows(known or -1), stored - known, "Checking"):
                    self._take(row)

    def append(self, ruleset: RuleSet, events: Sequence[Event], origins: Sequence[Origin]) -> None:
        """Seals and stores the events, all or none. Raises ConflictError."""
        now, previous, states = self._now(), self._head, []
        with collector_paused():
            for event, origin in tracked(zip(events, origins, strict=True), len(events), "Storing"):
                states.append(records.seal(previous, ruleset, replace(origin, recorded=now), event))
                previous = records.hash_of(states[-1])
            self.append_sealed(ruleset, events, states)

    def append_sealed(
        self, ruleset: RuleSet, events: Sequence[Event], states: Sequence[bytes]
    ) -> None:
        """Stores records that are sealed already, as a copy from another ledger has them."""
        pairs = enumerate(zip(events, states, strict=True), len(self.events) + 1)
        originator = self.store.originator
        self.store.insert(
            [
                StoredEvent(originator, at, type(event).__name__, state)
                for at, (event, state) in pairs
            ]
        )
        self.ruleset, self._last_state = ruleset, states[-1]
        self.events += events

    def origin(self, position: int) -> Origin:
        return records.record_of(self._state(position)).origin

    def receipt(self, position: int) -> Receipt:
        return Receipt(position, records.hash_of(self._state(position)).decode())

    def states(self, after: int, last: int) -> Iterator[bytes]:
        return map(self._state, range(after + 1, last + 1))

    @property
    def _head(self) -> bytes:
        return records.hash_of(self._last_state) if self._last_state else records.GENESIS

    def _now(self) -> dt.datetime:
        """Never before the last record, or a slow clock would change what was known at a time."""
        now = dt.datetime.now(dt.UTC)
        return max(now, self.origin(len(self.events)).recorded or now) if self.events else now

    def _state(self, position: int) -> bytes:
        """Stored bytes are read again a page at a time, since keeping them doubles the memory."""
        if position == len(self.events) and self._last_state:
            return self._last_state
        after, states = self._page
        if not after < position <= after + len(states):
            after = (position - 1) // _PAGE * _PAGE
            self._page = after, states = after, [r.state for r in self.store.select(after, _PAGE)]
        if position > after + len(states):
            raise self._broken(position, "has gone since it was read")
        return states[position - after - 1]

    def _rows(self, after: int) -> Iterator[StoredEvent]:
        while rows := self.store.select(after, _PAGE):
            yield from rows
            after = rows[-1].originator_version

    def _take(self, row: StoredEvent) -> None:
        position, state = len(self.events) + 1, row.state
        if row.originator_version != position:
            raise self._broken(position, f"is missing: the next is {row.originator_version}")
        if not records.follows(self._head, state):
            records.require_known_format(state)
            raise self._broken(position, "does not match its hash: it was edited or moved")
        try:
            self.ruleset = self.ruleset or records.rule_set_of(state)
            event = records.event_decoder(self.ruleset)(state)
        except msgspec.MsgspecError as error:
            raise StoreError(
                f"Record {position} of {self.store.name} cannot be read: {error}. "
                "A newer version may have written it: upgrade, and try again."
            ) from None
        if row.topic != type(event).__name__ or not (self.events or type(event) is CampaignStarted):
            raise self._broken(position, "is not the event that belongs there")
        self.events.append(event)
        self._last_state = state

    def _broken(self, position: int, what: str) -> BrokenChainError:
        intact = f" Up to there it can still be read, with --known-at {position - 1}."
        return BrokenChainError(
            position,
            f"The chain of {self.store.name} is broken at position {position}, which {what}. "
            f"Restore the ledger from a copy.{intact if position > 1 else ''}",
        )
