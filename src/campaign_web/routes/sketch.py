"""Drawing the map on the club's picture: pins or a grid, names, features, borders, and saving."""

from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct
from msgspec.structs import replace

import ledger
from campaign_web.club import club, now, outline
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.sketch_taps import STEPS, WIDTHS, Hand, after_the_form
from campaign_web.forms.submission import enter
from campaign_web.visitors import organiser
from ledger import Document, Draft, Replay
from ledger.hosting import UnfinishedMap
from rules.territory import MapCampaign, Sketch, redrawn, sketch_of

routes = Blueprint("sketch", __name__, url_prefix="/start/map")


class Work(Struct, frozen=True):
    picture: str
    sketch: Sketch
    before: Sketch | None = None
    """The sketch as it was before the last tap, for Undo."""


class Land(Struct, frozen=True):
    """What the pages need to know of a campaign that can have a map."""

    known_features: tuple[str, ...]
    drawn_at: int | None


def land() -> Land | None:
    return now().cached(_land)


def _land(replay: Replay[Any]) -> Land | None:
    campaign = replay.campaign
    if not isinstance(campaign, MapCampaign):
        return None
    return Land(campaign.known_features, campaign.drawn_at)


def work_in_hand() -> Work | None:
    """The map's sketch. It outlasts saving, so that the map can be put right on the same pages."""
    if not land():
        return None
    packed = UnfinishedMap(club().book).work
    return msgspec.json.decode(packed, type=Work) if packed else now().cached(_as_stored)


def _as_stored(replay: Replay[Any]) -> Work | None:
    """The sketch of a stored map that has none kept, as when it came from a journal or backup."""
    sketch = sketch_of(replay)
    return Work(replay.campaign.drawing.picture, sketch) if sketch else None


def begin(document: Document) -> ResponseReturnValue:
    """Starts a sketch on this picture, with all that was drawn before. Raises MalformedError."""
    picture, aspect = UnfinishedMap(club().book).choose(document)
    old = work_in_hand()
    _keep(Work(picture, replace(old.sketch, aspect=aspect) if old else Sketch(aspect)))
    return redirect(url_for("sketch.draw"), 303)


def _keep(work: Work) -> None:
    UnfinishedMap(club().book).keep(msgspec.json.encode(work).decode())


def _work() -> Work:
    organiser()
    return work_in_hand() or abort(redirect(url_for("new_map.draw_map"), 303))


@routes.route("/picture", methods=["GET", "POST"])
def draw() -> ResponseReturnValue:
    """The page for drawing. Each tap is kept at once, so nothing is lost by leaving it."""
    hand, feedback = Hand.of(request.values), Feedback()
    if request.method != "POST":
        return _page(_work(), hand, feedback)
    with club().writing:
        work = _work()
        try:
            sketch, hand = after_the_form(work.sketch, hand, request.form)
        except ledger.UsageError as error:
            feedback.fail("", error.message)
            return _page(work, hand, feedback), 400
        if "undo" in request.form and work.before:
            sketch = work.before
        if sketch != work.sketch:
            _keep(Work(work.picture, sketch, work.sketch))
    if sketch.problems() and hand.step not in ("places", "names"):
        hand = replace(hand, step="names")
    if hand.step == "save":
        return redirect(url_for("sketch.save"), 303)
    anchor = "here" if hand.last else None
    return redirect(url_for("sketch.draw", _anchor=anchor, **hand.as_query()), 303)


def _page(work: Work, hand: Hand, feedback: Feedback) -> str:
    sketch, known = work.sketch, land()
    assert known
    features = list(dict.fromkeys([*known.known_features, *sketch.features, hand.feature]))
    return render_template(
        "sketch.html",
        work=work,
        sketch=sketch,
        hand=hand,
        steps=STEPS,
        widths=WIDTHS,
        places={place.key: place for place in sketch.places()},
        features=list(filter(None, features)),
        takes_any_feature=not known.known_features,
        faults={problem.field: problem.message for problem in sketch.problems()},
        feedback=feedback,
    )


@routes.route("/save", methods=["GET", "POST"])
def save() -> ResponseReturnValue:
    work, known = _work(), land()
    drawn_at = known and known.drawn_at

    def entered() -> list[Draft]:
        draft = work.sketch.as_draft(work.picture)
        UnfinishedMap(club().book).hand_in()
        return redrawn(now(), draft, request.form.get("reason")) if drawn_at else [draft]

    def show(feedback: Feedback) -> str:
        values = {"work": work, "sketch": work.sketch, "is_drawn": drawn_at, "feedback": feedback}
        return render_template("sketch_save.html", **values)

    return enter(entered, show, then=after_the_map())


def after_the_map() -> str:
    return "" if outline().players else url_for("record.record", event="PlayerJoined")
