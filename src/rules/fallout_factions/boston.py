"""The Locations and Scenarios, their spellings, and the accounts that a crew keeps."""

from enum import StrEnum
from typing import Annotated, TypeVar

from ledger.rulebook import Section, Subject, count, listing, name_key
from ledger.rulebook.accounts import FUNDS
from ledger.rulebook.fields import spelt_by
from ledger.rulebook.names import did_you_mean

rules = Section("Boston")

LOCATION_UNKNOWN = rules.refusal(
    "location.unknown",
    "An account of Control or Scouting Points in a place that is not a Location.",
    waivable=False,
)
rules.point(LOCATION_UNKNOWN, at="account")
rules.point(
    FUNDS, at=["caps", "parts", "xp", "control", "scouting", "chems", "legends", "chem", "points"]
)

CAPS, PARTS, XP = "caps", "parts", "xp"
CONTROL, SCOUTING, CHEM = "control", "scouting", "chem"


class Location(StrEnum):
    """A place in which a game is played."""

    CIT_RUINS = "C.I.T. Ruins"
    COMBAT_ZONE = "Combat Zone"
    DIAMOND_CITY = "Diamond City"
    GOODNEIGHBOR = "Goodneighbor"
    TRINITY_TOWER = "Trinity Tower"
    WASTELAND = "Wasteland"

    @property
    def subject(self) -> Subject:
        return Subject("location", self.value)

    @property
    def control(self) -> str:
        """The name of a crew's account of Control here."""
        return f"{CONTROL}:{self}"

    @property
    def scouting(self) -> str:
        return f"{SCOUTING}:{self}"

    @property
    def in_prose(self) -> str:
        takes_the = self in (Location.CIT_RUINS, Location.COMBAT_ZONE, Location.WASTELAND)
        return f"the {self}" if takes_the else self.value


BOSTON = tuple(location for location in Location if location is not Location.WASTELAND)
"""The five Locations whose Control is fought over."""


class Scenario(StrEnum):
    """The scenario of a game."""

    SKIRMISH = "Skirmish"
    KIDNAP = "Kidnap"
    MIDNIGHT_RAID = "Midnight Raid"
    SABOTAGE = "Sabotage"
    CATTLE_DRIVE = "Cattle Drive"
    TRAPPED = "Trapped!"


COVERED = (Scenario.KIDNAP, Scenario.SABOTAGE)
"""The Scenarios whose rules our sources give. The others are taken on trust."""

RECUPERATE, MODIFICATIONS = "Recuperate", ("Modify Weapon", "Modify Armor")
"""The Story Actions that our sources name."""


def chem_account(chem: str) -> str:
    return f"{CHEM}:{chem}"


def amount_in_words(account: str, amount: int) -> str | None:
    """As the rulebook would say it. None for an account of the club's own."""
    kind, _, which = account.partition(":")
    if kind == CHEM and which:
        return f"{count(amount, 'dose')} of {which}"
    if kind in (CONTROL, SCOUTING) and which:
        held = f"{amount} Control" if kind == CONTROL else count(amount, "Scouting Point")
        return f"{held} in {Location(which).in_prose}"
    return count(amount, account[:-1].title()) if account in (CAPS, PARTS) else None


def same_title(one: str, other: str) -> bool:
    """Whether two titles differ only in case, punctuation and a leading "the"."""
    return _bare(one) == _bare(other)


def _bare(title: str) -> str:
    return "".join(filter(str.isalnum, name_key(title))).removeprefix("the")


Title = TypeVar("Title", Location, Scenario)


def titled(kind: type[Title], text: str) -> Title:
    """The Location or Scenario that a person means. Raises ValueError."""
    for title in kind:
        if same_title(title, text):
            return title
    remedy = did_you_mean(text, kind) or f" Give {listing(kind, 'or')}."
    raise ValueError(f"{text} is not a {kind.__name__}.{remedy}")


LocationName = Annotated[Location, spelt_by(lambda text: titled(Location, text))]
ScenarioName = Annotated[Scenario, spelt_by(lambda text: titled(Scenario, text))]
