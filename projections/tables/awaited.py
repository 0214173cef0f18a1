"""The tables of what a campaign is waiting for: `due` and `disputes`."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct, to_builtins

from ledger import DisputeRaised, GameConfirmed, Replay, RulingMade, Status, fields_of
from ledger.rulebook import Due, Game, GameOpening, Player, names_a
from ledger.rulebook.events import game_of
from ledger.write.ruling_parts import rulings_on_disputes
from projections.tables.projection import table_of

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
    for position in filter(replay.covers, corrections.procedural):
        event = replay.event(position)
        if isinstance(event, DisputeRaised) and replay.status(position) is Status.APPLIED:
            ruling = closed.get(position)
            parts = map(replay.status, corrections.parts.get(ruling or 0, ()))
            status = (
                "open" if ruling is None else "upheld" if Status.APPLIED in parts else "dismissed"
            )
            player, target = (
                str(replay.campaign.find_player(event.player) or event.player),
                corrections.links.get(position),
            )
            yield DisputeRow(position, player, target, event.reason, status, ruling)


@table_of(DueRow)
def due(replay: Replay[Any]) -> Iterator[DueRow]:
    """Who still has to record which event. The organiser's rows have no player."""
    for awaited in _awaited(replay, None):
        for player in awaited.players or [None]:
            yield _row(replay, awaited, player.name if player else None)


def due_from(replay: Replay[Any], player: str) -> list[DueRow]:
    """One player's rows of `due`, without the work for everyone else's."""
    return list(replay.cached(_due_from, player))


def _due_from(replay: Replay[Any], name: str) -> list[DueRow]:
    player = replay.campaign.find_player(name)
    theirs = (a for a in _awaited(replay, player) if player in a.players) if player else ()
    return [_row(replay, awaited, str(player)) for awaited in theirs]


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


def _awaited(replay: Replay[Any], only: Player | None) -> Iterator[Due]:
    if not replay.campaign.ended:
        yield from replay.ruleset.due(replay.campaign, only)
        yield from _confirmations(replay, only)
    for dispute in disputes(replay):
        if dispute.status == "open":
            name = game_of(replay.event(dispute.target)) if dispute.target else None
            game = replay.campaign.games.get(name) if name else None
            what = f"{dispute.player}'s dispute, event {dispute.position}, awaits a ruling."
            yield Due((), RulingMade, what, game, entries=({"dispute": dispute.position},))


def _confirmations(replay: Replay[Any], only: Player | None) -> Iterator[Due]:
    campaign, asked = replay.campaign, dict[tuple[Any, Any], int]()
    for position, opening in _recent_games(replay).items():
        game: Game | None = campaign.games.get(opening.id)
        if not game or (only and only not in game.parties):
            continue
        parties, reporter = game.parties, campaign.find_player(opening.by or "")
        if reporter not in parties:
            opponent = campaign.find_player(opening.opponent)
            parties = tuple(player for player in parties if player is opponent)
        silent = (p for p in parties if p is not reporter and not p.left and only in (p, None))
        asked |= {(game, player): position for player in silent}
    for position, name, who in _words_after(replay, min(asked.values(), default=None)):
        pair = campaign.games.get(name), campaign.find_player(who)
        if pair in asked and _is_heard(replay, position):
            del asked[pair]
            if not asked:
                break
    for game, player in asked:
        yield Due((player,), GameConfirmed, f"{player} has yet to confirm {game}.", game)


def _words_after(replay: Replay[Any], since: int | None) -> Iterator[tuple[int, str, str]]:
    """Whatever confirms, disputes or adds to a game: its position, its game and whose it is."""
    events, links = replay.timeline.corrections.events, replay.timeline.corrections.links
    for position, event in enumerate(events[since:], since + 1) if since else ():
        is_dispute = type(event) is DisputeRaised and position in links
        name = game_of(events[links[position] - 1]) if is_dispute else getattr(event, "game", None)
        if name:
            yield position, name, getattr(event, "player", None) or event.by or ""


def _is_heard(replay: Replay[Any], position: int) -> bool:
    """A confirmation counts only until its game is amended."""
    corrections, event = replay.timeline.corrections, replay.event(position)
    amended = corrections.amendments.get(corrections.links.get(position, 0), [0])[-1]
    has_lapsed = position in corrections.lapsed or (
        type(event) is GameConfirmed and amended > position
    )
    stands = replay.covers(position) and replay.status(position) is Status.APPLIED
    return stands and not has_lapsed and (type(event) is DisputeRaised or bool(game_of(event)))


def _recent_games(replay: Replay[Any]) -> dict[int, GameOpening]:
    """Those of the open week or turn or, in a game that has neither, each player's last."""
    period, games = replay.ruleset.period, dict[int, GameOpening]()
    events, campaign = replay.timeline.corrections.events, replay.campaign
    kinds = {k for k in replay.ruleset.events if issubclass(k, GameOpening)} | {
        period and period.marker
    }
    unseen = {player for player in campaign.players if not player.left}
    for position in (at for at in reversed(replay.positions) if type(events[at - 1]) in kinds):
        if replay.status(position) is not Status.APPLIED:
            continue
        event = events[position - 1]
        if not (isinstance(event, GameOpening) and unseen):
            break
        sides = set() if period else set(map(campaign.find_player, (event.player, event.opponent)))
        if period or sides & unseen:
            games[position] = event
        unseen -= sides
    return dict(reversed(games.items()))
