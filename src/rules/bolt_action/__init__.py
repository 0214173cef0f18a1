"""Bolt Action: a campaign of weeks, territory and Logistics Points."""

from pathlib import Path

from ledger.rulebook import DOUBLES, WEEKS, Period, Result, RuleSet, Score, WeekExtended
from rules import territory
from rules.bolt_action import (
    capitals,
    casualties,
    choices,
    claims,
    company,
    cut_off,
    experience,
    fair_play,
    fielding,
    forming,
    games,
    logistics,
    next_season,
    recruits,
    replacements,
    sequence,
    skills,
    victory,
    weeks,
)
from rules.bolt_action.aggregates import LP, BoltAction
from rules.bolt_action.due import what_is_due, what_is_owed
from rules.bolt_action.events import (
    COMPANY_EVENTS,
    ArmyFielded,
    CasualtyRolled,
    CompanyFormed,
    EquipmentRequisitioned,
    ExperienceEarned,
    FieldedUnit,
    GameArranged,
    GamePlayed,
    Kind,
    LogisticsSpent,
    ModelsReplaced,
    PlayerJoined,
    PostSettled,
    Quality,
    RecruitRolled,
    SkillRolled,
    TerritoryClaimed,
    Trait,
    Unit,
    UnitDisbanded,
    UnitPainted,
    UnitPromoted,
    UnitRenamed,
    Upgrade,
    Weapon,
    WeekClosed,
)
from rules.bolt_action.next_season import CompanyCarried
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.shorthand import spell_out
from rules.territory.events import Grid, MapDrawn, TerritoryAssigned

RULES = RuleSet(
    name="bolt-action",
    title="Bolt Action",
    campaign=BoltAction,
    options=BoltActionOptions,
    events=(
        *territory.MAP_EVENTS,
        territory.ClaimReopened,
        PlayerJoined,
        GameArranged,
        GamePlayed,
        TerritoryClaimed,
        LogisticsSpent,
        WeekClosed,
        WeekExtended,
        PostSettled,
        *COMPANY_EVENTS,
        CompanyCarried,
    ),
    # At a week's close, cut-off land lapses, then ports pay, then the score counts.
    sections=(
        territory.rules,
        WEEKS,
        weeks.rules,
        games.rules,
        DOUBLES,
        territory.CLAIMS,
        territory.REOPENING,
        claims.rules,
        capitals.rules,
        cut_off.rules,
        logistics.rules,
        victory.rules,
        company.rules,
        forming.rules,
        fielding.rules,
        experience.rules,
        skills.rules,
        casualties.rules,
        sequence.rules,
        replacements.rules,
        recruits.rules,
        next_season.rules,
        choices.rules,
        fair_play.rules,
    ),
    currency=LP,
    score=Score("score", BoltAction.score),
    period=Period("week", WeekClosed),
    boundaries=(WeekClosed,),
    due=what_is_due,
    owed=what_is_owed,
    cautions=games.cautions,
    spell_out=spell_out,
    rejoin=next_season.rejoin,
    starter=Path(__file__).with_name("starter.yaml"),
    demo=Path(__file__).with_name("demo"),
)
"""The game, as a `RuleSet`."""

__all__ = [
    # the game
    "RULES", "BoltAction",
    # its events
    "ArmyFielded", "CasualtyRolled", "CompanyFormed", "EquipmentRequisitioned", "ExperienceEarned",
    "GameArranged", "GamePlayed", "LogisticsSpent", "MapDrawn", "ModelsReplaced", "PlayerJoined",
    "PostSettled", "RecruitRolled", "SkillRolled", "TerritoryAssigned", "TerritoryClaimed",
    "UnitDisbanded", "UnitPainted", "UnitPromoted", "UnitRenamed", "WeekClosed", "WeekExtended",
    "CompanyCarried",
    # what its events are made of
    "FieldedUnit", "Grid", "Kind", "Quality", "Result", "Trait", "Unit", "Upgrade", "Weapon",
]  # fmt: skip
