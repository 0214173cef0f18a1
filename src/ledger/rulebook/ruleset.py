"""A game's rules as one value."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from ledger.rulebook import (
    accounts,
    arrangements,
    campaign,
    carrying,
    disputes,
    house_rules,
    lifecycle,
)
from ledger.rulebook.campaign import Campaign
from ledger.rulebook.documents import Reader
from ledger.rulebook.due import Due, Owed
from ledger.rulebook.entry_points import registered
from ledger.rulebook.events import COMMON_EVENTS, CampaignStarted, Event, GameOpening, Procedural
from ledger.rulebook.fair_play import Guard, Roller, Secret
from ledger.rulebook.names import Named
from ledger.rulebook.offers import Die, Offer
from ledger.rulebook.options import Options
from ledger.rulebook.outcomes import Effect, Rule
from ledger.rulebook.section import RuleFunction, Section
from ledger.rulebook.snapshots import Snapshot

COMMON_SECTIONS = (
    lifecycle.rules,
    campaign.rules,
    accounts.rules,
    arrangements.rules,
    disputes.rules,
    carrying.rules,
)

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Period:
    """A campaign's weeks or turns, which the applied `marker` events divide."""

    name: str
    marker: type[Event]
    marker_opens: bool = False
    """Whether the marker is the first event of a period, rather than the last."""
    fits_the_last: Callable[[Any, Any], bool] = lambda campaign, opening: False
    """Where no calendar says: whether a new game could as well be one of the period before."""
    is_optional: bool = False
    """Whether a club may do without them, so that there are none before the first marker."""


@dataclass(frozen=True)
class Score:
    """The figure by which players are ranked."""

    name: str
    """Its column in the standings."""
    of: Callable[[Any, Any], float]
    """Given the campaign and a player."""


