"""The organiser's desk: what waits for them, what waits for others, and the backup."""

import tempfile
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

import ledger
import projections
from campaign_web.club import now, outline
from campaign_web.routes.new_map import needs_a_map
from campaign_web.routes.sketch import work_in_hand
from campaign_web.visitors import organiser
from ledger.hosting import local_time

routes = Blueprint("desk", __name__, url_prefix="/desk")


@routes.get("")
def desk() -> ResponseReturnValue:
    organiser()
    replay = now()
    due = projections.due.with_references(replay)
    theirs = [row for row in due if row.player]
    # A player's own list also has the older games that they have yet to confirm.
    lists = (projections.due_from(replay, name, with_references=True) for name in outline().players)
    return render_template(
        "desk.html",
        needs_a_map=needs_a_map(),
        is_new=replay.cached(_is_new),
        has_a_map="territories" not in replay.unused,
        has_a_sketch=bool(work_in_hand()),
        complaints=[each for each in projections.complaints(replay) if not each.ruling],
        own=[row for row in due if not row.player and row.event != ledger.RulingMade.__name__],
        unconfirmed=[r for rows in lists for r in rows if r.event == ledger.GameConfirmed.__name__],
        owed=[row for row in theirs if row.event != ledger.GameConfirmed.__name__],
        arranged=projections.arrangements(replay),
        oddities=projections.worth_a_look(replay),
        refused=len(replay.refused),
    )


@routes.get("/backup.db")
def backup() -> ResponseReturnValue:
    """A checked copy of the chain, with the links' hashes."""
    organiser()
    return as_download(now(), f"{outline().name[:60]} backup {local_time(now()):%Y-%m-%d}")


def as_download(replay: ledger.Replay[Any], title: str) -> Response:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        projections.export(replay, copy)
        name = secure_filename(f"{title}.db")
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(copy.read_bytes(), headers=headers, mimetype="application/vnd.sqlite3")


def _is_new(replay: ledger.Replay[Any]) -> bool:
    """Whether the campaign is still being set up. A later season has been set up already."""
    return not (replay.campaign.games or getattr(replay.event(1), "after", None))
