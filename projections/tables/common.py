"""The tables of every campaign, and looking any table up by name."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from msgspec import json
from msgspec.structs import astuple

from ledger import Replay, Status, UsageError
from ledger.engine.queries import query
from ledger.engine.recording import keys_concerned
from ledger.rulebook import Event, RuleSet, Subject, listing
from ledger.rulebook.events import game_of
from ledger.rulebook.findings import Severity, by_position
from ledger.rulebook.names import Named
from ledger.values.faults import unknown
from projections.history.narrator import Narrator
from projections.kit.columns import made_of
from projections.kit.projection import projection_for
from projections.kit.rows import Row, Rows
from projections.kit.standings import has_house_rules
from projections.kit.table import Table, table_of
from projections.tables.awaited import disputes, due
from projections.tables.standings_history import history_of, standings_of
from projections.tables.teams import teams


class FindingRow(Row, frozen=True):
    position: int
    id: str | None
    event: str
    severity: Severity
    rule: str
    message: str


class PostingRow(Row, frozen=True):
    position: int
    player: str
    account: str
    amount: int
    balance: int
    rule: str
    why: str
    game: str | None
    period: int | None = None


class BalanceRow(Row, frozen=True):
    player: str
    account: str
    balance: Annotated[int, made_of("{account}")]


class TotalRow(Row, frozen=True):
    player: str
    account: str
    rule: str
    amount: Annotated[int, made_of("{account}")]
    count: int


class LogRow(Row, frozen=True, gc=False):
    position: int
    id: str | None
    event: str
    date: dt.date | None
    status: Status
    amended: bool
    summary: str
    caused: tuple[str, ...]
    fate: tuple[str, ...]
    by: str | None
    note: str | None
    period: int | None = None


class RecordRow(Row, frozen=True):
    position: int
    event: str
    recorded: dt.datetime | None
    source: str | None
    hash: str | None


@table_of(FindingRow)
def findings(replay: Replay[Any]) -> Iterator[FindingRow]:
    """What the rules say against events, in timeline order."""
    for finding in replay.findings:
        event = replay.event(finding.position)
        name = type(event).__name__
        yield FindingRow(
            finding.position, event.id, name, finding.severity, finding.rule, finding.message
        )


@table_of(PostingRow)
def postings(replay: Replay[Any]) -> Iterator[PostingRow]:
    """Every change to every account, in timeline order."""
    for posted in replay.postings:
        place = game_at(replay, posted.position), replay.period_of(posted.position)
        yield PostingRow(*astuple(posted), *place)  # type: ignore[call-arg]


def game_at(replay: Replay[Any], position: int) -> str | None:
    """The game that an event opens or belongs to, as it was first spelt."""
    name = game_of(replay.event(position))
    game = replay.campaign.games.get(name) if name else None
    return game.name if game else name


@table_of(BalanceRow, key=("player", "account"), compared=True)
def balances(replay: Replay[Any]) -> Iterator[BalanceRow]:
    """Each account that anything was posted to."""
    for player in replay.campaign.players:
        for account in player.accounts:
            yield BalanceRow(player.name, account.name, account.balance)


@table_of(TotalRow, key=("player", "account", "rule"))
def totals(replay: Replay[Any]) -> Iterator[TotalRow]:
    """What each rule came to in each account, in how many postings. They add up to the balance."""
    amounts: dict[tuple[str, str], dict[str, list[int]]] = {}
    for posted in replay.postings:
        by_rule = amounts.setdefault((posted.player, posted.account), {})
        by_rule.setdefault(posted.rule, []).append(posted.amount)
    for player in replay.campaign.players:
        for account in player.accounts:
            for rule, each in amounts.get((player.name, account.name), {}).items():
                yield TotalRow(player.name, account.name, rule, sum(each), len(each))


@table_of(LogRow, key=("position",))
def log(replay: Replay[Any]) -> Iterator[LogRow]:
    """Every event in recorded order, with what it caused and what became of it."""
    return log_rows(replay, sorted(replay.positions))


def log_rows(replay: Replay[Any], positions: Sequence[int]) -> Iterator[LogRow]:
    """Given a range, only its events' effects are put into words."""
    trail = replay.trail_of(positions) if isinstance(positions, range) else replay.trail
    narrator = Narrator(replay, trail)
    said = by_position(replay.findings)
    for position in positions:
        event = replay.event(position)
        corrections = [
            f"corrected by event {correction}. {narrator.summary(correction)}"
            for correction in replay.corrections_of(position)
        ]
        remarks = [f"{f.severity} {f.rule}: {f.message}" for f in said.get(position, ())]
        yield LogRow(
            position=position,
            id=event.id,
            event=type(event).__name__,
            date=event.date,
            status=replay.status(position),
            amended=bool(replay.amendments_of(position)),
            summary=narrator.summary(position),
            caused=tuple(trace.sentence for trace in trail.get(position, ())),
            fate=(*corrections, *remarks),
            by=event.by,
            note=event.note,
            period=replay.period_of(position),
        )


