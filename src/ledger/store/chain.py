"""A store's rows as one unbroken hash chain of events."""

import datetime as dt
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from threading import RLock

import msgspec
from msgspec.structs import replace

from ledger.engine.history import History, Origin, Receipt, Request
from ledger.engine.progress_bar import tracked
from ledger.errors import BrokenChainError, ReplacedError, UsageError
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import CampaignStarted
from ledger.rulebook.messages import at_terminal
from ledger.store import records
from ledger.store.base import Last, Row, Store
from ledger.store.locations import store_at
from ledger.store.picture_notes import picture_at

_PAGE = 500
_FEW_EVENTS = 100_000
"""Up to here, sharing their names would cost more time than the memory is worth."""
_BEFORE_ALL = -(2**63)
_REQUEST = b'"request":'
_CHANGED = "has changed or gone since it was read"
_EDITED = "does not match its hash: it was edited or moved"


def no_ledger_at(name: str) -> UsageError:
    how = at_terminal(" `campaign import LEDGER JOURNAL` makes one from a journal.")
    return UsageError(f"There is no ledger at {name}." + how)


def stored_history(location: str | Path) -> History:
    """All that a ledger holds, checked. It keeps no file open."""
    with closing(Chain(store_at(location))) as chain:
        chain.catch_up()
        if chain.ruleset is None:
            raise no_ledger_at(chain.store.name)
        return chain.history(chain.ruleset, len(chain.events))


