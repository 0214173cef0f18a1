"""Reading a campaign from wherever it is: a ledger or a journal. Reading changes neither."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from ledger.engine.history import History, Origin, Receipt
from ledger.engine.points import Point
from ledger.engine.replay import Replay
from ledger.engine.shorthand import spelt_out
from ledger.engine.tip import Tip
from ledger.errors import BrokenChainError, UsageError
from ledger.files.batches import batch_of, read_journals
from ledger.files.journal import Journal, read_journal
from ledger.installed import rule_set
from ledger.ledger import Ledger, Location
from ledger.rulebook import Event
from ledger.rulebook.documents import ReadOptions
from ledger.rulebook.events import CampaignStarted
from ledger.rulebook.pictures import pictures_in
from ledger.rulebook.suggestions import Settle
from ledger.store.base import Store
from ledger.store.chain import Chain
from ledger.store.locations import store_at
from ledger.store.records import TooNewError
from ledger.store.season_notes import history_of, seasons_of
from ledger.write.entered import Entered, events_of
from ledger.write.head import Head
from ledger.write.rulings.parts import ruling_events
from ledger.write.terms import Terms


def replay(
    source: Location | Iterable[Event],
    *,
    known_at: Point | None = None,
    until: Point | None = None,
    options: ReadOptions | None = None,
) -> Replay[Any]:
    """Replays a ledger, a journal or a list of events.

    `known_at` keeps only what was recorded up to an event, date or time. `until` stops the
    corrected timeline at an event, a date, or the end of a period such as `week:3`.
    """
    if not isinstance(source, str | PathLike):
        history = spelt_out(_listed_history(source))
    elif store_at(source).is_database():
        history = _stored_history(source, known_at)
    else:
        history = spelt_out(_history_of(read_journal(source, None, options)))
    return Replay(history if known_at is None else history.known_at(known_at), until)


def _history_of(journal: Journal) -> History:
    def origin(position: int) -> Origin:
        return Origin(file=journal.name, entry=position, line=journal.lines[position - 1])

    return History(
        journal.name,
        journal.ruleset,
        journal.events,
        origin,
        remarks=journal.remarks,
        picture=journal.picture,
    )


def _listed_history(source: Iterable[Event]) -> History:
    events = list(source) if isinstance(source, Iterable) else [source]
    for stranger in (event for event in events if not isinstance(event, Event)):
        raise UsageError(
            f"Cannot replay this {type(stranger).__name__}. Give a path, an address or a list of "
            "events. An open Ledger has its own replay()."
        )
    if not (events and isinstance(events[0], CampaignStarted)):
        raise UsageError(
            "A list of events must begin with CampaignStarted. To add events to a campaign, "
            "use its replay's with_events."
        )
    ruleset = rule_set(events[0].rules)
    checked = events_of(events, ruleset, iter(()), None)
    return History("the list of events", ruleset, checked, lambda position: Origin())


def _stored_history(source: Location, known_at: Point | None) -> History:
    with closing(Chain(store_at(source))) as chain:
        try:
            chain.catch_up()
        except BrokenChainError as error:
            if not (chain.ruleset and str(known_at) in map(str, range(1, error.position))):
                raise
            return replace(chain.history(chain.ruleset, len(chain.events)), damage=str(error))
        return Ledger(chain).history


def with_files(
    played: Replay[Any], *files: Location, options: ReadOptions | None = None
) -> Replay[Any]:
    """The campaign as it would be with these files' events or corrections recorded next."""
    history = played.history
    batch = batch_of(read_journals(files, history.ruleset, options), history)
    return Replay(spelt_out(history.followed_by(batch.events, batch.origins), len(history)))


def history_with(history: History, entered: Sequence[Entered], settle: Settle) -> History:
    """The history as the one write would leave it, but with refused events kept."""
    tip = Tip(list(history.events), lambda ruleset, known: history)
    proposal = Head(history.name, history.ruleset, len(history), b"", tip).propose(entered)
    terms = Terms(answers={"settle": settle})
    return (terms.ruling(proposal, *terms.policy) if terms.policy else proposal).after.history


def with_ruling(before: Replay[Any], after: Replay[Any], *settle: str) -> Replay[Any]:
    """`after` as it would be if the events that it adds to `before` were settled as one ruling."""
    known, history = len(before.history), after.history
    if len(history) == known:
        return after
    origins = [history.origin(position) for position in range(known + 1, len(history) + 1)]
    ruling = ruling_events(before, history.events[known:], origins, settle=settle)
    return Replay(before.history.followed_by(*ruling))


@dataclass(frozen=True)
class Verified:
    """A chain that holds, and its fresh replay."""

    receipt: Receipt
    replay: Replay[Any]


def verify(location: Location, *receipts: Receipt | str) -> Verified:
    """Checks the chain and its pictures, and that each receipt holds. Raises BrokenChainError."""
    kept = sorted(map(Receipt.read, receipts), key=lambda receipt: receipt.position)
    with closing(Chain(store_at(location))) as chain:
        try:
            chain.catch_up()
        except (TooNewError, UsageError):
            # A record that seems to need an upgrade, or another game, may be a forgery.
            hashes = chain.hashes()
            _require_parts(kept, chain.store, len(hashes) - 1, lambda at: hashes[at].decode())
            raise
        for season in (history_of(each, chain) for each in seasons_of(chain)):
            kept = [receipt for receipt in kept if not _is_part(receipt, season)]
        _require_parts(kept, chain.store, len(chain.events), lambda at: chain.receipt(at).hash)
        played = Replay[Any](Ledger(chain).history).brief()
        _ = played.campaign
        _require_pictures(played.history)
        return Verified(chain.receipt(len(chain.events)), played)


def _is_part(receipt: Receipt, history: History) -> bool:
    at = receipt.position
    return at <= len(history) and history.receipt_at(at).hash.startswith(receipt.hash)


def _require_pictures(history: History) -> None:
    for index, name in pictures_in(history.events, history.ruleset.events).items():
        if not history.picture(name):
            raise BrokenChainError(
                index + 1,
                f"The picture that position {index + 1} of {history.name} names has changed or "
                "gone. Import a backup into the ledger to put it back.",
            )


def _require_parts(
    receipts: list[Receipt], store: Store, last: int, hash_at: Callable[[int], str]
) -> None:
    for receipt in receipts:
        if receipt.position > last and (last or store.is_database()):
            raise BrokenChainError(
                last + 1,
                f"The chain of {store.name} is broken at position {last + 1}: the receipt is for "
                f"position {receipt.position}, and the ledger ends at {last}. Its tail was cut "
                "off, or this is an older copy.",
            )
        if last and not hash_at(receipt.position).startswith(receipt.hash):
            raise BrokenChainError(
                receipt.position,
                f"The receipt is not part of the chain of {store.name}: position "
                f"{receipt.position} has another hash. The chain was rebuilt at or before there, "
                "or the receipt is mistyped or from another ledger.",
            )
