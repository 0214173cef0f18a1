"""Bolt Action's events in words, and what the organiser is waiting for."""

from collections.abc import Iterator

from ledger import Replay
from ledger.rulebook import Event, game_called, listing, say
from ledger.rulebook.messages import joined
from projections.bolt_action.companies import company_sentence
from projections.kit.projection import due_in_words
from projections.tables.territory import claim_sentence, map_sentence
from rules.bolt_action import (
    BoltAction,
    GamePlayed,
    LogisticsSpent,
    PlayerJoined,
    PostSettled,
    TerritoryClaimed,
)
from rules.bolt_action.due import unrewarded
from rules.bolt_action.events import GameArranged


def sentence(event: Event) -> str | None:
    match event:
        case PlayerJoined():
            return f"{event.player} joins, with the capital {event.capital}"
        case GameArranged():
            return _arrangement(event)
        case GamePlayed():
            return _game(event)
        case TerritoryClaimed():
            return claim_sentence(event.player, event.territories, event.game)
        case LogisticsSpent():
            return f"{event.player} spends {event.amount} LP"
        case PostSettled():
            meaning = (
                event.author and f"as {event.author}'s",
                event.reading and f'as "{event.reading}"',
                event.sent and f"as sent at {event.sent}",
                event.game and say("as one about {}", game_called(event.game)),
            )
            if event.dismisses:
                return "A question about a post is dismissed"
            return "A post is to be read " + listing(filter(None, meaning))
    return company_sentence(event) or map_sentence(event)


def _side(player: str, sponsor: str | None) -> str:
    return f"{player} (hired by {sponsor})" if sponsor else player


def _arrangement(event: GameArranged) -> str:
    sides = _side(event.player, event.hired_by), _side(event.opponent, event.opponent_hired_by)
    terms = (
        say("{} arranges to play {} on {}", *sides, event.day),
        f"at {event.points} points" if event.points else "",
        f"over the capital {event.capital}" if event.capital else "",
    )
    return joined(", ", filter(None, terms))


def _game(event: GamePlayed) -> str:

    words = [
        _side(event.player, event.hired_by),
        f" {event.result.verb} ",
        _side(event.opponent, event.opponent_hired_by),
        event.capital and f" over the capital {event.capital}",
        event.venue and f" at {event.venue}",
        event.roll is not None and f", and the roll is {event.roll}",
        event.reroll is not None and f", rerolled to {event.reroll}",
    ]
    return "".join(word for word in words if word)


def chase(replay: Replay[BoltAction]) -> Iterator[str]:
    campaign = replay.campaign
    if closed := campaign.last_closed:
        for battle, player, units in unrewarded(closed.battles):
            yield (
                say(
                    "Week {} closed with no point for surviving {} for {}'s {}.",
                    closed.number,
                    battle,
                    player,
                    listing(units),
                )
            )
    if campaign.ended:
        return
    week = campaign.week
    yield from due_in_words(replay)
    for player in campaign.players:
        if land := [
            territory for territory, last in player.deadlines.items() if last <= week.number
        ]:
            yield say("{} must reconnect {} by {}, or lose it.", player, listing(land), week.sunday)
    played = {side.player for game in week.battles for side in game.sides}
    if idle := [player for player in campaign.players if not player.left and player not in played]:
        yield f"No game yet in week {week.number}: {listing(idle)}."
