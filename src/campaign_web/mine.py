"""A player's first page, and the page of one game, where it is confirmed or played out."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

import ledger
import projections
from campaign_web import site
from campaign_web.addresses import form_address
from campaign_web.club import is_theirs, now, own_name, signed_in, visitor
from campaign_web.entering import enter
from campaign_web.feedback import Feedback, digest_of
from campaign_web.game_pages import game_pages
from campaign_web.recording import Form, form_for, may_record
from campaign_web.writing import Draft
from ledger.rulebook import GameEvent, GameOpening

routes = Blueprint("mine", __name__)

_LATEST, _TILES = 5, 4
_CONFIRMING = ledger.GameConfirmed.__name__


@routes.get("/")
def home() -> ResponseReturnValue:
    return redirect(url_for("mine.mine")) if visitor() else site.overview()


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
        due=projections.due_from(replay, name),
        openings=[kind.__name__ for kind in replay.ruleset.events if issubclass(kind, GameOpening)],
        disputes=[(row, projections.entry(replay, row.position)) for row in disputes[-_LATEST:]],
        rulings=[ruling for ruling in rulings if not _is_taking_back(ruling)],
    )


def _is_taking_back(ruling: projections.Ruling) -> bool:
    """That is a correction too, but it is no news to the player who did it."""
    return isinstance(now().event(ruling.position), ledger.EventVoided) and is_theirs(ruling.by)


def _figures(name: str) -> dict[str, Any]:
    """Their first numbers in the standings, what they have to spend, and any remarks."""
    replay, currency = now(), now().ruleset.currency
    standings = projections.tables(replay).get("standings")
    rows = (asdict(row) for row in (standings(replay) if standings else ()))
    line = next((row for row in rows if row.pop("player", None) == name), {})
    numbers = [(column, n) for column, n in line.items() if type(n) is int and column != currency]
    if currency:
        with replay.reading():
            numbers[_TILES - 1 :] = [(currency, replay.campaign.players[name].balance(currency))]
    remarks = {column: value for column, value in line.items() if value and type(value) is not int}
    return dict(numbers[:_TILES]) | remarks


@routes.route("/game", methods=["GET", "POST"])
def game() -> ResponseReturnValue:
    name = request.args.get("game", "")

    def drafts() -> list[Draft]:
        if request.form.get("_seen") != _state_of(_record(name)):
            raise ledger.UsageError("The game has changed since you saw it. Look at it again.")
        return [Draft(_CONFIRMING, {"game": name, "player": signed_in().name})]

    def show(feedback: Feedback) -> str:
        replay, record = now(), _record(name)
        due = [row for row in projections.due(replay) if row.game == record.name]
        own = [row for row in due if row.player == own_name() and row.event != _CONFIRMING]
        table = projections.tables(replay).get("games")
        return render_template(
            "game.html",
            game=record,
            feedback=feedback,
            decisive=_decisive(record)[-1],
            seen=_state_of(record),
            sides=[
                asdict(row) for row in (table(replay) if table else ()) if row.game == record.name
            ],
            unshown=("game", "player", "opponent", "date", *game_pages().unshown),
            own=own,
            step=_next_step(own),
            waiting=[
                r
                for r in due
                if r.what not in {mine.what for mine in own} and r.event != _CONFIRMING
            ],
            further=_further_events(record, {row.event for row in own}),
            has_steps=replay.ruleset.game_end is not GameOpening,
        )

    return enter(drafts, show, then=url_for("mine.mine"))


def _record(name: str) -> projections.GameRecord:
    return projections.game_record(now(), name) or abort(
        404, "There is no such game, or it was struck out."
    )


def _decisive(record: projections.GameRecord) -> list[projections.Entry]:
    """What a confirmation agrees with: how the game began, and how it ended."""
    kinds = GameOpening, now().ruleset.game_end
    return [entry for entry in record.entries if isinstance(entry.event, kinds)]


def _state_of(record: projections.GameRecord) -> str:
    return digest_of([entry.event for entry in _decisive(record)])


def _next_step(own: list[projections.DueRow]) -> Form | None:
    """In a game of several steps, the player's next one is filled in on the game's own page."""
    ruleset = now().ruleset
    if ruleset.game_end is GameOpening or not own or len(own[0].entries) != 1:
        return None
    known = {name: value for name, value in own[0].entries[0].items() if value is not None}
    return form_for(ruleset.event_types[own[0].event], known, {})


def _further_events(record: projections.GameRecord, due: set[str]) -> dict[str, str]:
    """What else this game can take from the visitor, each with the address of its form."""
    replay, name = now(), own_name()
    if not (signed_in().is_organiser or name in record.parties):
        return {}
    kinds = (k for k in replay.ruleset.events if issubclass(k, GameEvent) and may_record(k))
    return {
        kind.__name__: form_address(kind.__name__, {"game": record.name})
        for kind in kinds
        if kind.__name__ not in due
        and projections.open_games(replay, kind, name, record.name)[record.name]
    }
