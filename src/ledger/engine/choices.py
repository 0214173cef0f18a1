"""What is legal now: the values that each field of an event can take.

A game declares its dice, and the lists that it can work out. Any other field that names something
is offered all such things, less those that the rules refuse when each is tried.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec import inspect, to_builtins
from msgspec.structs import replace

from ledger.engine.awaited import awaited
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.engine.reveals import is_too_late_to_choose
from ledger.errors import MalformedError, UsageError
from ledger.rulebook import (
    Campaign,
    Event,
    Forbidden,
    GameEvent,
    GameOpening,
    Joining,
    Objection,
    Player,
    ShutsOut,
)
from ledger.rulebook.findings import Finding
from ledger.rulebook.lifecycle import CAMPAIGN_ENDED
from ledger.values.commands import parse_event
from ledger.values.descriptions import Field, fields_of, types_within

Known = Mapping[str, Any]
Choices = dict[str, tuple[Any, ...]]

_RECENT_GAMES = 12
# Each choice that is tried costs a judging of the event.
_MOST_TO_TRY = 100


@query
def choices(
    replay: Replay[Any], event: type[Event], known: Known, *, legal: bool = True
) -> Choices:
    """The values that are legal now for each field of an event, given the `known` fields.

    For a list they are the items that can be added, and for a mapping its keys. A field that is
    typed has no entry. With `legal=False`, it is all that each field could name, as for a
    correction.
    """
    if event not in replay.ruleset.offers:
        raise UsageError(
            f"Give one of the event classes of {replay.ruleset.title}, and not {event!r}."
        )
    offered = declared(replay, event, known, only_dice=not legal)
    fields = [f for f in fields_of(event) if f.name not in known and f.name not in offered]
    named = {f.name: tuple(_candidates(replay.campaign, event, f, known)) for f in fields}
    found = {name: values for name, values in named.items() if values} | offered
    for field in fields if legal else ():
        values = found.get(field.name, ())
        if values and field.refers_to == "territory" and issubclass(event, Joining):
            now = replay.campaign.snapshot()
            found[field.name] = tuple(n for n in values if not (n in now.owners or n in now.seats))
        elif field.required and not _is_list(field) and 0 < len(values) <= _MOST_TO_TRY:
            found[field.name] = tuple(
                value
                for value in values
                if field.name not in _faults(replay, event, {**known, field.name: value}, found)
            )
    return found


def declared(
    replay: Replay[Any], event: type[Event], known: Known, *, only_dice: bool = False
) -> Choices:
    """The part of `choices` that the rules work out themselves, so that nothing is tried."""
    found: Choices = {}
    for offer in (each for each in replay.ruleset.offers[event] if each.die or not only_dice):
        # What is known may name a game or a player that is not there.
        with suppress(Objection):
            offered = offer(replay.campaign, known).items()
            found |= {name: tuple(values) for name, values in offered if values is not None}
    lists = {field.name for field in fields_of(event) if _is_list(field)}
    return {
        name: tuple(to_builtins(values))
        for name, values in found.items()
        if name not in known or name in lists
    }


@query
def open_games(
    replay: Replay[Any], event: type[Event], player: str | None, *among: str
) -> dict[str, bool]:
    """Whether each game can take this event now. The default is the player's latest games."""
    known = {"player": player} if player and "player" in event.__struct_fields__ else {}
    who = replay.campaign.find_player(player or "")
    asked = [
        due.game.name
        for due in awaited(replay, who)
        if due.game and due.event is event and (who in due.players or not due.players)
    ]
    games = dict.fromkeys(among or [*_games(replay.campaign, player), *asked], True)
    for game in games.keys() - asked:
        given = {**known, "game": game}
        found = choices(replay, event, given, legal=False)
        is_open = _is_open(replay, event, given, found, who)
        games[game] = is_open and _has_each(event, declared(replay, event, given))
    return games


@query
def can_record(
    replay: Replay[Any], event: type[Event], player: str | None, *, legal: bool = True
) -> bool:
    """Whether an event of this kind could be legal now, from this player or else from anyone.

    With `legal=False`, whether the player has what it is about, so could ask for it to be allowed.
    """
    if not legal:
        return not player or _has_its_subject(replay, event, player)
    is_over = replay.campaign.ended and replay.campaign.options.enforces(CAMPAIGN_ENDED)
    if is_over and not event.legal_after_end:
        return False
    if issubclass(event, GameEvent):
        return any(open_games(replay, event, player).values())
    if not (player and "player" in event.__struct_fields__):
        return True
    found = choices(replay, event, known := {"player": player})
    # One opponent may be busy while another is free.
    tries = [{**known, "opponent": name} for name in found.get("opponent", ())] or [known]
    who = replay.campaign.find_player(player)
    return _has_each(event, found) and any(_is_open(replay, event, t, found, who) for t in tries)


