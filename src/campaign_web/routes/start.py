"""Starting a campaign in the browser: its game and name, and then its map."""

import datetime as dt
from typing import Any

import msgspec
from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

import ledger
import projections
from campaign_web.club import club, now, organiser
from campaign_web.forms.controls import Control, Option, controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.receipts import onward
from campaign_web.forms.sent_fields import KEY, VALUE, nested
from campaign_web.forms.sent_form import submit_form
from campaign_web.forms.submission import enter
from ledger import CampaignStarted, Document, Draft, Replay
from rules.territory import MapCampaign

routes = Blueprint("start", __name__, url_prefix="/start")

_MAP, _CLOCK = "MapDrawn", "auto_close"
_GRID = {"grid": "hex", "columns": "10", "rows": "8"}
_SPARE_FEATURES = 5
_ZONE = "Such as Europe/London. Games are dated by its clock."


@routes.route("", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    organiser()
    feedback, typed = Feedback(), nested(request.form)
    if g.has_started:
        return redirect(url_for("desk.desk"), 303)
    if request.method == "POST":
        match outcome := submit_form(Draft(CampaignStarted.__name__, _with_the_clock(typed))):
            case ledger.Stored():
                return onward(outcome, url_for("start.draw_map") if needs_a_map() else "")
            case ledger.Refused():
                feedback.add_problems(outcome.problems)
    fields = {field.name: field for field in ledger.fields_of(CampaignStarted)}
    games = [Option(name, ledger.rule_set(name).title) for name in ledger.rule_set_names()]
    values = {"start": str(dt.date.today()), **typed}
    form = controls((fields[name] for name in ("rules", "name", "start")), values, {"rules": games})
    options = typed.get("options")
    zone = options.get("zone", "") if isinstance(options, dict) else ""
    form.append(
        Control(kind="text", name="options.zone", label="Time zone", help=_ZONE, value=str(zone))
    )
    page = render_template("start.html", controls=form, feedback=feedback)
    return page, 400 if feedback.has_failed else 200


def _with_the_clock(typed: dict[str, Any]) -> dict[str, Any]:
    """A campaign that lives on the site closes its own weeks, if its game can."""
    game, options = typed.get("rules"), typed.get("options", {})
    if game in ledger.rule_set_names() and isinstance(options, dict):
        known = {field.name for field in ledger.fields_of(ledger.rule_set(str(game)).options)}
        if _CLOCK in known:
            return {**typed, "options": {_CLOCK: "yes", **options}}
    return typed


def needs_a_map() -> bool:
    return now().cached(_features_wanted) is not None


def _features_wanted(replay: Replay[Any]) -> tuple[str, ...] | None:
    """Those that the rules know, while a game that is played on a map has none."""
    campaign = replay.campaign
    return (
        campaign.known_features
        if isinstance(campaign, MapCampaign) and not campaign.drawing
        else None
    )


@routes.route("/map", methods=["GET", "POST"])
def draw_map() -> ResponseReturnValue:
    """First a grid or a file, and then its features. Nothing is stored until both are done."""
    organiser()
    if not needs_a_map():
        return redirect(url_for("desk.desk"), 303)
    typed, feedback = nested(request.form), Feedback()
    if request.method == "POST":
        try:
            return _features_page(_outline(typed), typed)
        except ledger.MalformedError as error:
            feedback.add_problems(error.problems)
    kind = now().ruleset.event_types[_MAP]
    fields = (replace(f, required=True) for f in ledger.fields_of(kind) if f.name in _GRID)
    page = render_template(
        "map_shape.html", controls=controls(fields, _GRID | typed, {}), feedback=feedback
    )
    return page, 400 if feedback.has_failed else 200


def _outline(typed: dict[str, Any]) -> dict[str, Any]:
    """The map's fields: from the page before, from a file, or for a grid."""
    if file := request.files.get("file"):
        events = ledger.read_journal(Document("The file", file.read()), now().ruleset).events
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
        raise ledger.MalformedError([ledger.Problem("The file: This is not a map.", field="file")])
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
    return enter(lambda: [Draft(_MAP, drawn | {"features": features})], show)


def _feature_rows(features: dict[str, Any]) -> list[Control]:
    known = now().cached(_features_wanted) or ()
    names = [*dict.fromkeys([*known, *features]), *[""] * (0 if known else _SPARE_FEATURES)]
    rows = []
    for at, name in enumerate(names):
        land, place = features.get(name, ""), f"features.{at}."
        key = Control(
            kind="hidden" if name in known else "text",
            name=place + KEY,
            label="Feature",
            value=name,
        )
        listed = ", ".join(map(str, land)) if isinstance(land, list) else str(land)
        label = name.capitalize() if name in known else "Territories"
        value = Control(kind="text", name=place + VALUE, label=label, value=listed, takes_land=True)
        rows.append(Control(kind="pair", name=place, label=name, parts=[key, value]))
    return rows
