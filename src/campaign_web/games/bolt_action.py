"""Bolt Action's pages."""

from typing import Any

from flask import url_for
from markupsafe import Markup

from campaign_web.forms.controls import Option
from campaign_web.forms.game_pages import GamePages, Known
from campaign_web.games.army_lists import army_list, battle_briefing
from campaign_web.games.claim_page import claim_page
from campaign_web.games.company_pages import after_action
from campaign_web.games.thread_page import thread
from ledger import Replay
from projections import bolt_action as tables


def _capitals(replay: Replay[Any], known: Known) -> list[Option]:
    return [Option(r.territory, f"{r.capital_of}'s") for r in tables.map(replay) if r.capital_of]


def _features(replay: Replay[Any], known: Known) -> list[Option]:
    return [
        Option(r.territory, note=", ".join(r.features)) for r in tables.map(replay) if r.features
    ]


def _thread_button() -> str:
    address = url_for("record.play", name="thread")
    return Markup('<a class="button quiet" href="{}">Paste a thread</a>').format(address)


PAGES = GamePages(
    titles={
        "WeekExtended": "Extend the week, for a holiday",
        "ArmyFielded": "Pick the army that played",
        "CasualtyRolled": "Roll one unit's casualties",
        "CompanyFormed": "Form a Company",
        "EquipmentRequisitioned": "Buy equipment",
        "ExperienceEarned": "After-action report",
        "LogisticsSpent": "Spend Logistics Points",
        "ModelsReplaced": "Replace lost men",
        "RecruitRolled": "Recruit a unit",
        "SkillRolled": "Roll for a skill",
        "UnitDisbanded": "Disband a unit",
        "UnitPainted": "Mark a unit as painted",
        "UnitPromoted": "Promote a unit",
        "WeekClosed": "Close the week",
    },
    upfront={
        "GameArranged": ["points", "capital", "hired_by", "opponent_hired_by"],
        "GamePlayed": ["roll"],
        "LogisticsSpent": ["note"],
    },
    labels={
        "GameArranged.capital": _capitals,
        "GamePlayed.capital": _capitals,
        "RecruitRolled.using": _features,
    },
    players_upload=True,
    forms={
        "TerritoryClaimed": claim_page,
        "ExperienceEarned": after_action,
        "ArmyFielded": army_list,
    },
    briefings={"GamePlayed": battle_briefing},
    pages={"thread": thread},
    panels={"desk": _thread_button},
)
