"""The report and its parts: the site's pages, the map picture and the bulletin.

The libraries that draw and render are slow to load, so each is imported where it is used.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger import Replay
from ledger.store.addresses import local_path

if TYPE_CHECKING:
    from projections.pictures import Picture
    from projections.reporting.report_data import ReportData


def report(replay: Replay[Any], folder: str | Path) -> Path:
    """Writes the site, the map picture and the bulletin, and gives the path of the first page."""
    from projections.exports.folder import replace_report

    path = local_path(folder)
    texts = {**pages(replay), "map.svg": map_svg(replay)}
    files = {name: text.encode() for name, text in texts.items()}
    # A text file can name its encoding only by a byte order mark, and a server may send none.
    news = bulletin(replay)
    files["bulletin.txt"] = news.encode("utf-8" if news.isascii() else "utf-8-sig")
    replace_report(path, {**files, "map.png": map_png(replay)})
    return path / "index.html"


def pages(replay: Replay[Any]) -> dict[str, str]:
    """The text of each of the site's files, by its path."""
    from projections.site.pages import Site

    with replay.reading():
        return dict(Site(replay.cached(_data), replay.cached(_picture)).files())


def bulletin(replay: Replay[Any]) -> str:
    """The week's news, as plain text to paste into a chat."""
    from projections.text.bulletin import bulletin_text

    with replay.reading():
        return bulletin_text(replay.cached(_data))


def map_svg(replay: Replay[Any]) -> str:
    """The map with its title and legend. A game without land gets a bar chart."""
    from projections.pictures.poster import as_svg

    with replay.reading():
        return as_svg(replay.cached(_data), replay.cached(_picture))


def map_png(replay: Replay[Any]) -> bytes:
    from projections.pictures.poster import as_png

    return as_png(map_svg(replay), replay.cached(_picture).zoom)


def _data(replay: Replay[Any]) -> "ReportData":
    from projections.reporting.report_data import ReportData

    return ReportData(replay)


def _picture(replay: Replay[Any]) -> "Picture":
    from projections.pictures import picture_of

    return picture_of(replay.cached(_data))
