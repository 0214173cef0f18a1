"""The report: a static site, the map as a picture, and a bulletin to paste into a chat."""

from pathlib import Path
from typing import Any

from ledger import Replay
from ledger.util.progress import collector_paused
from projections.exports.folder import replace_report
from projections.pictures import picture_of
from projections.pictures.poster import as_png, as_svg
from projections.reporting.report_data import ReportData
from projections.site.pages import Site
from projections.text.bulletin import bulletin


def write_report(replay: Replay[Any], folder: Path) -> Path:
    """Replaces any earlier report in the folder, and gives the path of the first page."""
    with collector_paused():
        files = _files(ReportData(replay))
    replace_report(folder, files)
    return folder / "index.html"


def _files(data: ReportData) -> dict[str, bytes]:
    picture = picture_of(data)
    poster = as_svg(data, picture)
    texts = {
        **dict(Site(data, picture).files()),
        "map.svg": poster,
        "bulletin.txt": bulletin(data),
    }
    files = {name: text.encode() for name, text in texts.items()}
    return {**files, "map.png": as_png(poster, picture.zoom)}
