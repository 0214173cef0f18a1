"""Updating the roster: the changes that several sections make, paint, names and disbanding."""

from collections.abc import Iterable

from ledger import BalanceAdjusted
from ledger.rulebook import Effect, HasSubject, Posting, Ruling, count
from ledger.rulebook.members import RenameMember
from rules.bolt_action import weapons
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.company import (
    EXPERIENCE,
    Company,
    Fallen,
    Purchase,
    RosterUnit,
    Strength,
    rules,
    unit_of_account,
)
from rules.bolt_action.events import Quality, UnitDisbanded, UnitPainted, UnitRenamed

UNIT_DUPLICATE = rules.refusal("unit.duplicate", "A name that means another unit.", waivable=False)
PAINTED = rules.effect("unit.painted", "A painted unit survives better, and may become veteran.")
RENAMED = rules.effect("unit.renamed", "A unit takes another name, and keeps its history.")
GONE = rules.effect("unit.gone", "A unit that is wiped out or disbanded leaves the roster.")
XP_LOST = rules.effect("xp.lost", "The experience of a unit that is gone is posted to 0.")
rules.point(UNIT_DUPLICATE, at=["units", "name", "unit"])


class UnitEffect(Effect):
    unit: RosterUnit

    def subjects(self) -> Iterable[HasSubject]:
        return [self.unit]


class Enlist(UnitEffect):
    company: Company
    week: int | None = None
    """Of a recruit's arrival."""

    def apply(self, campaign: BoltAction) -> None:
        self.unit.recruited_in, self.unit.enlisted_at = self.week, campaign.position
        self.unit.games_missed = len(campaign.games) if self.week else 0
        self.company.units[self.unit.name] = self.unit

    def subjects(self) -> Iterable[HasSubject]:
        return [self.unit, self.company]

    def describe(self) -> str:
        unit = self.unit
        return f"{unit.owner} enlists {unit.name} ({in_words(unit)}) at {unit.price:,} points"


def in_words(unit: RosterUnit, strength: Strength | None = None) -> str:
    """`regular squad, 10 men, 1 LMG, painted`."""
    now = strength or unit.strength
    words = [
        f"{unit.quality} {unit.kind.noun}",
        "" if unit.is_vehicle else men(now.men),
        equipment(now),
        "painted" if unit.painted else "",
    ]
    return ", ".join(filter(None, words))


def men(number: int) -> str:
    return count(number, "man", "men")


def equipment(strength: Strength) -> str:
    names = (upgrade.name for upgrade in strength.upgrades)
    return ", ".join(filter(None, [weapons.worded(strength.weapons), *names]))


class Regrade(UnitEffect):
    quality: Quality
    why: str

    def apply(self, campaign: BoltAction) -> None:
        self.unit.quality = self.quality

    def describe(self) -> str:
        return f"{self.unit} becomes {self.quality} {self.why}"


class Paint(UnitEffect):
    def apply(self, campaign: BoltAction) -> None:
        self.unit.painted = True
        self.unit.painting = Purchase(len(campaign.games), campaign.position)

    def describe(self) -> str:
        return f"{self.unit} counts as painted"


class StrikeOff(UnitEffect):
    company: Company
    wiped_out: bool

    def apply(self, campaign: BoltAction) -> None:
        fallen = Fallen(
            self.unit, campaign.week.number, self.wiped_out, campaign.position, len(campaign.games)
        )
        del self.company.units[self.unit.name]
        self.company.fallen.append(fallen)
        self.company.last_to_fall[self.unit.name] = fallen

    def subjects(self) -> Iterable[HasSubject]:
        return [self.unit, self.company]

    def describe(self) -> str:
        return f"{self.unit} is {'wiped out' if self.wiped_out else 'disbanded'}"


def strike_off(company: Company, unit: RosterUnit, experience: int, *, wiped_out: bool) -> Ruling:
    yield StrikeOff(GONE, unit, company, wiped_out)
    why = "wiped out" if wiped_out else "disbanded"
    yield Posting(XP_LOST, unit.owner, unit.account, -experience, why, unit, is_loss=True)


@rules.on(UnitPainted)
def paint(campaign: BoltAction, event: UnitPainted) -> Ruling:
    yield Paint(PAINTED, campaign.player(event.player).company.unit(event.unit))


@rules.on(UnitRenamed)
def rename(campaign: BoltAction, event: UnitRenamed) -> Ruling:
    player = campaign.player(event.player)
    company, unit = player.company, player.company.unit(event.unit)
    holder = company.living_or_fallen(event.name)
    if holder not in (None, unit):
        raise UNIT_DUPLICATE(f"{event.name} already means {holder}.", holder, value=event.name)
    if not holder and EXPERIENCE + event.name in player.accounts:
        raise UNIT_DUPLICATE(f"{player} has experience under that name.", value=event.name)
    yield RenameMember(RENAMED, player, unit, unit.name, event.name, [company.units], EXPERIENCE)


@rules.on(UnitDisbanded)
def disband(campaign: BoltAction, event: UnitDisbanded) -> Ruling:
    company = campaign.player(event.player).company
    unit = company.unit(event.unit)
    return strike_off(company, unit, unit.experience, wiped_out=False)


@rules.on(BalanceAdjusted)
def adjust_only_the_living(campaign: BoltAction, event: BalanceAdjusted) -> Ruling:
    """Refuses experience for a fallen unit, which a recruit of the same name would inherit."""
    company = campaign.player(event.player).company
    if company.formed and (name := unit_of_account(event.account or "")):
        company.unit(name)
    yield from ()
