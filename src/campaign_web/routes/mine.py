"""A player's first page."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

import ledger
import projections
from campaign_web.club import is_theirs, now, signed_in, visitor
from campaign_web.routes import report
from ledger.rulebook import GameOpening

routes = Blueprint("mine", __name__)

_LATEST, _TILES = 5, 4


@routes.get("/")
def home() -> ResponseReturnValue:
    return redirect(url_for("mine.mine")) if visitor() else report.overview()


@routes.get("/mine")
def mine() -> ResponseReturnValue:
    if signed_in().is_organiser:
        return redirect(url_for("desk.desk"))
    replay, name = now(), signed_in().name
    disputes = [row for row in projections.rows(replay, "disputes") if row.player == name]
    rulings = projections.rulings(replay, player=name)
    return render_template(
        "mine.html",
        figures=_figures(name),
        due=projections.due_from(replay, name, with_references=True),
        openings=[kind.__name__ for kind in replay.ruleset.events if issubclass(kind, GameOpening)],
        disputes=[(row, projections.entry(replay, row.position)) for row in disputes[-_LATEST:]],
        rulings=[ruling for ruling in rulings if not _is_taking_back(ruling.position)],
    )


def _is_taking_back(position: int) -> bool:
    """That is a correction too, but it is no news to the player who did it."""
    event = now().event(position)
    return isinstance(event, ledger.EventVoided) and is_theirs(event.by)


def _balance(replay: ledger.Replay[Any], name: str) -> int:
    return int(replay.campaign.players[name].balance(replay.ruleset.currency))


def _figures(name: str) -> dict[str, Any]:
    """Their first numbers in the standings, what they have to spend, and any remarks."""
    replay, currency = now(), now().ruleset.currency
    standings = projections.tables(replay).get("standings")
    rows = (asdict(row) for row in (standings(replay) if standings else ()))
    line = next((row for row in rows if row.pop("player", None) == name), {})
    numbers = [(column, n) for column, n in line.items() if type(n) is int and column != currency]
    if currency:
        numbers[_TILES - 1 :] = [(currency, replay.cached(_balance, name))]
    remarks = {column: value for column, value in line.items() if value and type(value) is not int}
    return dict(numbers[:_TILES]) | remarks
