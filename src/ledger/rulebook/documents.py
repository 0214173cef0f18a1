"""How a rule set offers readers of its own, for files such as maps and army rosters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from ledger.rulebook.events import Event


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """What a file cannot say for itself."""

    dates: Literal["mdy", "dmy"] | None = None
    """The order of a date such as 5/6/2019."""
    event: str | None = None
    """The event that each row is, in a sheet with no `event` column."""
    player: str | None = None
    """Whose army roster it is."""
    name_property: str | None = None
    """The GeoJSON property that names a territory."""
    tolerance: float | None = None
    """The widest gap between two outlines that is still a border."""
    encoding: str | None = None
    """That of a text which is neither Unicode nor Windows-1252, such as `cp1250`."""


@dataclass(frozen=True)
class Document:
    """A file's name and bytes."""

    name: str
    content: bytes
    encoding: str | None = None
    """That of its text, if the user has named it."""
    unhidden: bool = False
    """Whether what a workbook hides is read too."""
    is_upload: bool = False
    """Its `name` is words, such as `the file`, so a worksheet is named in words too."""


class Draft(Struct):
    """An event as a file has it, before its names and values are checked."""

    event: str
    fields: Mapping[str, Any]
    line: int | None = None
    remarks: tuple[str, ...] = ()
    """What the reader had to guess, or noticed."""
    place: str | None = None
    """How a message names its worksheet, if the file has several."""
    needs_id: bool = False
    """It is a game that gets its id when it is stored."""
    facts: Callable[[Event], object] | None = None
    """What a roster itself says in such an event, whichever release worked out the rest."""
    repeats: str | None = None
    """Why it may be only a copy of an earlier entry of the same file."""


Reader = Callable[[Document, ReadOptions], Iterable[Draft] | None]
"""Gives None for a file that is not of its kind. It raises MalformedError for one it rejects."""
