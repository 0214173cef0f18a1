"""A campaign's figures at one point, and the net change between two such points."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ledger import Replay
from ledger.engine.queries import query
from ledger.engine.recording import Posted
from ledger.rulebook import Named, Player, name_key
from ledger.rulebook.english import account_in_words, bracketed, in_words, listing
from projections.kit.columns import echoes
from projections.kit.phrases import heading
from projections.tables.common import tables
from rules.territory import MapDrawn
from rules.territory.redrawing import new_names

LAND = "land"


class NetChange(Struct, frozen=True):
    """One figure of one player that moved."""

    player: str
    figure: str
    """A column of the standings, `team_score`, or `land`, whose `before` is what was lost."""
    before: Any
    after: Any


@dataclass(frozen=True, eq=False)
class Figures:
    postings: dict[str, list[Posted]]
    standings: dict[str, Any]
    owners: dict[str, str]
    refused: frozenset[int]
    names: dict[int, str]
    """Each player's name at this point, by the position at which they joined."""
    drawing: MapDrawn | None = None
    balances: dict[tuple[int, str], tuple[str, int]] = field(default_factory=dict)
    """The name and balance of each account that the standings do not show."""
    _net: "dict[Figures, tuple[NetChange, ...]]" = field(default_factory=dict)

    @cached_property
    def team_scores(self) -> Counter[str | None]:
        scores = Counter[str | None]()
        for row in self.standings.values():
            if team := getattr(row, "team", None):
                scores[team] += getattr(row, "score", 0)
        return scores

    def name_of(self, joined_at: int, name: str) -> str:
        """What a player of another point is called at this one."""
        return self.names.get(joined_at, name)

    def net_since(self, before: "Figures") -> tuple[NetChange, ...]:
        """What has moved since then. It is kept, as every statement tells every ruling again."""
        if before not in self._net:
            self._net[before] = tuple(_net_changes(before, self))
        return self._net[before]

    def balances_since(self, before: "Figures") -> tuple[NetChange, ...]:
        """The accounts that have moved outside the standings, such as a unit's experience."""
        names, moved = before.names | self.names, []
        for key, (account, _) in (before.balances | self.balances).items():
            was, now = (each.balances.get(key, (account, 0))[1] for each in (before, self))
            if was != now:
                moved.append(NetChange(names[key[0]], "accounts", {account: was}, {account: now}))
        return tuple(moved)


def changed_names(earlier: dict[int, str], later: dict[int, str]) -> dict[str, str]:
    """Maps each old name to the new one, for the players renamed between two `names_of`."""
    pairs = ((name, later.get(joined_at, name)) for joined_at, name in earlier.items())
    return {old: new for old, new in pairs if old != new}


def names_of(replay: Replay[Any]) -> dict[int, str]:
    """Each player's name, by the position at which they joined."""
    return {player.joined_at: player.name for player in replay.campaign.players}


@query
def figures_of(replay: Replay[Any], until: int | None = None) -> Figures:
    if until:
        return figures_of(replay.until(until))
    # The postings are asked for first, so that a brief replay records them in its one fold.
    postings: defaultdict[str, list[Posted]] = defaultdict(list)
    for posted in replay.postings:
        postings[posted.player].append(posted)
    table = tables(replay).get("standings")
    rows = table(replay) if table and "player" in table.columns else []
    standings = {row.player: row for row in rows}
    return Figures(
        postings=dict(postings),
        standings=standings,
        owners=replay.campaign.snapshot().owners,
        refused=frozenset(replay.refused),
        names=names_of(replay),
        drawing=getattr(replay.campaign, "drawing", None),
        balances={
            (player.joined_at, key): balance
            for player in replay.campaign.players
            for key, balance in _balances(player, standings.get(player.name))
        },
    )


def _balances(player: Player, row: Any) -> Iterator[tuple[str, tuple[str, int]]]:
    """A unit's account is keyed by the unit's first name, so that a renaming moves nothing."""
    columns = asdict(row) if row else {}
    shown = set(map(name_key, [*columns, *(columns.get("accounts") or ())]))
    renamed = player.renamed_members
    first_names = {renamed[old].name: old for old in reversed(renamed.names())}
    for account in (each for each in player.accounts if name_key(each.name) not in shown):
        kind, _, which = account_in_words(account.name).partition(":")
        key = name_key(f"{kind}:{first_names.get(which, which)}")
        yield key, (f"{kind} ({which})" if which else kind, account.balance)


def _net_changes(before: Figures, after: Figures) -> Iterator[NetChange]:
    """Yields the changes player by player, in the order of the earlier standings."""
    renamed = changed_names(before.names, after.names)
    old_map, new_map = before.drawing, after.drawing
    places = Named[str]()
    if old_map and new_map and old_map != new_map:
        places = new_names(old_map, new_map)
    owners = {
        places.get(land) or land: renamed.get(who, who) for land, who in before.owners.items()
    }
    standings = {renamed.get(name, name): row for name, row in before.standings.items()}
    lost, gained = _only_in(owners, after.owners), _only_in(after.owners, owners)
    for player in dict.fromkeys([*standings, *after.standings, *lost, *gained]):
        rows = standings.get(player), after.standings.get(player)
        old, new = (asdict(row) if row else {} for row in rows)
        told = {"player", *echoes([row for row in rows if row])}
        for column in {**old, **new}:
            if column not in told and _differs(old.get(column), new.get(column)):
                yield NetChange(player, column, old.get(column), new.get(column))
        was, now = before.team_scores.get(old.get("team")), after.team_scores.get(new.get("team"))
        if was != now and any(old.get(each) != new.get(each) for each in ("score", "team")):
            yield NetChange(player, "team_score", was, now)
        if player in lost or player in gained:
            yield NetChange(player, LAND, lost.get(player, []), gained.get(player, []))


def _differs(before: Any, after: Any) -> bool:
    """What comes or goes with nothing in it, such as a new currency, has not moved."""
    if not (before or after):
        return False
    if isinstance(before, dict) or isinstance(after, dict):
        before, after = ({k: v for k, v in (each or {}).items() if v} for each in (before, after))
    return bool(before != after)


def _only_in(owners: dict[str, str], others: dict[str, str]) -> dict[str, list[str]]:
    land: dict[str, list[str]] = {}
    for territory, owner in owners.items():
        if others.get(territory) != owner:
            land.setdefault(owner, []).append(territory)
    return land


def net_in_words(changes: Iterable[NetChange]) -> dict[str, str]:
    """For each player, such as `score 14 -> 5, LP 25 -> 175, loses 14 and 15`."""
    players: dict[str, list[str]] = {}
    for change in changes:
        players.setdefault(change.player, []).extend(_phrases(change))
    return {player: ", ".join(phrases) for player, phrases in players.items()}


def _phrases(change: NetChange) -> list[str]:
    if change.figure == LAND:
        moves = ("loses", change.before), ("gains", change.after)
        return [f"{verb} {listing(land)}" for verb, land in moves if land]
    if change.figure == "accounts":
        old, new = change.before or {}, change.after or {}
        balances = ((name, old.get(name, 0), new.get(name, 0)) for name in old | new)
        return [f"{name} {was} -> {now}" for name, was, now in balances if was != now]
    label = heading(change.figure)
    was, now = (
        bracketed(value) if in_words(value) else "none" for value in (change.before, change.after)
    )
    return [f"{label if label[:2].isupper() else label.lower()} {was} -> {now}"]
