"""What a fold writes down for its readers as it goes: postings, effects and snapshots."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.engine.stages import StageReader, Stages
from ledger.rulebook import (
    Campaign,
    Effect,
    Event,
    GameOpening,
    Posting,
    RuleSet,
    Snapshot,
    Subject,
)
from ledger.rulebook.members import RenameMember
from ledger.rulebook.players import Rename
from ledger.values.event_fields import mentions

Detail = int
"""The first position whose effects are put into words. The lower it is, the more is recorded."""
EVERYTHING: Detail = 1
POSTINGS_ONLY: Detail = sys.maxsize - 1
NOTHING: Detail = sys.maxsize

# Wording its effects doubles the time of a fold, and a long history would not fit in memory.
_TOO_MANY_EVENTS_TO_WORD = 100_000
_MOST_SCORES_TO_KEEP = 20_000


def usual_detail(events: int) -> Detail:
    return EVERYTHING if events < _TOO_MANY_EVENTS_TO_WORD else NOTHING


class Trace(Struct, frozen=True, gc=False):
    """One effect of one event, in words."""

    position: int
    rule: str
    sentence: str
    subjects: tuple[Subject, ...]


class Posted(Struct, frozen=True, gc=False):
    """One change to an account, with the balance that it left."""

    position: int
    player: str
    account: str
    amount: int
    balance: int
    rule: str
    why: str


class Recording:
    """Holds plain values only, so they stay true while the aggregates go on changing."""

    def __init__(
        self, ruleset: RuleSet, detail: Detail, readers: Iterable[StageReader[Any]]
    ) -> None:
        self.detail = detail
        self.postings: list[Posted] = []
        self.trail: dict[int, list[Trace]] = {}
        self.snapshots: dict[int, Snapshot] = {}
        """By the position of the last event that each covers."""
        self.stages = Stages(readers, usual=detail == EVERYTHING)
        self.marks_stages = detail == EVERYTHING or bool(self.stages.read)
        self.last_renaming: int | None = None
        """A new name is written into all that was recorded before it."""
        self._ruleset = ruleset
        self._last_applied = 1

    def effect(self, position: int, effect: Effect) -> None:
        if isinstance(effect, Posting):
            player, account = effect.player, effect.player.account(effect.account)
            figures = effect.amount, account.balance, effect.rule.id, effect.why
            self.postings.append(Posted(position, player.name, account.name, *figures))
        elif type(effect) is Rename and effect.old != effect.new:
            self._rename(effect.old, effect.new)
            self.last_renaming = position
        elif type(effect) is RenameMember:
            self._rename_member(effect)
            self.last_renaming = position
        if position >= self.detail:
            subjects = tuple([touched.subject for touched in effect.subjects()])
            trace = Trace(position, effect.rule.id, effect.describe(), subjects)
            self.trail.setdefault(position, []).append(trace)

    def take_over(self, earlier: "Recording", is_later: Callable[[int], bool]) -> None:
        """Copies what another has of the events so far. It has not renamed since then."""
        kept = bisect_left(earlier.postings, True, key=lambda posted: is_later(posted.position))
        self.postings, self.trail = earlier.postings[:kept], dict(earlier.trail)
        while self.trail and is_later(next(reversed(self.trail))):
            self.trail.popitem()
        self.snapshots = {at: earlier.snapshots[at] for at in self.snapshots}
        self.last_renaming = earlier.last_renaming

    def _rename(self, old: str, new: str) -> None:
        """Readers find a player by their latest name. The sentences stay as they were told."""

        def named(name: str) -> str:
            return new if name == old else name

        def renamed(subject: Subject) -> Subject:
            name = named(subject.name) if subject.kind == "player" else subject.name
            return Subject(subject.kind, name, named(subject.owner))

        self.postings = [replace(p, player=named(p.player)) for p in self.postings]
        self._retrace(renamed)
        self.snapshots = {at: taken.renamed(named) for at, taken in self.snapshots.items()}

    def _rename_member(self, effect: RenameMember) -> None:
        member, owner = effect.member.subject, effect.owner.name
        renamed = {member._replace(name=effect.old): member}
        if effect.account:
            old, new = effect.account + effect.old, effect.account + effect.new
            renamed[Subject("account", old, owner)] = Subject("account", new, owner)
            self.postings = [
                replace(p, account=new) if (p.player, p.account) == (owner, old) else p
                for p in self.postings
            ]
        self._retrace(lambda subject: renamed.get(subject, subject))

    def _retrace(self, renamed: Callable[[Subject], Subject]) -> None:
        self.trail = {
            position: [replace(t, subjects=tuple(map(renamed, t.subjects))) for t in traces]
            for position, traces in self.trail.items()
        }

    def before(self, event: Event, campaign: Campaign[Any, Any, Any]) -> None:
        """Takes a snapshot as play begins, and before an event that opens a period."""
        period = self._ruleset.period
        if period and type(event) is period.marker:
            if period.marker_opens:
                self._end_stage(campaign)
            elif not self.snapshots:
                self._take_snapshot(campaign)
        elif not self.snapshots and isinstance(event, GameOpening):
            self._take_snapshot(campaign)

    def after(self, event: Event, campaign: Campaign[Any, Any, Any]) -> None:
        """Takes a snapshot when a period closes or, if there are no periods, when a game ends."""
        period, self._last_applied = self._ruleset.period, campaign.position
        end = period.marker if period else self._ruleset.game_end
        if isinstance(event, end) and not (period and period.marker_opens):
            self._end_stage(campaign)

    def _end_stage(self, campaign: Campaign[Any, Any, Any]) -> None:
        self._take_snapshot(campaign)
        self.stages.end(self._last_applied, self._ruleset, campaign)

    def _take_snapshot(self, campaign: Campaign[Any, Any, Any]) -> None:
        has_room = len(self.snapshots) * len(campaign.players) < _MOST_SCORES_TO_KEEP
        if self.detail == EVERYTHING and self._ruleset.score and has_room:
            self.snapshots[self._last_applied] = self._ruleset.snapshot(campaign)


def keys_concerned(
    campaign: Campaign[Any, Any, Any], event: Event, traces: Iterable[Trace]
) -> set[Subject]:
    """The keys of all that the event names, and all that its effects touch."""
    touched = (subject for trace in traces for subject in trace.subjects)
    return {*map(campaign.key_of, mentions(event)), *(subject.key for subject in touched)}
