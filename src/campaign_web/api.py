"""The two routes for bots."""

from typing import Any

import msgspec
from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club, now, visitor
from campaign_web.writing import Draft, events_of, request_from, store
from projections import text

routes = Blueprint("api", __name__, url_prefix="/api")


def is_asked() -> bool:
    return request.path.startswith("/api/")


@routes.get("/tables/<name>")
def table(name: str) -> ResponseReturnValue:
    replay = now()
    try:
        wanted = projections.table_named(replay, name)
    except ledger.UsageError as error:
        abort(404, str(error))
    if known_at := request.args.get("known_at"):
        replay = replay.known_at(known_at)
    return _json(wanted(replay.until(request.args.get("until") or None)))


@routes.post("/events")
def add_events() -> ResponseReturnValue:
    person = visitor() or abort(401, "Send a valid token, as `Authorization: Bearer TOKEN`.")
    entries, warnings = _entries(), list[ledger.Finding]()
    key = request.headers.get("Idempotency-Key")
    once = request_from(person, key, msgspec.json.encode(entries, order="sorted")) if key else None
    drafts = [Draft(str(entry.pop("event", "")), entry) for entry in entries]

    def agree(proposal: ledger.Proposal) -> bool:
        warnings[:] = proposal.findings
        return True

    try:
        receipt, is_new = store(
            person, lambda: club().book.propose_as(person, *events_of(drafts)), agree, once
        )
    except ledger.MalformedError as error:
        problems = [{"field": each.field, "message": each.message} for each in error.problems]
        return _json({"error": str(error), "problems": problems}, 400)
    except ledger.RefusedError as error:
        return _json({"error": str(error), "findings": list(map(_finding, error.findings))}, 422)
    assert receipt
    answer = {**msgspec.structs.asdict(receipt), "findings": list(map(_finding, warnings))}
    return _json(answer, 201 if is_new else 200)


def _entries() -> list[dict[str, Any]]:
    wanted = 'Send a JSON list of events, such as [{"event": "GamePlayed", ...}].'
    try:
        entries = msgspec.json.decode(request.get_data(), type=list[dict[str, Any]])
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        abort(400, f"{wanted} {error}.")
    return entries or abort(400, wanted)


def _finding(finding: ledger.Finding) -> dict[str, Any]:
    names = ("position", "severity", "rule", "message", "field")
    return {name: getattr(finding, name) for name in names}


def _json(value: Any, status: int = 200) -> Response:
    return Response(text.as_json(value), status, mimetype="application/json")