def _has_its_subject(replay: Replay[Any], kind: type[Event], player: str) -> bool:
    known = {"player": player} if "player" in kind.__struct_fields__ else {}
    found = choices(replay, kind, known, legal=False)
    event = _sample(replay, kind, known, found)
    if event is None:
        return _can_name_each(kind, known, found)
    return not _lacks_something(replay.judge(dated_last(replay, event)), found)


def _can_name_each(kind: type[Event], known: Known, found: Choices) -> bool:
    """All that can be told of an event that takes more than its required fields to try."""
    naming = (f for f in fields_of(kind) if f.required and f.refers_to and not _may_be_empty(f))
    return all(field.name in known or found.get(field.name) for field in naming)


def _lacks_something(findings: Iterable[Finding], found: Choices) -> bool:
    """Such as a unit, where there is none to pick."""
    return any(f.refuses and f.missing and not found.get(f.field or "") for f in findings)


def _has_each(event: type[Event], found: Choices) -> bool:
    """Whether there is something to pick for each field that cannot be left empty."""
    needed = (f for f in fields_of(event) if f.required and not _may_be_empty(f))
    return all(found.get(field.name, True) for field in needed)


def _is_open(
    replay: Replay[Any], kind: type[Event], known: Known, found: Choices, writer: Player | None
) -> bool:
    """Whether nothing stands in its way that other values for its fields would not mend."""
    event = _sample(replay, kind, known, found)
    if event is None:
        return _can_name_each(kind, known, found)
    findings = replay.judge(dated_last(replay, event))
    if any(f.refuses and f.field in ("game", "player", None) for f in findings):
        return False
    if _lacks_something(findings, found):
        return False
    secret = replay.ruleset.secret
    if writer and secret and kind is secret.event and is_too_late_to_choose(replay, known):
        return False
    # It may be the other side's choice, or a step that the game has not come to.
    bars = (Forbidden, ShutsOut) if isinstance(event, GameEvent) else (Forbidden,)
    for guard in replay.ruleset.guards[kind] if writer else ():
        with suppress(Objection):
            if any(isinstance(stake, bars) for stake in guard(replay.campaign, event, writer)):
                return False
    return True


def _games(campaign: Campaign[Any, Any, Any], name: str | None) -> list[str]:
    player = campaign.find_player(name or "")
    theirs = (g.name for g in reversed(list(campaign.games)) if not player or player in g.parties)
    return list(islice(theirs, _RECENT_GAMES))


def _candidates(
    campaign: Campaign[Any, Any, Any], event: type[Event], field: Field, known: Known
) -> Iterable[Any]:
    game = campaign.games.get(known.get("game", ""))
    player = campaign.find_player(known.get("player", ""))
    match field.refers_to:
        case None:
            return field.choices
        case "player" if issubclass(event, Joining):
            return ()
        case "player" if game:
            return map(str, game.parties)
        case "player":
            return (p.name for p in campaign.players if not p.left and p is not player)
        case "game":
            return _games(campaign, known.get("player"))
    names = campaign.names_of(field.refers_to, [player] if player else game.parties if game else ())
    return names if _is_list(field) else dict.fromkeys(names)


def _faults(
    replay: Replay[Any], kind: type[Event], known: Known, found: Choices
) -> set[str | None]:
    event = _sample(replay, kind, known, found)
    findings = replay.judge(dated_last(replay, event)) if event else []
    return {finding.field for finding in findings if finding.refuses}


def _sample(replay: Replay[Any], kind: type[Event], known: Known, found: Choices) -> Event | None:
    """Such an event, with any value in each field that it needs. None if those will not do."""
    fields = {f.name: _any_value(f, found) for f in fields_of(kind) if f.required} | dict(known)
    if issubclass(kind, GameOpening):
        fields["id"] = replay.cached(free_id)
    try:
        return parse_event(replay.ruleset, kind.__name__, fields)
    except MalformedError:
        return None


def dated_last(replay: Replay[Any], event: Event) -> Event:
    """The event, with a date if it needs one so as not to follow a late game back."""
    order = replay._timeline.order
    return event if order.lands_last(event) else replace(event, date=order.earliest_day_at_end)


def free_id(replay: Replay[Any]) -> str:
    return next(replay.history.free_ids())


def _any_value(field: Field, found: Choices) -> Any:
    value = (found.get(field.name) or field.choices or ("1",))[0]
    for shape in types_within(field.type):
        if isinstance(shape, inspect.StructType) and field.name not in found:
            parts = (part for part in fields_of(shape.cls) if part.required)
            value = {part.name: _any_value(part, {}) for part in parts}
    if any(isinstance(shape, inspect.DictType) for shape in types_within(field.type, items=False)):
        return dict.fromkeys(found.get(field.name) or (), 0)
    return [value] if _is_list(field) else value


def _is_list(field: Field) -> bool:
    shapes = types_within(field.type, items=False)
    return any(isinstance(shape, inspect.CollectionType | inspect.DictType) for shape in shapes)


def _may_be_empty(field: Field) -> bool:
    shapes = types_within(field.type, items=False)
    return _is_list(field) and not any(getattr(shape, "min_length", None) for shape in shapes)
