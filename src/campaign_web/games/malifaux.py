"""Malifaux's pages: the turn at a glance, its missions to pick, and a crew to hire."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import render_template

from campaign_web.addresses import form_address
from campaign_web.club import now, own_name
from campaign_web.forms import Option
from campaign_web.game_pages import GamePages, Known
from campaign_web.games.claiming import claim_page
from ledger import Replay
from projections import choices
from projections.malifaux import briefing, picks, roster


def _choices(replay: Replay[Any], event: str, known: Known) -> Mapping[str, Sequence[Any]]:
    if event == "CrewHired":
        pool = (
            row for row in roster(replay) if row.player == known.get("player") and not row.benched
        )
        return {
            "models": [
                Option(row.model, note=f"{row.cost} soulstones", cost=row.cost) for row in pool
            ]
        }
    if event in ("MissionPicked", "GamePlayed"):
        free = choices(replay, replay.ruleset.event_types[event], known).get("mission")
        missions = (row for row in briefing(replay) if not free or row.mission in free)
        return {
            "mission": [
                Option(str(row.mission), f"Mission {row.mission}", _about(row)) for row in missions
            ]
        }
    return {}


def _about(mission: Any) -> str:
    seated = f"{' and '.join(mission.players)} there" if mission.players else None
    return " · ".join(filter(None, [mission.story, mission.loot, seated]))


def _turn() -> str:
    seats, own = picks(now()), own_name()
    opponent = next(
        (seat.opponent for seat in seats if seat.player == own and seat.status == "picked"), None
    )
    hiring = opponent and form_address("CrewHired", {"opponent": opponent})
    return render_template("games/turn.html", missions=briefing(now()), seats=seats, hiring=hiring)


PAGES = GamePages(
    titles={
        "CrewHired": "Hire a crew",
        "LootChosen": "Choose your loot",
        "MissionPicked": "Pick a mission",
        "ModelsAdded": "Add models to the pool",
        "PickOrderChosen": "Pick first or last",
        "TerritoryClaimed": "Claim a section",
        "TurnStarted": "Start the next turn",
    },
    upfront={"PlayerJoined": ["faction", "leader", "leader_cache", "models"]},
    choices=_choices,
    forms={"TerritoryClaimed": claim_page},
    panels={"mine": _turn, "desk": _turn},
)
