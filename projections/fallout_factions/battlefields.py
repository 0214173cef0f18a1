"""The table of a Kidnap or a Sabotage: its tokens, and where the next may go."""

from collections.abc import Iterator
from math import ceil, dist

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from rules.fallout_factions import BattlefieldSet, Fallout, Scenario
from rules.fallout_factions.aggregates import Battle, Token
from rules.fallout_factions.battlefield import (
    BATTLEFIELD_TOKENS,
    TOKENS,
    misplaced,
    setup_areas,
    tokens_wanted,
)
from rules.fallout_factions.events import Spot
from rules.fallout_factions.options import FalloutOptions

_MOST_COLUMNS = 40
_REACH, _ON_A_TOKEN = 1 / 12, 1 / 20
"""How far a finger may be off, as a part of the table's width."""


class Battlefield(Struct, frozen=True):
    """A table and its tokens. A spot is in inches from the Attacker's corner."""

    width: float
    depth: float
    areas: dict[Spot, float]
    """The corner and radius of each Setup Area."""
    has_diagonal: bool
    titles: dict[str, str]
    """For each field of BattlefieldSet that this Scenario has, what its tokens are called."""
    wanted: dict[str, int]
    placed: dict[str, tuple[Spot, ...]]
    states: tuple[tuple[str, str], ...]
    """Each Objective's state, alone and with its Harm."""
    next: str | None
    """The field whose token is to be placed next."""
    open: tuple[Spot, ...]
    """Where that may go."""

    def tapped(self, spot: Spot) -> dict[str, tuple[Spot, ...]]:
        """The tokens after a tap, which lifts the one there, or places one at the nearest spot."""
        for kind, spots in self.placed.items():
            kept = tuple(each for each in spots if dist(each, spot) > self.width * _ON_A_TOKEN)
            if kept != spots:
                return self.placed | {kind: kept}
        near = [each for each in self.open if dist(each, spot) <= self.width * _REACH]
        if not (near and self.next):
            return self.placed
        nearest = min(near, key=lambda each: dist(each, spot))
        return self.placed | {self.next: (*self.placed[self.next], nearest)}


@query
def battlefield(
    replay: Replay[Fallout], game: str, laying: BattlefieldSet | None = None
) -> Battlefield | None:
    """As it was recorded, or as it is being laid. None in a Scenario that has no tokens."""
    battle, options = replay.campaign.games.get(game), replay.campaign.options
    if not (battle and (wanted := tokens_wanted(options, battle.scenario))):
        return None
    laid = laying or battle.battlefield
    placed = {kind: getattr(laid, kind, None) or () for kind in wanted}
    lacking = (kind for kind in wanted if len(placed[kind]) < wanted[kind])
    kind = next(lacking, None) if laying else None
    return Battlefield(
        options.board_width,
        options.board_depth,
        setup_areas(options, battle.scenario),
        battle.scenario is Scenario.SABOTAGE,
        {name: TOKENS[name] for name in wanted},
        wanted,
        placed,
        tuple((token.state.value, state_of(token)) for token in battle.tokens),
        kind,
        tuple(_open_spots(options, battle, placed, kind)) if kind else (),
    )


def state_of(token: Token) -> str:
    return token.state.title() + (f", {token.harm} Harm" if token.harm else "")


def _open_spots(
    options: FalloutOptions, game: Battle, placed: dict[str, tuple[Spot, ...]], kind: str
) -> Iterator[Spot]:
    is_checked = options.enforces(BATTLEFIELD_TOKENS)
    step = ceil(max(options.board_width, options.board_depth) / _MOST_COLUMNS)
    for x in range(0, int(options.board_width) + 1, step):
        for y in range(0, int(options.board_depth) + 1, step):
            tried = {"objectives": (), **placed, kind: (*placed[kind], (x, y))}
            if not (is_checked and any(misplaced(options, game.scenario, **tried))):
                yield x, y
