"""Entries that the rules accept and an organiser may still wish to ask about."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Hashable, Iterator
from typing import Any

from msgspec import Struct

from ledger import Replay, fields_of
from ledger.rulebook import Event, GameOpening, Subject, listing
from ledger.values.event_fields import naming_fields
from ledger.write.take_backs import is_take_back
from projections.history.narrator import Narrator
from projections.kit.projection import projection_of

_ENTERED_AGAIN_WITHIN = dt.timedelta(days=6)
_FEWEST_TO_COMPARE, _TIMES_THE_USUAL, _ABOVE_THE_USUAL = 3, 3, 5


class Oddity(Struct, frozen=True):
    """An entry that stands, and why it is worth a look."""

    position: int
    summary: str
    why: str


def worth_a_look(replay: Replay[Any]) -> list[Oddity]:
    """Dice that changed after a take-back, and unchecked figures far above the usual.

    The latest comes first.
    """
    return list(replay.cached(_oddities))


def _oddities(replay: Replay[Any]) -> list[Oddity]:
    reasons: dict[int, list[str]] = {}
    for position, why in (*_changed_dice(replay), *_high_figures(replay)):
        reasons.setdefault(position, []).append(why)
    narrator = Narrator(replay, {})
    return [
        Oddity(position, narrator.summary(position), " ".join(reasons[position]))
        for position in sorted(reasons, reverse=True)
    ]


def _changed_dice(replay: Replay[Any]) -> Iterator[tuple[int, str]]:
    voids = (at for at in replay.corrections if is_take_back(replay, at) and replay.stands(at))
    taken_back = {at for at in map(replay.target_of, voids) if at and _dice(replay.event(at))}
    kinds = {type(replay.event(at)) for at in taken_back}
    tries: dict[Hashable, list[int]] = {}
    for position in sorted(at for at in replay.positions if type(replay.event(at)) in kinds):
        subject = _subject(replay, replay.event(position))
        if position in taken_back:
            tries.setdefault(subject, []).append(position)
        elif tries.get(subject) and replay.stands(position):
            earlier = [at for at in tries[subject] if _is_entered_again(replay, at, position)]
            tries[subject] = [at for at in tries[subject] if at not in earlier]
            now = _dice(replay.event(position))
            before = (_dice(replay.event(at)) for at in earlier)
            # A die that was only left out the first time has not changed.
            if changed := [_faces(dice) for dice in before if not dice.items() <= now.items()]:
                was = "; then ".join(dict.fromkeys(changed))
                yield position, f"Taken back with {was}, and entered again with {_faces(now)}."


def _dice(event: Event) -> dict[tuple[str, int], int]:
    """Each die that it gives, by its field's label and its place there."""
    dice: dict[tuple[str, int], int] = {}
    for field in fields_of(type(event)):
        if field.refers_to == "roll" and (rolled := getattr(event, field.name)):
            faces = rolled if isinstance(rolled, tuple) else (rolled,)
            dice |= {(field.label.lower(), place): face for place, face in enumerate(faces)}
    return dice


def _faces(dice: dict[tuple[str, int], int]) -> str:
    faces = (str(face) if place else f"{label} {face}" for (label, place), face in dice.items())
    return listing(faces) or "no dice"


def _subject(replay: Replay[Any], event: Event) -> Hashable:
    """What an entry is about. A game is known by its sides, as it gets a new id each time."""
    campaign = replay.campaign
    if isinstance(event, GameOpening):
        return type(event), campaign.pair(event.player, event.opponent)

    def key(subject: Subject) -> Hashable:
        opening = replay.holder_of(subject.name) if subject.kind == "game" else None
        is_game = opening and isinstance(replay.event(opening), GameOpening)
        return _subject(replay, replay.event(opening or 0)) if is_game else campaign.key_of(subject)

    fields = naming_fields(type(event)).items()
    named = ((kind, getattr(event, field)) for field, kind in fields)
    return type(event), *(key(Subject(kind, name)) for kind, name in named if isinstance(name, str))


def _is_entered_again(replay: Replay[Any], first: int, second: int) -> bool:
    one, other = map(replay.history.origin, (first, second))
    if one.recorded and other.recorded and other.recorded - one.recorded > _ENTERED_AGAIN_WITHIN:
        return False
    # A journal keeps no authors.
    return (one.author or replay.event(first).by) == (other.author or replay.event(second).by)


def _high_figures(replay: Replay[Any]) -> Iterator[tuple[int, str]]:
    self_reported, figures = projection_of(replay).self_reported, dict[str, dict[int, int]]()
    for position in replay.positions:
        for name, amount in self_reported(replay.event(position)).items():
            if amount > 0 and replay.stands(position):
                figures.setdefault(name, {})[position] = amount
    for name, amounts in figures.items():
        ordered = sorted(amounts.values())
        for position, amount in amounts.items() if len(ordered) > _FEWEST_TO_COMPARE else ():
            usual = _median_without(ordered, amount)
            if amount > usual * _TIMES_THE_USUAL and amount >= usual + _ABOVE_THE_USUAL:
                yield position, f"It gives {amount:,} {name}, and the usual is {usual:,}."


def _median_without(ordered: list[int], amount: int) -> int:
    """Of two in the middle, the higher."""
    middle = (len(ordered) - 1) // 2
    return ordered[middle + (bisect_left(ordered, amount) <= middle)]
