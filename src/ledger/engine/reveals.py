"""Whether the secret choices of a game have been shown, so that no player can make one now."""

from collections.abc import Mapping
from typing import Any

from ledger.engine.history import History
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import Campaign, Objection
from ledger.values.descriptions import fields_of


def were_shown(history: History, campaign: Campaign[Any, Any, Any], choice: Any) -> bool:
    """A choice that came through a player's link was kept unseen until it was stored."""
    secret = history.ruleset.secret
    if not (secret and (other := secret.against(campaign, choice))):
        return False
    stored = (
        secret.stored_at(campaign, choice, p) for p in (campaign.player(choice.player), other)
    )
    return any(at and history.origin(at).is_a_players for at in stored)


@query
def is_too_late_to_choose(replay: Replay[Any], known: Mapping[str, Any]) -> bool:
    """For a secret choice with this `player`, and `game` or `opponent`: whether it is past."""
    secret = replay.ruleset.secret
    if secret is None:
        return False
    fields: dict[str, Any] = {
        field.name: known.get(field.name) for field in fields_of(secret.event) if field.required
    }
    choice, campaign = secret.event(**fields), replay.campaign
    try:
        return not secret.against(campaign, choice) or were_shown(replay.history, campaign, choice)
    except Objection:
        # One of the two has left.
        return True
