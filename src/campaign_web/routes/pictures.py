"""The club's own picture of its map. Its address is its hash, so a phone fetches it once."""

from flask import Blueprint, Response, abort

from campaign_web.club import club, now
from campaign_web.visitors import organiser
from ledger.hosting import UnfinishedMap

routes = Blueprint("pictures", __name__)


@routes.get("/pictures/<name>.jpg")
def picture(name: str) -> Response:
    return _for_good(now().history.picture(name))


@routes.get("/start/map/<name>.jpg")
def unfinished(name: str) -> Response:
    organiser()
    return _for_good(UnfinishedMap(club().book).picture(name) or now().history.picture(name))


def _for_good(content: bytes | None) -> Response:
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(content or abort(404), mimetype="image/jpeg", headers=headers)
