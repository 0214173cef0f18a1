"""The tables of what a campaign is waiting for: `due` and `disputes`."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct, to_builtins

from ledger import DisputeRaised, GameConfirmed, Replay, RulingMade, Status, fields_of
from ledger.engine.rulings import rulings_on_disputes
from ledger.rulebook import Due, Game, GameOpening, Player, names_a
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
                str(replay.campaign.find_player(event.player) or event.player),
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
    campaign, recent = replay.campaign, _recent_games(replay)
    heard = _heard_from(replay, min(recent, default=len(replay.history)))
    for opening in recent.values():
        game: Game | None = campaign.games.get(opening.id)
        parties, reporter = game.parties if game else (), campaign.find_player(opening.by or "")
        if reporter not in parties:
            opponent = campaign.find_player(opening.opponent)
            parties = tuple(player for player in parties if player is opponent)
        for player in parties:
            if player is not reporter and not player.left and (game, player) not in heard:
                yield Due((player,), GameConfirmed, f"{player} has yet to confirm {game}.", game)


def _heard_from(replay: Replay[Any], since: int) -> set[tuple[Game | None, Player | None]]:
    """Each game with each player who has confirmed it, disputed it or recorded something of it."""
    corrections, campaign, heard = replay.timeline.corrections, replay.campaign, set()
    for position in replay.positions:
        if position < since or position in corrections.lapsed:
            continue
        event, link = replay.event(position), corrections.links.get(position, 0)
        if isinstance(event, GameOpening) or replay.status(position) is not Status.APPLIED:
            continue
        if (
            isinstance(event, GameConfirmed)
            and corrections.amendments.get(link, [0])[-1] > position
        ):
            continue
        if name := game_of(
            replay.event(link) if isinstance(event, DisputeRaised) and link else event
        ):
            who = getattr(event, "player", None) or event.by or ""
            heard.add((campaign.games.get(name), campaign.find_player(who)))
    return heard


def _recent_games(replay: Replay[Any]) -> dict[int, GameOpening]:
    """Those of the open week or turn or, in a game that has neither, each player's last."""
    period, games = replay.ruleset.period, dict[int, GameOpening]()
    unseen = {player for player in replay.campaign.players if not player.left}
    for position in reversed(replay.positions):
        event = replay.event(position)
        is_marker = period is not None and type(event) is period.marker
        if (is_marker or isinstance(event, GameOpening)) and replay.status(
            position
        ) is Status.APPLIED:
            if not (isinstance(event, GameOpening) and unseen):
                break
            sides = set(map(replay.campaign.find_player, (event.player, event.opponent)))
            if period or sides & unseen:
                games[position] = event
            unseen -= set() if period else sides
    return dict(reversed(games.items()))
