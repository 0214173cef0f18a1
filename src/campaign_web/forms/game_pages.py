"""What a game may add to the web. It needs none of it: every event has a form without."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any, Protocol

from flask.typing import ResponseReturnValue
from markupsafe import Markup
from msgspec import Struct

import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.feedback import Feedback
from ledger import Replay, UsageError
from ledger.rulebook import Event, GameOpening, RuleSet, listing

Known = dict[str, Any]

_COMMON_TITLES = {
    "BalanceAdjusted": "Adjust a balance",
    "BalanceStated": "Check a balance against your own",
    "CampaignEnded": "End the campaign",
    "ClaimReopened": "Reopen a lapsed claim",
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
class CrewColumns:
    """How an event's `models` are entered in a table."""

    model: type[Struct]
    total: Callable[[Replay[Any], str, list[Any]], tuple[int, int | None]]
    """Given a player's name and some models: what they come to, and the limit if there is one."""
    unit: str
    event: str
    """The event that a player gives their crew with."""
    read_as: str | None = None
    """The event that a pasted list is taken for, if not its reader's own."""
    numbers_copies: bool = False
    """Whether each model needs a name of its own."""
    rare: tuple[str, ...] = ()
    """The fields that have no column, unless a list gives them."""


class ForceTable(Protocol):
    """An event's fields in a table of its game's own, as a part of a newcomer's form."""

    def __init__(self, typed: Known, place: str) -> None: ...
    @classmethod
    def of_a_list(cls, read: Known, place: str) -> "ForceTable": ...
    @property
    def fields(self) -> Known: ...
    def require_whole(self) -> None: ...
    def html(self, feedback: Feedback) -> Markup: ...


class Picker(Protocol):
    """Some of an event's fields, picked in a way of the game's own, as a part of a form."""

    @property
    def fields(self) -> Collection[str]: ...
    @property
    def picked(self) -> Known:
        """The values of those of its fields that are not in controls of their own names."""

    def html(self, feedback: Feedback) -> Markup: ...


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
    list_builders: frozenset[str] = frozenset()
    """The programs whose lists the game reads."""
    forces: Mapping[str, type[ForceTable]] = field(default_factory=dict)
    """For the name of the event that a list is read as, the table in which a newcomer checks it."""
    crews: Mapping[str, CrewColumns] = field(default_factory=dict)
    """For the name of an event with `models`, their table."""
    touches: Mapping[str, Callable[[Mapping[str, Control], Known], None]] = field(
        default_factory=dict
    )
    """For an event's name, what changes its usual form's controls, which it is given by name."""
    corrections: Mapping[str, Callable[[Event], tuple[Event, Known]]] = field(default_factory=dict)
    """For an event's name: a stored one as its dispute is to show it, and its fields' choices.

    A field with no choices is not shown, unless the entry gives it.
    """
    pickers: Mapping[str, Callable[[Known, str], Picker]] = field(default_factory=dict)
    """For an event's name, a part of its dispute, given its fields and how its controls begin."""
    forms: Mapping[str, Callable[[Known], ResponseReturnValue | None]] = field(default_factory=dict)
    """For an event's name, a page in place of the usual form. It may decline with None."""
    uploads: Mapping[str, Callable[[Known, Sequence[str]], str]] = field(default_factory=dict)
    """For an event's name, its own form as a file fills it in, given the fields and remarks."""
    briefings: Mapping[str, Callable[[projections.Arrangement], ResponseReturnValue]] = field(
        default_factory=dict
    )
    """For the name of the event that opens a game, the page of one that is arranged."""
    cards: Mapping[str, Callable[[projections.GameRecord], str]] = field(default_factory=dict)
    """For the name of the event that opens a game, HTML in place of its page's list of steps."""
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
        for kind in ("forms", "briefings", "cards", "pages"):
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
    """Joins two sets of pages. Where both give the same thing, `more` wins."""
    return GamePages(**{name: value | getattr(more, name) for name, value in vars(base).items()})


def list_builders() -> str:
    return listing(sorted(game_pages().list_builders), "or")


def panel(page: str) -> Markup:
    return Markup(game_pages().panels.get(page, str)())


def title_of(event: str) -> str:
    if title := game_pages().titles.get(event) or _COMMON_TITLES.get(event):
        return title
    kind = now().ruleset.event_types.get(event)
    if kind and issubclass(kind, GameOpening):
        return "Report a game"
    return projections.event_in_words(event)
