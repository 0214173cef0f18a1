"""A step that both players enter at the table."""

from ledger import Replay, given_fields
from ledger.engine.choices import dated_last
from ledger.engine.queries import query
from ledger.rulebook import Event, GameEvent
from rules.fallout_factions import Fallout
from rules.fallout_factions.events import ReputationRolledOff
from rules.fallout_factions.steps import PLAY, SETUP

_STEPS = *SETUP, *PLAY, ReputationRolledOff


@query
def repeats_the_other_side(replay: Replay[Fallout], event: Event, player: str) -> bool:
    """Whether someone else has entered this very step, and it cannot happen again."""

    def said(step: Event) -> dict[str, object]:
        return {n: v for n, v in given_fields(step).items() if n not in Event.__struct_fields__}

    if not (isinstance(event, GameEvent) and type(event) in _STEPS):
        return False
    campaign = replay.campaign
    game = campaign.games.get(event.game)
    since = range(game.opened_at, len(replay.history) + 1) if game else ()
    is_entered = any(
        type(step) is type(event)
        and said(step) == said(event)
        and campaign.find_player(step.by or "") is not campaign.find_player(player)
        for step in map(replay.event, filter(replay.stands, since))
    )
    return is_entered and not replay.accepts(dated_last(replay, event))
