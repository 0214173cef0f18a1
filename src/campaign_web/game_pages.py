"""What a game may add to the web. It needs none of it: every event has a form without."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from flask.typing import ResponseReturnValue
from markupsafe import Markup

from campaign_web.club import now
from ledger import Replay
from ledger.rulebook import GameOpening, name_key

Known = dict[str, Any]

_COMMON_TITLES = {
    "BalanceAdjusted": "Adjust a balance",
    "BalanceStated": "Check a balance against your own",
    "CampaignEnded": "End the campaign",
    "DisputeRaised": "Write to the organiser",
    "EventVoided": "Strike out an entry",
    "GameConfirmed": "Confirm or dispute",
    "MapDrawn": "Draw the map",
    "OptionChanged": "Change a house rule",
    "PlayerJoined": "Add a player",
    "PlayerLeft": "Let a player leave",
    "PlayerRenamed": "Change a name",
    "RulingMade": "Rule on it",
    "TerritoryAssigned": "Assign land",
    "TerritoryClaimed": "Claim land",
}


@dataclass(frozen=True, kw_only=True)
class GamePages:
    """An entry point in `campaign_ledger.web` names it, under its rule set's name."""

    titles: Mapping[str, str] = field(default_factory=dict)
    """For an event's name, what a player would call recording it."""
    upfront: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an event's name, the optional fields that are not folded away."""
    choices: Callable[[Replay[Any], str, Known], Mapping[str, Sequence[Any]]] = lambda *_: {}
    """Better lists for some fields, given an event's name and its known fields."""
    players_upload: bool = False
    """Whether a roster file is of an event that a player may record. Else it adds a player."""
    unshown: Sequence[str] = ()
    """The columns of the table `games` that a game's page leaves out."""
    forms: Mapping[str, Callable[[Known], ResponseReturnValue | None]] = field(default_factory=dict)
    """For an event's name, a page in place of the usual form. It may decline with None."""
    pages: Mapping[str, Callable[[], ResponseReturnValue]] = field(default_factory=dict)
    """Further pages, at `/play/NAME`."""
    panels: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """HTML for the page `mine` or `desk`."""


def game_pages() -> GamePages:
    return _installed(now().ruleset.name)


@cache
def _installed(name: str) -> GamePages:
    found = (
        e for e in entry_points(group="campaign_ledger.web") if name_key(e.name) == name_key(name)
    )
    return next((entry.load() for entry in found), GamePages())


def panel(page: str) -> Markup:
    return Markup(game_pages().panels.get(page, str)())


def title_of(event: str) -> str:
    if title := game_pages().titles.get(event) or _COMMON_TITLES.get(event):
        return title
    kind = now().ruleset.event_types.get(event)
    if kind and issubclass(kind, GameOpening):
        return "Report a game"
    return re.sub(r"\B(?=[A-Z])", " ", event).capitalize()
