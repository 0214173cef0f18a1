"""The report: a static site, the map as a picture, and a bulletin to paste into a chat."""

from pathlib import Path
from typing import Any

from ledger import Replay
from ledger.bulk import collector_paused
from projections.reporting.bulletin import bulletin
from projections.reporting.chronicle import Chronicle
from projections.reporting.folder import replace_report
from projections.reporting.pictures import picture_of
from projections.reporting.pictures.poster import as_png, as_svg
from projections.reporting.site import Site


def write_report(replay: Replay[Any], folder: Path) -> Path:
    """Replaces any earlier report in the folder, and gives the path of the first page."""
    with collector_paused():
        files = _files(Chronicle(replay))
    replace_report(folder, files)
    return folder / "index.html"


def _files(chronicle: Chronicle) -> dict[str, bytes]:
    picture = picture_of(chronicle)
    poster = as_svg(chronicle, picture)
    texts = {
        **dict(Site(chronicle, picture).files()),
        "map.svg": poster,
        "bulletin.txt": bulletin(chronicle),
    }
    files = {name: text.encode() for name, text in texts.items()}
    return {**files, "map.png": as_png(poster, picture.zoom)}
