"""Beginning the next season from the desk, and reading the earlier ones."""

import mimetypes
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club, now
from campaign_web.forms.controls import controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.typed_events import parsed, require
from campaign_web.routes.desk import as_download
from campaign_web.routes.pictures import picture
from campaign_web.visitors import organiser, speak_of
from ledger import CampaignStarted, Ledger, Replay
from ledger.hosting import PastSeason, Seasons

routes = Blueprint("seasons", __name__)

_ASKED = ("name", "start")
_BESIDE_THE_PAGES: dict[str, Callable[[Replay[Any]], str | bytes]] = {
    "map.png": projections.map_png,
    "map.svg": projections.map_svg,
    "bulletin.txt": projections.bulletin,
}


@routes.route("/desk/next-season", methods=["GET", "POST"])
def begin() -> ResponseReturnValue:
    organiser()
    feedback, past = Feedback(), Seasons(club().book).past()
    if request.method == "POST":
        try:
            begun = "now" if _begin(len(past) + 1) else "before"
            return redirect(url_for("seasons.seasons", begun=begun), 303)
        except ledger.MalformedError as error:
            feedback.add_problems(error.problems)
        except ledger.UsageError as error:
            feedback.fail("", error.message)
        except ledger.QuestionError as error:
            feedback.fail("start", error.question.doubt)
    usual = ledger.given_fields(ledger.next_season(now()).event(1))
    fields = (field for field in ledger.fields_of(CampaignStarted) if field.name in _ASKED)
    page = render_template(
        "next_season.html",
        controls=controls(fields, usual | request.form.to_dict(), {}),
        number=len(past) + 1,
        has_a_map="territories" not in now().unused,
        disputes=sum(row.status == "open" for row in projections.rows(now(), "disputes")),
        held=len(club().book.held()),
        feedback=feedback,
    )
    return page, feedback.status


def _begin(number: int) -> bool:
    """Begins the next season, and says whether it did. A form that is sent twice begins one."""
    if request.form.get("ending", type=int) != number:
        return False
    ruleset, typed = now().ruleset, {name: request.form.get(name) for name in _ASKED}
    started = parsed(CampaignStarted, typed | {"rules": ruleset.name})
    if (carry := request.form.get("carry")) not in ("yes", "no"):
        require("carry", why="Choose one of these.")
    with club().writing:
        ours = Seasons(club().book, club().backups)
        if len(ours.past()) >= number:
            return False
        ours.begin_next(organiser(), carry=carry == "yes", name=started.name, start=started.start)
    return True


@routes.get("/seasons")
def seasons() -> ResponseReturnValue:
    return render_template("seasons.html", past=Seasons(club().book).past())


@routes.get("/seasons/<int:number>/<path:path>")
def page(number: int, path: str) -> ResponseReturnValue:
    """The report's files, with nothing to enter or dispute."""
    replay = _replay(club().book, _season(number))
    if name := re.fullmatch(r"pictures/(\w+)\.jpg", path):
        return picture(name[1])
    content: str | bytes | None
    if path in _BESIDE_THE_PAGES:
        content = replay.cached(_BESIDE_THE_PAGES[path])
    else:
        head = render_template("head.html", has_controls=False)
        foot = render_template("past_season.html")
        root = url_for("seasons.page", number=number, path="")
        frame = projections.Frame(head, foot, wording=speak_of(replay), root=root)
        content = projections.page(replay, path, frame)
    return Response(content or abort(404), mimetype=mimetypes.guess_type(path)[0])


@routes.get("/seasons/<int:number>/ledger.db")
def download(number: int) -> ResponseReturnValue:
    organiser()
    season = _season(number)
    return as_download(_replay(club().book, season), f"{season.name[:60]} season {number}")


def _season(number: int) -> PastSeason:
    return next((s for s in Seasons(club().book).past() if s.number == number), None) or abort(404)


@lru_cache(maxsize=4)
def _replay(book: Ledger, season: PastSeason) -> Replay[Any]:
    return Seasons(book).replay(season)
