"""Who has yet to agree with which game."""

from collections.abc import Iterator
from typing import Any

from ledger.engine.replay import Replay, Status
from ledger.rulebook import Due, Game, GameOpening, Player, say
from ledger.rulebook.events import DisputeRaised, GameConfirmed, game_of


def confirmations_due(replay: Replay[Any], only: Player | None) -> Iterator[Due]:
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
        yield Due((player,), GameConfirmed, say("{} has yet to confirm {}.", player, game), game)


def _words_after(replay: Replay[Any], since: int | None) -> Iterator[tuple[int, str, str]]:
    """Whatever confirms, disputes or adds to a game: its position, its game and whose it is."""
    events, links = replay._corrections.events, replay._corrections.links
    for position, event in enumerate(events[since:], since + 1) if since else ():
        is_dispute = type(event) is DisputeRaised and position in links
        name = game_of(events[links[position] - 1]) if is_dispute else getattr(event, "game", None)
        if name:
            yield position, name, getattr(event, "player", None) or event.by or ""


def _is_heard(replay: Replay[Any], position: int) -> bool:
    """A confirmation counts only until its game is amended."""
    corrections, event = replay._corrections, replay.event(position)
    amended = corrections.amendments.get(corrections.links.get(position, 0), [0])[-1]
    has_lapsed = position in corrections.lapsed or (
        type(event) is GameConfirmed and amended > position
    )
    stands = replay.stands(position)
    return stands and not has_lapsed and (type(event) is DisputeRaised or bool(game_of(event)))


def _recent_games(replay: Replay[Any]) -> dict[int, GameOpening]:
    """Those of the open week or turn or, in a game that has neither, each player's last."""
    period, games = replay.ruleset.period, dict[int, GameOpening]()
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
            games[position] = event
        unseen -= sides
    return dict(reversed(games.items()))
