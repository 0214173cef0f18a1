"""Malifaux's pages."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import CrewColumns, GamePages, Known
from campaign_web.games.claim_page import claim_page
from campaign_web.games.crew_page import crew_page
from campaign_web.games.malifaux import turns
from campaign_web.games.malifaux.hire_page import hire_page
from campaign_web.visitors import own_name
from ledger import Replay
from projections import due_row, rows
from projections.malifaux import games, loot, pool_with, syndicates
from rules.malifaux import (
    CrewFormed,
    LootChosen,
    MissionPicked,
    Model,
    ModelsAdded,
    PickOrderChosen,
    PlayerJoined,
)

_STARTING_LIST = CrewColumns(
    model=Model, total=pool_with, unit="soulstones", event="CrewFormed", read_as="CrewFormed"
)
_OF_A_CREW = ["faction", "leader", "leader_cache"]


def _loot(replay: Replay[Any], known: Known) -> list[Option]:
    return [Option(row.loot, note=row.effect) for row in loot(replay)]


def _loot_page(known: Known) -> ResponseReturnValue | None:
    """The usual form serves someone who holds the Red Joker, or who lost it unchosen."""
    spent = [row.loot_used for row in games(now()) if row.player == known["player"]][-1:]
    has_one = spent == ["Red Joker"] or due_row(now(), LootChosen, known)
    if request.method == "GET" and own_name() and not has_one:
        return render_template("games/malifaux/loot_chart.html", chart=loot(now()))
    return None


def _late_claim(made: Mapping[str, Control], known: Known) -> None:
    """Leaves bases and the player's own land out of a late claim, as neither can be granted."""
    barred = {
        r.territory for r in rows(now(), "map") if r.base_of or r.owner == known.get("player")
    }
    if land := made.get("territories"):
        land.options = [each for each in land.options if each[0].value not in barred]


def _models_page(kind: type[CrewFormed | ModelsAdded], known: Known) -> ResponseReturnValue | None:
    """A player's first models are their starting list, and any others are added to it."""
    syndicate = next((row for row in syndicates(now()) if row.player == known["player"]), None)
    has_models = bool(syndicate and syndicate.models)
    if kind is CrewFormed and syndicate and has_models and not syndicate.leader:
        # The usual form serves someone who has only a leader left to name.
        return None
    wanted = ModelsAdded if has_models else CrewFormed
    if request.method == "GET" and kind is not wanted:
        return redirect(form_address(wanted.__name__, known))
    given = {name: getattr(syndicate, name, None) or None for name in _OF_A_CREW}
    return crew_page(kind, known, given)


PAGES = GamePages(
    titles={
        "CrewFormed": "Give your leader and list",
        "CrewHired": "Hire a crew",
        "LootChosen": "Choose your loot",
        "MissionPicked": "Pick a mission",
        "ModelRenamed": "Rename a model",
        "ModelsAdded": "Add models to the pool",
        "PickOrderChosen": "Pick first or last",
        "TerritoryClaimed": "Claim a section",
        "TurnStarted": "Start the next turn",
    },
    upfront={"PlayerJoined": _OF_A_CREW, "CrewFormed": _OF_A_CREW},
    labels={
        "GamePlayed.mission": turns.mission_options,
        "LootChosen.loot": _loot,
        "MissionPicked.mission": turns.mission_options,
        "PickOrderChosen.picks": turns.order_options,
    },
    touches={"TerritoryClaimed": _late_claim},
    players_upload=True,
    list_builders=frozenset({"BattleScribe", "New Recruit", "the Malifaux crew builder"}),
    crews={
        "PlayerJoined": _STARTING_LIST,
        "CrewFormed": _STARTING_LIST,
        "ModelsAdded": replace(_STARTING_LIST, unit="soulstones in the pool", read_as=None),
    },
    forms={
        "PlayerJoined": partial(crew_page, PlayerJoined),
        "CrewFormed": partial(_models_page, CrewFormed),
        "ModelsAdded": partial(_models_page, ModelsAdded),
        "TurnStarted": turns.flips_page,
        "PickOrderChosen": partial(turns.pick_page, PickOrderChosen),
        "MissionPicked": partial(turns.pick_page, MissionPicked),
        "CrewHired": hire_page,
        "LootChosen": _loot_page,
        "TerritoryClaimed": claim_page,
    },
    briefings={"GamePlayed": turns.briefing_of},
    pages={"turn": turns.turn_page},
    panels={"mine": turns.panel, "desk": turns.panel},
)
