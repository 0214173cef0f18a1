"""Models as events report them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from ledger.rulebook import Count, Name, names_a

ModelName = Annotated[Name, names_a("model")]
ModelNames = tuple[ModelName, ...]


class Role(StrEnum):
    CHAMPION = "champion"
    GRUNT = "grunt"


class Model(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A line of a Crew Roster."""

    name: Name
    role: Role
    rating: Count
    health: Count = 1
    natural_leader: bool = False
    absent: bool = False


class Legend(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A Legend of the Wasteland, hired for one game."""

    name: Name
    cost: Count
