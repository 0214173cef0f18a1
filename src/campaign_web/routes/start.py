"""Starting a campaign in the browser: its game and name, and then its map."""

import datetime as dt
from typing import Any

import msgspec
from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

import ledger
import projections
from campaign_web.club import club, now, organiser, outline
from campaign_web.forms.controls import Control, Option, controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.receipts import onward
from campaign_web.forms.sent_fields import KEY, VALUE, nested
from campaign_web.forms.sent_form import answers_sent, submit_form
from campaign_web.forms.submission import enter
from campaign_web.routes.sketch import after_the_map, begin, land, work_in_hand
from ledger import CampaignStarted, Document, Draft
from ledger.hosting import Applications, UnfinishedMap
from ledger.rulebook import listing

routes = Blueprint("start", __name__, url_prefix="/start")

_MAP, _CLOCK, _IN_WEEKS, _WEEKS = "MapDrawn", "auto_close", "in_weeks", "weeks"
_WAYS_WITH_WEEKS = (
    Option("clock", "Yes, and they close by themselves", "Each ends on Sunday night."),
    Option("hand", "Yes, and I close each one", "When the club is ready."),
    Option("none", "No", "A game may have any date, and no claim lapses."),
)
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
        # Someone who did not ask for the clock need not be asked about it.
        answers = answers_sent() if _WEEKS in typed else {"clock": "hand"}
        try:
            started = Draft(CampaignStarted.__name__, _with_weeks(typed))
            outcome: ledger.Outcome = submit_form(started, answers=answers)
        except ledger.MalformedError as error:
            outcome = ledger.Refused(error)
        match outcome:
            case ledger.Stored():
                return onward(outcome, url_for("start.draw_map") if needs_a_map() else "")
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
    return page, 400 if feedback.has_failed else 200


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
        raise ledger.MalformedError([ledger.Problem(message, field=_WEEKS)])
    chosen = {_CLOCK: True} if way == "clock" else {_IN_WEEKS: False} if way == "none" else {}
    return fields | {"options": chosen | options}


def is_new() -> bool:
    return now().cached(_has_no_game)


def _has_no_game(replay: ledger.Replay[Any]) -> bool:
    """A season that follows another has its rules, players and links already."""
    return not (replay.campaign.games or getattr(replay.event(1), "after", None))


def needs_a_map() -> bool:
    """A map comes before the first player, so a club that has one already plays without."""
    known = land()
    return bool(known and not known.drawn_at and not outline().players)


@routes.route("/map", methods=["GET", "POST"])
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
    return page, 400 if feedback.has_failed else 200


def _next_page(typed: dict[str, Any]) -> ResponseReturnValue:
    if "picture" in request.files:
        return begin(Document("", request.files["picture"].read()))
    file = request.files.get("file")
    document = Document("The file", file.read()) if file else None
    if document and UnfinishedMap.is_picture(document):
        return begin(document)
    return _features_page(_outline(typed, document), typed)


def _outline(typed: dict[str, Any], document: Document | None) -> dict[str, Any]:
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
    return enter(lambda: [Draft(_MAP, drawn | {"features": features})], show, then=after_the_map())


def _feature_rows(features: dict[str, Any]) -> list[Control]:
    known = map_.known_features if (map_ := land()) else ()
    names = [*dict.fromkeys([*known, *features]), *[""] * (0 if known else _SPARE_FEATURES)]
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
