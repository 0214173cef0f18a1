"""The picture as a file of its own, under a title and over a legend."""

import math
from importlib.resources import files

import resvg_py
from msgspec import Struct

from projections.report.jinja import render
from projections.report.pictures import Picture
from projections.report.pictures.colours import PlayerColour, colours_of
from projections.report.pictures.lettering import WIDTH, width_of, wrapped
from projections.report.pictures.marks import Mark
from projections.report.report_data import ReportData

_MARGIN, _SIGN, _TEXT, _LEADING = 20, 42, 21, 36
_MOST_KEYS = 150
_MOST_PIXELS = 16_000_000
"""Drawing takes about eight bytes for each."""
_FONT = "Source Sans Pro"

Sign = PlayerColour | Mark | str


class Key(Struct, frozen=True):
    """One entry of the legend."""

    sign: Sign
    lines: list[str]
    x: float
    y: float


def as_svg(data: ReportData, picture: Picture) -> str:
    now, colours = data.progress.now, colours_of(data.players)
    title = wrapped(data.name, 34, WIDTH - 2 * _MARGIN)
    top = 52 + 40 * len(title)
    owners = set(now.owners.values()) | {hold.player for hold in now.influence}
    groups: list[list[tuple[Sign, str]]] = [
        [(colours[colour], colour) for colour in colours if colour in owners],
        [(mark, meaning) for meaning, mark in picture.key],
        [(short, name) for short, name in picture.abbreviations],
    ]
    legend: list[Key] = []
    bottom = top + picture.height
    for group in filter(None, groups):
        keys, bottom = _in_columns(group[:_MOST_KEYS], bottom + 10)
        legend += keys
    svg = render(
        "poster.svg",
        data=data,
        picture=picture,
        colours=colours,
        title=title,
        top=top,
        legend=legend,
        height=round(bottom + _MARGIN),
    )
    return str(svg)


def _in_columns(group: list[tuple[Sign, str]], y: float) -> tuple[list[Key], float]:
    room = WIDTH - 2 * _MARGIN
    widest = _SIGN + max(width_of(text, _TEXT) for _, text in group) + 8
    columns = max(1, min(4, int(room // widest)))
    keys = []
    for start in range(0, len(group), columns):
        for column, (sign, text) in enumerate(group[start : start + columns]):
            lines = wrapped(text, _TEXT, room / columns - _SIGN)
            keys.append(Key(sign, lines, _MARGIN + column * room / columns, y))
        y += _LEADING + 24 * (len(keys[-1].lines) - 1)
    return keys, y


def as_png(svg: str, zoom: float) -> bytes:
    """It brings its own font, since a server may have none. Other scripts use the system's."""
    height = int(svg.partition(f'viewBox="0 0 {WIDTH} ')[2].partition('"')[0])
    zoom = min(zoom, math.sqrt(_MOST_PIXELS / (WIDTH * height)))
    fonts = files("font_source_sans_pro") / "files"
    faces = [str(fonts / f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold")]
    return bytes(resvg_py.svg_to_bytes(svg, zoom=zoom, font_files=faces, sans_serif_family=_FONT))
