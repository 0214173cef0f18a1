"""The report and its parts: the site's pages, the map picture and the bulletin.

The libraries that draw and render are slow to load, so each is imported where it is used.
"""

from copy import copy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from ledger.store.addresses import local_path
from projections.kit.notebook import Png, Svg
from projections.report.site.frame import Frame

if TYPE_CHECKING:
    from projections.report.pictures import Picture
    from projections.report.pictures.backdrop import Backdrop
    from projections.report.report_data import ReportData
    from projections.report.site.pages import Site


def report(replay: Replay[Any], folder: str | Path) -> Path:
    """Writes the site, the map picture and the bulletin, and gives the path of the first page."""
    from projections.report.folder import replace_report

    path = local_path(folder)
    texts = {**pages(replay), "map.svg": map_svg(replay)}
    files = {name: text.encode() for name, text in texts.items()}
    # A text file can name its encoding only by a byte order mark, and a server may send none.
    news = bulletin(replay, with_ids=True)
    files["bulletin.txt"] = news.encode("utf-8" if news.isascii() else "utf-8-sig")
    replace_report(path, {**files, "map.png": map_png(replay)})
    return path / "index.html"


@query
def pages(replay: Replay[Any]) -> dict[str, str]:
    """The text of each of the site's files, by its path."""
    return {path: make() for path, make in _site(replay).files().items()}


@query
def page(replay: Replay[Any], path: str, frame: Frame) -> str | None:
    """One of those files, for a live site. None if there is no such file."""
    from projections.report.jinja import render
    from projections.report.site.pages import style_sheet

    # Every page asks for these, so they must not cost a reading of the whole history.
    if path == "pages/style.css":
        return style_sheet([player.name for player in replay.campaign.players])
    if path == "pages/slider.js":
        return render("slider.js")
    return _site(replay, frame).file(path)


@query
def page_about(replay: Replay[Any], kind: str, name: str) -> str | None:
    """The path of the page of a `player`, `game`, `territory`, `event` or `ruling`."""
    from projections.report.site.links import Links

    links = Links(replay.cached(_data))
    position = int(name) if name.isdecimal() and len(name) < 10 else 0
    address = links.ruling(position) if kind == "ruling" else None
    address = address or links.named(kind, position if kind == "event" else name)
    return f"pages/{address}" if address else None


class TapMap(Struct, frozen=True):
    """The map as it stands, for a page to lay its own controls over."""

    width: float
    height: float
    drawing: str
    """SVG elements."""
    outlines: dict[str, str]
    """Each territory's path."""
    spacing: float
    """About how wide a territory is."""
    backdrop: "Backdrop | None" = None
    """The club's own picture, whose `element` goes under the drawing."""


def map_to_tap(replay: Replay[Any]) -> TapMap | None:
    """The map's drawing and outlines, for a page to lay its controls over. None with no map."""
    return replay.cached(_tap_map)


def _tap_map(replay: Replay[Any]) -> TapMap | None:
    from projections.report.jinja import render
    from projections.report.pictures.colours import colours_of
    from projections.report.pictures.land import LandMap
    from projections.report.pictures.lettering import WIDTH

    data, picture = replay.cached(_data), replay.cached(_picture)
    if not isinstance(picture, LandMap):
        return None
    # A copy of the present has no flags of open claims, which would hide what may be tapped.
    now, colours = copy(data.progress.now), colours_of(data.players)
    drawing = render("to_tap.svg", picture=picture, now=now, colours=colours)
    outlines = {plot.label.name: plot.path for plot in picture.plots}
    return TapMap(WIDTH, picture.height, drawing, outlines, picture.spacing, picture.backdrop)


@query
def land_svg(replay: Replay[Any], reader: str | None = None) -> str:
    """The picture of `map_svg` with no title, and of the legend only the colour of its reader."""
    from projections.report.jinja import render
    from projections.report.pictures.colours import colours_of

    data, picture = replay.cached(_data), replay.cached(_picture)
    colours = colours_of(data.players)
    return render(
        "bare.svg", picture=picture, now=data.progress.now, colours=colours, reader=reader
    )


@query
def bulletin(replay: Replay[Any], *, with_ids: bool = False) -> str:
    """The week's news, as plain text to paste into a chat. The report's is `with_ids` of games."""
    from projections.report.bulletin import bulletin_text

    return bulletin_text(replay.cached(_data), with_ids=with_ids)


@query
def map_svg(replay: Replay[Any]) -> str:
    """The map with its title and legend. A game without land gets a bar chart."""
    from projections.report.pictures.poster import as_svg

    return Svg(as_svg(replay.cached(_data), replay.cached(_picture)))


def map_png(replay: Replay[Any]) -> bytes:
    """The same picture as `map_svg`, to post where SVG is not shown."""
    from projections.report.pictures.poster import as_png

    return Png(as_png(str(map_svg(replay)), replay.cached(_picture).zoom))


def _data(replay: Replay[Any]) -> "ReportData":
    from projections.report.report_data import ReportData

    return ReportData(replay)


def _picture(replay: Replay[Any]) -> "Picture":
    from projections.report.pictures import picture_of

    return picture_of(replay.cached(_data))


def _site(replay: Replay[Any], frame: Frame | None = None) -> "Site":
    from projections.report.site.pages import Site

    return Site(replay.cached(_data), partial(replay.cached, _picture), frame)
