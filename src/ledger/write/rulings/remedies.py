"""Settling: a remedy for each event that a correction makes fall, found in timeline order."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any, Self

from msgspec import Struct

from ledger.engine.fold import Fold
from ledger.engine.history import History
from ledger.engine.replay import Replay
from ledger.engine.timeline import Timeline
from ledger.engine.trims import Attempt, trimmed, waived
from ledger.engine.verdicts import Verdict
from ledger.errors import UnsettledError, UsageError
from ledger.rulebook import Event, GameOpening, name_key, say
from ledger.rulebook.events import EventAmended, EventVoided, GameConfirmed, game_of
from ledger.rulebook.messages import at_terminal, entry_at
from ledger.rulebook.ruleset import BareResult
from ledger.values.event_fields import given_fields


class Remedy(StrEnum):
    TRIM = "trim"
    STAND = "stand"
    VOID = "void"


class Policy(Struct, frozen=True):
    default: Remedy | None = None
    chosen: dict[int, Remedy] = {}
    """For single events, by position."""

    @classmethod
    def of(cls, words: Iterable[str], history: History) -> Self:
        """Reads `trim` or `stand`, and any number of choices such as `g3=stand`."""
        defaults, chosen = set(), {}
        for word in words:
            ref, equals, remedy = word.rpartition("=")
            remedy = name_key(remedy)
            if remedy not in tuple(Remedy) or (remedy == Remedy.VOID and not equals):
                raise UsageError(
                    f"Cannot settle by {word}. Give trim, stand or leave for all events, or "
                    "REF=trim, REF=stand or REF=void for one."
                )
            if equals:
                chosen[history.position(ref)] = Remedy(remedy)
            else:
                defaults.add(Remedy(remedy))
        if len(defaults) > 1:
            raise UsageError("Settle by trim or by stand, and give REF=... for each exception.")
        return cls(next(iter(defaults), None), chosen)


class Settler:
    """Finds the corrections that leave nothing newly refused once `new` events are recorded."""

    def __init__(self, before: Replay[Any], new: list[Event], policy: Policy, reason: str) -> None:
        self._before = before
        self._policy = policy
        self._reason = reason
        self._ruleset = before.ruleset
        self._known = len(before.history)
        self._events = [*before.history.events, *new]
        self._plan: list[Event] = []
        self._timeline = Timeline(self._ruleset, self._events)
        targets = self._timeline.corrections.targets
        self._corrected = {targets[at] for at in targets if at > self._known}
        self._set: dict[int, set[str]] = {}
        """The fields that the ruling itself amends, by their event."""
        for at, event in enumerate(new, self._known + 1):
            if isinstance(event, EventAmended) and targets.get(at, at) <= self._known:
                fields = (name_key(name.partition(".")[0]) for name in event.set)
                self._set.setdefault(targets[at], set()).update(fields)
        corrected = map(self._timeline.event, self._corrected)
        self._corrected_games = {name_key(game) for game in map(game_of, corrected) if game}
        self._bare: dict[str, BareResult] = {}
        """The games that have fallen back on their result."""
        self._stripped: set[str] = set()
        """Those of them that have lost all their steps as well."""

    def remedies(self) -> list[Event]:
        """Folds until nothing more falls. Raises UnsettledError."""
        while True:
            found = self._fold_once()
            if found == []:
                return self._plan
            self._plan += found or ()
            order = self._timeline.order.positions
            self._timeline = Timeline(self._ruleset, [*self._events, *self._plan])
            # Voiding a dated event or a boundary can move others, which are then judged again.
            if found and order == [at for at in self._timeline.order.positions if at <= len(order)]:
                return self._plan

    def _fold_once(self) -> list[Event] | None:
        """The remedies of one pass, or None if a game fell back on its result and ended it."""
        fold = Fold(self._ruleset, self._timeline)
        found: dict[int, Event] = {}
        already_refused, links = self._before.refused, self._timeline.corrections.links
        for position in self._timeline.order.positions:
            verdict = fold.verdict_at(position)
            if verdict is None:
                continue
            is_confirmation = isinstance(verdict.event, GameConfirmed)
            if is_confirmation and isinstance(found.get(links.get(position, 0)), EventVoided):
                continue  # It lapses with its game.
            falls = verdict.findings and verdict.refusals and position not in already_refused
            falls = falls or self._policy.chosen.get(position) is Remedy.VOID
            if not (falls and position <= self._known) and not self._ends_bare(verdict):
                fold.apply(verdict)
                continue
            attempt = self._remedy(fold, verdict)
            if attempt and attempt.verdict.refusals:
                self._fall_back(attempt.verdict)
                return None
            if attempt is None or attempt.changes:
                found[position] = self._correction(verdict, attempt.changes if attempt else None)
            if attempt:
                fold.apply(attempt.verdict)
        return list(found.values())

    def _remedy(self, fold: Fold, verdict: Verdict) -> Attempt | None:
        """The event's remedy, or None to void it. One that must stay may come back refused."""
        event, chosen = verdict.event, self._policy.chosen.get(verdict.position)
        game = name_key(game_of(event) or "")
        remedy = chosen or self._policy.default
        if remedy is None:
            message = (
                " would be refused, and no policy says how to settle it. Choose trim or stand."
            )
            raise UnsettledError(_label(verdict) + message, verdict.refusals)
        if remedy is Remedy.VOID:
            return None
        if game in self._bare and isinstance(event, GameOpening | self._ruleset.game_end):
            return self._as_played(fold, verdict, self._bare[game])
        stands = remedy is Remedy.STAND and (chosen or game not in self._corrected_games)
        if stands and not (whole := waived(fold.retry, verdict)).verdict.refusals:
            return whole
        less = trimmed(self._ruleset, partial(self._unless_undone, fold), verdict)
        ends_a_game = isinstance(event, self._ruleset.game_end) and game in fold.campaign.games
        is_boundary = type(event) in self._ruleset.boundaries
        must_stay = isinstance(event, GameOpening) or ends_a_game or is_boundary
        is_amended = verdict.position in self._set and game not in self._bare
        if stands or must_stay or (is_amended and remedy is Remedy.STAND):
            less = _then_waived(fold, less)
        if must_stay or not less.verdict.refusals:
            return less
        is_senseless = not all(refusal.waivable for refusal in less.verdict.refusals)
        is_asked = verdict.position in self._corrected and game not in self._bare
        if is_amended or (is_senseless and is_asked and not chosen):
            # Most likely a slip in the correction, which must not cost the event.
            raise UnsettledError(
                say(
                    "{} cannot stand as it is corrected. Mend the correction{}. {}",
                    _label(verdict),
                    "" if is_senseless else ", or let play stand",
                    _how_to_void(verdict),
                ),
                verdict.refusals,
            )
        return None

    def _unless_undone(
        self, fold: Fold, verdict: Verdict, changes: Mapping[str, Any]
    ) -> Verdict | None:
        """A trim may keep less of what the ruling sets, but not drop it or put back what was."""
        new, at = fold.retry(verdict, changes), verdict.position
        if new is None or at not in self._set:
            return new
        was, asked, left = map(given_fields, (self._before.event(at), verdict.event, new.event))
        cut = (n for n in changes if name_key(n) in self._set[at] and left.get(n) != asked.get(n))
        return None if any(left.get(name) in (None, was.get(name)) for name in cut) else new

    def _not_set(self, position: int, changes: Mapping[str, Any]) -> dict[str, Any]:
        return {n: v for n, v in changes.items() if name_key(n) not in self._set.get(position, ())}

    def _ends_bare(self, verdict: Verdict) -> bool:
        is_end = bool(self._bare) and isinstance(verdict.event, self._ruleset.game_end)
        return is_end and name_key(game_of(verdict.event) or "") in self._bare

    def _as_played(self, fold: Fold, verdict: Verdict, bare: BareResult) -> Attempt:
        """Lets a game's opening or end stand untrimmed, as a trim could change the winner."""
        attempt = Attempt({}, verdict)
        endings = [{}] if isinstance(verdict.event, GameOpening) else bare.endings
        for changes in (self._not_set(verdict.position, ending) for ending in endings):
            amended = fold.retry(verdict, changes) or verdict
            needed = dict(changes) if amended.event != verdict.event else {}
            attempt = _then_waived(fold, Attempt(needed, amended))
            if not attempt.verdict.refusals:
                break
        return attempt

    def _fall_back(self, verdict: Verdict) -> None:
        """Amends the game's opening to how it was played or, the second time, voids its steps."""
        event, bare_result = verdict.event, self._ruleset.bare_result
        game = name_key(game_of(event) or "")
        with self._before.reading():
            played = self._before.campaign.games.get(game)
            bare = bare_result(played) if bare_result and played else None
        if bare is None or isinstance(event, GameOpening) or game in self._stripped:
            raise UnsettledError(
                say(
                    "{} cannot stand, and no policy strikes out a game or a boundary. {}",
                    _label(verdict),
                    _how_to_void(verdict),
                ),
                verdict.refusals,
            )
        timeline, opening = self._timeline, self._timeline.corrections.holder(game) or 0
        if game not in self._bare:
            self._bare[game] = bare
            event, changes = timeline.event(opening), self._not_set(opening, bare.opening)
            if timeline.corrections.reader.amended(event, changes, self._reason) != event:
                self._plan.append(self._correction(verdict, changes, opening))
            return
        self._stripped.add(game)
        order, void = timeline.order, timeline.corrections.void
        for step in order.positions[order.index(opening) + 1 : order.index(verdict.position)]:
            if name_key(game_of(timeline.event(step)) or "") == game and step not in void:
                self._plan.append(self._correction(verdict, None, step))

    def _correction(
        self, verdict: Verdict, changes: Mapping[str, Any] | None, target: int | None = None
    ) -> Event:
        """An amendment, or a void if `changes` is None. Its note keeps what the rules said."""
        said = " ".join(f"{refusal.rule}: {refusal.message}" for refusal in verdict.refusals)
        note = said[:1000] or None
        target = target or verdict.position
        if changes is None:
            return EventVoided(target=target, reason=self._reason, note=note)
        return EventAmended(target=target, set=dict(changes), reason=self._reason, note=note)


def _then_waived(fold: Fold, attempt: Attempt) -> Attempt:
    rest = waived(fold.retry, attempt.verdict)
    return Attempt(attempt.changes | rest.changes, rest.verdict)


def _label(verdict: Verdict) -> str:
    event = verdict.event
    name = " ".join(filter(None, [type(event).__name__, event.id]))
    return entry_at(verdict.position, f"Event {verdict.position} ({name})")


def _how_to_void(verdict: Verdict) -> str:
    how = f"To strike it out, settle with {verdict.position}=void as well."
    return at_terminal(how, "It can be struck out, by a choice for that one entry.")