class Chain:
    """The events read so far, each checked against the hash before it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.origin = lru_cache(maxsize=1024)(self._read_origin)
        self.events: list[Event] = []
        self.ruleset: RuleSet | None = None
        self.keys: dict[str, tuple[int, str]] = {}
        """For the key of each request that was stored, its last position and its digest."""
        self._last_state: bytes | None = None
        self._page_heads = [records.GENESIS]
        """The hash before each page, by which a page that is read again is checked again."""
        self._page: tuple[int, list[bytes]] = (0, [])
        self._history: History | None = None
        self._pictures: dict[str, bytes] = {}
        self._is_closed = False
        self.lock = RLock()
        """A replay reads origins and receipts from any thread, and the store has one connection."""

    def catch_up(self) -> None:
        """Reads what has been stored since the last look. Raises BrokenChainError."""
        with self.lock:
            known, self._is_closed = len(self.events), False
            rows = self.store.select(known - 1 if known else _BEFORE_ALL, _PAGE)
            if known and not (rows and rows[0][::2] == (known, self._last_state)):
                raise ReplacedError(known, self._broken(known, _CHANGED).message)
            self._take(rows[1:] if known else rows)
            if len(rows) == _PAGE:
                left = self.store.last_position() - len(self.events)
                deque(tracked(self._taking_the_rest(), left, "Checking"), maxlen=0)

    def append(
        self,
        ruleset: RuleSet,
        events: Sequence[Event],
        origins: Sequence[Origin],
        request: Request | None,
    ) -> None:
        """Seals and stores the events, all or none. Raises ConflictError."""
        now = dt.datetime.now(dt.UTC)
        recorded = self._time_to_record(now)
        clock = None if recorded == now else now

        def sealed() -> Iterator[bytes]:
            previous = self.head
            for number, (event, origin) in enumerate(zip(events, origins, strict=True), 1):
                last = {"request": request} if request and number == len(events) else {}
                origin = replace(origin, recorded=recorded, clock=clock, **last)
                state = records.seal(previous, ruleset, origin, event)
                previous = records.hash_of(state)
                yield state

        self._store(ruleset, events, sealed)

    def append_sealed(
        self, ruleset: RuleSet, events: Sequence[Event], states: Sequence[bytes]
    ) -> None:
        """Stores records that are sealed already, as a copy from another ledger has them."""
        self._store(ruleset, events, lambda: states)

    def _store(
        self, ruleset: RuleSet, events: Sequence[Event], states: Callable[[], Iterable[bytes]]
    ) -> None:
        """The records pass straight through, since they are twice the size of their events."""
        needed: dict[int, bytes] = {}

        def rows() -> Iterator[Row]:
            known = len(self.events)
            last, pairs = known + len(events), zip(events, states(), strict=True)
            for at, (event, state) in enumerate(tracked(pairs, len(events), "Storing"), known + 1):
                if at == last or at % _PAGE == 0 or _REQUEST in state:
                    needed[at] = state
                yield at, type(event).__name__, state

        with self.lock:
            self.store.insert(rows, self.last)
            self.ruleset = ruleset
            self._extend(events, needed.items())

    @property
    def head(self) -> bytes:
        return records.hash_of(self._last_state) if self._last_state else records.GENESIS

    @property
    def last(self) -> Last | None:
        return (len(self.events), self._last_state) if self._last_state else None

    def notes(self, kind: str) -> dict[str, str]:
        with self.lock:
            return self.store.notes(kind)

    def change_notes(
        self,
        kind: str,
        put: Mapping[str, str],
        drop: Iterable[str] = (),
        expect: tuple[str, str] | None = None,
    ) -> bool:
        self.store.wait_until_free()
        with self.lock:
            return self.store.change_notes(kind, put, drop, expect)

    def history(self, ruleset: RuleSet, last: int) -> History:
        """The events up to position `last`. The latest answer is kept, with its timeline."""
        history = self._history
        if not history or len(history) != last:
            events, name = self.events[:last], self.store.name
            history = History(name, ruleset, events, self.origin, self, picture=self.picture)
        self._history = history
        return history

    def picture(self, name: str) -> bytes | None:
        with self.lock:
            if name not in self._pictures and (content := picture_at(self.store, name)):
                self._pictures[name] = content
            self._let_go_if_closed()
            return self._pictures.get(name)

    def _let_go_if_closed(self) -> None:
        """A replay outlives its ledger, and must not hold the file open."""
        if self._is_closed:
            self.store.close()

    def close(self) -> None:
        with self.lock:
            self._is_closed = True
            self.store.close()

    def _read_origin(self, position: int) -> Origin:
        return records.record_of(self._state(position)).origin

    def receipt(self, position: int) -> Receipt:
        return Receipt(position, records.hash_of(self._state(position)).decode())

    def hashes(self) -> list[bytes]:
        """The hash at each position, from 0. Each record is checked, but none is read."""
        hashes = [records.GENESIS]
        while states := [state for _, _, state in self.store.select(len(hashes) - 1, _PAGE)]:
            intact = records.count_intact(hashes[-1], states)
            hashes += map(records.hash_of, states[:intact])
            if intact < len(states):
                raise self._broken(len(hashes), _EDITED, readable=False)
        return hashes

    def states(self, after: int, last: int) -> Iterator[bytes]:
        return map(self._state, range(after + 1, last + 1))

    def _time_to_record(self, now: dt.datetime) -> dt.datetime:
        """Later than the last record's whatever the clock says, since it tells writes apart."""
        last = self.origin(len(self.events)).recorded if self.events else None
        return max(now, last + dt.timedelta(microseconds=1)) if last else now

    def _state(self, position: int) -> bytes:
        """Stored bytes are read again a page at a time, since keeping them doubles the memory."""
        with self.lock:
            if position == len(self.events) and self._last_state:
                return self._last_state
            after, states = self._page
            if not after < position <= after + len(states):
                self._page = after, states = self._read_again((position - 1) // _PAGE)
            return states[position - after - 1]

    def _read_again(self, page: int) -> tuple[int, list[bytes]]:
        after = page * _PAGE
        size = min(_PAGE, len(self.events) - after)
        states = [state for _, _, state in self.store.select(after, size)]
        self._let_go_if_closed()
        intact = records.count_intact(self._page_heads[page], states)
        end = self._page_heads[page + 1] if size == _PAGE else self.head
        if intact < size or records.hash_of(states[-1]) != end:
            changed = after + 1 + (intact if intact < size else 0)
            raise self._broken(changed, _CHANGED)
        return after, states

    def _taking_the_rest(self) -> Iterator[Row]:
        while rows := self.store.select(len(self.events), _PAGE):
            self._take(rows)
            yield from rows

    def _take(self, rows: Sequence[Row]) -> None:
        """Keeps the events of these rows up to the first that is wrong, and raises for that."""
        states = [state for _, _, state in rows]
        first = len(self.events) + 1
        broken = first + records.count_intact(self.head, states)
        events: list[Event] = []
        event_of = None
        try:
            for position, (number, name, state) in enumerate(rows, first):
                if number != position:
                    raise self._broken(position, f"is missing: the next is numbered {number}")
                if position == broken:
                    raise self._broken(position, _EDITED)
                if event_of is None:
                    self.ruleset = self.ruleset or records.rule_set_of(state)
                    event_of = records.event_decoder(self.ruleset)
                event = event_of(state)
                # An upgrade may have renamed the event since it was stored.
                if name != type(event).__name__ and name != records.name_of(state):
                    raise self._broken(position, "is filed under another event's name")
                if position == 1 and type(event) is not CampaignStarted:
                    raise self._broken(position, "is not the start of a campaign")
                events.append(event)
        except msgspec.MsgspecError as error:
            raise records.TooNewError(
                f"Record {first + len(events)} of {self.store.name} cannot be read: {error}. "
                "A newer version may have written it: upgrade, and try again."
            ) from None
        finally:
            if first > _FEW_EVENTS:
                records.share_names(events)
            self._extend(events, enumerate(states[: len(events)], first))

    def _extend(self, events: Sequence[Event], states: Iterable[tuple[int, bytes]]) -> None:
        """Of their states, by position, it needs the last, each page's last and the requests."""
        for position, state in states:
            self._last_state = state
            if position % _PAGE == 0:
                self._page_heads.append(records.hash_of(state))
            if _REQUEST in state and (request := records.record_of(state).origin.request):
                self.keys.setdefault(request.key, (position, request.digest))
        self.events += events

    def _broken(self, position: int, what: str, *, readable: bool = True) -> BrokenChainError:
        intact = f" Up to there it can still be read, with --known-at {position - 1}."
        return BrokenChainError(
            position,
            f"The chain of {self.store.name} is broken at position {position}, which {what}. "
            f"Restore the ledger from a copy.{intact if readable and position > 1 else ''}",
        )
