"""A player's first page: their land and force, what is due, and what has happened to them."""

from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

import ledger
import projections
from campaign_web.club import club, now
from campaign_web.forms import receipts
from campaign_web.routes import report
from campaign_web.visitors import bookmarks, own_due, signed_in, visitor
from ledger.rulebook import GameOpening

routes = Blueprint("mine", __name__)

_LATEST, _TILES = 5, 4
_OUT = "absent", "benched"


@routes.get("/")
def home() -> ResponseReturnValue:
    return redirect(receipts.home(**request.args)) if visitor() else report.overview()


@routes.get("/mine")
def mine() -> ResponseReturnValue:
    if signed_in().is_organiser:
        return redirect(url_for("desk.desk"))
    replay, name = now(), signed_in().name
    due, games = own_due(), projections.games_of(replay, name)
    openings = (kind for kind in replay.ruleset.events if issubclass(kind, GameOpening))
    return render_template(
        "mine.html",
        has_land=replay.cached(_has_land),
        winners=replay.cached(_winners),
        figures=_figures(name),
        force=_force(name),
        due=due,
        awaited=projections.awaited_by(replay, name),
        openings=[kind.__name__ for kind in openings],
        news=projections.news_for(replay, name, bookmarks().read),
        games=games[:_LATEST],
        complaints=projections.complaints(replay, name)[-_LATEST:],
        arranged=projections.arrangements(replay, name),
    )


@routes.post("/mine/read")
def mark_read() -> ResponseReturnValue:
    bookmarks().mark_read(request.form.get("_shown_at", 0, type=int))
    return redirect(url_for("mine.mine"), 303)


@routes.get("/pulse")
def pulse() -> ResponseReturnValue:
    """A short text that changes whenever a page may have. Pages that wait poll it."""
    book = club().book
    return Response(f"{len(book)} {len(book.held(signed_in()))}", mimetype="text/plain")


def _has_land(replay: ledger.Replay[Any]) -> bool:
    snapshot = replay.campaign.snapshot()
    return bool(snapshot.owners or snapshot.influence)


def _winners(replay: ledger.Replay[Any]) -> list[str]:
    return [player.name for player in replay.campaign.winners]


def _accounts(replay: ledger.Replay[Any]) -> tuple[str, ...]:
    return tuple(replay.campaign.known_accounts)


def _balance(replay: ledger.Replay[Any], name: str) -> int:
    return int(replay.campaign.players[name].balance(replay.ruleset.currency))


def _figures(name: str) -> dict[str, Any]:
    """Their first numbers in the standings, what they have to spend, and any remarks."""
    replay, currency = now(), now().ruleset.currency
    standings = projections.tables(replay).get("standings")
    rows = (asdict(row) for row in (standings(replay) if standings else ()))
    line = next((row for row in rows if row.pop("player", None) == name), {})
    line = {column: value for column, value in line.items() if column not in replay.unused}
    own = line.pop("accounts", None) or {}
    if own and "score" in line:
        # The club's currencies may count, and then the game's own figure is not the score.
        line = {column: line[column] for column in ("rank", "score") if column in line} | line
    line.pop("winner", None)
    numbers = [(column, n) for column, n in line.items() if type(n) is int and column != currency]
    if currency:
        numbers[_TILES - 1 :] = [(currency, replay.cached(_balance, name))]
    remarks = {column: value for column, value in line.items() if value and type(value) is not int}
    accounts = {n: line[n] for n in replay.cached(_accounts) if n in line}
    return dict(numbers[:_TILES]) | accounts | own | remarks


def _force(name: str) -> list[tuple[str, str | None]]:
    """The names in their roster, each with why it cannot play now, if so."""
    roster = projections.tables(now()).get("roster")
    if not (roster and len(roster.key) > 1):
        return []
    rows = (asdict(row) for row in roster(now()) if row.player == name)
    return [(row[roster.key[1]], next(filter(row.get, _OUT), None)) for row in rows]
