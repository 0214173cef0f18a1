"""The types of events' and options' fields. Each also tells the reader how to take its text."""

from collections.abc import Callable
from functools import cache
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import limits
from ledger.rulebook.names import Named, did_you_mean


def names_a(kind: str) -> Meta:
    """Marks a field as the name of a subject, so that `log` and `why` can follow it."""
    return Meta(extra={"kind": kind})


def spelt_by(spell: Callable[[str], str]) -> Meta:
    """Marks text that `spell` puts in its one stored form, or rejects with a ValueError.

    On a whole number, `spell` turns a name for it into digits.
    """
    return Meta(extra={"spell": spell})


def picked_from(labels: dict[str, str]) -> Meta:
    """Marks a field that a form offers as these values, each under its label."""
    return Meta(extra={"labels": tuple(labels.items())})


def about(description: str) -> Meta:
    """What an option means, for `campaign rules`, the manual and editors."""
    return Meta(description=description)


def labelled(label: str, description: str) -> Meta:
    """What a form calls a field, and a line of help to go with it."""
    return Meta(title=label, description=description)


AT_THE_START = Meta(extra={"at_the_start": True})
"""Marks an option that an OptionChanged cannot change."""

NOT_ASKED = Meta(extra={"not_asked": True})
"""Marks a field that an event's usual form leaves out, since a page or the ledger fills it in."""

WITH_RANGES = Meta(extra={"ranges": True})
"""Marks a list in which `7-9` stands for 7, 8 and 9."""


def _not_a_position(text: str) -> str:
    if text.isdigit():
        raise ValueError(f"an id cannot be all digits, which would mean a position. Try g{text}")
    return text


Text = Annotated[str, Meta(max_length=limits.FIELD_CHARACTERS)]
"""Any text, which may be empty."""
Name = Annotated[str, Meta(min_length=1, max_length=limits.FIELD_CHARACTERS)]
"""Text that is not empty."""
PlayerName = Annotated[Name, names_a("player")]
"""A player's name or alias."""
GameName = Annotated[Name, names_a("game")]
"""A game's id."""
Id = Annotated[Name, spelt_by(_not_a_position)]

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
"""A whole number from 0."""
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
"""A whole number from 1."""
Amount = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
"""A whole number of either sign."""
Roll = Annotated[Count, names_a("roll")]
"""What a die showed. Whether it could is for the rules to say, as `dice.range`."""

RolledBy = Annotated[
    Name | None, labelled("Rolled by", "Who rolled the dice, if the player did not."), NOT_ASKED
]
"""The field by which an event says that the ledger threw its dice."""

Ref = Count | Name
"""An event, by its position or its id."""


@cache
def time_zones() -> tuple[str, ...]:
    from importlib.resources import files

    # The system's own list has names, such as `localtime`, that mean nothing on another machine.
    known = set(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}
    return tuple(sorted(known))


def _time_zone(text: str) -> str:
    zones = Named((zone, zone) for zone in time_zones())
    if text not in zones:
        near = [zone for zone in zones if text[:3].casefold() in zone.casefold()]
        remedy = did_you_mean(text, near) or " Give one such as Europe/London."
        raise ValueError(f"{text} is not a time zone.{remedy}")
    return zones[text]


TimeZone = Annotated[Name, spelt_by(_time_zone)]
