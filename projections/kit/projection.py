"""What a game supplies to be shown: its tables and its sentences."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, reduce
from typing import Any

from msgspec import Struct

from ledger import Replay, UsageError
from ledger.rulebook import Event, RuleSet, Subject, name_key
from projections.kit.standings import has_house_rules, own_figure, with_house_rules
from projections.kit.table import Table


def due_in_words(replay: Replay[Any]) -> list[str]:
    """What the game's rules await from the players."""
    awaited = () if replay.campaign.ended else replay.ruleset.due(replay.campaign, None)
    return list(dict.fromkeys(due.what for due in awaited if due.players))


class HoldingChange(Struct, frozen=True):
    """One line of a statement. With an `amount` of 0 it tells of something that followed."""

    position: int
    rule: str
    why: str
    amount: int


class Holdings(Struct, frozen=True):
    """What a player gains and loses that is in no account, such as land."""

    name: str
    """What the amounts count. `audit` takes it as the name of an account."""
    changes: tuple[HoldingChange, ...]
    """In timeline order."""
    summary: str
    """A sentence on what the player holds now."""


@dataclass(frozen=True, kw_only=True)
class Projection:
    """A game's tables and sentences. An entry point in `campaign_ledger.projections` names it."""

    tables: tuple[Table[Any], ...] = ()
    """The first is what `show` prints by default."""
    sentence: Callable[[Event], str | None] = lambda event: None
    """An event as it was reported, without a full stop."""
    subjects: Callable[[Replay[Any]], Iterable[Subject]] = lambda replay: ()
    """What `why` can explain, besides all that some effect has touched."""
    status: Callable[[Replay[Any], Subject], str | None] = lambda replay, subject: None
    """How a subject stands now: the sentences with which `why` ends."""
    chase: Callable[[Replay[Any]], Iterable[str]] = due_in_words
    """What the organiser is waiting for, a sentence each, for the bulletin."""
    holdings: Callable[[Replay[Any], Any], Holdings] | None = None
    """Given a player: what `audit` states, in a game that has no currency."""
    news: Callable[[Replay[Any]], Mapping[str, Iterable[str]]] = lambda replay: {}
    """The game's own parts of the bulletin: for each heading, its sentences."""
    self_reported: Callable[[Event], Mapping[str, int]] = lambda event: {}
    """An event's gains that no rule can check, by what they count, for `worth_a_look`."""
    in_game_heading: tuple[str, ...] = ()
    """The columns of `games` that a game's page leaves out, since it tells them otherwise."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """For a column's name, the game's own word for it on a page."""


def projection_of(replay: Replay[Any]) -> Projection:
    return projection_for(replay.ruleset)


def headings_of(replay: Replay[Any]) -> Mapping[str, str]:
    """The game's own words for any of its columns, to give to `heading`."""
    return projection_of(replay).headings


@cache
def projection_for(ruleset: RuleSet) -> Projection:
    """All that is registered for a game, and for those that it extends, as one."""
    parts: list[Projection] = []
    for layer in ruleset.parts("projections"):
        _require_distinct_tables(ruleset, layer)
        parts += layer.values()
    whole = reduce(_with, parts) if parts else Projection()
    return replace(whole, tables=tuple(_for_a_club(ruleset, table) for table in whole.tables))


def _for_a_club(ruleset: RuleSet, table: Table[Any]) -> Table[Any]:
    """A game need not think of house rules for its standings to have them."""
    if table.name != "standings" or "player" not in table.columns or has_house_rules(table):
        return table
    declared = ruleset.score.name if ruleset.score and "score" not in table.columns else None
    figure = declared if declared in table.columns else own_figure(table.row)
    return with_house_rules(figure)(table) if figure else table


def _require_distinct_tables(ruleset: RuleSet, parts: Mapping[str, Projection]) -> None:
    owners: dict[str, tuple[Table[Any], str]] = {}
    for source, part in parts.items():
        for table in part.tables:
            first, owner = owners.setdefault(name_key(table.name), (table, source))
            if first is not table:
                raise UsageError(
                    f"{ruleset.title} has two tables called {table.name}, from {owner} and "
                    f"{source}. Rename one, or uninstall its package."
                )


def _with(base: Projection, more: Projection) -> Projection:
    """`more` has the last word. A game that extends another may replace one of its tables."""
    own = {
        f.name: getattr(more, f.name) for f in fields(more) if getattr(more, f.name) != f.default
    }
    tables = {name_key(table.name): table for table in (*base.tables, *more.tables)}
    return replace(
        replace(base, **own),
        tables=tuple(tables.values()),
        sentence=lambda event: more.sentence(event) or base.sentence(event),
        status=lambda replay, about: more.status(replay, about) or base.status(replay, about),
        subjects=lambda replay: [*base.subjects(replay), *more.subjects(replay)],
        self_reported=lambda event: {**base.self_reported(event), **more.self_reported(event)},
        headings={**base.headings, **more.headings},
        news=lambda replay: {**base.news(replay), **more.news(replay)},
    )
