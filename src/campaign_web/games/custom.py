"""The pages of a club's own campaign."""

from typing import Any

from flask import render_template, request

from campaign_web.club import now
from campaign_web.forms.controls import Option
from campaign_web.forms.game_pages import GamePages, Known
from campaign_web.games.claim_page import claim_page
from ledger import Replay
from projections.custom import roster, standings


def _balances(replay: Replay[Any], known: Known) -> list[Option]:
    own = (row for row in standings(replay) if row.player == known.get("player"))
    held = (each for row in own for each in ({"points": row.points} | row.accounts).items())
    return [Option(account, note=f"{balance} to spend") for account, balance in held]


def _empty_roster(known: Known) -> str | None:
    if request.method == "POST" or _units(now(), known):
        return None
    return render_template("games/empty_roster.html", player=known["player"])


def _units(replay: Replay[Any], known: Known) -> list[Option]:
    own = (row for row in roster(replay) if row.player == known.get("player"))
    notes = ((row.unit, (each for each in (row.value, row.notes) if each)) for row in own)
    return [Option(unit, note=" · ".join(map(str, told))) for unit, told in notes]


PAGES = GamePages(
    titles={
        "BalanceSpent": "Buy something",
        "UnitAdded": "Add a unit",
        "UnitChanged": "Update a unit",
        "UnitRemoved": "Remove a unit",
        "WeekClosed": "Close the week",
        "WeekExtended": "Extend the week, for a holiday",
    },
    upfront={"GamePlayed": ["allies", "opponent_allies"], "PlayerJoined": ["home", "team"]},
    labels={
        "BalanceSpent.account": _balances,
        "UnitChanged.unit": _units,
        "UnitRemoved.unit": _units,
    },
    forms={
        "TerritoryClaimed": claim_page,
        "UnitChanged": _empty_roster,
        "UnitRemoved": _empty_roster,
    },
)
