"""A player's first page."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

import ledger
import projections
from campaign_web.club import now, signed_in, visitor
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
    raised = projections.rows(replay, "disputes")
    disputes = [row for row in raised if row.player == name]
    others = (row for row in raised if row.player != name and row.status == "open" and row.target)
    return render_template(
        "mine.html",
        figures=_figures(name),
        due=projections.due_from(replay, name, with_references=True),
        openings=[kind.__name__ for kind in replay.ruleset.events if issubclass(kind, GameOpening)],
        disputes=[(row, projections.entry(replay, row.position)) for row in disputes[-_LATEST:]],
        disputed=[(row, game) for row in others if (game := _own_game(row.target, name))],
        arranged=projections.arrangements(replay, name),
        rulings=projections.rulings(replay, player=name, recent=True),
    )


def _own_game(position: int, name: str) -> projections.GameRecord | None:
    """The game that this entry belongs to, if the player has a part in it."""
    game = projections.game_record(now(), projections.entry(now(), position).game or "")
    return game if game and name in game.parties else None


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
