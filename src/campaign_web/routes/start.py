"""Starting a campaign in the browser: its game, its name and how its weeks close."""

import datetime as dt
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import ledger
from campaign_web.forms.controls import Control, Option, controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.receipts import onward
from campaign_web.forms.sent_fields import nested
from campaign_web.forms.sent_form import answers_sent, submit_form
from campaign_web.forms.typed_events import require
from campaign_web.routes.new_map import needs_a_map
from campaign_web.visitors import organiser
from ledger import CampaignStarted, Draft
from ledger.rulebook import listing

routes = Blueprint("start", __name__, url_prefix="/start")

_CLOCK, _IN_WEEKS = "auto_close", "in_weeks"
_WEEKS = "weeks"
"""The name of the control whose answer sets those two options."""
_WAYS_WITH_WEEKS = (
    Option("clock", "Yes, and they close by themselves", "Each ends on Sunday night."),
    Option("hand", "Yes, and I close each one", "When the club is ready."),
    Option("none", "No", "A game may have any date, and no claim lapses."),
)
_ZONE = "Such as Europe/London. Games are dated by its clock."


@routes.route("", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    organiser()
    feedback, typed = Feedback(), nested(request.form)
    if g.has_started:
        return redirect(url_for("desk.desk"), 303)
    if request.method == "POST":
        # Someone who did not ask for the clock need not be asked about it.
        answers = answers_sent() if _WEEKS in typed else {"clock": "hand"}
        try:
            started = Draft(CampaignStarted.__name__, _with_weeks(typed))
            outcome: ledger.Outcome = submit_form(started, answers=answers)
        except ledger.MalformedError as error:
            outcome = ledger.Refused(error)
        match outcome:
            case ledger.Stored():
                return onward(outcome, url_for("new_map.draw_map") if needs_a_map() else "")
            case ledger.Question():
                feedback.question = outcome
            case ledger.Refused():
                feedback.add_problems(outcome.problems)
    fields = {field.name: field for field in ledger.fields_of(CampaignStarted)}
    games = [Option(name, ledger.rule_set(name).title) for name in ledger.rule_set_names()]
    values = {"start": str(dt.date.today()), **typed}
    form = controls((fields[name] for name in ("rules", "name", "start")), values, {"rules": games})
    form.append(_weeks_control(typed.get(_WEEKS)))
    options = typed.get("options")
    zone = options.get("zone", "") if isinstance(options, dict) else ""
    form.append(
        Control(kind="text", name="options.zone", label="Time zone", help=_ZONE, value=str(zone))
    )
    page = render_template("start.html", controls=form, feedback=feedback)
    return page, feedback.status


def _options_of(game: str) -> tuple[str, ...]:
    return ledger.rule_set(game).options.__struct_fields__


def _weeks_control(picked: object) -> Control:
    weekly = (name for name in ledger.rule_set_names() if _CLOCK in _options_of(name))
    titles = listing((f"“{ledger.rule_set(name).title}”" for name in weekly), "or")
    return Control(
        kind="buttons",
        name=_WEEKS,
        label="Is it played in weeks?",
        help=f"For {titles}. When a week closes, unused claims lapse and weekly rewards are paid.",
        required=True,
        options=[(way, way.value == picked) for way in _WAYS_WITH_WEEKS],
    )


def _with_weeks(typed: dict[str, Any]) -> dict[str, Any]:
    """The start's fields, with the answer about weeks as options. Raises MalformedError."""
    fields = dict(typed)
    way, game, options = fields.pop(_WEEKS, None), str(typed.get("rules")), typed.get("options", {})
    known = _options_of(game) if game in ledger.rule_set_names() else ()
    if _CLOCK not in known or not isinstance(options, dict):
        return fields
    way = way or ("none" if _IN_WEEKS in known else "clock")
    if way == "none" and _IN_WEEKS not in known:
        message = f"{ledger.rule_set(game).title} is always played in weeks. Choose how they close."
        require(_WEEKS, why=message)
    if way == "clock":
        options = {_CLOCK: True} | options
    elif way == "none":
        options = {_IN_WEEKS: False} | options
    return fields | {"options": options}