@dataclass(frozen=True)
class BareResult:
    """The amendments with which a game can end as it did, whatever is wrong with its steps."""

    opening: Mapping[str, Any]
    endings: tuple[Mapping[str, Any], ...]
    """For its last event. They are tried in order, so the one that keeps the most comes first."""


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    """A game: its rules and, when they are asked for, its tables, readers and pages.

    An entry point in `campaign_ledger.rules` names it. Those of the same name in the groups
    `projections`, `importers` and `web` supply the rest, from any number of packages.
    """

    name: str
    title: str
    campaign: Callable[[CampaignStarted, Any], Campaign[Any, Any, Any]]
    events: tuple[type[Event], ...]
    sections: tuple[Section, ...]
    options: type[Options] = Options
    currency: str | None = None
    score: Score | None = None
    period: Period | None = None
    game_end: type[Event] = GameOpening
    """The event with which a game has its result."""
    due: Callable[[Any, Any], Iterable[Due]] = lambda campaign, player: ()
    """What a campaign that has not ended is waiting for. Given a player, it may skip the others."""
    owed: Callable[[Any, Any], Iterable[Owed]] = lambda before, after: ()
    """What a ruling leaves a player owed, given the campaign before it and after it."""
    cautions: Callable[[Event], Iterable[str]] = lambda event: ()
    """What a player at a form is told before this legal event of theirs is stored."""
    lacking: Callable[[Any, Any, Any], Iterable[str]] = lambda campaign, end, opening: ()
    """The fields that a game's end must give on a form, lest they count as 0.

    It is given the campaign, the end, and the game's opening if that comes in the same write.
    """
    bare_result: Callable[[Any], BareResult] | None = None
    """For a game that takes several events: what to fall back on, given the game as played."""
    secret: Secret | None = None
    boundaries: tuple[type[Event], ...] = ()
    """Events such as the close of a week. A game entered late keeps its events before the next."""
    spell_out: Callable[[Event], Event] = lambda event: event
    """Writes out the shorthand in a new event, and leaves one that has none as it is.

    Stored events never pass through it, so a later release may add a shorthand safely.
    """
    rejoin: Callable[[Any, Any, bool], Iterable[Event]] = lambda player, joining, carry: [joining]
    """A player's first events of the next season, given them and their joining in the last.

    With `carry`, those must give them their force as it is now. The kit carries the balances.
    """
    readers: tuple[Reader, ...] = ()
    starter: Path | None = None
    """A commented journal for `campaign new`."""
    demo: Path | None = None
    """A folder with a `tour.txt` and the files that it uses, for `campaign demo`."""
    version: int = 1
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    """For an old version, the function that gives a stored event the next version's shape."""

    lineage: tuple[str, ...] = ()
    """The names of the games that it was made from, and then its own. It fills itself in."""

    def __post_init__(self) -> None:
        if self.name not in self.lineage:
            object.__setattr__(self, "lineage", (*self.lineage, self.name))

    def extended(
        self,
        name: str,
        title: str,
        *,
        events: Iterable[type[Event]] = (),
        sections: Iterable[Section] = (),
    ) -> "RuleSet":
        """This game under a new name, with more events and rules. It loses nothing."""
        more: dict[str, Any] = {
            "events": (*self.events, *events),
            "sections": (*self.sections, *sections),
        }
        return dataclasses.replace(self, name=name, title=title, **more)

    def parts(self, group: Literal["projections", "importers", "web"]) -> list[dict[str, Any]]:
        """Loads what is registered for each game of its lineage, by where it comes from.

        Within one game, the part that comes with its rules is first.
        """
        layers = []
        for name in self.lineage:
            home = {entry.dist and entry.dist.name for entry in registered("rules", name)}
            entries = registered(group, name)
            entries.sort(key=lambda entry: (entry.dist and entry.dist.name) not in home)
            layers.append({entry.value: entry.load() for entry in entries})
        return layers

    @cached_property
    def all_readers(self) -> tuple[Reader, ...]:
        """Its own first, and then those that are registered, the latest game's first."""
        layers = reversed(self.parts("importers"))
        return (*self.readers, *(r for layer in layers for rs in layer.values() for r in rs))

    @cached_property
    def offers(self) -> dict[type[Event], list[Offer]]:
        offers = [offer for section in self.all_sections for offer in section.offered]
        return {kind: [o for o in offers if issubclass(kind, o.event)] for kind in self.event_types}

    @cached_property
    def guards(self) -> dict[type[Event], list[Guard]]:
        guarded = [pair for section in self.all_sections for pair in section.guarded]
        return {
            kind: [guard for events, guard in guarded if issubclass(kind, events)]
            for kind in self.event_types
        }

    @cached_property
    def rollers(self) -> dict[type[Event], tuple[Die, Roller]]:
        """For each event whose dice the ledger can roll, its die and its way to roll them."""
        return {kind: way for section in self.all_sections for kind, way in section.rolled.items()}

    @cached_property
    def event_types(self) -> Named[type[Event]]:
        return Named((event.__name__, event) for event in (*COMMON_EVENTS, *self.events))

    @cached_property
    def all_sections(self) -> tuple[Section, ...]:
        return (*COMMON_SECTIONS, *self.sections, house_rules.rules)

    @cached_property
    def rules(self) -> Named[Rule]:
        return Named((rule.id, rule) for section in self.all_sections for rule in section.declared)

    @cached_property
    def judges(self) -> dict[type[Event], list[RuleFunction]]:
        def is_among(event: type[Event], kinds: tuple[type[Event], ...]) -> bool:
            # A game's function for all of its events does not expect the procedural ones.
            family = Procedural if issubclass(event, Procedural) else Event
            return any(issubclass(event, kind) and issubclass(kind, family) for kind in kinds)

        registered = [pair for section in self.all_sections for pair in section.judges]
        return {
            event: [judge for kinds, judge in registered if is_among(event, kinds)]
            for event in self.event_types
        }

    def trims(self, event: Event) -> dict[str, list[str]]:
        """For each rule id, the fields that may be cut down for this event to meet it."""
        trims: dict[str, list[str]] = {}
        for rule, fields, kind in (trim for section in self.all_sections for trim in section.trims):
            if isinstance(event, kind):
                trims.setdefault(rule.id, []).extend(fields)
        return trims

    def fields_faulted_by(self, rule: Rule) -> list[str]:
        return [field for section in self.all_sections for field in section.faulted.get(rule, ())]

    def score_of(self, state: Campaign[Any, Any, Any], player: Any) -> float:
        """The game's own figure, and what the club's currencies add."""
        own = self.score.of(state, player) if self.score else 0
        return own + state.club_score(player) if state.options.accounts else own

    def snapshot(self, state: Campaign[Any, Any, Any]) -> Snapshot:
        """The state of play, with the scores if this rule set declares one."""
        scores = [(p.name, self.score_of(state, p)) for p in state.players] if self.score else []
        return replace(state.snapshot(), scores=dict(sorted(scores, key=lambda pair: -pair[1])))

    def steps_after(self, effect: type[Effect]) -> list[RuleFunction]:
        registered = (pair for section in self.all_sections for pair in section.steps)
        return [step for effects, step in registered if issubclass(effect, effects)]
