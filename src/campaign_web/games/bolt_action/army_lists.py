"""Bolt Action's army list: picked in a game's briefing, or given after the game."""

from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

import projections
from campaign_web.club import now
from campaign_web.forms import unfinished
from campaign_web.forms.briefing_form import briefing_page, own_side
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import only
from campaign_web.forms.sent_form import answers_sent
from campaign_web.forms.submission import enter
from campaign_web.games.bolt_action.unit_ticks import NewList
from ledger import Draft
from projections.bolt_action import briefing, list_terms
from rules.bolt_action import ArmyFielded, ExperienceEarned, GamePlayed, Result


def list_address(whose: Known) -> str | None:
    """The address at which a player gives their list for a game, if one can still be given."""
    terms = list_terms(now(), whose["game"], whose["player"])
    return form_address(ArmyFielded.__name__, whose) if terms and terms.is_open else None


def army_list(known: Known) -> ResponseReturnValue | None:
    """The list for a game that is in. It starts as the one picked in that game's briefing."""
    whose = only(known, ("game", "player"))
    terms, form = list_terms(now(), **whose), request.form
    if terms and terms.arranged_at and request.method != "POST":
        form = unfinished.left_at(url_for("arranged.briefing", position=terms.arranged_at))
    ticked = NewList(whose, form, terms.later_recruits if terms else ())
    if not terms or (unfinished.was_sent() and not ticked.sent):
        return None
    report = form_address(ExperienceEarned.__name__, whose)
    if not (terms.is_open or unfinished.was_sent()):
        return redirect(report)

    def show(feedback: Feedback) -> str:
        return render_template(
            "games/bolt_action/army_list.html",
            game=projections.game_record(now(), whose["game"]),
            address=form_address(ArmyFielded.__name__, whose),
            without_a_list=form_address(ExperienceEarned.__name__, whose | {"_whole": "yes"}),
            limit=terms.points_limit,
            feedback=feedback,
            **ticked.values(),
        )

    return enter(lambda: [ticked.draft] if ticked.listed else [], show, then=report)


def battle_briefing(arranged: projections.Arrangement) -> ResponseReturnValue:
    """The terms and, for either player, their own list, which is stored with the result."""
    terms, own = briefing(now(), arranged), own_side(arranged)
    player = own or arranged.sides[0]
    whose, game = {"player": player}, arranged.told_by(player)
    trial = [Draft(GamePlayed.__name__, game | {"result": Result.DRAW.value, "rematch": True})]
    is_another = answers_sent().get("duplicate") == ["another"]
    if arranged.game and arranged.reported_by != player and not is_another:
        # The list must meet the limit that the game had, and not one that came of losing it.
        whose["game"], trial = arranged.game, []
    ticked = NewList(whose, request.form if own else MultiDict())

    def values() -> dict[str, Any]:
        limit = next(side.points_limit for side in terms.sides if side.player == player)
        played = {"game": arranged.game, "player": own}
        address = list_address(played) if arranged.game and ticked.listed else None
        return {"terms": terms, "limit": limit, "list_address": address, **ticked.values(*trial)}

    listed = [ticked.draft] if ticked.listed else []
    return briefing_page(arranged, "games/bolt_action/battle_briefing.html", values, listed)
