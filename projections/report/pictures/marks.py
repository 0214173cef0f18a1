"""The small signs on a map. Each is a path that reaches 10 from its centre."""

from collections.abc import Iterable
from itertools import cycle, product

from msgspec import Struct

from ledger.rulebook import name_key


class Mark(Struct, frozen=True):
    path: str
    fill: str = "#1d232b"
    edge: str = "#fff"


_STAR = "M0-11l3.2 7 7.6.9-5.6 5.2 1.5 7.5L0 5.8l-6.7 3.8 1.5-7.5-5.6-5.2 7.6-.9z"
SEAT = Mark(_STAR, "#ffd23e", "#1d232b")
OCCUPIED_SEAT = Mark(_STAR)
CUT_OFF = Mark("M0-10L11 9h-22zM-1.5-3v6h3v-6zM-1.5 4.5v3h3v-3z", "#c1121f")
WALL = Mark("M-11-2.5h22v5h-22z")
FLAG = Mark("M-8 11V-11h3v1L11-4-5 3v8z")
"""On land that may be claimed, in the claimant's colour."""

_PICTOGRAMS = {
    "city": "M-10 9V-2h5v-7h8v10h2v-5h5V9z",
    "port": "M-2-10h4v3h4v3H2v9q4 0 4-5h4Q10 9 0 10-10 9-10 0h4q0 5 4 5v-9h-4v-3h4z",
    "airbase": "M0-11l2 3v4l9 5v3L2 2v4l3 2v2L0 9l-5 1V8l3-2V2l-9 2V1l9-5v-4z",
    "factory": "M-10 9V-9h4v9l8-5v5l8-5V9z",
    "field": "M-2 10V6Q-10 5-10-4q7 0 9 6Q-6-5 0-11 6-5 1 2q2-6 9-6Q10 5 2 6v4z",
    "depot": "M-7-7q7-5 14 0V7q-7 5-14 0zM-7-3v1.5H7V-3zM-7 2v1.5H7V2z",
}
_SHAPES = (
    "M0-8a8 8 0 1 0 .01 0z",
    "M-7.5-7.5h15v15h-15z",
    "M0-10L10 0 0 10-10 0z",
    "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
    "M-10-7h20L0 10z",
    "M-8-9H8L2 0l6 9H-8l6-9z",
    "M-10 6a10 12 0 0 1 20 0z",
    "M3-10L-8 2h6l-2 8L8-2H2z",
)


def marks_of(features: Iterable[str]) -> dict[str, Mark]:
    """A pictogram where there is one for the word. Else plain shapes: dark, and then pale."""
    plain = cycle(product([("#1d232b", "#fff"), ("#fff", "#1d232b")], _SHAPES))
    marks = {}
    for feature in dict.fromkeys(features):
        if path := _PICTOGRAMS.get(name_key(feature)):
            marks[feature] = Mark(path)
        else:
            colours, path = next(plain)
            marks[feature] = Mark(path, *colours)
    return marks
