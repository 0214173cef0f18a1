"""The pages of Fallout: Factions. A game's own page is the card that both players share."""

from functools import partial

from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now, outline
from campaign_web.forms.briefing_form import briefing_page
from campaign_web.forms.game_pages import GamePages, Known
from campaign_web.games.fallout_factions import roster
from campaign_web.games.fallout_factions.battlefield import Tokens
from campaign_web.games.fallout_factions.card import STEPS, game_card, mine
from campaign_web.games.fallout_factions.game_end import whole_game
from campaign_web.games.fallout_factions.steps import own_stakes
from ledger.rulebook import Event
from projections.fallout_factions import as_played, briefing, correctable


def _step(kind: type[Event], known: Known) -> ResponseReturnValue | None:
    """A step's own page. For a game or a player that is not there, the usual form says so."""
    game = projections.game_record(now(), known["game"]) if "game" in known else None
    player = known.get("player")
    present = [name for name in outline().players if not game or name in game.parties]
    if ("game" in known and not game) or player not in (None, *present):
        return None
    return STEPS[kind].page(kind, known)


def _briefing(arranged: projections.Arrangement) -> ResponseReturnValue:
    def values() -> Known:
        return {"terms": briefing(now(), arranged), "at_stake": own_stakes()}

    return briefing_page(arranged, "games/fallout/clash_briefing.html", values)


def _correction(event: Event) -> tuple[Event, Known]:
    return as_played(now(), event), correctable(now(), event)


PAGES = GamePages(
    titles={
        "BattlefieldSet": "Set the Battlefield",
        "CaptiveResolved": "Ransom or interrogate",
        "ChampionKidnapped": "A Champion is kidnapped",
        "ChemUsed": "Use a Chem",
        "ChemsPurchased": "Choose your Chems",
        "CrewChanged": "Change Tier or Home Turf",
        "CrewDeployed": "Deploy",
        "CrewFormed": "Give your roster",
        "ExplosivesTested": "Test the explosives",
        "GameEnded": "End the game",
        "GameStarted": "Start a game",
        "IncomeCollected": "Collect income",
        "LeaderNominated": "Name your Leader",
        "LocationChosen": "Choose the Location",
        "ModelChanged": "Change a model",
        "ModelIncapacitated": "A model is out of action",
        "ModelInjured": "Record an injury",
        "ModelRecruited": "Recruit a model",
        "ModelRemoved": "Remove a model",
        "ModelRenamed": "Rename a model",
        "ModelsRepositioned": "Reposition",
        "ModelsSatOut": "Sit models out",
        "PloyUsed": "Use a Ploy",
        "ReinforcementsArrived": "Reinforcements arrive",
        "ReputationRolledOff": "Roll off for Reputation",
        "RoundStarted": "Start the next Round",
        "ScenarioChosen": "Choose the Scenario",
        "ScenarioRolled": "Roll for the Scenario",
        "StoryActionTaken": "Take a Story Action",
        "TokenDetonated": "Short Fuse!",
        "TokenPrimed": "Prime a token",
    },
    upfront={
        "CrewFormed": ["faction", "home_turf"],
        "GameStarted": [],
        "PlayerJoined": ["crew", "faction", "home_turf"],
    },
    list_builders=frozenset({"BattleScribe", "New Recruit"}),
    crews=roster.CREWS,
    forms={**{kind.__name__: partial(_step, kind) for kind in STEPS}, **roster.FORMS},
    corrections={kind.__name__: _correction for kind in STEPS},
    pickers={"BattlefieldSet": Tokens},
    briefings={"GameStarted": _briefing},
    cards={"GameStarted": game_card},
    pages={"result": whole_game},
    panels={"mine": mine},
)
