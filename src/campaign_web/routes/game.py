"""A game's page: the report's own, under what the visitor can do to confirm it or play it out."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

import ledger
import projections
from campaign_web.club import games_have_steps, now
from campaign_web.forms.event_form import may_record
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import game_pages
from campaign_web.forms.submission import enter
from campaign_web.routes.held import waiting
from campaign_web.visitors import own_name, signed_in, speak_of, visitor
from ledger import Draft
from ledger.rulebook import GameEvent

routes = Blueprint("game", __name__)

_CONFIRMING = ledger.GameConfirmed.__name__


@routes.route("/game", methods=["GET", "POST"])
def game() -> ResponseReturnValue:
    name = _record(request.args.get("game", "")).name

    def show(feedback: Feedback) -> str:
        path = projections.page_about(now(), "game", name) or abort(404)
        return report_page(path, feedback) or abort(404)

    if not visitor():
        return show(Feedback())
    player = own_name() or request.form.get("player")
    confirmation = Draft(_CONFIRMING, {"game": name, "player": player})
    return enter(lambda: [confirmation], show, then=url_for("mine.home"))


def report_page(path: str, feedback: Feedback | None = None) -> str | None:
    """One of the report's files, as this visitor sees it."""
    head = render_template("head.html", has_controls=path.startswith("pages/game-"))
    root = url_for("mine.home")
    frame = projections.Frame(
        head,
        render_template("tabs.html"),
        f"{root}entries/" if visitor() else None,
        speak_of(now()),
        lambda name: _actions(name, feedback or Feedback()) if visitor() else "",
        root,
        seasons=url_for("seasons.seasons"),
        may_rule=bool(visitor()) and not own_name(),
    )
    return projections.page(now(), path, frame)


def _actions(name: str, feedback: Feedback) -> str:
    replay, record = now(), _record(name)
    speak_of(replay, here=name)
    due = [row for row in projections.due.with_references(replay) if row.game == name]
    steps = [row for row in due if row.event != _CONFIRMING]
    own = [row for row in steps if row.player == own_name()]
    held = [each for each in waiting() if _is_about(each.held, record)]
    card = game_pages().cards.get(type(record.entries[0].event).__name__)
    decisive = projections.entry(replay, record.result or record.entries[0].position)
    # A game's end may leave its figures to the recorded steps.
    as_played = game_pages().corrections.get(type(decisive.event).__name__)
    told = projections.summaries(replay, as_played(decisive.event)[:1]) if as_played else ()
    return render_template(
        "game.html",
        game=record,
        feedback=feedback,
        decisive=decisive,
        headline=next(iter(told), decisive.summary),
        held=held,
        card=card and Markup(card(record)),
        own=own,
        awaited=[row for row in steps if row.what not in {mine.what for mine in own}],
        further={} if card else _further_events(record, {row.event for row in own}),
        has_steps=games_have_steps(),
    )


def _is_about(held: ledger.Held, game: projections.GameRecord) -> bool:
    """Whether a held write is of this game. One that waits is of its two players' open game."""
    if not held.waits_for:
        return any(getattr(event, "game", None) == game.name for event in held.events)
    is_of_these_two = {held.player, *held.waits_for} == set(game.parties[:2])
    return is_of_these_two and not game.result


def _record(name: str) -> projections.GameRecord:
    record = projections.game_record(now(), name)
    return record or abort(404, "There is no such game, or it was struck out.")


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
