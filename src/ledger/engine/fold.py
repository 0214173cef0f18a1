"""The one loop that judges each event, and applies its effects only if nothing stands refused."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Self

from ledger.engine.copies import with_own_collections
from ledger.engine.house import House
from ledger.engine.progress_bar import tracked
from ledger.engine.recording import NOTHING, Detail, Recording
from ledger.engine.stages import StageReader
from ledger.engine.timeline import Timeline
from ledger.engine.trims import trimmed, waived
from ledger.engine.verdicts import Verdict, finding_of, judge
from ledger.rulebook import Campaign, Effect, Event, Objection, Posting, RuleSet
from ledger.rulebook.events import CampaignStarted, GameOpening
from ledger.rulebook.findings import Finding
from ledger.rulebook.suggestions import REASON_TO_GIVE
from ledger.values.event_fields import players_named
from ledger.values.faults import UnreadableError

Onlooker = Callable[[int, Campaign[Any, Any, Any]], None]
"""Is shown a legal event's position, and the campaign that it meets, before it takes effect."""


class Fold:
    """A campaign being built from its timeline. It changes in place, so it has one owner."""

    def __init__(
        self,
        ruleset: RuleSet,
        timeline: Timeline,
        detail: Detail = NOTHING,
        readers: Iterable[StageReader[Any]] = (),
    ) -> None:
        started = timeline.event(1)
        assert isinstance(started, CampaignStarted)
        self.ruleset, self.timeline = ruleset, timeline
        self.campaign = ruleset.campaign(started, ruleset.options())
        self.recording = Recording(ruleset, detail, readers)
        self.findings: list[Finding] = []
        self.refused: set[int] = set()
        self.cures: dict[int, list[dict[str, Any]]] = {}
        """For a refused event, each amendment with which it would apply where it stands."""
        self._records = detail != NOTHING
        self._marker = ruleset.period and ruleset.period.marker
        self._steps_after = cache(ruleset.steps_after)

    def run(self, positions: Sequence[int]) -> Self:
        for position in tracked(positions, len(positions), "Replaying"):
            if verdict := self.verdict_at(position):
                self.apply(verdict)
        return self

    def run_after(self, earlier: "Fold") -> Self:
        """Runs the whole timeline. What that fold has recorded of it is not worded again."""
        positions, recorded = self.timeline.order.positions, earlier.recording
        if not self._records or recorded.detail > self.recording.detail:
            return self.run(positions)
        alike = self.timeline.alike(earlier.timeline)

        def is_later(position: int) -> bool:
            return earlier.timeline.order.index(position) >= alike

        if recorded.last_renaming and is_later(recorded.last_renaming):
            return self.run(positions)
        self._records = False
        self.run(positions[:alike])
        self._records = True
        self.recording.take_over(recorded, is_later)
        return self.run(positions[alike:])

    def verdict_at(self, position: int) -> Verdict | None:
        """On the timeline's next event. A void event or a lapsed confirmation has none."""
        corrections = self.timeline.corrections
        if position in corrections.void or position in corrections.lapsed:
            return None
        event = corrections.events[position - 1]
        if objection := corrections.objections.get(position):
            return Verdict(
                position, event, [finding_of(self.ruleset, objection, position, event)], []
            )
        return judge(self.ruleset, self.campaign, position, event)

    def extend(self, events: Iterable[Event], onlooker: Onlooker | None = None) -> bool:
        """Folds in newly recorded events. False if one belongs earlier: then discard the fold."""
        for event in events:
            if not self.timeline.lands_last(event):
                return False
            self.timeline.append(event)
            if verdict := self.verdict_at(len(self.timeline)):
                if onlooker and not verdict.refusals:
                    onlooker(verdict.position, self.campaign)
                self.apply(verdict)
        return True

    def successor(self) -> Self:
        """A fold to extend. It shares the campaign, but this one's findings and recording stay."""
        successor = with_own_collections(self)
        successor.timeline = self.timeline.copy()
        successor.recording = with_own_collections(self.recording)
        successor.recording.stages = self.recording.stages.successor()
        return successor

    def judge(self, position: int, event: Event) -> Verdict:
        return judge(self.ruleset, self.campaign, position, event)

    def apply(self, verdict: Verdict) -> None:
        if verdict.findings:
            self.findings += verdict.findings
            if verdict.refusals:
                self.refused.add(verdict.position)
                self.cures[verdict.position] = self._cures(verdict)
                return
        event = verdict.event
        if event.date and event.date > self.campaign.latest_date:
            self.campaign.latest_date = event.date
        if self.recording.marks_stages and event.is_play:
            self.recording.before(event, self.campaign)
            self._take_effect(verdict)
            self.recording.after(event, self.campaign)
        else:
            self._take_effect(verdict)
        if isinstance(event, GameOpening):
            self._note_game(verdict.position, event)
        elif type(event) is self._marker:
            self.campaign.begin_period(self.timeline.order.day_closed_by(event))

    def _note_game(self, position: int, event: GameOpening) -> None:
        campaign = self.campaign
        if game := campaign.games.get(event.id):
            game.parties = tuple(filter(None, map(campaign.find_player, players_named(event))))
            game.opened_at, game.period_began_at = position, campaign.period_began_at
            for pair in game.pairs():
                campaign.games_between.setdefault(pair, []).append(game)
                campaign.arranged.pop(pair, None)

    def retry(self, verdict: Verdict, changes: Mapping[str, Any]) -> Verdict | None:
        """The verdict on the same event with these changes. None if they make it malformed."""
        corrections = self.timeline.corrections
        try:
            event = corrections.reader.amended(verdict.event, changes, REASON_TO_GIVE)
        except UnreadableError:
            return None
        return (
            None
            if verdict.position in corrections.objections
            else self.judge(verdict.position, event)
        )

    def _take_effect(self, verdict: Verdict) -> None:
        options = self.campaign.options
        if options.rewards or options.accounts:
            house = House(self.ruleset, self.campaign, verdict.event)
            self._apply_all(verdict.effects, verdict, house)
            self._apply_all(house.effects(), verdict)
        else:
            self._apply_all(verdict.effects, verdict)

    def _apply_all(
        self, items: Iterable[Effect | Objection], verdict: Verdict, house: House | None = None
    ) -> None:
        campaign, due = self.campaign, []
        for item in house.without_the_end(items) if house else items:
            if type(item) is Objection:
                assert not item.refuses, "a step runs too late to refuse"
                if campaign.options.enforces(item.rule):
                    self.findings.append(
                        finding_of(self.ruleset, item, verdict.position, verdict.event)
                    )
            elif not isinstance(item, Posting) or item.amount or item.kept_at_zero:
                item.apply(campaign)
                if self._records:
                    self.recording.effect(verdict.position, item)
                if steps := self._steps_after(type(item)):
                    due.append((item, steps))
        for effect, steps in due:
            for step in steps:
                if following := list(step(campaign, effect)):
                    self._apply_all(following, verdict, house)

    def _cures(self, verdict: Verdict) -> list[dict[str, Any]]:
        """They are tried now, while the state before the event is at hand."""
        tried = trimmed(self.ruleset, self.retry, verdict), waived(self.retry, verdict)
        return [cure.changes for cure in tried if not cure.verdict.refusals]
