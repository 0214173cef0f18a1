"""Ruling on a dispute, or on the organiser's own correction, with one button."""

from typing import Any

import msgspec
from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.addresses import form_address
from campaign_web.changing import entry_at
from campaign_web.club import club, now, organiser
from campaign_web.entering import enter, this_request
from campaign_web.feedback import Feedback
from campaign_web.game_pages import Known
from campaign_web.receipts import onward
from campaign_web.weighing import POLICIES, Case, require_open, ruling_page
from campaign_web.writing import Draft, events_of, store
from ledger import Proposal

routes = Blueprint("rulings", __name__, url_prefix="/desk")

_OUT_OF_DATE = "The campaign or your choices have changed, so this is worked out again. Check it."


@routes.route("/disputes/<int:position>", methods=["GET", "POST"])
def dispute(position: int) -> ResponseReturnValue:
    by, entry = organiser().name, entry_at(position)
    if not isinstance(complaint := entry.event, ledger.DisputeRaised):
        abort(404, "That entry is not a dispute.")
    row = next((r for r in projections.rows(now(), "disputes") if r.position == position), None)
    values: dict[str, Any] = {
        "complaint": entry,
        "row": row,
        "target": row and row.target and entry_at(row.target),
    }
    asks = complaint.set or complaint.void or complaint.events
    if "dismiss" in request.form or not (asks and row and row.status == "open"):

        def turned_down() -> list[Draft]:
            require_open(position)
            return [
                Draft("RulingMade", {"dispute": position, "reason": request.form.get("reason", "")})
            ]

        return enter(turned_down, lambda feedback: ruling_page(None, feedback, **values))
    case = Case(lambda reason: club().book.propose_grant(position, reason, by=by), position)
    if len(complaint.events) == 1 and not complaint.target:
        (asked,) = complaint.events
        whose: Known = {name: asked[name] for name in ("player", "game") if name in asked}
        values["editing"] = form_address(asked["event"], {**whose, "dispute": position})
    return _decide(case, **values)


@routes.post("/ruling")
def ruling() -> ResponseReturnValue:
    organiser()
    try:
        entries = msgspec.json.decode(request.form.get("events", ""), type=list[dict[str, Any]])
    except (msgspec.MsgspecError, RecursionError):
        entries = []
    events = events_of([Draft(str(entry.pop("event", "")), entry) for entry in entries])
    return _decide(Case.of(events or abort(400, "There is nothing to rule on.")))


def _decide(case: Case, **values: Any) -> ResponseReturnValue:
    feedback, policy = Feedback(), request.form.get("policy", "")
    is_allowing = request.form.get("_allow") and request.form.get("_seen") != case.seen
    if request.method == "GET" or "_refresh" in request.form or is_allowing:
        return ruling_page(case, feedback, **values)

    def propose() -> Proposal:
        if request.form.get("_seen") != case.seen:
            raise ledger.UsageError(_OUT_OF_DATE)
        return case.with_what_is_owed(policy)

    if not case.reason:
        feedback.fail("reason", "Say why. The players will read it.")
    if policy not in POLICIES:
        feedback.fail("policy", "Choose one of the two.")
    try:
        if not feedback.has_failed:
            receipt, _ = store(organiser(), propose, lambda _: True, this_request(organiser()))
            assert receipt
            return onward(receipt, "/desk")
    except (ledger.UsageError, ledger.RefusedError, ledger.MalformedError) as error:
        feedback.fail("", str(error))
    return ruling_page(case, feedback, **values), 400
