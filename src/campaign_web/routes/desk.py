"""The organiser's desk: what waits for them, what waits for others, and the backup."""

import tempfile
from pathlib import Path

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

import ledger
import projections
from campaign_web.club import now, organiser, outline
from campaign_web.routes.start import needs_a_map
from ledger.hosting import local_time

routes = Blueprint("desk", __name__, url_prefix="/desk")


@routes.get("")
def desk() -> ResponseReturnValue:
    organiser()
    replay = now()
    due = projections.due.with_references(replay)
    disputes = (row for row in projections.rows(replay, "disputes") if row.status == "open")
    return render_template(
        "desk.html",
        needs_a_map=needs_a_map(),
        disputes=[projections.entry(replay, row.position) for row in disputes],
        own=[row for row in due if not row.player and row.event != ledger.RulingMade.__name__],
        unconfirmed=[row for row in due if row.event == ledger.GameConfirmed.__name__],
        owed=[row for row in due if row.player and row.event != ledger.GameConfirmed.__name__],
        arranged=projections.arrangements(replay),
        oddities=projections.worth_a_look(replay),
        refused=len(replay.refused),
    )


@routes.get("/backup.db")
def backup() -> ResponseReturnValue:
    """A checked copy of the chain, with the links' hashes."""
    organiser()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        projections.export(now(), copy)
        name = secure_filename(f"{outline().name[:60]} backup {local_time(now()):%Y-%m-%d}.db")
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(copy.read_bytes(), headers=headers, mimetype="application/vnd.sqlite3")
