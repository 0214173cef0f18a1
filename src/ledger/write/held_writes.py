"""A player's write that waits beside the chain, and is let in when the other player has spoken."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.engine.history import Origin, Request
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.errors import ForbiddenError, TooOftenError, UsageError
from ledger.rulebook import Event, GameEvent, GameOpening, Objection, name_key
from ledger.rulebook.fair_play import NeedsConsent, Secret
from ledger.store.held import HeldWrite
from ledger.store.people import Person
from ledger.values.event_fields import as_entry
from ledger.values.event_reader import EventReader
from ledger.write.guards import Concern, Guarding
from ledger.write.outcomes import Held
from ledger.write.proposal import Proposal

_MOST_OF_ONE_PLAYER = 10


class Release(Struct, frozen=True):
    """Lets in a held write: agrees to it or, for the other side's seal, says that one has none."""

    key: str


def to_hold(proposal: Proposal, request: Request | None) -> HeldWrite | None:
    """The write as it is to be kept, if it has to wait for anyone."""
    waiting = [each for each in proposal.concerns if each.kind in (NeedsConsent, Secret)]
    if not (waiting and proposal._joined_at):
        return None
    return HeldWrite(
        proposal._joined_at,
        tuple(map(as_entry, proposal.events)),
        tuple(dict.fromkeys(each.player for each in waiting)),
        _in_words(waiting if waiting[0].kind is Secret else proposal.concerns),
        waiting[0].kind is Secret,
        request or Request.of(secrets.token_hex()),
        proposal.positions.start - 1,
    )


def events_in(replay: Replay[Any], write: HeldWrite) -> list[Event]:
    return list(map(EventReader(replay.ruleset).read_entry, write.events))


def origins_of(write: HeldWrite) -> list[Origin]:
    others = [Origin(author=write.author)] * (len(write.events) - 1)
    return [*others, Origin(author=write.author, request=write.request)]


@query
def still_waiting(replay: Replay[Any], writes: list[HeldWrite]) -> list[HeldWrite]:
    """The writes that still wait: not a seal that events have overtaken, nor a leaver's write."""
    campaign, secret = replay.campaign, replay.ruleset.secret
    present = {player.joined_at: player for player in campaign.players if not player.left}

    def is_live(seal: HeldWrite) -> bool:
        (event,) = events_in(replay, seal)
        with suppress(Objection):
            if secret and secret.against(campaign, event):
                return (secret.stored_at(campaign, event, present[seal.author]) or 0) <= seal.known
        return False

    return [w for w in writes if w.author in present and (not w.is_sealed or is_live(w))]


@query
def as_seen_by(replay: Replay[Any], writes: list[HeldWrite], person: Person | None) -> list[Held]:
    """Those that concern this person. Only its author is shown what a seal holds."""
    names = {player.joined_at: player.name for player in replay.campaign.players}
    viewer = person.joined_at if person else None
    return [
        Held(
            write.request.key,
            names[write.author],
            tuple(names[player] for player in write.waits_for if player in names),
            why_now(replay, write),
            write.is_sealed,
            () if write.is_sealed and viewer != write.author else tuple(events_in(replay, write)),
        )
        for write in writes
        if not viewer or viewer in (write.author, *write.waits_for)
    ]


@query
def why_now(replay: Replay[Any], write: HeldWrite) -> str:
    """What agreeing to it would cost now, which may be more than when it was sent."""
    known = len(replay.history)
    if write.is_sealed or not write.waits_for or known == write.known:
        return write.why
    events = list(as_of_now(replay, write))
    history = replay.history.followed_by(events, origins_of(write))
    own = range(known + 1, known + len(events) + 1)
    author = next(p.name for p in replay.campaign.players if p.joined_at == write.author)
    # The rules may no longer allow it, and say so when it is let in.
    with suppress(Objection):
        concerns = Guarding(history, own, author).concerns(replay)
        return _in_words(concerns) or "It costs nobody anything now."
    return write.why


def _in_words(concerns: list[Concern]) -> str:
    return " ".join(dict.fromkeys(str(each.why) for each in concerns))


def held_under(writes: list[HeldWrite], key: str) -> HeldWrite:
    for write in writes:
        if write.request.key == key:
            return write
    raise UsageError("That is no longer waiting: it was stored, changed or withdrawn.")


def require_awaited(write: HeldWrite, person: Person | None) -> None:
    if person and not person.is_organiser and person.joined_at not in write.waits_for:
        raise ForbiddenError("That waits for another player, and not for you.")


def turned_down(write: HeldWrite, person: Person | None) -> HeldWrite | None:
    """The note that tells its author that this person said no. None if it is to be dropped."""
    if person and person.joined_at == write.author:
        return None
    if write.is_sealed:
        raise ForbiddenError("A sealed choice is its player's alone to withdraw.")
    require_awaited(write, person)
    why = f"{person.name if person else 'The organiser'} has turned it down."
    return replace(write, waits_for=(), why=why) if write.waits_for else None


def require_room_for(write: HeldWrite, writes: list[HeldWrite]) -> None:
    others = [each for each in writes if each.author == write.author and each.slot != write.slot]
    if len(others) >= _MOST_OF_ONE_PLAYER:
        raise TooOftenError(f"You have {len(others)} entries waiting. Withdraw one first.")


def as_of_now(replay: Replay[Any], write: HeldWrite) -> Iterator[Event]:
    """A held write's events as they would be stored now.

    A game whose id has been taken gets a free one. They go last, unless their week is over.
    """
    with replay.reading():
        is_over = replay.campaign.period_began_at > write.known
    ids, renamed = replay.history.free_ids(), dict[str, str]()
    for event in events_in(replay, write):
        changes: dict[str, Any] = {}
        if isinstance(event, GameOpening) and replay.holder_of(event.id):
            changes["id"] = renamed[name_key(event.id)] = next(ids)
        elif isinstance(event, GameEvent):
            changes["game"] = renamed.get(name_key(event.game), event.game)
        if not is_over and not replay._timeline.order.lands_last(event):
            changes["date"] = None
        yield replace(event, **changes)
