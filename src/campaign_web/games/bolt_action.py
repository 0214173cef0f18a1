"""Bolt Action's pages."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign_web.forms import Option
from campaign_web.game_pages import GamePages, Known
from campaign_web.games.claiming import claim_page
from campaign_web.games.companies import after_action, army_list
from campaign_web.games.thread import thread
from ledger import Replay
from projections import bolt_action as tables


def _choices(replay: Replay[Any], event: str, known: Known) -> Mapping[str, Sequence[Any]]:
    if event == "GamePlayed":
        capitals = (row for row in tables.map(replay) if row.capital_of)
        return {"capital": [Option(row.territory, f"{row.capital_of}'s") for row in capitals]}
    if event == "RecruitRolled":
        held = (row for row in tables.map(replay) if row.owner == known.get("player"))
        helping = (row for row in held if {"field", "factory"} & set(row.features))
        return {"using": [Option(row.territory, note=", ".join(row.features)) for row in helping]}
    return {}


PAGES = GamePages(
    titles={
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
    upfront={"GamePlayed": ["roll"], "LogisticsSpent": ["note"]},
    choices=_choices,
    players_upload=True,
    forms={
        "TerritoryClaimed": claim_page,
        "ExperienceEarned": after_action,
        "ArmyFielded": army_list,
    },
    pages={"thread": thread},
    panels={"desk": lambda: '<a class="button quiet" href="/play/thread">Paste a thread</a>'},
)
