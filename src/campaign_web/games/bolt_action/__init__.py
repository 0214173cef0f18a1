"""Bolt Action's pages."""

from typing import Any

from flask import url_for
from markupsafe import Markup

from campaign_web.forms.controls import Option
from campaign_web.forms.game_pages import GamePages, Known
from campaign_web.games.bolt_action.after_action import after_action, stored_casualties
from campaign_web.games.bolt_action.army_lists import army_list, battle_briefing
from campaign_web.games.bolt_action.company_table import CompanyTable
from campaign_web.games.bolt_action.forgotten_rolls import roll_page, rolls_panel
from campaign_web.games.bolt_action.new_company_page import new_company_page, uploaded_company
from campaign_web.games.bolt_action.recruit_page import recruit_page
from campaign_web.games.bolt_action.thread_page import thread
from campaign_web.games.bolt_action.unit_pages import UNIT_PAGES, company_page, company_panel
from campaign_web.games.bolt_action.unit_ticks import StoredList
from campaign_web.games.bolt_action.usual_forms import TOUCHES
from campaign_web.games.claim_page import claim_page
from ledger import Replay
from projections import bolt_action as tables


def _capitals(replay: Replay[Any], known: Known) -> list[Option]:
    return [Option(r.territory, f"{r.capital_of}'s") for r in tables.map(replay) if r.capital_of]


def _thread_button() -> str:
    address = url_for("record.play", name="thread")
    return Markup('<a class="button quiet" href="{}">Paste a thread</a>').format(address)


PAGES = GamePages(
    titles={
        "ArmyFielded": "Pick the army that played",
        "CasualtyRolled": "Roll for casualties",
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
        "UnitRenamed": "Rename a unit",
        "WeekClosed": "Close the week",
        "WeekExtended": "Extend the week, for a holiday",
    },
    upfront={
        "GameArranged": ["points", "capital", "hired_by", "opponent_hired_by"],
        "GamePlayed": ["roll", "reroll", "points", "capital", "hired_by", "opponent_hired_by"],
        "LogisticsSpent": ["note"],
    },
    labels={
        "GameArranged.capital": _capitals,
        "GamePlayed.capital": _capitals,
    },
    players_upload=True,
    list_builders=frozenset({"BattleScribe", "Easy Army (its JSON)", "New Recruit"}),
    forces={"CompanyFormed": CompanyTable},
    touches=TOUCHES,
    forms={
        "TerritoryClaimed": claim_page,
        "ExperienceEarned": after_action,
        "CasualtyRolled": after_action,
        "ArmyFielded": army_list,
        "CompanyFormed": new_company_page,
        "RecruitRolled": recruit_page,
        **UNIT_PAGES,
    },
    corrections={"CasualtyRolled": stored_casualties},
    pickers={"ArmyFielded": StoredList},
    uploads={"CompanyFormed": uploaded_company},
    briefings={"GamePlayed": battle_briefing},
    pages={"thread": thread, "company": company_page, "roll": roll_page},
    panels={"desk": _thread_button, "mine": lambda: rolls_panel() + company_panel()},
)
