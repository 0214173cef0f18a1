"""Casualties: who survives, which weapons come home, and when a unit is wiped out."""

from collections.abc import Generator, Iterable, Mapping

from ledger.rulebook import HasSubject, Objection, Posting, Ruling, Section, listing, say
from ledger.rulebook.messages import to_change_it
from rules.bolt_action import weapons
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.company import RosterUnit, Strength
from rules.bolt_action.events import CasualtyRolled
from rules.bolt_action.experience import SURVIVED, all_removed
from rules.bolt_action.fielding import absence, fielded_strength
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.roster import UnitEffect, men, strike_off
from rules.bolt_action.sequence import (
    bought_since,
    formed_since,
    fought_since,
    later_recruit,
    painted_since,
)
from rules.bolt_action.skills import RECOVERY_VEHICLE
from rules.bolt_action.weapons import Arms

rules = Section("Companies: casualties")

REPEAT = rules.refusal("casualty.repeat", "A unit's casualties twice for one game.", waivable=False)
COUNT = rules.refusal(
    "casualty.count", "More removed than fielded, or more saved than removed.", waivable=False
)
WEAPONS = rules.refusal(
    "casualty.weapons", "Keeping more than was fielded, or than can be carried.", waivable=False
)
AT_BASE = rules.warning(
    "casualty.base",
    "A unit that is wiped out takes with it the men and weapons that it left at base.",
    serious=True,
)
ROLLED = rules.effect("casualty.rolled", "Removed models that fail their roll are lost.")
DIE = rules.die(CasualtyRolled, "rolls", sides=6)
rules.point(REPEAT, AT_BASE, at="unit")
rules.point(COUNT, at=["rolls", "removed", "saved"])
rules.point(WEAPONS, at="keep")
rules.trim(COUNT, of="rolls")
rules.trim(WEAPONS, of="keep")


class Suffer(UnitEffect):
    battle: Battle
    side: Side
    fielded: Strength
    removed: int
    saved: int
    needed: int
    abandoned: Arms

    def apply(self, campaign: BoltAction) -> None:
        unit, now = self.unit, self.unit.strength
        army = campaign.open_army(self.battle, self.side)
        army.commit([unit], campaign.position)
        army.casualties[unit] = self.removed == self.fielded.men
        if lost := self.removed - self.saved:
            arms = weapons.without(now.weapons, self.abandoned) if self.abandoned else now.weapons
            unit.strength = Strength(now.men - lost, arms, now.upgrades)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.unit, self.battle.army_of(self.side)]

    def describe(self) -> str:
        if not self.removed:
            return say("{} has no casualties in {}", self.unit, self.battle)
        survive = "survives" if self.saved == 1 else "survive"
        words = say(
            "{} rolls for casualties in {}: {} of {} {} on {}+",
            self.unit,
            self.battle,
            self.saved,
            self.removed,
            survive,
            self.needed,
        )
        carried = weapons.without(self.fielded.weapons, self.abandoned)
        if carried and self.saved < self.removed:
            words += f"; {_these_are(carried)} carried back"
        return words + f"; {_these_are(self.abandoned)} lost" if self.abandoned else words


def _these_are(arms: Arms) -> str:
    if weapons.total(arms) == 1:
        return f"the {next(iter(arms)).name} is"
    return f"{weapons.worded(arms)} are"


@rules.on(CasualtyRolled)
def roll_casualties(campaign: BoltAction, event: CasualtyRolled) -> Ruling:
    battle, player = campaign.game(event.game), campaign.player(event.player)
    side, unit = battle.side_played_by(player), player.company.unit(event.unit)
    if side.army and unit in side.army.casualties:
        raise REPEAT(say("{} has rolled for {}  already.{}", unit, battle, to_change_it()), unit)
    yield from absence(battle, side, unit)
    # A recruit's later games are beside the point, so one warning is enough.
    late = list(later_recruit(battle, player.company, unit)) or list(fought_since(battle, unit))
    yield from late
    fielded, needed = fielded_strength(side, unit), survival_roll(campaign.options, unit)
    if event.rolls is None:
        removed, saved = event.removed or 0, event.saved or 0
    else:
        yield from DIE.objections(campaign, event)
        removed, saved = len(event.rolls), sum([roll >= needed for roll in event.rolls])
        if any(
            0 <= roll - needed < campaign.options.painted_survival_bonus for roll in event.rolls
        ):
            yield from painted_since(battle, unit)
    if removed > fielded.men:
        fewer = {"removed": fielded.men, "saved": min(saved, fielded.men)}
        message = say(
            "{} had {} in {}, so {} cannot be removed.", unit, fielded.men, battle, removed
        )
        raise COUNT(message, unit, repair=fewer if event.rolls is None else None)
    if saved > removed:
        raise COUNT(f"Of {removed} removed from {unit}, {saved} cannot be saved.", unit)

    survivors = fielded.men - removed + saved
    abandoned = yield from _abandoned(unit, fielded.weapons, survivors, event.keep)
    if saved < removed and not late:
        yield from formed_since(battle, player.company, unit)
    if not survivors or (abandoned and not (side.army and side.army.listed)):
        yield from bought_since(battle, unit)
    if not survivors and (rest := _left_at_base(unit, fielded)):
        yield AT_BASE(f"{unit} is wiped out, and what it left at base is lost too: {rest}.", unit)
    yield Suffer(ROLLED, unit, battle, side, fielded, removed, saved, needed, abandoned)
    forfeit = 0
    if removed == fielded.men and side.army and unit in side.army.experience:
        yield SURVIVED.warning(all_removed(battle, unit), unit)
        if not SURVIVED.waived_by(event):
            forfeit = max(min(side.army.experience[unit], unit.experience), 0)
            why = say("taken back: every model was removed in {}", battle)
            yield Posting(SURVIVED, player, unit.account, -forfeit, why, unit, is_loss=True)
    if not survivors:
        yield from strike_off(player.company, unit, unit.experience - forfeit, wiped_out=True)


def _left_at_base(unit: RosterUnit, fielded: Strength) -> str:
    more_men = unit.strength.men - fielded.men
    arms = weapons.without(unit.strength.weapons, fielded.weapons)
    return listing(filter(None, [men(more_men) if more_men else "", weapons.worded(arms)]))


def survival_roll(options: BoltActionOptions, unit: RosterUnit) -> int:
    """The least that the die must show."""
    needed = options.survival_rolls[unit.quality.step]
    if unit.is_vehicle:
        needed = options.vehicle_survival_roll
        needed -= options.recovery_bonus * unit.has_skill(RECOVERY_VEHICLE)
    return needed - options.painted_survival_bonus * unit.painted


def _abandoned(
    unit: RosterUnit, fielded: Arms, survivors: int, keep: Mapping[str, int]
) -> Generator[Objection, None, Arms]:
    """Objects to what cannot be kept, and gives the weapons that nobody carries back."""
    room = weapons.total(unit.carried_by(survivors, fielded))
    if keep:
        kept, short = weapons.picked(fielded, keep)
        for name, held in short.items():
            yield WEAPONS(f"{unit} fielded {held} {name}, so cannot keep {keep[name]}.", unit)
        if weapons.total(kept) > room:
            wanted = weapons.total(kept)
            yield WEAPONS(f"The survivors of {unit} can carry back {room}, not {wanted}.", unit)
        fielded, room = weapons.without(fielded, kept), max(room - weapons.total(kept), 0)
    return weapons.without(fielded, weapons.dearest(fielded, room))
