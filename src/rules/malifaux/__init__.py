"""Malifaux: crime syndicates fight over a city's sections and its businesses."""

from pathlib import Path

from ledger.rulebook import Period, Result, RuleSet, Score
from ledger.rulebook.doubles import DOUBLES
from rules import territory
from rules.malifaux import (
    chains,
    choices,
    conquest,
    crews,
    fair_play,
    forces,
    games,
    loot,
    monopolies,
    next_season,
    renames,
    turns,
    victory,
)
from rules.malifaux.aggregates import Malifaux
from rules.malifaux.due import what_is_due, what_is_owed
from rules.malifaux.events import (
    CampaignEnded,
    CrewFormed,
    CrewHired,
    Flips,
    GamePlayed,
    LootChosen,
    MissionPicked,
    Model,
    ModelRenamed,
    ModelsAdded,
    PickOrderChosen,
    Picks,
    PlayerJoined,
    TerritoryClaimed,
    TurnStarted,
)
from rules.malifaux.next_season import BenchCarried
from rules.malifaux.options import MalifauxOptions
from rules.malifaux.shorthand import spell_out
from rules.territory.events import Grid, MapDrawn, TerritoryAssigned

RULES = RuleSet(
    name="malifaux",
    title="Malifaux",
    campaign=Malifaux,
    options=MalifauxOptions,
    events=(
        *territory.MAP_EVENTS,
        territory.ClaimReopened,
        PlayerJoined,
        CrewFormed,
        TurnStarted,
        PickOrderChosen,
        MissionPicked,
        CrewHired,
        GamePlayed,
        TerritoryClaimed,
        LootChosen,
        ModelsAdded,
        ModelRenamed,
        CampaignEnded,
        BenchCarried,
    ),
    # When land changes hands, chains break, then monopolies move, pools follow, and one may win.
    sections=(
        territory.rules,
        turns.rules,
        crews.rules,
        games.rules,
        DOUBLES,
        loot.rules,
        conquest.rules,
        territory.REOPENING,
        chains.rules,
        monopolies.rules,
        forces.rules,
        renames.rules,
        victory.rules,
        next_season.rules,
        choices.rules,
        fair_play.rules,
    ),
    score=Score("territories", lambda _, player: len(player.land)),
    period=Period("turn", TurnStarted, marker_opens=True, fits_the_last=games.fits_the_last_turn),
    secret=crews.CREWS,
    boundaries=(TurnStarted, CampaignEnded),
    due=what_is_due,
    owed=what_is_owed,
    spell_out=spell_out,
    rejoin=next_season.rejoin,
    starter=Path(__file__).with_name("starter.yaml"),
    demo=Path(__file__).with_name("demo"),
)
"""The game, as a `RuleSet`."""

__all__ = [
    # the game
    "RULES", "Malifaux",
    # its events
    "CampaignEnded", "CrewFormed", "CrewHired", "GamePlayed", "LootChosen", "MapDrawn",
    "MissionPicked", "ModelRenamed", "ModelsAdded", "PickOrderChosen", "PlayerJoined",
    "TerritoryAssigned", "TerritoryClaimed", "TurnStarted", "BenchCarried",
    # what its events are made of
    "Flips", "Grid", "Model", "Picks", "Result",
]  # fmt: skip
