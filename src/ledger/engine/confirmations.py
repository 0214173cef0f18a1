"""Who has agreed with the result of a game, and who has yet to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger.engine.replay import Replay, Status
from ledger.rulebook import Campaign, Due, Event, Game, GameOpening, Player, say
from ledger.rulebook.events import DisputeRaised, GameConfirmed, game_of


@dataclass
class Agreement:
    """Where the sides stand on one game's result. It holds names, and no aggregate."""

    result: int
    """The position of the event that gave the game its result."""
    asked: tuple[str, ...]
    confirmed_by: list[str] = field(default_factory=list)
    disputed_by: list[str] = field(default_factory=list)

    @property
    def awaited(self) -> list[str]:
        return [name for name in self.asked if name not in (*self.confirmed_by, *self.disputed_by)]


def speaker(campaign: Campaign[Any, Any, Any], game: Game, event: Event) -> Player | None:
    """Whose word an entry about this game is. Where the organiser typed it, `player` says."""
    names = event.by, getattr(event, "player", None)
    players = (campaign.find_player(name) for name in names if name)
    return next((player for player in players if player in game.parties), None)


def agreements(
    replay: Replay[Any], since: int = 1, of: Player | None = None
) -> dict[str, Agreement]:
    """For each game, or each `of` a player, whose result is at this position or later, by name."""
    campaign, found = replay.campaign, dict[str, Agreement]()
    changed: dict[str, int] = {}
    for position, event, game in _about_games(replay, since, of):
        if isinstance(event, replay.ruleset.game_end):
            found[game.name] = Agreement(position, _asked(campaign, game, event))
            amendments = (*replay.amendments_of(position), *replay.amendments_of(game.opened_at))
            changed[game.name] = max(amendments, default=0)
        elif (agreement := found.get(game.name)) and (who := speaker(campaign, game, event)):
            if isinstance(event, DisputeRaised):
                agreement.disputed_by.append(who.name)
            elif (position > changed[game.name] and who.name in agreement.awaited) or (
                isinstance(event, GameConfirmed) and who.name in agreement.disputed_by
            ):
                agreement.confirmed_by.append(who.name)
    return found


def _asked(campaign: Campaign[Any, Any, Any], game: Game, result: Event) -> tuple[str, ...]:
    """A result that a player entered is put to all the others, and any other to the opponent."""
    reporter = campaign.find_player(result.by or "")
    others = [p for p in game.parties if p is not reporter] if reporter in game.parties else None
    return tuple(player.name for player in others or game.parties[1:2])


def _about_games(
    replay: Replay[Any], since: int, of: Player | None
) -> Iterator[tuple[int, Event, Game]]:
    """What stands that opens, adds to, confirms or disputes a game, in recorded order."""
    corrections, games = replay._corrections, replay.campaign.games
    for position, event in enumerate(corrections.events[since - 1 :], since):
        is_dispute = isinstance(event, DisputeRaised) and position in corrections.links
        name = game_of(replay.event(corrections.links[position]) if is_dispute else event)
        game = games.get(name) if name else None
        is_wanted = game and (of is None or of in game.parties)
        if game and is_wanted and replay.stands(position) and position not in corrections.lapsed:
            yield position, event, game


def _games_to_confirm(replay: Replay[Any], only: Player | None) -> list[Game]:
    """The recent games and, for one player's own list, any older that a side of it entered."""
    campaign = replay.campaign
    if campaign.ended:
        return []
    recent = _recent_games(replay)

    def was_entered(game: Game) -> bool:
        opening = replay.event(game.opened_at)
        is_signed = opening.by and not getattr(opening, "posted", None)
        return bool(is_signed) and campaign.find_player(opening.by or "") in game.parties

    theirs = (game for game in campaign.games if only in (None, *game.parties))
    return [game for game in theirs if game.opened_at in recent or (only and was_entered(game))]


def yet_to_confirm(replay: Replay[Any], only: Player | None) -> dict[Game, list[str]]:
    """The names of those who are asked about each game, or each of one player's."""
    games = _games_to_confirm(replay, only)
    found = agreements(replay, min(game.opened_at for game in games), only) if games else {}
    return {game: found[game.name].awaited for game in games if game.name in found}


def confirmations_due(replay: Replay[Any], only: Player | None) -> Iterator[Due]:
    for game, names in yet_to_confirm(replay, only).items():
        for name in names:
            player = replay.campaign.players[name]
            if not player.left and only in (player, None):
                what = say("{} has yet to confirm {}.", player, game)
                yield Due((player,), GameConfirmed, what, game)


def _recent_games(replay: Replay[Any]) -> set[int]:
    """The positions of those of the open week or turn or, with neither, each player's last."""
    period, games = replay.ruleset.period, set[int]()
    events, campaign = replay._corrections.events, replay.campaign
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
            games.add(position)
        unseen -= sides
    return games
