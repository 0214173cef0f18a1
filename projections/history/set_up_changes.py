"""A correction of the house rules or of the map, told by what a player would notice."""

from collections.abc import Iterator
from typing import Any

from ledger import CampaignStarted, EventAmended, OptionChanged, Replay
from ledger.rulebook import Event, count, listing, say
from ledger.rulebook.option_items import OF_THE_CLUB, as_stored, club_change_in_words
from ledger.rulebook.options import option_called, value_in_words
from rules.territory import MapDrawn
from rules.territory.layout import lay_out
from rules.territory.redrawing import new_names


def option_change(replay: Replay[Any], event: OptionChanged, position: int) -> str:
    """A change of an option in words. One that is not stored has position 0, and comes next."""
    if event.option not in OF_THE_CLUB:
        value = value_in_words(event.option, event.value)
        return say("Option {} becomes {}", option_called(event.option), value)
    before = replay.cached(_options_before)
    was = before.get(position, before[0])[event.option]
    return "From now on, " + club_change_in_words(event.option, was, event.value)


def _options_before(replay: Replay[Any]) -> dict[int, dict[str, Any]]:
    """The options that each change found, by its position. Under 0 are those of now."""
    options = as_stored(replay.ruleset.options())
    before = {}
    for position in replay.positions:
        event = replay.event(position)
        if isinstance(event, CampaignStarted) and position == 1:
            options = options | event.options
        elif isinstance(event, OptionChanged):
            before[position] = options
            if replay.stands(position):
                options = options | {event.option: event.value}
    return before | {0: options}


def readings(replay: Replay[Any], position: int) -> tuple[Event, Event] | None:
    """What the amendment at this position found, and what it left, while it is in force."""
    target, reading = replay.target_of(position), replay.reading_after(position)
    if not (target and reading):
        return None
    return reading_before(replay, target, position), reading


def reading_before(replay: Replay[Any], target: int, position: int) -> Event:
    """An entry with those of its amendments that were recorded before this position."""
    earlier = max((at for at in replay.amendments_of(target) if at < position), default=0)
    return replay.reading_after(earlier) or replay.history.events[target - 1]


def set_up_change(replay: Replay[Any], position: int) -> str | None:
    """An amendment in words, if it changes only the house rules or a map drawn on a picture."""
    amendment = replay.event(position) if position else None
    if not isinstance(amendment, EventAmended):
        return None
    match readings(replay, position):
        case CampaignStarted() as old, CampaignStarted() as new if [*amendment.set] == ["options"]:
            usual = as_stored(replay.ruleset.options())
            told = listing(_options_changed(usual | old.options, usual | new.options))
            return "From the start, " + told if told else None
        case OptionChanged() as old, OptionChanged() as new if (
            old.option == new.option and new.option in OF_THE_CLUB and old.value != new.value
        ):
            return "In a change of the house rules, " + club_change_in_words(
                new.option, old.value, new.value
            )
        case MapDrawn(picture=str()) as old, MapDrawn(picture=str()) as new:
            told = listing(_map_changed(old, new), most=6)
            return f"On the map, {told}" if told else None
    return None


def _options_changed(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for name in (name for name in new if old[name] != new[name]):
        if name in OF_THE_CLUB:
            yield club_change_in_words(name, old[name], new[name])
        else:
            was, now = (value_in_words(name, options[name]) for options in (old, new))
            yield say("{} is {} (was {})", option_called(name), now, was)


def _map_changed(old: MapDrawn, new: MapDrawn) -> Iterator[str]:
    names = new_names(old, new)

    def named(territory: object) -> str:
        return names.get(str(territory)) or str(territory)

    land = lay_out(old)
    had = {named(t): (set(map(named, t.neighbours)), set(t.features)) for t in land}
    has = {t.name: (set(map(str, t.neighbours)), set(t.features)) for t in lay_out(new)}
    yield from (f"{t} is now called {named(t)}" for t in land if t.name in names)
    yield from (f"{name} is taken away" for name in had if name not in has)
    yield from (f"{name} is added" for name in has if name not in had)
    kept = [name for name in has if name in had]
    for name in kept:
        (bordered, featured), (borders, features) = had[name], has[name]
        for other in sorted((bordered ^ borders).intersection(kept)):
            if name < other:
                yield f"{name} {'now' if other in borders else 'no longer'} borders {other}"
        for feature in sorted(featured ^ features):
            yield f"{name} {'gains' if feature in features else 'loses'} the feature {feature}"
    was, now = ({**drawing.outlines, **drawing.positions} for drawing in (old, new))
    if moved := sum(now.get(named(name), place) != place for name, place in was.items()):
        yield f"{count(moved, 'territory is', 'territories are')} drawn elsewhere"
    if old.picture != new.picture:
        yield "the picture is another"
