"""Events in words."""

from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from ledger import (
    BalanceAdjusted,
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
from ledger.engine.recording import Trace
from ledger.rulebook import Event, Joining, Subject, game_called, listing, name_key, say
from ledger.rulebook.english import account_in_words, bracketed, in_words
from ledger.rulebook.messages import Reference, at_terminal, entry_at, in_source, joined
from ledger.rulebook.names import Named
from ledger.values.changes import change_in_words
from ledger.values.event_fields import given_fields, naming_fields
from ledger.values.event_reader import EventReader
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

    def label(self, position: int, noun: str = "event") -> str:
        """`event 7 (g1)`."""
        event_id = self._replay.event(position).id
        return entry_at(position, f"{noun} {position}" + (f" ({event_id})" if event_id else ""))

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
                return f"{event.name} starts on {event.start}, under the {event.rules} rules"
            case OptionChanged():
                return f"Option {event.option} becomes {in_words(event.value)}"
            case BalanceAdjusted():
                account = account_in_words(event.account)
                return f"{event.player}'s {account} moves by {event.amount:+}: {event.reason}"
            case BalanceStated():
                account = account_in_words(event.account)
                return f"{event.player} states a balance of {event.amount} {account}"
            case PlayerLeft():
                return f"{event.player} leaves"
            case PlayerRenamed(name=None):
                return f"{event.player} also answers to {listing(event.aliases)}"
            case PlayerRenamed():
                return f"{event.player} takes the name {event.name}"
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
        event, target = (
            self._replay.event(position),
            self._replay.target_of(position),
        )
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
        target = self._replay.target_of(position)
        named = self.label(target, "Event") if target else f"Event {event.target}"
        if isinstance(event, EventAmended):
            return say("{} has {}", named, self._changes(event, position))
        return named + " is void"

    def asked(self, dispute: DisputeRaised) -> list[str]:
        """The new events that it asks for."""
        reader = EventReader(self._replay.ruleset)
        return [self.told(reader.read_entry(entry)) for entry in dispute.events]

    def _complaint(self, dispute: DisputeRaised, position: int) -> str:
        target = self._replay.subject_of(position)
        asks = [change_in_words(name, None, new) for name, new in dispute.set.items()]
        if dispute.void:
            asks.append("it to be struck out")
        asks += (say('"{}"', sentence) for sentence in self.asked(dispute))
        complains = "sends a request" if dispute.events else "raises a dispute"
        complains = "disputes " + self.label(target) if target else complains
        return say("{}, asking for {}", complains, listing(asks)) if asks else complains

    def _changes(self, amendment: EventAmended, position: int) -> str:
        """Each field with its new value and, while the amendment is in force, its old one."""
        replay = self._replay
        target, reading = replay.target_of(position), replay.reading_after(position)
        if not (target and reading):
            return listing(change_in_words(name, None, new) for name, new in amendment.set.items())
        earlier = max((at for at in replay.amendments_of(target) if at < position), default=0)
        was = replay.reading_after(earlier) or replay.history.events[target - 1]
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
            else:
                changes[field] = spelling(kind, value)
        return replace(event, **changes)

    def _spelling(self, position: int, kind: str, name: Any) -> Any:
        if not isinstance(name, str):
            return name
        if kind == "player" and (player := self._replay.campaign.find_player(name)):
            return str(player.name_at(position) if position else player.name)
        key = kind, name_key(name)
        return self._spellings.get(key) or self._replay.cached(_declared_spellings).get(key, name)

    @cached_property
    def _spellings(self) -> dict[tuple[str, str], str]:
        return _by_key(self._touched)

    @property
    def _touched(self) -> list[Subject]:
        trail = (self._replay.trail if self._trail is None else self._trail).values()
        return [subject for traces in trail for trace in traces for subject in trace.subjects]

    @cached_property
    def subjects(self) -> list[Subject]:
        """All that the replay knows by name."""
        players = (player.subject for player in self._replay.campaign.players)
        declared = self._projection.subjects(self._replay)
        return list(dict.fromkeys([*players, *self._touched, *declared]))


def _declared_spellings(replay: Replay[Any]) -> dict[tuple[str, str], str]:
    return _by_key(list(projection_of(replay).subjects(replay)))


def _by_key(subjects: list[Subject]) -> dict[tuple[str, str], str]:
    """The first spelling of each."""
    return {(subject.kind, name_key(subject.name)): subject.name for subject in subjects[::-1]}


def _plain(event: Event) -> str:
    """For a game that gives no sentence of its own."""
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
