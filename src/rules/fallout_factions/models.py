"""Models as events report them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from ledger.rulebook import Count, Name, labelled, names_a

ModelName = Annotated[Name, names_a("model")]
ModelNames = tuple[ModelName, ...]


class Role(StrEnum):
    """A model's place in its crew."""

    CHAMPION = "champion"
    GRUNT = "grunt"


class Model(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A line of a Crew Roster."""

    name: Annotated[Name, labelled("Name", "No other model of the crew may have it.")]
    role: Annotated[Role, labelled("Role", "Champion or Grunt.")]
    rating: Annotated[Count, labelled("Rating", "What it adds to the crew's Reputation.")]
    health: Annotated[Count, labelled("Health", "Its Health statistic.")] = 1
    natural_leader: Annotated[bool, labelled("Natural Leader", "Whether it has that Perk.")] = False
    absent: Annotated[bool, labelled("Absent", "Whether it is unable to play for now.")] = False


class Legend(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A Legend of the Wasteland, hired for one game."""

    name: Annotated[Name, labelled("Name", "As on its profile.")]
    cost: Annotated[Count, labelled("Cost", "What it takes from the budget for Chems.")]
