"""The pages of Fallout: Factions. A game's own page is the card that both players share."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

import projections
from campaign_web.club import now, outline, own_name, this_page
from campaign_web.forms.briefing_form import briefing_page
from campaign_web.forms.controls import controls
from campaign_web.forms.event_form import Form, form_page, own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import GamePages
from campaign_web.forms.sent_fields import nested
from campaign_web.forms.submission import enter
from ledger import Draft, MalformedError, Problem
from projections.fallout_factions import briefing
from rules.fallout_factions import GameEnded, GameStarted

_RESULT = "Report just a result"


def just_the_result() -> ResponseReturnValue:
    """A game's start and end in one form, for players who did not follow its steps."""
    typed, own = nested(request.form), own_name()
    known = {"player": own} if own else {}
    start = [replace(f, required=True) for f in own_fields(GameStarted) if f.name not in known]
    (winner,) = (field for field in own_fields(GameEnded) if field.name == "winner")

    def drafts() -> list[Draft]:
        if missing := [field.name for field in start if field.name not in typed]:
            raise MalformedError([Problem("This is needed.", field=name) for name in missing])
        opening = {field.name: typed[field.name] for field in start} | known
        return [Draft("GameStarted", opening), Draft("GameEnded", {"winner": typed.get("winner")})]

    def show(feedback: Feedback) -> str:
        choices = {
            **projections.choices(now(), GameStarted, known, legal=False),
            "winner": outline().players,
        }
        form = Form(this_page(query=False), _RESULT, controls([*start, winner], typed, choices), [])
        *_, location, scenario, won = form.controls
        location.help = "A first game is in the Wasteland."
        scenario.help = "Whoever reports it was the Attacker, unless it was a Skirmish."
        won.help = "Leave it out for a draw."
        return form_page(form, feedback, known)

    return enter(drafts, show)


def _after_the_game() -> str:
    """Income and injuries are not due, since a club may keep them on paper. Most will want them."""
    replay, own = now(), own_name()
    played = [row for row in projections.rows(replay, "games") if row.player == own]
    paid = {row.game for row in projections.rows(replay, "income") if row.player == own}
    unpaid = [row for row in played[-1:] if row.result and row.game not in paid]
    return render_template("games/after_the_game.html", unpaid=unpaid, result=_RESULT)


def _briefing(arranged: projections.Arrangement) -> ResponseReturnValue:
    template = "games/crews_briefing.html"
    return briefing_page(arranged, template, lambda: {"terms": briefing(now(), arranged)})


PAGES = GamePages(
    titles={
        "BattlefieldSet": "Set the Battlefield",
        "CaptiveResolved": "Ransom or interrogate",
        "ChampionKidnapped": "A Champion is kidnapped",
        "ChemUsed": "Use a Chem",
        "ChemsPurchased": "Choose your Chems",
        "CrewChanged": "Change Tier or Home Turf",
        "CrewDeployed": "Deploy",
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
        "GameStarted": [],
        "IncomeCollected": ["caps", "parts", "xp", "control", "scouting"],
        "ModelInjured": ["injury", "absent_for", "dead"],
        "StoryActionTaken": ["model", "caps", "parts", "xp"],
    },
    briefings={"GameStarted": _briefing},
    pages={"result": just_the_result},
    panels={"mine": _after_the_game},
)
