"""Events in words."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from ledger import (
    BalanceAdjusted,
    BalancesCarried,
    BalanceStated,
    CampaignStarted,
    DisputeRaised,
    EventAmended,
    EventVoided,
    GameArranged,
    GameCalledOff,
    GameConfirmed,
    OptionChanged,
    PlayerLeft,
    PlayerRenamed,
    Replay,
    RulingMade,
)
from ledger.engine.awaited import disputes_of
from ledger.engine.recording import Trace
from ledger.rulebook import (
    Event,
    GameOpening,
    Joining,
    Subject,
    WeekEnding,
    WeekExtended,
    game_called,
    listing,
    name_key,
    say,
)
from ledger.rulebook.english import account_in_words, bracketed
from ledger.rulebook.messages import Reference, at_terminal, entry_at, in_source, joined
from ledger.rulebook.names import Named
from ledger.values.changes import change_asked, change_in_words
from ledger.values.event_fields import given_fields, naming_fields
from ledger.values.event_reader import EventReader
from ledger.values.faults import UnreadableError
from projections.history.omissions import addition_asked
from projections.history.set_up_changes import (
    option_change,
    reading_before,
    readings,
    set_up_change,
)
from projections.kit.phrases import event_in_words
from projections.kit.projection import projection_of

_ENVELOPE = Event.__struct_fields__


class Narrator:
    """Words the events of one replay, with each name spelt as it was first declared."""

    def __init__(self, replay: Replay[Any], trail: dict[int, list[Trace]] | None = None) -> None:
        """A `trail` of just the events to be worded saves wording every effect of the replay."""
        self._replay = replay
        self._trail = trail
        self._projection = projection_of(replay)
        self._spellings: dict[tuple[str, str], str] = {}
        self._unread = _touched(replay, trail)

    def label(self, position: int, noun: str = "event", as_at: int = 0) -> str:
        """`event 7 (g1)`. A page quotes it, as the entry at `as_at` found it."""
        event_id = self._replay.event(position).id
        text = f"{noun} {position}" + (f" ({event_id})" if event_id else "")
        return entry_at(position, text, as_at)

    def summary(self, position: int, *, as_recorded: bool = False) -> str:
        replay = self._replay
        event = replay.history.events[position - 1] if as_recorded else replay.event(position)
        return self.told(event, position)

    def told(self, event: Event, position: int = 0) -> str:
        """Any event in words, whether or not it is stored."""
        event = self._respelt(event, position)
        told = self._projection.sentence(event) or self._common(event, position) or _plain(event)
        roller = getattr(event, "rolled_by", None)
        return told + f" (rolled by {roller})" if roller else told

    def _common(self, event: Event, position: int) -> str | None:
        match event:
            case CampaignStarted():
                game = at_terminal(f", under the {event.rules} rules")
                return say("{} starts on {}{}", event.name, event.start, game)
            case OptionChanged():
                return option_change(self._replay, event, position)
            case BalanceAdjusted():
                moves = f"moves by {event.amount:+}: {event.reason}"
                return say("{}'s {} {}", event.player, _account(event.account), moves)
            case BalanceStated():
                states = f"{event.player} states a balance of {event.amount} "
                return states + _account(event.account)
            case PlayerLeft():
                return f"{event.player} leaves"
            case PlayerRenamed(name=None):
                return f"{event.player} also answers to {listing(event.aliases)}"
            case PlayerRenamed():
                return f"{event.player} takes the name {event.name}"
            case BalancesCarried():
                return f"{event.player} brings balances from the last season"
            case Joining():
                return f"{event.player} joins"
        return self._about_the_record(event, position)

    def _about_the_record(self, event: Event, position: int) -> str | None:
        match event:
            case GameArranged():
                given = given_fields(event).items()
                terms = {n: v for n, v in given if n not in GameArranged.__struct_fields__}
                plan = say("{} arranges to play {} on {}", event.player, event.opponent, event.day)
                return plan + (f" ({fields_in_words(event, terms)})" if terms else "")
            case WeekEnding():
                return f"Week {event.week} is closed"
            case WeekExtended():
                return f"Week {event.week} is extended by {event.days} days"
            case GameCalledOff():
                return f"{event.player} calls off the game against {event.opponent}"
            case GameConfirmed():
                player = Reference("player", event.player, event.player)
                return say("{} confirms {}", player, game_called(event.game))
            case DisputeRaised():
                return say(
                    "{} {}: {}", event.player, self._complaint(event, position), event.reason
                )
            case RulingMade():
                dispute = self._replay.subject_of(position)
                about = " on " + self.label(dispute) if dispute else ""
                return say("A ruling is made{}: {}", about, event.reason)
            case EventVoided() | EventAmended():
                return say("{}: {}", self.correction(position, event), event.reason)
        return None

    def entry(self, position: int) -> str:
        """`Event 7 (g1): Red beats Blue`."""
        return at_terminal(f"{self.label(position, 'Event')}: ") + self.summary(position)

    def part(self, position: int, *, in_full: bool = False) -> str:
        """What one part of a ruling does. The reason is the ruling's, and is left out."""
        event, target = self._replay.event(position), self._replay.target_of(position)
        if target is None:
            return self.entry(position)
        if isinstance(event, EventVoided):
            return self.correction(position) + at_terminal(f" ({self.summary(target)})")
        reading = self._replay.reading_after(position)
        reads = f', and reads "{self.told(reading, target)}"' if reading and in_full else ""
        return self.correction(position) + at_terminal(reads)

    def correction(self, position: int, event: Event | None = None) -> str:
        """What a correction does, without its reason. One that is only asked for has position 0."""
        event = event or self._replay.event(position)
        assert isinstance(event, EventVoided | EventAmended)
        if told := set_up_change(self._replay, position):
            return told
        target = self._replay.target_of(position)
        named = self.label(target, "Event", position) if target else f"Event {event.target}"
        if isinstance(event, EventAmended):
            has = at_terminal("has", "is corrected:")
            return say("{} {} {}", named, has, self._changes(event, position))
        return named + at_terminal(" is void", " is struck out")

    def asked(self, dispute: DisputeRaised, *, dated: bool = False) -> list[str]:
        """The new events that it asks for."""
        events = map(EventReader(self._replay.ruleset).read_entry, dispute.events)
        return [
            self.told(event) + self._when(event) if dated else self.told(event) for event in events
        ]

    def _when(self, event: Event) -> str:
        if event.date is None:
            return ""
        period = self._replay.period_name(self._replay.period_on(event.date))
        return say(" ({}{})", event.date, f", {period.lower()}" if period else "")

    def _complaint(self, dispute: DisputeRaised, position: int) -> str:
        target = self._replay.subject_of(position)
        if target and (added := addition_asked(self._replay, position)):
            return say("asks to add {} to {}", added, self.label(target, as_at=position))
        was = given_fields(reading_before(self._replay, target, position)) if target else {}
        asks = [change_asked(name, was.get(name), new) for name, new in dispute.set.items()]
        if target and (reading := self._as_asked(dispute, position, target)):
            asks = [at_terminal(listing(asks), f"it to read “{reading}”")]
        if dispute.void:
            asks.append("it to be struck out")
        asks += (say('"{}"', sentence) for sentence in self.asked(dispute))
        if target:
            complains = "disputes " + self.label(target, as_at=position)
        elif dispute.events:
            complains = "sends a request"
        else:
            complains = at_terminal("raises a dispute", "writes to the organiser")
        return say("{}, asking for {}", complains, listing(asks)) if asks else complains

    def _as_asked(self, dispute: DisputeRaised, position: int, target: int) -> str | None:
        """The game as the dispute would have it, since `loss` alone does not say whose it is."""
        # What granting it would amend, or what its ruling found.
        ruled_at = self._replay.cached(disputes_of).get(position) or len(self._replay.history) + 1
        event = reading_before(self._replay, target, ruled_at)
        if not (isinstance(event, GameOpening) and dispute.set.keys() <= {"result", "roll"}):
            return None
        with suppress(UnreadableError):
            asked = EventReader(self._replay.ruleset).amended(event, dispute.set, dispute.reason)
            return self.told(asked) if "result" in dispute.set else None
        return None

    def _changes(self, amendment: EventAmended, position: int) -> str:
        """Each field with its new value and, while the amendment is in force, its old one."""
        if not (both := readings(self._replay, position)):
            return listing(change_in_words(name, None, new) for name, new in amendment.set.items())
        was, reading = both
        old, new = given_fields(was), given_fields(reading)
        declared = Named((name, name) for name in was.__struct_fields__)
        names = dict.fromkeys(declared[name.partition(".")[0]] for name in amendment.set)
        return (
            listing(change_in_words(name, old.get(name), new.get(name)) for name in names)
            or "no change"
        )

    def _respelt(self, event: Event, position: int) -> Event:
        spelling = partial(self._spelling, position)
        changes: dict[str, Any] = {}
        for field, kind in naming_fields(type(event)).items():
            value = getattr(event, field)
            if isinstance(value, tuple):
                changes[field] = tuple(spelling(kind, name) for name in value)
            elif isinstance(value, dict):
                changes[field] = {spelling(kind, key): item for key, item in value.items()}
            elif value:
                changes[field] = spelling(kind, value)
        return replace(event, **changes)

    def _spelling(self, position: int, kind: str, name: Any) -> Any:
        if not isinstance(name, str):
            return name
        if kind == "player" and (player := self._replay.campaign.find_player(name)):
            return str(player.name_at(position) if position else player.name)
        key = kind, name_key(name)
        # The trail is read only as far as the name's first use.
        while key not in self._spellings and (subject := next(self._unread, None)):
            self._spellings.setdefault((subject.kind, name_key(subject.name)), subject.name)
        return self._spellings.get(key) or self._replay.cached(_declared_spellings).get(key, name)

    @cached_property
    def subjects(self) -> list[Subject]:
        """All that the replay knows by name."""
        players = (player.subject for player in self._replay.campaign.players)
        declared = self._projection.subjects(self._replay)
        return list(dict.fromkeys([*players, *_touched(self._replay, self._trail), *declared]))


