"""Bolt Action: a game of the open week that was saved without its territory roll."""

from typing import Any

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms.controls import control
from campaign_web.forms.event_form import Form, form_page, own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.submission import enter
from campaign_web.visitors import own_name, signed_in
from ledger import DisputeRaised, Draft, UsageError
from projections.bolt_action import games_without_a_roll
from rules.bolt_action import GamePlayed

_ROLL = own_fields(GamePlayed)["roll"]


def rolls_panel() -> str:
    games = games_without_a_roll(now(), own_name() or "")
    records = [projections.game_record(now(), game) for game in games]
    return render_template("games/bolt_action/forgotten_rolls.html", games=records)


def roll_page() -> ResponseReturnValue:
    """The form for a forgotten roll. It gives both sides land, so it goes to the organiser."""
    game: Any = projections.game_record(now(), request.args.get("game", ""))
    if not (game and own_name() in game.parties):
        abort(404, "That is no game of yours.")
    roll = request.form.get("roll")

    def drafts() -> list[Draft]:
        if not roll:
            raise UsageError("Pick what the die showed.")
        asked = {"target": game.entries[0].position, "set": {"roll": roll}}
        about = {"player": signed_in().name, "reason": "The territory roll was left out."}
        return [Draft(DisputeRaised.__name__, asked | about)]

    def show(feedback: Feedback) -> str:
        die = control(_ROLL, roll, projections.choices(now(), GamePlayed, {}).get("roll", ()))
        die.required, die.help = True, "Once the organiser agrees, both sides can claim their land."
        form = Form(this_page(), "Add the territory roll", [die], [])
        return form_page(form, feedback, {"game": game.name})

    return enter(drafts, show)
