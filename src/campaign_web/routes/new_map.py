"""A new campaign's map: choosing a picture, a grid or a file, and then marking its features."""

from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

import ledger
import projections
from campaign_web.club import club, now, outline
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.sent_fields import KEY, VALUE, nested
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import require
from campaign_web.routes.sketch import after_the_map, begin, land, work_in_hand
from campaign_web.visitors import organiser
from ledger import Document, Draft
from ledger.hosting import Applications, UnfinishedMap

routes = Blueprint("new_map", __name__, url_prefix="/start/map")

_MAP = "MapDrawn"
_GRID = {"grid": "hex", "columns": "10", "rows": "8"}
_SPARE_FEATURES = 5


def needs_a_map() -> bool:
    """Whether to ask for a map. It comes before the first player, or the club plays without."""
    known = land()
    return bool(known and not known.drawn_at and not outline().players)


@routes.route("", methods=["GET", "POST"])
def draw_map() -> ResponseReturnValue:
    """A picture is drawn on in pages of its own. A grid or a file then gets its features."""
    organiser()
    known, typed, feedback = land(), nested(request.form), Feedback()
    if not (known and (needs_a_map() or work_in_hand())):
        return redirect(url_for("desk.desk"), 303)
    if request.method == "POST":
        try:
            return _next_page(typed)
        except ledger.MalformedError as error:
            feedback.add_problems(error.problems)
    kind = now().ruleset.event_types[_MAP]
    fields = (replace(f, required=True) for f in ledger.fields_of(kind) if f.name in _GRID)
    joining = ledger.fields_of(Applications(club().book).event)
    page = render_template(
        "map_shape.html",
        controls=controls(fields, _GRID | typed, {}),
        work=work_in_hand(),
        is_drawn=known.drawn_at,
        is_optional=not any(f.required and f.refers_to == "territory" for f in joining),
        onward=after_the_map(),
        feedback=feedback,
    )
    return page, feedback.status


def _next_page(typed: dict[str, Any]) -> ResponseReturnValue:
    if "picture" in request.files:
        return begin(Document("", request.files["picture"].read()))
    file = request.files.get("file")
    document = Document("The file", file.read()) if file else None
    if document and UnfinishedMap.is_picture(document):
        return begin(document)
    return _features_page(_map_fields(typed, document), typed)


def _map_fields(typed: dict[str, Any], document: Document | None) -> dict[str, Any]:
    """The map's fields: from the page before, from a file, or for a grid."""
    if document:
        events = ledger.read_journal(document, now().ruleset).events
    elif "drawn" in typed:
        try:
            fields = msgspec.json.decode(str(typed["drawn"]), type=dict[str, Any])
        except (msgspec.MsgspecError, RecursionError):
            abort(400, "The map was damaged on its way. Go back, and choose it again.")
        events = [ledger.parse_event(now().ruleset, _MAP, fields)]
    else:
        grid = {name: typed.get(name) for name in _GRID}
        events = [ledger.parse_event(now().ruleset, _MAP, grid)]
    if [type(event).__name__ for event in events] != [_MAP]:
        require("file", why="The file: This is not a map.")
    return ledger.given_fields(events[0])


def _features_page(drawn: dict[str, Any], typed: dict[str, Any]) -> ResponseReturnValue:
    features = drawn.pop("features", None) or typed.get("features", {})
    if not isinstance(features, dict):
        abort(400, "Give each feature its territories.")

    def show(feedback: Feedback) -> str:
        bare = club().book.propose(Draft(_MAP, drawn))
        return render_template(
            "map_features.html",
            drawn=msgspec.json.encode(drawn).decode(),
            land=projections.map_to_tap(bare.after),
            rows=_feature_rows(features),
            feedback=feedback,
        )

    if "drawn" not in typed:
        return show(Feedback())
    return enter(lambda: [Draft(_MAP, drawn | {"features": features})], show, then=after_the_map())


def _feature_rows(features: dict[str, Any]) -> list[Control]:
    known = map_.known_features if (map_ := land()) else ()
    names = list(dict.fromkeys([*known, *features]))
    if not known:
        names += [""] * _SPARE_FEATURES
    rows = []
    for at, name in enumerate(names):
        held, place = features.get(name, ""), f"features.{at}."
        key = Control(
            kind="hidden" if name in known else "text",
            name=place + KEY,
            label="Feature",
            value=name,
        )
        listed = ", ".join(map(str, held)) if isinstance(held, list) else str(held)
        label = name.capitalize() if name in known else "Territories"
        value = Control(kind="text", name=place + VALUE, label=label, value=listed, takes_land=True)
        rows.append(Control(kind="pair", name=place, label=name, parts=[key, value]))
    return rows
