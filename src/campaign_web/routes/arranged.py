"""The briefing of an arranged game."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now
from campaign_web.forms.briefing_form import briefing_page
from campaign_web.forms.game_pages import game_pages
from campaign_web.visitors import signed_in

routes = Blueprint("arranged", __name__)


@routes.route("/arranged/<int:position>", methods=["GET", "POST"])
def briefing(position: int) -> ResponseReturnValue:
    signed_in()
    arranged = projections.arrangement(now(), position) or abort(404, "No such game is arranged.")
    return game_pages().briefings.get(arranged.opening.__name__, briefing_page)(arranged)
