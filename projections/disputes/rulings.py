"""Each ruling, with its net effect: the campaign as known after it, against as known before it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import EventAmended, EventVoided, Replay, RulingMade, Status, UsageError
from ledger.rulebook.events import Correction
from ledger.write.take_backs import is_take_back
from projections.disputes.figures import Figures, NetChange, changed_names, figures_of, names_of
from projections.kit.rows import Row
from projections.tables.common import player_named

_NO_FIGURES = Figures({}, {}, {}, frozenset(), {})


class RulingRow(Row, frozen=True):
    """One figure of one player that a ruling changed."""

    ruling: int
    reason: str
    player: str
    figure: str
    before: Any
    after: Any


class Ruling(Struct, frozen=True, kw_only=True):
    """A RulingMade with its parts, or corrections that belong to none. Later parts are another."""

    position: int
    """Of its RulingMade, or else of its first correction."""
    first: int
    """Where this step begins. It is past `position` only for parts that were added later."""
    parts: tuple[int, ...]
    reason: str
    by: str | None
    dispute: int | None
    undone: bool
    net: tuple[NetChange, ...]
    balances: tuple[NetChange, ...] = ()
    """The accounts that it moved outside the standings, such as a unit's experience."""
    fallen: tuple[int, ...]
    """The events that it left refused."""
    revived: tuple[int, ...]
    """The refused events that it let apply."""

    def rows(self, player: str | None = None) -> list[RulingRow]:
        return [
            RulingRow(self.position, self.reason, c.player, c.figure, c.before, c.after)
            for c in self.net
            if player in (None, c.player)
        ]


def rulings(
    replay: Replay[Any], ref: int | str | None = None, player: str | None = None
) -> list[Ruling]:
    """The oldest first: all, or the one that `ref` belongs to, or those that moved a player.

    Each that can have moved a figure costs a replay.
    """
    steps = steps_of(replay)
    if ref is not None:
        position = replay.history.position(ref)
        wanted = {at for at, step in steps if position in step or replay.subject_of(at) == position}
        if not wanted:
            raise UsageError(
                f"Event {position} is no ruling, part of one, correction or settled dispute."
            )
        steps = [(ruling, step) for ruling, step in steps if ruling in wanted]
    found = [ruling_at(replay, *step) for step in steps]
    if not player:
        return found
    name = player_named(replay, player)
    return [ruling for ruling in found if ruling.rows(name)]


def ruling_at(replay: Replay[Any], position: int, step: range) -> Ruling:
    """One of `steps_of`. Its net costs a fold or two, so ask only for those that are shown."""
    return replay.cached(_ruling, position, step)


def steps_of(replay: Replay[Any]) -> list[tuple[int, range]]:
    """Each run of positions that was recorded as one ruling, with that ruling's position."""
    return replay.cached(_steps)


def _steps(replay: Replay[Any]) -> list[tuple[int, range]]:
    steps = list[tuple[int, range]]()
    made = (at for at in replay.procedural if type(replay.event(at)) is RulingMade)
    for position in sorted({*made, *replay.parts, *replay.corrections}):
        if replay.is_misdirected(position) or is_take_back(replay, position):
            continue
        ruling, first = replay.ruling_of(position) or position, position
        if steps and steps[-1][1].stop == position:
            earlier, step = steps[-1]
            if _continues(replay, step) if earlier == ruling else _are_one(replay, earlier, ruling):
                ruling, first = earlier, step.start
                steps.pop()
        steps.append((ruling, range(first, position + 1)))
    return [(ruling, step) for ruling, step in steps if any(map(replay.covers, step))]


def _continues(replay: Replay[Any], step: range) -> bool:
    """Whether the next part came in the same write as this step, or the step has no part yet."""
    if isinstance(replay.event(step[-1]), RulingMade):
        return True
    return replay.history.origin(step[-1]).recorded == replay.history.origin(step.stop).recorded


def _are_one(replay: Replay[Any], earlier: int, later: int) -> bool:
    """Whether both are corrections that belong to no ruling, and give the same reason."""
    one, other = replay.event(earlier), replay.event(later)
    return (
        isinstance(one, Correction) and isinstance(other, Correction) and one.reason == other.reason
    )


def can_move_figures(replay: Replay[Any], step: range) -> bool:
    """False for a ruling that only answers a dispute, or mends a remark such as a venue."""
    for position in step:
        event, target = replay.event(position), replay.target_of(position)
        remarks = replay.event(target).remarks if target else ()
        is_wording = isinstance(event, EventAmended) and set(event.set) <= set(remarks)
        if not (is_wording or isinstance(event, RulingMade)):
            return True
    return False


def figures_around(replay: Replay[Any], step: range) -> tuple[Figures, Figures]:
    before, after = (
        replay.cached_at(at, figures_of, _reach(replay, at)) for at in (step.start - 1, step[-1])
    )
    return before, after


def _reach(replay: Replay[Any], known: int) -> int | None:
    """A replay that stops early must not show what a ruling did to later events."""
    if len(replay.positions) == len(replay.history):
        return None
    covered = (position for position in reversed(replay.positions) if position <= known)
    return next(
        position for position in covered if not isinstance(replay.event(position), Correction)
    )


def _ruling(replay: Replay[Any], position: int, step: range) -> Ruling:
    event = replay.event(position)
    before = after = _NO_FIGURES
    if can_move_figures(replay, step):
        before, after = figures_around(replay, step)
    assert isinstance(event, Correction | RulingMade)
    parts = tuple(at for at in step if not isinstance(replay.event(at), RulingMade))
    struck_out = {replay.target_of(at) for at in parts if isinstance(replay.event(at), EventVoided)}
    renamed = changed_names(after.names, replay.cached(names_of))
    net, balances = (
        tuple(replace(c, player=renamed.get(c.player, c.player)) for c in changes)
        for changes in (after.net_since(before), after.balances_since(before))
    )
    return Ruling(
        position=position,
        first=step.start,
        parts=parts,
        reason=event.reason,
        by=replay.event(step.start).by,
        dispute=replay.subject_of(position),
        undone=all(replay.status(at) is Status.VOID for at in step),
        net=net,
        balances=balances,
        fallen=tuple(sorted(after.refused - before.refused)),
        revived=tuple(sorted(before.refused - after.refused - struck_out)),
    )
