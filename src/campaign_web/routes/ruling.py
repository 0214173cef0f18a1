"""Ruling on a dispute, or on the organiser's own correction, with one button."""

from typing import Any

import msgspec
from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.receipts import onward
from campaign_web.forms.ruling_form import POLICIES, Case, reason_sent, ruling_page
from campaign_web.forms.sent_fields import only
from campaign_web.forms.sent_form import submit_form
from campaign_web.routes.entry import entry_at
from campaign_web.visitors import organiser
from ledger import Draft

routes = Blueprint("ruling", __name__, url_prefix="/desk")

_SAY_WHY = "Say why. The players will read it."
_OUT_OF_DATE = "The campaign or your choices have changed, so this is worked out again. Check it."


@routes.route("/disputes/<int:position>", methods=["GET", "POST"])
def dispute(position: int) -> ResponseReturnValue:
    organiser()
    entry = entry_at(position)
    if not isinstance(complaint := entry.event, ledger.DisputeRaised):
        abort(404, "That entry is not a dispute.")
    row = next((each for each in projections.complaints(now()) if each.position == position), None)
    values: dict[str, Any] = {
        "complaint": entry,
        "row": row,
        "target": row and row.target and entry_at(row.target),
    }
    asks = complaint.set or complaint.void or complaint.events
    if not (asks and row and not row.ruling):
        return _turn_down(position, None, **values)
    case = Case(lambda reason: [ledger.Grant(position, reason)], position)
    if len(complaint.events) == 1 and not complaint.target:
        (asked,) = complaint.events
        whose = only(asked, ("player", "game"))
        values["editing"] = form_address(asked["event"], {**whose, "dispute": position})
    if "dismiss" in request.form:
        return _turn_down(position, case, **values)
    return _decide(case, **values)


@routes.post("/ruling")
def ruling() -> ResponseReturnValue:
    organiser()
    try:
        entries = msgspec.json.decode(request.form.get("events", ""), type=list[dict[str, Any]])
    except (msgspec.MsgspecError, RecursionError):
        entries = []
    events = [ledger.parse_event(now().ruleset, str(e.pop("event", "")), e) for e in entries]
    return _decide(Case.of(events or abort(400, "There is nothing to rule on.")))


def _turn_down(dispute: int, case: Case | None, **values: Any) -> ResponseReturnValue:
    feedback = Feedback()
    if request.method != "POST":
        return ruling_page(case, feedback, **values)
    if not reason_sent():
        feedback.fail("reason", _SAY_WHY)
        return ruling_page(case, feedback, **values), 400
    answer = Draft("RulingMade", {"dispute": dispute, "reason": reason_sent()})
    return _shown(submit_form(answer, dispute=dispute), case, feedback, values)


def _decide(case: Case, **values: Any) -> ResponseReturnValue:
    feedback, policy = Feedback(), request.form.get("policy", "")
    # Only the button that stores it sends `store`. The others ask for the page to be worked out.
    if "store" not in request.form:
        return ruling_page(case, feedback, **values)
    if not case.reason:
        feedback.fail("reason", _SAY_WHY)
    if policy not in POLICIES:
        feedback.fail("policy", "Choose one of the two.")
    if feedback.has_failed:
        return ruling_page(case, feedback, **values), 400
    return _shown(case.store(policy), case, feedback, values)


def _shown(
    outcome: ledger.Outcome, case: Case | None, feedback: Feedback, values: dict[str, Any]
) -> ResponseReturnValue:
    match outcome:
        case ledger.Stored():
            return onward(outcome, url_for("desk.desk"))
        case ledger.Question() if outcome.answers:
            feedback.fail("", _OUT_OF_DATE)
        case ledger.Refused():
            feedback.add_problems(outcome.problems)
    return ruling_page(case, feedback, **values), 400
