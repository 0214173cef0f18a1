"""One event or one game as a page tells it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from ledger import DisputeRaised, Finding, Replay, Status
from ledger.engine.awaited import disputes_of
from ledger.engine.confirmations import agreements
from ledger.engine.queries import query
from ledger.engine.recording import Trace
from ledger.rulebook import Event, GameOpening, Result
from ledger.rulebook.events import game_of
from ledger.rulebook.findings import by_position
from projections.history.narrator import Narrator
from projections.history.omissions import addition_asked
from projections.kit.phrases import capitalised, full_stop, with_score


class Entry(Struct, frozen=True):
    """An event in a player's words, with what it caused and what became of it."""

    position: int
    event: Event
    status: Status
    period: str | None
    """Such as `Week 3`."""
    summary: str
    traces: list[Trace]
    findings: list[Finding]
    corrections: list[int]
    target: int | None
    """The event that it corrects, if it is a correction."""
    asked: tuple[str, ...]
    """For a request, the events that it asks for."""

    @property
    def game(self) -> str | None:
        return game_of(self.event)

    @property
    def effects(self) -> list[str]:
        return [full_stop(capitalised(trace.sentence)) for trace in self.traces]


class GameRecord(Struct, frozen=True):
    """A game that stands, and all that was recorded of it."""

    name: str
    headline: str
    parties: tuple[str, ...]
    """Both sides, and then any sponsors."""
    entries: tuple[Entry, ...]
    """The steps that stand, its opening first."""
    history: tuple[Entry, ...]
    """All that names it, standing or not, with their corrections and disputes."""
    result: int | None
    """The position of the entry that gave it its result, once it has one."""
    confirmed_by: tuple[str, ...]
    asked: tuple[str, ...]
    """Those to whom the result is put, whether or not they have answered."""
    awaits_ruling: bool
    """Whether a dispute or a request about it is open."""
    is_disputed: bool
    """Whether one of those finds fault with it."""


@query
def entry(replay: Replay[Any], position: int) -> Entry:
    """The event at a position, as a page tells it."""
    return next(entries_at(replay, [position], replay.trail_of(range(position, position + 1))))


@query
def summaries(replay: Replay[Any], events: Iterable[Event]) -> list[str]:
    """Events that are not stored, each as a page tells it."""
    return list(map(Narrator(replay, {}).told, events))


def entries_at(
    replay: Replay[Any], positions: Iterable[int], trail: dict[int, list[Trace]]
) -> Iterator[Entry]:
    narrator = Narrator(replay, trail)
    said = replay.cached(_findings_by_position)
    for position in positions:
        event, target = replay.event(position), replay.target_of(position)
        yield Entry(
            position,
            event,
            replay.status(position),
            None if target else replay.period_name(replay.period_of(position)),
            narrator.summary(position),
            trail.get(position, []),
            list(said.get(position, ())),
            replay.corrections_of(position),
            target,
            tuple(narrator.asked(event, dated=True)) if isinstance(event, DisputeRaised) else (),
        )


@query
def game_record(replay: Replay[Any], name: str) -> GameRecord | None:
    """The game of this name, unless it is missing, void or refused."""
    campaign = replay.campaign
    game, opening = campaign.games.get(name), replay.holder_of(name)
    if not (game and opening and isinstance(replay.event(opening), GameOpening)):
        return None
    own = replay.cached(_positions_by_game).get(game.name, ())
    trail = {at: traces for at in own if (traces := replay.trail.get(at))}
    history = tuple(entries_at(replay, own, trail))
    standing = [each for each in history if each.status is Status.APPLIED]
    agreement = replay.cached(agreements).get(game.name)
    steps = tuple(each for each in standing if each.event.is_play)
    rulings = replay.cached(disputes_of)
    unsettled = [at for at in own if at in rulings and rulings[at] is None]
    return GameRecord(
        game.name,
        headline_of(replay, steps[0]),
        tuple(map(str, game.parties)),
        steps,
        history,
        agreement.result if agreement else None,
        tuple(dict.fromkeys(agreement.confirmed_by if agreement else ())),
        tuple(agreement.asked if agreement else ()),
        bool(unsettled),
        not all(addition_asked(replay, at) for at in unsettled),
    )


def _findings_by_position(replay: Replay[Any]) -> Mapping[int, list[Finding]]:
    return by_position(replay.findings)


def _positions_by_game(replay: Replay[Any]) -> dict[str, list[int]]:
    """The events that name each game, and those about them, in timeline order."""
    games: dict[int | None, str] = {}
    for position in sorted(replay.positions):
        name = game_of(replay.event(position))
        about = games.get(replay.target_of(position) or replay.subject_of(position))
        if name and (game := replay.campaign.games.get(name)):
            games[position] = str(game)
        elif about:
            games[position] = about
    found: dict[str, list[int]] = {}
    for position in filter(games.__contains__, replay.positions):
        found.setdefault(games[position], []).append(position)
    return found


def headline_of(replay: Replay[Any], opening: Entry) -> str:
    """A game's result, where it keeps one. Its opening event may not know it."""
    game = replay.campaign.games.get(opening.event.id or "")
    sides = sorted(game.results() if game else (), key=lambda side: side[1] is not Result.WIN)
    if len(sides) != 2:
        return opening.summary
    (one, result, points), (other, _, against) = sides
    if result is None:
        return f"{one} against {other}, still open"
    return with_score(f"{one} {result.verb} {other}", points, against)
