"""Fallout: Factions: crews fight for Control of five Locations in Boston."""

from pathlib import Path

from ledger.rulebook import Event, RuleSet
from rules.fallout_factions import boston
from rules.fallout_factions.aggregates import Fallout
from rules.fallout_factions.boston import CAPS, Location, Scenario
from rules.fallout_factions.events import (
    BattlefieldSet,
    CaptiveResolved,
    ChampionKidnapped,
    ChemsPurchased,
    ChemUsed,
    CrewChanged,
    CrewDeployed,
    ExplosivesTested,
    Fate,
    GameEnded,
    GameStarted,
    LeaderNominated,
    Legend,
    LocationChosen,
    Model,
    ModelChanged,
    ModelIncapacitated,
    ModelRecruited,
    ModelRemoved,
    ModelsRepositioned,
    ModelsSatOut,
    PlayerJoined,
    PloyUsed,
    ReinforcementsArrived,
    ReputationRolledOff,
    Role,
    RoundStarted,
    ScenarioChosen,
    ScenarioRolled,
    StoryActionTaken,
    TokenDetonated,
    TokenPrimed,
)
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.readers import READERS

RULES = RuleSet(
    name="fallout-factions",
    title="Fallout: Factions",
    campaign=Fallout,
    options=FalloutOptions,
    events=(
        PlayerJoined,
        CrewChanged,
        ModelRecruited,
        ModelChanged,
        ModelRemoved,
        StoryActionTaken,
        GameStarted,
        LeaderNominated,
        LocationChosen,
        ScenarioRolled,
        ScenarioChosen,
        BattlefieldSet,
        ModelsSatOut,
        ReputationRolledOff,
        ChemsPurchased,
        ModelsRepositioned,
        CrewDeployed,
        RoundStarted,
        ChemUsed,
        PloyUsed,
        ModelIncapacitated,
        ChampionKidnapped,
        TokenPrimed,
        ExplosivesTested,
        TokenDetonated,
        ReinforcementsArrived,
        GameEnded,
        CaptiveResolved,
    ),
    sections=(boston.rules,),
    currency=CAPS,
    # Every event that is not a game's own, so that a game entered late stays in one piece.
    boundaries=(Event,),
    readers=READERS,
)

__all__ = [
    "RULES", "BattlefieldSet", "CaptiveResolved", "ChampionKidnapped", "ChemUsed", "ChemsPurchased",
    "CrewChanged", "CrewDeployed", "ExplosivesTested", "Fallout", "FalloutOptions", "Fate",
    "GameEnded", "GameStarted", "LeaderNominated", "Legend", "Location", "LocationChosen", "Model",
    "ModelChanged", "ModelIncapacitated", "ModelRecruited", "ModelRemoved", "ModelsRepositioned",
    "ModelsSatOut", "PlayerJoined", "PloyUsed", "ReinforcementsArrived", "ReputationRolledOff",
    "Role", "RoundStarted", "Scenario", "ScenarioChosen", "ScenarioRolled", "StoryActionTaken",
    "TokenDetonated", "TokenPrimed",
]  # fmt: skip
