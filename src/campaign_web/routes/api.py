"""The routes for bots."""

from typing import Any

import msgspec
from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.feedback import MOST_PROBLEMS, status_of
from campaign_web.visitors import submit, visitor, wording
from ledger import Answer, Draft, Held, Question, Refused, Stored
from projections import text

routes = Blueprint("api", __name__, url_prefix="/api")

_EVENTS_ON_A_PAGE = 200


@routes.get("/tables/<name>")
def table(name: str) -> ResponseReturnValue:
    replay = now()
    try:
        wanted = projections.table_named(replay, name)
    except ledger.UsageError as error:
        abort(404, error.message)
    if known_at := request.args.get("known_at"):
        replay = replay.known_at(known_at)
    replay = replay.until(request.args.get("until") or None)
    return Response(text.table_json(replay, wanted), mimetype="application/json")


@routes.get("/events")
def events() -> ResponseReturnValue:
    replay, after = now(), request.args.get("after") or "0"
    try:
        rows = projections.log_after(replay, after, _EVENTS_ON_A_PAGE)
    except ledger.BrokenChainError as error:
        abort(409, error.message)
    resume = replay.history.receipt_at(rows[-1].position) if rows else after
    response = _json(rows)
    response.headers["Link"] = f'<{url_for(".events", after=str(resume))}>; rel="next"'
    return response


@routes.post("/events")
def add_events() -> ResponseReturnValue:
    if not visitor():
        abort(401, "Send a valid token, as `Authorization: Bearer TOKEN`.")
    drafts = [Draft(str(entry.pop("event", "")), entry) for entry in _entries()]
    key = request.headers.get("Idempotency-Key") or None
    answers, shown_at = dict(request.args.lists()), request.args.get("shown_at", type=int)
    roll = "roll" in request.args
    match outcome := submit(*drafts, key=key, answers=answers, shown_at=shown_at, roll=roll):
        case Held():
            return _json({"held": outcome.why, "waits_for": outcome.waits_for}, 202)
        case Stored():
            return _json(_stored(outcome), 200 if outcome.is_repeat else 201)
        case Question():
            ways = [_answer(outcome, answer) for answer in outcome.answers]
            error = wording()(outcome.doubt)
            return _json({"error": error, "question": outcome.name, "answers": ways}, 409)
    return _json(_refused(outcome), status_of(outcome.error))


def _entries() -> list[dict[str, Any]]:
    wanted = 'Send a JSON list of events, such as [{"event": "GamePlayed", ...}].'
    try:
        entries = msgspec.json.decode(request.get_data(), type=list[dict[str, Any]])
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        abort(400, f"{wanted} {error}.")
    return entries or abort(400, wanted)


def _stored(stored: Stored) -> dict[str, Any]:
    told = {
        **msgspec.structs.asdict(stored.receipt),
        "findings": list(map(_finding, stored.warnings)),
    }
    if lapsed := stored.lapsed:
        told["lapsed"] = [{"position": at, "status": status} for at, status in lapsed.items()]
    if stored.amended:
        told["amended"] = stored.amended
    return told


def _refused(refused: Refused) -> dict[str, Any]:
    lines = wording()(refused.error.message).split("\n", MOST_PROBLEMS)
    told: dict[str, Any] = {"error": "\n".join(lines[:MOST_PROBLEMS])}
    if refused.findings:
        told["findings"] = list(map(_finding, refused.findings[:MOST_PROBLEMS]))
    elif isinstance(refused.error, ledger.MalformedError):
        told["problems"] = [
            {"field": problem.field, "message": wording()(problem.message), "entry": problem.entry}
            for problem in refused.problems[:MOST_PROBLEMS]
        ]
    return told


def _answer(question: Question, answer: Answer) -> dict[str, Any]:
    told: dict[str, Any] = {"answer": answer.value, "meaning": wording()(answer.meaning)}
    result = answer.result
    if isinstance(result, Refused):
        return told | _refused(result)
    told["events"] = len(result.events)
    if question.name == "settle":
        told["net"] = projections.settlement(question.proposal.before or now(), result.after).net
    return told


def _finding(finding: ledger.Finding) -> dict[str, Any]:
    told = {name: getattr(finding, name) for name in ("position", "severity", "rule", "field")}
    return {**told, "message": wording()(finding.message)}


def _json(value: Any, status: int = 200) -> Response:
    return Response(text.as_json(value), status, mimetype="application/json")
