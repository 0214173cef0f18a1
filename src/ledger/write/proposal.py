"""Events that have been judged against a ledger, and are not stored yet."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, Protocol

import msgspec
from msgspec.structs import replace

from ledger.engine.fold import Fold
from ledger.engine.history import History, Origin, Request
from ledger.engine.missing import with_missing_explained
from ledger.engine.recording import NOTHING, usual_detail
from ledger.engine.replay import Replay
from ledger.engine.shared_fold import SharedFold
from ledger.engine.tip import Tip
from ledger.errors import UsageError
from ledger.files.batches import Batch
from ledger.rulebook import Event, GameOpening, Reporter, RuleSet, name_key
from ledger.rulebook.events import Correction, EventAmended, RulingMade, game_of
from ledger.rulebook.findings import Finding
from ledger.rulebook.names import Named
from ledger.rulebook.offers import DICE_RANGE
from ledger.rulebook.suggestions import Suggestion
from ledger.store.held import HeldWrite
from ledger.store.people import Person
from ledger.values.event_fields import given_fields
from ledger.values.event_reader import EventReader
from ledger.write.cautions import Stakes, overruled
from ledger.write.guards import Concern, Guarding
from ledger.write.rulings.owed import Debt, debts
from ledger.write.rulings.parts import making_room, ruling_events

_FEW_EVENTS = 100
_WORDING = ("reason", "note", "posted")


class Basis(Protocol):
    """The ledger as it was when a proposal was judged. Others can be judged against the same."""

    @property
    def known(self) -> int: ...
    @property
    def hash(self) -> bytes: ...
    @property
    def tip(self) -> Tip: ...
    def held(self) -> list[HeldWrite]: ...
    def seals(self) -> list[HeldWrite]: ...
    def propose(self, entered: Sequence[Event], by: Person | str | None) -> "Proposal": ...
    def proposal(self, batch: Batch, person: Person | None) -> "Proposal": ...


class Proposal:
    """What a write would do. `Ledger.commit` stores it, if the ledger has not changed since."""

    def __init__(self, batch: Batch, head: Basis, person: Person | None) -> None:
        self._batch = batch
        self._head = head
        self._tip = head.tip
        self._known = head.known
        """How many events the ledger had."""
        self.person = person
        """Whose link it comes through, if any."""
        self._fold: Fold | SharedFold | None = None
        """The fold with the new events in it, once there is one."""
        self._goes_last = False
        """True once its one event has been judged at the end of the timeline, without a fold."""
        self.positions = range(head.known + 1, head.known + len(batch.events) + 1)
        """The positions that the events would take."""
        self.imported = batch.imported
        self.skipped = batch.skipped
        """How many entries of the files were in the ledger already."""
        self.remarks: Sequence[str] = batch.remarks
        """What a reader had to guess, or noticed."""
        self.repeats = batch.repeats
        """Which of its entries equal those of earlier files of other names, in words."""
        self.made_ids = batch.made_ids
        """The ids of its games that the ledger chose."""
        self.request: Request | None = None
        """Set it to make a retry safe: committed again, it stores nothing and gives its receipt."""

    @cached_property
    def before(self) -> Replay[Any] | Any:
        """The campaign as it is. It is None only for the write that would create the ledger.

        The `Any` spares every other caller a check for None.
        """
        return self._tip.replay(self.ruleset, self._known) if self._known else None

    @cached_property
    def after(self) -> Replay[Any]:
        """The campaign as it would be."""
        fold = self._extended_fold()
        detail = usual_detail(self.positions.stop)
        if fold is None and not self.reaches_back:
            # No earlier outcome changes, so readers will ask about the new events at most.
            detail = self.positions.start if len(self.positions) <= _FEW_EVENTS else NOTHING
        self._fold = self._tip.shared(self._known, self._history, detail, fold)
        return Replay(self._history, shared=self._fold)

    @cached_property
    def findings(self) -> list[Finding]:
        """What the rules say against the new events."""
        # The cheapest way that will do: judge one event, extend the fold, or fold everything.
        if len(self.events) == 1 and self._fold is None:
            findings = self._tip.judge(self.ruleset, self._known, self.events[0])
            if findings is not None:
                self._goes_last = True
                return findings
        if fold := self._extended_fold():
            return with_missing_explained(
                (f for f in fold.findings if f.position > self._known), fold
            )
        return [finding for finding in self.after.findings if finding.position > self._known]

    @property
    def refusals(self) -> list[Finding]:
        """What stops the write: a refused new event, or an amendment to an impossible die."""
        if self._batch.sealed is not None or not self.positions:
            return []
        refusals = [finding for finding in self.findings if finding.refuses]
        if self._amends and not self.imported:
            refusals += self._impossible_dice()
        return refusals

    def _impossible_dice(self) -> list[Finding]:
        """The findings against the dice that its amendments set."""
        changed = {
            (self.after.target_of(position), name_key(field))
            for position, event in zip(self.positions, self.events, strict=True)
            if isinstance(event, EventAmended)
            for field in event.set
        }
        dice = (finding for finding in self.after.findings if finding.rule == DICE_RANGE.id)
        return [f for f in dice if (f.position, name_key(f.field or "")) in changed]

    @cached_property
    def cautions(self) -> list[str]:
        """Its serious warnings, and what it would cut short. They are to be read first."""
        if self.imported or self.before is None:
            return []
        rules = self.ruleset.rules
        cautions = [finding.message for finding in self.findings if rules[finding.rule].serious]
        if self.by_organiser and any(e.reporter() is Reporter.ORGANISER for e in self.events):
            stakes = Stakes(self.before, self.events)
            if stakes.ends_in(self.after):
                cautions = [finding.message for finding in self.findings]
            cautions = [*stakes.settled_by(self.after), *cautions, *stakes.cut_short_by(self.after)]
        if self.is_ruling:
            cautions += overruled(self.after, self.positions)
        if not self.by_organiser:
            cautions += (words for event in self.events for words in self.ruleset.cautions(event))
        return list(dict.fromkeys(cautions))

    @property
    def digest(self) -> str:
        """Tells this from any other write, or from itself on a longer ledger. Reasons aside."""
        unworded = [
            (type(e).__name__, {n: v for n, v in given_fields(e).items() if n not in _WORDING})
            for e in self.events
        ]
        return sha256(self._head.hash + msgspec.json.encode(unworded)).hexdigest()[:32]

    @cached_property
    def reaches_back(self) -> bool:
        """Whether it corrects an earlier event or goes before one, and so may change outcomes."""
        if self._goes_last or isinstance(self._fold, Fold):
            return False
        known = self._known
        timeline = (self._fold or self._history).timeline
        if max(timeline.order.positions[:known], default=0) > known:
            return True
        targets = timeline.corrections.targets
        return any(target <= known < correction for correction, target in targets.items())

    @property
    def events(self) -> Sequence[Event]:
        return self._batch.events

    @property
    def ruleset(self) -> RuleSet:
        return self._batch.ruleset

    @property
    def by_organiser(self) -> bool:
        """Whoever writes without a link has the ledger itself, and so is an organiser."""
        return not self.person or self.person.is_organiser

    @property
    def _joined_at(self) -> int | None:
        """The position at which its writer joined, if they are a player."""
        return self.person.joined_at if self.person else None

    @property
    def told_anew(self) -> Iterable[tuple[int, Event]]:
        """Its events with their positions, but for those of a whole history."""
        skipped = self._batch.history
        return zip(self.positions[skipped:], self.events[skipped:], strict=True)

    @cached_property
    def concerns(self) -> list[Concern]:
        """What a player's write would do to other players, if the rules allow it."""
        if not self._guarding or self.refusals:
            return []
        return self._guarding.concerns(self.before)

    @cached_property
    def _guarding(self) -> Guarding | None:
        if self.by_organiser or not (self.person and self._known):
            return None
        # What was held, and is let in by this write, has its author already.
        placed = zip(self.positions, self._batch.origins, strict=True)
        own = [position for position, origin in placed if not origin.author]
        return Guarding(self._history, own, self.person.name)

    def carries(self, request: Request) -> bool:
        return any(origin.request == request for origin in self._batch.origins)

    @property
    def is_ruling(self) -> bool:
        """Whether it adds a RulingMade, with other events, to a stored campaign."""
        events = self._batch.events
        return self._known > 0 and len(events) > 1 and RulingMade in map(type, events)

    @property
    def has_parts(self) -> bool:
        """Whether any of its events belongs to a ruling."""
        return any(event.ruling is not None for event in self._batch.events)

    @cached_property
    def fallen(self) -> set[int]:
        """The positions of the stored events that it would make refused."""
        if self._batch.sealed is not None or not self.positions:
            return set()
        if not (self._known and self.reaches_back and self.before):
            return set()
        return {at for at in self.after.refused - self.before.refused if at <= self._known}

    def as_ruling(
        self,
        settle: Literal["trim", "stand"] | list[str] | None = None,
        *choices: str,
        reason: str | None = None,
        dispute: int | str | None = None,
        by: str | None = None,
        owed: Collection[str] = (),
    ) -> "Proposal":
        """The same write as one ruling, with a remedy for each event that it would make fall.

        `choices` are for single events, such as `"g3=void"`, and a list may hold both kinds of
        word. The default `reason` is the correction's own. It grants the `owed` that are so
        worded, and keeps the others due. Raises UnsettledError.
        """
        batch = self._batch
        if not self.positions:
            return self
        if self.before is None or batch.sealed is not None:
            raise UsageError("Only what is added to a stored campaign can be a ruling.")
        words = [settle] if isinstance(settle, str) else settle or []
        events, origins = ruling_events(
            self.before,
            batch.events,
            batch.origins,
            settle=[*words, *choices],
            reason=reason,
            dispute=dispute,
            by=by,
        )
        ruling = Proposal(replace(batch, events=events, origins=origins), self._head, self.person)
        return ruling._granting(owed, by)

    @property
    def owed(self) -> tuple[Suggestion, ...]:
        """What it gives a player too late for them to have used it."""
        return tuple(debt.now for debt in self._debts)

    @cached_property
    def _debts(self) -> list[Debt]:
        return debts(self.before, self.after) if self.before and self.reaches_back else []

    def _with_late_claims(self, by: str | None) -> "Proposal":
        """The same write, which also reopens the claims of its games whose week is over."""
        has_games = any(isinstance(event, GameOpening) for event in self.events)
        is_open_to_it = self.by_organiser and self._batch.sealed is None
        return self._granting((), by) if has_games and is_open_to_it else self

    def _granting(self, chosen: Collection[str], by: str | None) -> "Proposal":
        """The same ruling, which also grants the chosen debts now and keeps the others due."""
        entered = {_subject_of(event) for event in self.events}
        grants: list[Event] = []
        for now, later in self._debts:
            if later and _subject_of(later) in entered:
                continue
            if now.sentence in chosen and now.events:
                grants += now.events
            elif later:
                grants.append(later)
        if not grants:
            return self
        return self.with_events([*self.events, *(replace(event, by=by) for event in grants)])

    def waiving(self, note: str | None) -> "Proposal":
        """The same write, with each rule waived that refuses a new event and can be waived."""
        events = list(self.events)
        for finding in self.refusals:
            if finding.waivable:
                index = self.positions.index(finding.position)
                events[index] = _with_waiver(events[index], finding.rule, note)
        if events == list(self.events):
            return self
        # Waiving one rule may let an event reach another.
        return self.with_events(events).waiving(note)

    def instead(self, *events: Event) -> "Proposal":
        """Other events from the same person, judged against the same ledger."""
        return self._head.propose(events, self.person)

    def without_repeats(self) -> "Proposal":
        batch = self._batch.without_repeats
        return self._head.proposal(batch(), self.person) if batch else self

    def with_events(self, events: Iterable[Event], kept: Sequence[int] = ()) -> "Proposal":
        """Others in the places of its events, or of those at the `kept` positions, and any more."""
        events = list(events)
        if kept:
            origins = [self._batch.origins[at - self.positions.start] for at in kept]
        else:
            origins = self._batch.origins[: len(events)]
        return self._with(events, origins + [Origin()] * (len(events) - len(origins)))

    def inserting(self, index: int, event: Event, origin: Origin) -> "Proposal":
        events = making_room(self.events, self.positions.start + index)
        origins = list(self._batch.origins)
        events.insert(index, event)
        origins.insert(index, origin)
        return self._with(events, origins)

    def _with(self, events: list[Event], origins: list[Origin]) -> "Proposal":
        checked = list(map(EventReader(self.ruleset).checked, events))
        return Proposal(
            replace(self._batch, events=checked, origins=origins), self._head, self.person
        )

    def to_store(self) -> Batch:
        """The batch, with its author, and each amendment's `set` in the types of its target."""
        events = self._batch.events
        if self._batch.sealed is None and self.has_corrections:
            for position, reading in self._history.timeline.corrections.readings.items():
                if position in self.positions:
                    index = position - self.positions.start
                    events[index] = _typed(events[index], reading, whole=not self.imported)
        if not self.person:
            return self._batch
        author = self.person.as_author
        origins = [
            replace(origin, released_by=author) if origin.author else replace(origin, author=author)
            for origin in self._batch.origins
        ]
        return replace(self._batch, origins=origins)

    @cached_property
    def _history(self) -> History:
        history = self._tip.history(self.ruleset, self._known)
        return history.followed_by(self._batch.events, self._batch.origins)

    @property
    def has_corrections(self) -> bool:
        return any(isinstance(event, Correction) for event in self._batch.events)

    @property
    def _amends(self) -> bool:
        return EventAmended in map(type, self.events)

    def _extended_fold(self) -> Fold | None:
        """The ledger's own fold, borrowed and extended, if the events go at the timeline's end."""
        if self._fold is None and self.positions:
            guarding = self._guarding
            onlooker = guarding.look_on if guarding else None
            self._fold = self._tip.take(self._known, self._batch.events, onlooker)
            if guarding and not self._fold:
                guarding.forget()
        return self._fold if isinstance(self._fold, Fold) else None

    def _give_fold_to(self, tip: Tip) -> None:
        """Lets the ledger reuse the fold after a commit, unless `to_store` retyped an amendment."""
        fold, self._fold = self._fold, None
        if fold and not self._amends:
            tip.keep(fold)


def _with_waiver(event: Event, rule: str, reason: str | None) -> Event:
    # An event's own note may be all that says what it was, so the reason is added to it.
    note = event.note or reason
    if event.note and reason and reason not in event.note:
        note = f"{event.note} (allowed: {reason})"
    return replace(event, waive=tuple(dict.fromkeys([*event.waive, rule])), note=note)


def _subject_of(event: Event) -> tuple[object, ...]:
    return type(event), game_of(event), getattr(event, "player", None)


def _typed(amendment: Event, reading: Event, *, whole: bool) -> Event:
    """Types an amendment's values. With `whole`, `options.weeks` is stored as all of `options`."""
    assert isinstance(amendment, EventAmended)
    declared = Named((name, name) for name in reading.__struct_fields__)
    changes = {}
    for name, value in amendment.set.items():
        head, dot, key = name.partition(".")
        field = declared[head]
        typed = getattr(reading, field)
        if dot and not whole:
            held = Named(typed.items()).get(key) if isinstance(typed, dict) else None
            changes[name] = value if held is None else held
        elif value is None and not dot:
            changes[field] = None
        else:
            changes[field] = typed
    return replace(amendment, set=msgspec.json.decode(msgspec.json.encode(changes)))
