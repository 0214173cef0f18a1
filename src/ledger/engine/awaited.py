"""What a campaign is waiting for: what its rules ask, confirmations, and rulings on disputes."""

from collections.abc import Iterator
from typing import Any

from ledger.engine.confirmations import confirmations_due
from ledger.engine.replay import Replay
from ledger.engine.reveals import is_too_late_to_choose
from ledger.rulebook import Due, Player, say
from ledger.rulebook.events import DisputeRaised, RulingMade, game_of
from ledger.rulebook.messages import at_terminal


def awaited(replay: Replay[Any], only: Player | None = None) -> Iterator[Due]:
    """Given a player, it may leave out what is due from the others."""
    campaign = replay.campaign
    if not campaign.ended:
        yield from (due for due in replay.ruleset.due(campaign, only) if not _is_past(replay, due))
        yield from confirmations_due(replay, only)
    for position, ruling in disputes_of(replay).items():
        if ruling is None:
            dispute, target = replay.event(position), replay.subject_of(position)
            assert isinstance(dispute, DisputeRaised)
            game = campaign.games.get(game_of(replay.event(target)) or "") if target else None
            player = campaign.find_player(dispute.player) or dispute.player
            what = say(
                "{}'s dispute{} awaits a ruling.", player, at_terminal(f", event {position},")
            )
            yield Due((), RulingMade, what, game, entries=({"dispute": position},))


def _is_past(replay: Replay[Any], due: Due) -> bool:
    secret = replay.ruleset.secret
    if not (secret and due.event is secret.event and due.players and due.entries):
        return False
    known = {"player": due.players[0].name, "game": due.game and due.game.name, **due.entries[0]}
    return is_too_late_to_choose(replay, known)


def disputes_of(replay: Replay[Any]) -> dict[int, int | None]:
    """Each dispute that stands, with the latest ruling on it. An open one has None."""
    disputes: dict[int, int | None] = {}
    for position in replay.procedural:
        kind = type(replay.event(position))
        if kind is DisputeRaised and replay.stands(position):
            disputes[position] = None
        elif kind is RulingMade and replay.stands(position):
            dispute = replay.subject_of(position)
            if dispute in disputes:
                disputes[dispute] = position
    return disputes
