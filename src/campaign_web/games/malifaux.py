"""Malifaux's pages: the turn at a glance, its missions to pick, and a crew to hire."""

from typing import Any

from flask import render_template
from flask.typing import ResponseReturnValue

from campaign_web.club import now, own_name
from campaign_web.forms.briefing_form import briefing_page, own_side
from campaign_web.forms.controls import Option
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import GamePages, Known
from campaign_web.games.claim_page import claim_page
from ledger import Replay
from ledger.rulebook import count
from projections import Arrangement, is_too_late_to_choose
from projections.malifaux import briefing, caches, picks, roster


def _models(replay: Replay[Any], known: Known) -> list[Option]:
    pool = (row for row in roster(replay) if row.player == known.get("player") and not row.benched)
    return [Option(row.model, note=count(row.cost, "soulstone"), cost=row.cost) for row in pool]


def _missions(replay: Replay[Any], known: Known) -> list[Option]:
    return [Option(str(r.mission), f"Mission {r.mission}", _about(r)) for r in briefing(replay)]


def _about(mission: Any) -> str:
    seated = f"{' and '.join(mission.players)} there" if mission.players else None
    return " · ".join(filter(None, [mission.story, mission.loot, seated]))


def _hiring(opponent: str) -> str | None:
    is_past = is_too_late_to_choose(now(), {"player": own_name(), "opponent": opponent})
    return None if is_past else form_address("CrewHired", {"opponent": opponent})


def _turn() -> str:
    seats, own = picks(now()), own_name()
    opponent = next(
        (seat.opponent for seat in seats if seat.player == own and seat.status == "picked"), None
    )
    hiring = opponent and _hiring(opponent)
    return render_template("games/turn.html", missions=briefing(now()), seats=seats, hiring=hiring)


def _briefing(arranged: Arrangement) -> ResponseReturnValue:
    own, pair = own_side(arranged), set(arranged.sides)

    def values() -> dict[str, Any]:
        missions = briefing(now())
        return {
            "missions": [row for row in missions if pair == set(row.players)] or missions,
            "caches": [row for row in caches(now()) if pair == {row.player, row.opponent}],
            "hiring": own and _hiring(arranged.against(own)),
        }

    return briefing_page(arranged, "games/mission_briefing.html", values)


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
    labels={
        "CrewHired.models": _models,
        "MissionPicked.mission": _missions,
        "GamePlayed.mission": _missions,
    },
    forms={"TerritoryClaimed": claim_page},
    briefings={"GamePlayed": _briefing},
    panels={"mine": _turn, "desk": _turn},
)
