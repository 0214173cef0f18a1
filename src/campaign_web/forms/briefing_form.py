"""What every briefing has: who and when, the form that opens the game, and calling it off."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms.event_form import form_for, own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.sent_fields import nested, only
from campaign_web.forms.submission import enter
from campaign_web.forms.unfinished import was_sent
from campaign_web.visitors import own_name
from ledger import Draft, ForbiddenError, GameCalledOff
from projections import Arrangement


def own_side(arranged: Arrangement) -> str | None:
    """The visitor, if they are one of its two players."""
    return own_name() if own_name() in arranged.sides else None


def briefing_page(
    arranged: Arrangement,
    template: str = "briefing.html",
    values: Callable[[], dict[str, Any]] = dict,
    following: Sequence[Draft] = (),
) -> ResponseReturnValue:
    """Shows an arranged game, with the form that enters it.

    A game's own `template` extends briefing.html. The `following` drafts are stored with the game.
    """
    # An organiser enters it for the player who arranged it.
    player = own_side(arranged) if own_name() else arranged.sides[0]
    if not player and request.method == "POST":
        raise ForbiddenError("Only its two players may enter this game.")
    known = arranged.told_by(player or arranged.sides[0])
    typed = only(nested(request.form), ["date", "note", *own_fields(arranged.opening)])

    def show(feedback: Feedback) -> str:
        # A form that was opened in time still works, whatever has happened since.
        has_form = player and (arranged.is_open or was_sent())
        theirs = projections.arrangements(now(), arranged.sides[0])
        latest = next((each for each in theirs if {*each.sides} == {*arranged.sides}), None)
        form = form_for(arranged.opening, known, typed)._replace(address=this_page(query=False))
        pair = only(known, ("player", "opponent"))
        return render_template(
            template,
            arranged=arranged,
            own=own_side(arranged),
            form=form if has_form else None,
            latest=latest and url_for("arranged.briefing", position=latest.position),
            calling_off=form_address(GameCalledOff.__name__, pair),
            feedback=feedback,
            **values(),
        )

    return enter(lambda: [Draft(arranged.opening.__name__, typed | known), *following], show)
