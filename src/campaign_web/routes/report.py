"""The report's own pages and pictures, made when they are asked for."""

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now
from campaign_web.routes.game import report_page
from campaign_web.visitors import own_name

routes = Blueprint("report", __name__)

_TYPES = {"css": "text/css", "js": "text/javascript"}


@routes.get("/index.html")
def overview() -> ResponseReturnValue:
    return _file("index.html")


@routes.get("/pages/<name>")
def page(name: str) -> ResponseReturnValue:
    return _file(f"pages/{name}")


def _file(path: str) -> ResponseReturnValue:
    text = report_page(path) or abort(404)
    return Response(text, mimetype=_TYPES.get(path.rpartition(".")[2], "text/html"))


@routes.get("/find")
def find() -> ResponseReturnValue:
    """`?player=Red`, `?game=g1` or `?ruling=23` leads to that page of the report."""
    kind, name = next(iter(request.args.items()), ("", ""))
    return redirect(
        url_for("mine.home") + (projections.page_about(now(), kind, name) or abort(404))
    )


@routes.get("/map.png")
def map_png() -> ResponseReturnValue:
    return Response(now().cached(projections.map_png), mimetype="image/png")


@routes.get("/map.svg")
def map_svg() -> ResponseReturnValue:
    return Response(projections.map_svg(now()), mimetype="image/svg+xml")


@routes.get("/land.svg")
def land_svg() -> ResponseReturnValue:
    """The visitor's land. It has an ETag, since it may hold the club's whole picture."""
    response = Response(projections.land_svg(now(), own_name()), mimetype="image/svg+xml")
    response.add_etag()
    return response.make_conditional(request)


@routes.get("/bulletin.txt")
def bulletin() -> ResponseReturnValue:
    return Response(projections.bulletin(now()), mimetype="text/plain")
