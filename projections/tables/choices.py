"""What may be picked for the fields of an event, so that nobody has to type a name."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from ledger import (
    Event,
    Field,
    Finding,
    MalformedError,
    Replay,
    fields_of,
    parse_event,
    types_within,
)
from ledger.rulebook import Campaign, GameOpening, Joining, Reporter
from ledger.rulebook.campaign import DICE_RANGE
from projections.tables.awaited import DueRow, due, due_from
from projections.tables.columns import kinds_of
from projections.tables.common import tables
from projections.tables.territory import land_of

Known = Mapping[str, Any]
Choices = dict[str, tuple[Any, ...]]

_LARGEST_DIE = 20
_RECENT_GAMES = 12
# Each choice that is tried costs a judging of the event.
_MOST_TO_TRY = 100


def choices(
    replay: Replay[Any], event: type[Event], known: Known, *, legal: bool = True
) -> Choices:
    """For each open field that has a list of values, that list. `known` has the other fields.

    With `legal`, a value is left out where the rules refuse it whatever else is chosen.
    """
    with replay.reading():
        fields = [field for field in fields_of(event) if field.name not in known]
        found = {field.name: tuple(_candidates(replay, event, field, known)) for field in fields}
        found = {name: values for name, values in found.items() if values}
        row = due_row(replay, event, known) if legal else None
        settled = {name: v for name, v in (row.choices if row else {}).items() if name not in known}
        found |= settled
        for field in fields:
            if field.name in found and field.name not in settled:
                found[field.name] = _narrowed(replay, event, field, known, found, legal)
    return {name: values for name, values in found.items() if values is not None}


def due_row(replay: Replay[Any], event: type[Event], known: Known) -> DueRow | None:
    """The row of `due` that asks for this event with these fields, if one does."""
    is_theirs_alone = "player" in known and event.reporter() is Reporter.PLAYER
    for row in due_from(replay, known["player"]) if is_theirs_alone else due(replay):
        is_theirs = row.player in (known.get("player"), None) or "player" not in known
        if row.event == event.__name__ and row.game == known.get("game", row.game) and is_theirs:
            entries = ({n: str(value) for n, value in entry.items()} for entry in row.entries)
            if any(
                all(entry.get(n, str(v)) == str(v) for n, v in known.items()) for entry in entries
            ):
                return row
    return None


def open_games(
    replay: Replay[Any], event: type[Event], player: str | None, *among: str
) -> dict[str, bool]:
    """Whether each game can take this event now. The default is the player's latest games."""
    known = {"player": player} if player and "player" in event.__struct_fields__ else {}
    asked = {
        r.game for r in due(replay) if r.event == event.__name__ and player in (r.player, None)
    }
    with replay.reading():
        games = dict.fromkeys(
            among or [*_games(replay.campaign, player), *filter(None, asked)], True
        )
        for game in games.keys() - asked:
            given = {**known, "game": game}
            refusals = _refusals(replay, event, given, choices(replay, event, given, legal=False))
            games[game] = not any(refusal.field in ("game", "player", None) for refusal in refusals)
    return games


def _games(campaign: Campaign[Any, Any, Any], name: str | None) -> list[str]:
    player = campaign.find_player(name or "")
    theirs = (g.name for g in reversed(list(campaign.games)) if not player or player in g.parties)
    return list(islice(theirs, _RECENT_GAMES))


def _candidates(
    replay: Replay[Any], event: type[Event], field: Field, known: Known
) -> Iterator[Any]:
    campaign = replay.campaign
    game = campaign.games.get(known.get("game", ""))
    player = campaign.find_player(known.get("player", ""))
    match field.refers_to:
        case None:
            yield from field.choices
        case "player" if issubclass(event, Joining):
            return
        case "player" if game:
            yield from map(str, game.parties)
        case "player":
            yield from (p.name for p in campaign.players if not p.left and p is not player)
        case "game":
            yield from _games(campaign, known.get("player"))
        case "territory":
            yield from (territory.name for territory in land_of(replay))
        case "roll":
            yield from () if _is_list(field) else range(1, _LARGEST_DIE + 1)
        case kind:
            owners = {player.name} if player else set(map(str, game.parties if game else ()))
            names = _roster(replay, kind, owners)
            yield from names if _is_list(field) else dict.fromkeys(names)


def _roster(replay: Replay[Any], kind: str, owners: set[str]) -> list[str]:
    """Their units, models or the like, from the first table that lists such things."""
    for table in tables(replay).values():
        row: type[Struct] = table.row
        columns = [column for column, named in kinds_of(row).items() if named == kind]
        if columns and "player" in table.columns:
            return [getattr(line, columns[0]) for line in table(replay) if line.player in owners]
    return []


def _narrowed(
    replay: Replay[Any], event: type[Event], field: Field, known: Known, found: Choices, legal: bool
) -> Any:
    """None for a die of unknown size."""
    values, is_die = found[field.name], field.refers_to == "roll"
    if not (is_die or (legal and field.required and not _is_list(field))):
        return values
    if len(values) > _MOST_TO_TRY:
        return values
    # A second die, such as a reroll, is malformed without the first.
    dice = {
        f.name: 1 for f in fields_of(event) if is_die and f.refers_to == "roll" and f.name in found
    }

    def is_refused(value: Any) -> bool:
        refusals = _refusals(replay, event, {**dice, **known, field.name: value}, found)
        return any(r.rule == DICE_RANGE.id if is_die else r.field == field.name for r in refusals)

    kept = tuple(value for value in values if not is_refused(value))
    is_unknown = is_die and not (legal and 0 < len(kept) < len(values))
    return None if is_unknown else kept


def _refusals(
    replay: Replay[Any], kind: type[Event], known: Known, found: Choices
) -> list[Finding]:
    """Those of such an event, with any value in each field that it needs besides."""
    fields = {f.name: _any_value(f, found) for f in fields_of(kind) if f.required} | dict(known)
    if issubclass(kind, GameOpening):
        fields["id"] = replay.cached(_free_id)
    try:
        event = parse_event(replay.ruleset, kind.__name__, fields)
    except MalformedError:
        return []
    if not replay.timeline.order.lands_last(event):
        event = replace(event, date=replay.timeline.order.earliest_day_at_end)
    return [finding for finding in replay.judge(event) if finding.refuses]


def _free_id(replay: Replay[Any]) -> str:
    return next(replay.history.free_ids())


def _any_value(field: Field, found: Choices) -> Any:
    value = (found.get(field.name) or field.choices or ("1",))[0]
    for shape in types_within(field.type):
        if isinstance(shape, inspect.StructType) and field.name not in found:
            value = {
                part.name: _any_value(part, {}) for part in fields_of(shape.cls) if part.required
            }
    if any(isinstance(shape, inspect.DictType) for shape in types_within(field.type, items=False)):
        return dict.fromkeys(found.get(field.name) or (), 0)
    return [value] if _is_list(field) else value


def _is_list(field: Field) -> bool:
    shapes = types_within(field.type, items=False)
    return any(isinstance(shape, inspect.CollectionType | inspect.DictType) for shape in shapes)
