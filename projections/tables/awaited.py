"""The tables of what a campaign is waiting for: `due` and `disputes`."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import to_builtins

from ledger import DisputeRaised, Replay, Status, fields_of
from ledger.engine.awaited import awaited, disputes_of
from ledger.engine.choices import Known, declared, free_id
from ledger.rulebook import Due, Event, GameOpening, Reporter, names_a
from projections.kit.rows import Row, Rows, without_references
from projections.kit.table import table_of

Position = Annotated[int, names_a("event")]


class DueRow(Row, frozen=True):
    """An event that someone still has to record."""

    player: str | None
    """None is the organiser."""
    game: str | None
    event: str
    what: str
    until: dt.date | None
    entries: tuple[dict[str, Any], ...]
    """For each event that is wanted, the fields that are known."""
    choices: dict[str, tuple[Any, ...]]
    """The legal values of the fields that are left to fill in. For a list, of its items."""


class DisputeRow(Row, frozen=True):
    position: int
    player: str
    target: Position | None
    reason: str
    status: str
    ruling: Position | None


@table_of(DisputeRow, key=("position",))
def disputes(replay: Replay[Any]) -> Iterator[DisputeRow]:
    """Each complaint, and whether it is open, upheld or dismissed."""
    for position, ruling in disputes_of(replay).items():
        event = replay.event(position)
        assert isinstance(event, DisputeRaised)
        parts = map(replay.status, replay.parts_of(ruling or 0))
        status = "open" if ruling is None else "upheld" if Status.APPLIED in parts else "dismissed"
        player = str(replay.campaign.find_player(event.player) or event.player)
        target = replay.subject_of(position)
        yield DisputeRow(position, player, target, event.reason, status, ruling)


@table_of(DueRow)
def due(replay: Replay[Any]) -> Iterator[DueRow]:
    """Who still has to record which event. The organiser's rows have no player."""
    for each in awaited(replay):
        for player in each.players or [None]:
            yield _row(replay, each, player.name if player else None)


def due_from(replay: Replay[Any], player: str, *, with_references: bool = False) -> Rows[DueRow]:
    """One player's rows of `due`, and any about their force, such as a Company to form.

    The table itself asks for no force, since a club may keep those on paper.
    """
    rows = replay.cached(_due_from, player)
    return Rows(DueRow, rows if with_references else map(without_references, rows))


def awaited_by(replay: Replay[Any], player: str) -> list[DueRow]:
    """What others must do next in the player's unfinished games, unless the player can too."""
    return replay.cached(_awaited_by, player)


def _awaited_by(replay: Replay[Any], name: str) -> list[DueRow]:
    player, rows = replay.campaign.find_player(name), []
    theirs = (game for game in replay.campaign.games if player in game.parties[:2])
    for game in (game for game in theirs if game.awaits_result):
        steps = {side: due_from(replay, side.name, with_references=True) for side in game.parties}
        if not any(row.game == game.name for row in steps.pop(player)):
            rows += [row for each in steps.values() for row in each if row.game == game.name]
    return rows


def due_row(replay: Replay[Any], event: type[Event], known: Known) -> DueRow | None:
    """The row of `due` that asks for this event with these fields, if one does."""
    is_theirs_alone = "player" in known and event.reporter() is Reporter.PLAYER
    for row in due_from(replay, known["player"]) if is_theirs_alone else due(replay):
        is_theirs = row.player in (known.get("player"), None) or "player" not in known
        if row.event == event.__name__ and row.game == known.get("game", row.game) and is_theirs:
            entries = ({n: str(value) for n, value in entry.items()} for entry in row.entries)
            if any(all(e.get(n, str(v)) == str(v) for n, v in known.items()) for e in entries):
                return row
    return None


def _due_from(replay: Replay[Any], name: str) -> list[DueRow]:
    player = replay.campaign.find_player(name)
    theirs = (a for a in awaited(replay, player) if player in a.players) if player else ()
    return [_row(replay, each, str(player)) for each in theirs]


def _row(replay: Replay[Any], due: Due, player: str | None) -> DueRow:
    game, fields = due.game.name if due.game else None, fields_of(due.event)
    given = {"game": game, "player": player}
    if issubclass(due.event, GameOpening):
        given["id"] = replay.cached(free_id)
    known = {field.name: given[field.name] for field in fields if given.get(field.name)}
    entries = tuple(known | to_builtins(entry) for entry in due.entries)
    shared = entries[0] if len(entries) == 1 else known
    choices = {field.name: field.choices for field in fields if field.required}
    choices |= declared(replay, due.event, shared) if entries else {}
    unfilled = {n: v for n, v in choices.items() if v and any(n not in e for e in entries)}
    return DueRow(player, game, due.event.__name__, due.what, due.until, entries, unfilled)
