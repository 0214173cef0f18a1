"""Unit experience: what earns it, and the promotion that it buys."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ledger.rulebook import HasSubject, Objection, Posting, Ruling, Section, count, say
from ledger.rulebook.messages import field_called, to_change_it
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.company import RosterUnit
from rules.bolt_action.events import (
    OFFICERS,
    VEHICLES,
    ExperienceEarned,
    Kind,
    Quality,
    UnitPainted,
    UnitPromoted,
)
from rules.bolt_action.fielding import absence
from rules.bolt_action.roster import Regrade, UnitEffect
from rules.bolt_action.sequence import later_recruit

rules = Section("Companies: experience")

DEED = rules.refusal("xp.deed", "A deed of another kind of unit.")
REPEAT = rules.refusal("xp.repeat", "A unit's experience twice for one game.", waivable=False)
SURVIVED = rules.refusal(
    "xp.survived",
    "Experience for a unit whose fielded models were all removed. If the casualties come second, "
    "it warns, and takes the experience back.",
)
ALREADY_VETERAN = rules.refusal("promote.veteran", "Promoting a veteran.", waivable=False)
UNPAINTED = rules.refusal("promote.painted", "An unpainted unit becoming veteran.")
EARNED = rules.effect("xp.earned", "A unit earns experience for surviving, and for its deeds.")
PROMOTION = rules.effect("xp.promote", "Experience buys one step of quality.")
rules.point(DEED, REPEAT, SURVIVED, ALREADY_VETERAN, UNPAINTED, at="unit")


class Deed(NamedTuple):
    field: str
    worth: str
    """The option that says what it earns."""
    words: str
    kinds: Collection[Kind]
    doers: str


_ON_FOOT = frozenset(Kind) - VEHICLES
DEEDS = (
    Deed("inflicted", "xp_inflicted", "inflicted casualties", frozenset(Kind), "any unit"),
    Deed("shooting_kills", "xp_shooting_kill", "shooting kill", _ON_FOOT, "infantry and artillery"),
    Deed("assault_kills", "xp_assault_kill", "assault kill", _ON_FOOT, "infantry and artillery"),
    Deed("soft_kills", "xp_soft_kill", "soft kill", VEHICLES, "vehicles"),
    Deed("armour_kills", "xp_armour_kill", "armour kill", VEHICLES, "vehicles"),
    Deed("snap_to", "xp_snap_to", "snap to action", OFFICERS, "officers"),
    Deed("morale_bonus", "xp_morale_bonus", "morale bonus", OFFICERS, "officers"),
    Deed("medic_saves", "xp_medic_save", "save", {Kind.MEDIC}, "medics"),
)
_times_done = attrgetter(*(deed.field for deed in DEEDS))
_figures = attrgetter("xp_survival", "medic_saves", *(deed.worth for deed in DEEDS))


class Serve(UnitEffect):
    battle: Battle
    side: Side
    earned: int

    def apply(self, campaign: BoltAction) -> None:
        army = campaign.open_army(self.battle, self.side)
        army.commit([self.unit], campaign.position)
        army.experience[self.unit] = self.earned

    def subjects(self) -> Iterable[HasSubject]:
        return [self.unit, self.battle.army_of(self.side)]

    def describe(self) -> str:
        return say("{} comes through {}", self.unit, self.battle)


@rules.on(ExperienceEarned)
def earn(campaign: BoltAction, event: ExperienceEarned) -> Ruling:
    battle, player = campaign.game(event.game), campaign.player(event.player)
    side, unit = battle.side_played_by(player), player.company.unit(event.unit)
    if side.army:
        yield from _objections(battle, side, unit)
    yield from later_recruit(battle, player.company, unit)
    done, earned, why = _tally(_times_done(event), *_figures(campaign.options))
    for deed in done:
        if unit.kind not in deed.kinds:
            what = field_called(deed.field)
            message = say(
                "Only {} earn by {}, not {} ({}).", deed.doers, what, unit, unit.kind.noun
            )
            yield DEED(message, unit, repair={deed.field: None})
    yield Serve(EARNED, unit, battle, side, earned)
    yield Posting(EARNED, player, unit.account, earned, why, unit)


@lru_cache(maxsize=4096)
def _tally(
    times_done: tuple[int, ...], survival: int, most_saves: int, *worths: int
) -> tuple[tuple[Deed, ...], int, str]:
    """The deeds done, what they earn, and that in words. Most units do the same few things."""
    done, earned, why = [], survival, f"survived ({survival})"
    for deed, times, rate in zip(DEEDS, times_done, worths, strict=True):
        if times:
            worth = rate * (min(times, most_saves) if deed.field == "medic_saves" else times)
            done.append(deed)
            earned += worth
            why += f", {deed.words if times is True else count(times, deed.words)} ({worth})"
    return tuple(done), earned, why


def _objections(battle: Battle, side: Side, unit: RosterUnit) -> Iterator[Objection]:
    assert side.army
    if unit in side.army.experience:
        message = say("{} has its experience for {}  already.{}", unit, battle, to_change_it())
        yield REPEAT(message, unit)
    yield from absence(battle, side, unit)
    if side.army.casualties.get(unit):
        yield SURVIVED(all_removed(battle, unit), unit)


def all_removed(battle: Battle, unit: RosterUnit) -> str:
    return say(
        "Every fielded model of {} was removed in {}, so it earns nothing there.", unit, battle
    )


@rules.on(UnitPromoted)
def promote(campaign: BoltAction, event: UnitPromoted) -> Ruling:
    player = campaign.player(event.player)
    unit = player.company.unit(event.unit)
    if unit.quality is Quality.VETERAN:
        raise ALREADY_VETERAN(f"{unit} is veteran already.", unit)
    quality, cost = unit.quality.better, campaign.options.promotion_cost
    exempt = unit.bought.veteran_only and unit.recruited_in is None
    if quality is Quality.VETERAN and not (unit.painted or exempt):
        yield UNPAINTED(
            say("{} must be painted to become veteran: record {}.", unit, UnitPainted), unit
        )
    yield Posting(PROMOTION, player, unit.account, -cost, f"promotion to {quality}", unit)
    yield Regrade(PROMOTION, unit, quality, "by promotion")
