"""What a game may add to the web. It needs none of it: every event has a form without."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from flask.typing import ResponseReturnValue
from markupsafe import Markup

import projections
from campaign_web.club import now
from campaign_web.forms.controls import Option
from ledger import Replay, UsageError
from ledger.rulebook import GameOpening, RuleSet

Known = dict[str, Any]

_COMMON_TITLES = {
    "BalanceAdjusted": "Adjust a balance",
    "BalanceStated": "Check a balance against your own",
    "CampaignEnded": "End the campaign",
    "DisputeRaised": "Write to the organiser",
    "EventVoided": "Strike out an entry",
    "GameArranged": "Arrange a game",
    "GameCalledOff": "Call off a game",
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
    """A game's own titles, forms and pages. An entry point in `campaign_ledger.web` names it."""

    titles: Mapping[str, str] = field(default_factory=dict)
    """For an event's name, what a player would call recording it."""
    upfront: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an event's name, the optional fields that are not folded away."""
    labels: Mapping[str, Callable[[Replay[Any], Known], Iterable[Option]]] = field(
        default_factory=dict
    )
    """For `Event.field`: how to show its values, given the known fields. The rules say which."""
    players_upload: bool = False
    """Whether a roster file is of an event that a player may record. Else it adds a player."""

    forms: Mapping[str, Callable[[Known], ResponseReturnValue | None]] = field(default_factory=dict)
    """For an event's name, a page in place of the usual form. It may decline with None."""
    briefings: Mapping[str, Callable[[projections.Arrangement], ResponseReturnValue]] = field(
        default_factory=dict
    )
    """For the name of the event that opens a game, the page of one that is arranged."""
    pages: Mapping[str, Callable[[], ResponseReturnValue]] = field(default_factory=dict)
    """Further pages, at `/play/NAME`."""
    panels: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """HTML for the page `mine` or `desk`."""


def game_pages() -> GamePages:
    return _pages_of(now().ruleset)


@cache
def _pages_of(ruleset: RuleSet) -> GamePages:
    """All that is registered for a game, and for those that it extends, as one."""
    layers = ruleset.parts("web")
    for layer in layers:
        for kind in ("forms", "briefings", "pages"):
            owners: dict[str, tuple[object, str]] = {}
            for source, part in layer.items():
                for name, page in getattr(part, kind).items():
                    first, owner = owners.setdefault(name, (page, source))
                    if first is not page:
                        raise UsageError(
                            f"{ruleset.title} has two {kind} called {name}, from {owner} and "
                            f"{source}. Rename one, or uninstall its package."
                        )
    return reduce(_with, (part for layer in layers for part in layer.values()), GamePages())


def _with(base: GamePages, more: GamePages) -> GamePages:
    """`more` has the last word."""
    return GamePages(**{name: value | getattr(more, name) for name, value in vars(base).items()})


def panel(page: str) -> Markup:
    return Markup(game_pages().panels.get(page, str)())


def title_of(event: str) -> str:
    if title := game_pages().titles.get(event) or _COMMON_TITLES.get(event):
        return title
    kind = now().ruleset.event_types.get(event)
    if kind and issubclass(kind, GameOpening):
        return "Report a game"
    return projections.event_in_words(event)
