"""Bolt Action: a campaign of weeks, territory and Logistics Points."""

from pathlib import Path

from ledger.rulebook import Period, Result, RuleSet
from rules import territory
from rules.bolt_action import capitals, claims, cut_off, games, logistics, victory, weeks
from rules.bolt_action.aggregates import LP, BoltAction
from rules.bolt_action.company_events import (
    COMPANY_EVENTS,
    ArmyFielded,
    CasualtyRolled,
    CompanyFormed,
    EquipmentRequisitioned,
    ExperienceEarned,
    FieldedUnit,
    Kind,
    ModelsReplaced,
    Quality,
    RecruitRolled,
    SkillRolled,
    Trait,
    Unit,
    UnitDisbanded,
    UnitPainted,
    UnitPromoted,
    Upgrade,
    Weapon,
)
from rules.bolt_action.events import (
    GamePlayed,
    LogisticsSpent,
    PlayerJoined,
    TerritoryClaimed,
    WeekClosed,
)
from rules.bolt_action.options import BoltActionOptions, CaptureLimit
from rules.bolt_action.sections import COMPANY_SECTIONS
from rules.importers.bolt_action import READERS
from rules.territory import Grid, MapDrawn, TerritoryAssigned

RULES = RuleSet(
    name="bolt-action",
    title="Bolt Action",
    campaign=BoltAction,
    options=BoltActionOptions,
    events=(
        *territory.MAP_EVENTS,
        PlayerJoined,
        GamePlayed,
        TerritoryClaimed,
        LogisticsSpent,
        WeekClosed,
        *COMPANY_EVENTS,
    ),
    # At a week's close, cut-off land lapses, then ports pay, then the score counts.
    sections=(
        territory.rules,
        weeks.rules,
        games.rules,
        claims.rules,
        capitals.rules,
        cut_off.rules,
        logistics.rules,
        victory.rules,
        *COMPANY_SECTIONS,
    ),
    currency=LP,
    period=Period("week", WeekClosed),
    boundaries=(WeekClosed,),
    readers=READERS,
    starter=Path(__file__).with_name("starter.yaml"),
    demo=Path(__file__).with_name("demo"),
)

__all__ = [
    "RULES", "ArmyFielded", "BoltAction", "BoltActionOptions", "CaptureLimit", "CasualtyRolled",
    "CompanyFormed", "EquipmentRequisitioned", "ExperienceEarned", "FieldedUnit", "GamePlayed",
    "Grid", "Kind", "LogisticsSpent", "MapDrawn", "ModelsReplaced", "PlayerJoined", "Quality",
    "RecruitRolled", "Result", "SkillRolled", "TerritoryAssigned", "TerritoryClaimed", "Trait",
    "Unit", "UnitDisbanded", "UnitPainted", "UnitPromoted", "Upgrade", "Weapon", "WeekClosed",
]  # fmt: skip
