"""The tables of what a campaign is waiting for: `due` and `disputes`."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct, to_builtins

from ledger import DisputeRaised, GameConfirmed, Replay, RulingMade, Status, fields_of
from ledger.engine.rulings import rulings_on_disputes
from ledger.rulebook import Due, Game, GameOpening, Player, name_key, names_a
from ledger.rulebook.events import game_of
from projections.projection import table_of

Position = Annotated[int, names_a("event")]


class DueRow(Struct, frozen=True):
    player: str | None
    """None is the organiser."""
    game: str | None
    event: str
    what: str
    until: dt.date | None
    entries: tuple[dict[str, Any], ...]
    """For each event that is wanted, the fields that are known."""
    choices: dict[str, tuple[Any, ...]]
    """The legal values of the fields that are left to fill in. For a list, of its items."""


class DisputeRow(Struct, frozen=True):
    position: int
    player: str
    target: Position | None
    reason: str
    status: str
    ruling: Position | None


@table_of(DisputeRow, key=("position",))
def disputes(replay: Replay[Any]) -> Iterator[DisputeRow]:
    """Each complaint, and whether it is open, upheld or dismissed."""
    corrections, closed = replay.timeline.corrections, rulings_on_disputes(replay)
    for position in sorted(replay.positions):
        event = replay.event(position)
        if isinstance(event, DisputeRaised) and replay.status(position) is Status.APPLIED:
            ruling = closed.get(position)
            parts = map(replay.status, corrections.parts.get(ruling or 0, ()))
            status = (
                "open" if ruling is None else "upheld" if Status.APPLIED in parts else "dismissed"
            )
            player, target = (
                replay.campaign.players[event.player].name,
                corrections.links.get(position),
            )
            yield DisputeRow(position, player, target, event.reason, status, ruling)


@table_of(DueRow)
def due(replay: Replay[Any]) -> Iterator[DueRow]:
    """Who still has to record which event. The organiser's rows have no player."""
    for awaited in _awaited(replay):
        for player in awaited.players or [None]:
            yield _row(replay, awaited, player.name if player else None)


def _row(replay: Replay[Any], awaited: Due, player: str | None) -> DueRow:
    game, fields = awaited.game.name if awaited.game else None, fields_of(awaited.event)
    given = {"game": game, "player": player}
    if issubclass(awaited.event, GameOpening):
        given["id"] = next(replay.history.free_ids())
    known = {field.name: given[field.name] for field in fields if given.get(field.name)}
    entries = tuple(known | to_builtins(entry) for entry in awaited.entries)
    unfilled = (f for f in fields if f.required and any(f.name not in e for e in entries))
    fixed = {field.name: field.choices for field in unfilled}
    choices = {
        name: tuple(to_builtins(values)) for name, values in {**fixed, **awaited.choices}.items()
    }
    choices = {name: values for name, values in choices.items() if values}
    event = awaited.event.__name__
    return DueRow(player, game, event, awaited.what, awaited.until, entries, choices)


def _awaited(replay: Replay[Any]) -> Iterator[Due]:
    if not replay.campaign.ended:
        yield from replay.ruleset.due(replay.campaign)
        yield from _confirmations(replay)
    for dispute in disputes(replay):
        if dispute.status == "open":
            name = game_of(replay.event(dispute.target)) if dispute.target else None
            game = replay.campaign.games.get(name) if name else None
            what = f"{dispute.player}'s dispute, event {dispute.position}, awaits a ruling."
            yield Due((), RulingMade, what, game, entries=({"dispute": dispute.position},))


def _confirmations(replay: Replay[Any]) -> Iterator[Due]:
    corrections, players = replay.timeline.corrections, replay.campaign.players
    applied = [at for at in replay.positions if replay.status(at) is Status.APPLIED]
    heard: set[tuple[str, str]] = set()
    for position in (at for at in applied if at not in corrections.lapsed):
        event = replay.event(position)
        amendments = corrections.amendments.get(corrections.links.get(position, 0), [0])
        if isinstance(event, GameConfirmed) and amendments[-1] > position:
            continue
        about = corrections.links.get(position) if isinstance(event, DisputeRaised) else position
        name = game_of(replay.event(about)) if about else None
        if name and not isinstance(event, GameOpening):
            heard.add((name_key(name), name_key(getattr(event, "player", None) or event.by or "")))
    for opening in _recent_games(replay, applied):
        game: Game | None = replay.campaign.games.get(opening.id)
        parties: list[Player] = [players[name] for name in game.parties] if game else []
        reporter = [
            p for p in parties if name_key(opening.by or "") in map(name_key, (p.name, *p.aliases))
        ]
        asked = (
            [p for p in parties if p not in reporter[:1]]
            if reporter
            else [players[opening.opponent]]
        )
        for player in asked:
            if not player.left and (name_key(opening.id), name_key(player.name)) not in heard:
                what = f"{player} has yet to confirm {opening.id}."
                yield Due((player,), GameConfirmed, what, game)


def _recent_games(replay: Replay[Any], applied: list[int]) -> list[GameOpening]:
    """Those of the open week or turn or, in a game that has neither, each player's last."""
    period, games, latest = replay.ruleset.period, list[GameOpening](), dict[str, str]()
    for event in map(replay.event, applied):
        if period and type(event) is period.marker:
            games.clear()
        elif isinstance(event, GameOpening):
            games.append(event)
            latest |= dict.fromkeys(map(name_key, (event.player, event.opponent)), event.id)
    return games if period else [game for game in games if game.id in latest.values()]