def _touched(replay: Replay[Any], trail: dict[int, list[Trace]] | None) -> Iterator[Subject]:
    for traces in (replay.trail if trail is None else trail).values():
        for trace in traces:
            yield from trace.subjects


def _declared_spellings(replay: Replay[Any]) -> dict[tuple[str, str], str]:
    """The first spelling of each."""
    subjects = list(projection_of(replay).subjects(replay))
    return {(subject.kind, name_key(subject.name)): subject.name for subject in subjects[::-1]}


def _account(name: str | None) -> str:
    """A page has `control (Goodneighbor)`, and a terminal what can be typed back."""
    words = account_in_words(name)
    kind, _, which = words.partition(":")
    return at_terminal(words, f"{kind} ({which})") if which else words


def _plain(event: Event) -> str:
    """The event's name and fields, for a game that gives it no sentence of its own."""
    kind = in_source(type(event).__name__, event_in_words(type(event).__name__))
    fields = {name: value for name, value in given_fields(event).items() if name not in _ENVELOPE}
    return say("{} ({})", kind, fields_in_words(event, fields)) if fields else kind


def fields_in_words(event: Event, fields: dict[str, Any]) -> str:
    """`player: Red, game: g1`, in which a game is a reference."""
    kinds = naming_fields(type(event))
    told = (
        f"{name}: " + (game_called(value) if kinds.get(name) == "game" else bracketed(value))
        for name, value in fields.items()
    )
    return joined(", ", told)
