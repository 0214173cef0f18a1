"""A campaign with no rulebook: a league, a ladder or a map. It uses only the public kit."""

from pathlib import Path

from ledger.rulebook import DOUBLES, WEEKS, Period, RuleSet, Score, WeekExtended
from rules import territory
from rules.custom import claims, games, next_season, roster
from rules.custom.aggregates import Custom
from rules.custom.due import what_is_due, what_is_owed
from rules.custom.events import (
    BalanceSpent,
    CampaignEnded,
    GamePlayed,
    PlayerJoined,
    TerritoryClaimed,
    UnitAdded,
    UnitChanged,
    UnitRemoved,
    WeekClosed,
)
from rules.custom.options import POINTS, CustomOptions

RULES = RuleSet(
    name="custom",
    title="A campaign of our own",
    campaign=Custom,
    options=CustomOptions,
    events=(
        *territory.MAP_EVENTS,
        territory.ClaimReopened,
        PlayerJoined,
        GamePlayed,
        TerritoryClaimed,
        BalanceSpent,
        UnitAdded,
        UnitChanged,
        UnitRemoved,
        WeekClosed,
        WeekExtended,
        CampaignEnded,
    ),
    sections=(
        territory.rules,
        WEEKS,
        DOUBLES,
        territory.CLAIMS,
        territory.REOPENING,
        claims.rules,
        games.rules,
        roster.rules,
    ),
    currency=POINTS,
    score=Score("score", Custom.score),
    period=Period("week", WeekClosed, is_optional=True),
    boundaries=(WeekClosed, CampaignEnded),
    due=what_is_due,
    owed=what_is_owed,
    rejoin=next_season.rejoin,
    starter=Path(__file__).with_name("starter.yaml"),
    demo=Path(__file__).with_name("demo"),
)
"""The game, as a `RuleSet`."""

__all__ = [
    # the game
    "RULES", "Custom",
    # its events
    "BalanceSpent", "CampaignEnded", "GamePlayed", "PlayerJoined", "TerritoryClaimed", "UnitAdded",
    "UnitChanged", "UnitRemoved", "WeekClosed",
]  # fmt: skip