def record_rows(replay: Replay[Any], positions: Iterable[int]) -> Iterator[RecordRow]:
    """When each event was recorded, from where, and under which hash."""
    history = replay.history
    for position in positions:
        origin, name = history.origin(position), type(replay.event(position)).__name__
        sealed = history.records.receipt(position).hash if history.records else None
        yield RecordRow(position, name, origin.recorded, origin.place, sealed)


@query
def positions_about(
    replay: Replay[Any],
    *,
    player: str | None = None,
    game: str | None = None,
    event: str | None = None,
) -> list[int]:
    """The events that pass all these filters, in recorded order, with their corrections."""
    wanted = [Subject("player", player_named(replay, player)).key] if player else []
    if game:
        replay.history.position(game)
        wanted.append(Subject("game", game).key)
    kind = _event_type(replay, event) if event else Event
    concerned = set()
    for position in sorted(replay.positions):
        campaign, event_at = replay.campaign, replay.event(position)
        traces = replay.trail.get(position, ())
        passes = not wanted or keys_concerned(campaign, event_at, traces).issuperset(wanted)
        if passes or replay.target_of(position) in concerned:
            concerned.add(position)
    return [position for position in sorted(concerned) if isinstance(replay.event(position), kind)]


def _event_type(replay: Replay[Any], name: str) -> type[Event]:
    types = replay.ruleset.event_types
    if name not in types:
        raise UsageError(unknown("an event", name, (kind.__name__ for kind in types)))
    return types[name]


@query
def player_named(replay: Replay[Any], name: str) -> str:
    """The declared name of the player with this name or alias, whether or not they have left."""
    campaign = replay.campaign
    if player := campaign.find_player(name):
        return str(player)
    if namesakes := campaign.alias_index.fitting(name):
        raise UsageError(f"{name} could be {listing(namesakes, 'or')}. Give the player's name.")
    raise UsageError(unknown("a player", name, map(str, campaign.players)))


def tables_of_game(ruleset: RuleSet) -> tuple[Table[Any], ...]:
    own, common = projection_for(ruleset).tables, (balances, postings, findings, log, due, disputes)
    taken = Named((table.name, table) for table in common)
    for table in own:
        if taken.get(table.name) not in (None, table):
            raise UsageError(
                f"Every campaign has a table called {table.name}, so {ruleset.title} cannot have "
                f"another. Rename the one in {table.build.__module__}."
            )
    standings = standings_of(ruleset)
    later: tuple[Table[Any], ...] = (totals, history_of(standings)) if standings else (totals,)
    later += (teams,) if standings and has_house_rules(standings) else ()
    # A game from before these may have its own of the same name, and keeps it.
    names = Named((table.name, table) for table in own)
    return (*own, *common, *(table for table in later if table.name not in names))


def tables(replay: Replay[Any]) -> dict[str, Table[Any]]:
    """Every table of this campaign by name, the game's own first."""
    return {table.name: table for table in tables_of_game(replay.ruleset)}


def table_named(replay: Replay[Any], name: str | None = None) -> Table[Any]:
    """The table of this name. With none it is the first, which is the standings."""
    known = Named(tables(replay).items())
    found = known.get(name) if name else next(iter(known))
    if found is None:
        raise UsageError(unknown("a table", name or "", tables(replay)))
    return found


def rows(replay: Replay[Any], table: str = "standings") -> Rows[Any]:
    """The rows of the table with this name, which pandas and polars take as they are."""
    return table_named(replay, table)(replay)


def records(replay: Replay[Any], table: str = "standings") -> list[dict[str, Any]]:
    """The same rows as plain dicts of JSON's types, as `show --format json` prints them."""
    return json.decode(json.encode(rows(replay, table)), type=list[dict[str, Any]])
