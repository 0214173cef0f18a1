"""Replacements and equipment: Logistics Points spent on a unit that the Company has."""

from ledger.rulebook import Posting, Ruling, Section
from ledger.rulebook.accounts import FUNDS
from ledger.rulebook.messages import at_terminal
from rules.bolt_action import weapons
from rules.bolt_action.aggregates import LP, BoltAction
from rules.bolt_action.company import Purchase, RosterUnit, Strength
from rules.bolt_action.events import EquipmentRequisitioned, Kind, ModelsReplaced, Quality
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.roster import Regrade, UnitEffect, equipment, men

rules = Section("Companies: replacements and equipment")

ROLL = rules.refusal("replace.roll", "So many replacements without their roll.", waivable=False)
SIZE = rules.refusal("replace.size", "Replacements that take a unit above its max_men.")
NEW_UNIT = rules.refusal("replace.new-unit", "Men for a unit that was recruited this week.")
LP_REPLACE = rules.effect("lp.replace", "Men are paid for at the unit's quality now.")
DILUTED = rules.effect("replace.quality", "A low roll for many replacements drops a quality.")
LP_EQUIPMENT = rules.effect("lp.equipment", "Weapons and upgrades are paid for, and always arrive.")
DIE = rules.die(ModelsReplaced, "roll", sides=6)
rules.point(ROLL, at="roll")
rules.point(SIZE, at="men")
rules.point(NEW_UNIT, at="unit")
rules.trim(ROLL, of="men")
rules.trim(FUNDS, of=["men", "weapons", "upgrades"])


class Replenish(UnitEffect):
    men: int
    passed_on: int | None
    """The roll, if one was needed and it kept the unit's quality."""

    def apply(self, campaign: BoltAction) -> None:
        unit, now = self.unit, self.unit.strength
        unit.strength = Strength(now.men + self.men, now.weapons, now.upgrades)
        unit.replacements += self.men
        unit.purchases.append(Purchase(len(campaign.games), campaign.position))

    def describe(self) -> str:
        kept = f", and keeps its quality on a roll of {self.passed_on}" if self.passed_on else ""
        return f"{self.unit} gains {men(self.men)}{kept}"


class Equip(UnitEffect):
    order: EquipmentRequisitioned
    what: str

    def apply(self, campaign: BoltAction) -> None:
        now = self.unit.strength
        arms = weapons.added(now.weapons, self.order.weapons)
        self.unit.strength = Strength(now.men, arms, now.upgrades + self.order.upgrades)
        self.unit.purchases.append(Purchase(len(campaign.games), campaign.position))

    def describe(self) -> str:
        return f"{self.unit} gains {self.what}"


@rules.on(ModelsReplaced)
def replace(campaign: BoltAction, event: ModelsReplaced) -> Ruling:
    player, options = campaign.player(event.player), campaign.options
    unit = player.company.unit(event.unit)
    yield from DIE.objections(campaign, event)
    if event.men > (room := unit.max_men - unit.strength.men):
        yield SIZE(
            f"{unit} has {unit.strength.men} of its {men(unit.max_men)}, "
            f"so there is no room for {event.men} more.",
            unit,
            repair={"men": room} if room > 0 and event.cost is None else None,
        )
    if unit.recruited_in == (week := campaign.week.number):
        message = f"{unit} was recruited in week {week}, and can take no men until the next."
        yield NEW_UNIT(message, unit, campaign.week)
    reason = reason_to_roll(options, unit, event.men)
    roll = event.roll if reason else None
    if reason and roll is None:
        yield ROLL(
            f"For {unit}, {reason}: roll a d6" + at_terminal(", and give it as roll.", "."), unit
        )

    price = man_cost(options, unit)
    cost, rate = (price * event.men, f" at {price}") if event.cost is None else (event.cost, "")
    yield Posting(LP_REPLACE, player, LP, -cost, f"{men(event.men)} for {unit.name}{rate}", unit)
    drops = roll is not None and roll <= options.replacement_drop
    yield Replenish(LP_REPLACE, unit, event.men, None if drops else roll)
    if drops:
        yield Regrade(DILUTED, unit, unit.quality.worse, f"on a roll of {roll}: {reason}")


def room_in(campaign: BoltAction, unit: RosterUnit) -> int:
    """How many men it can take now."""
    if unit.recruited_in == campaign.week.number and campaign.options.enforces(NEW_UNIT):
        return 0
    room = max(unit.max_men - unit.strength.men, 0)
    return room if campaign.options.enforces(SIZE) else unit.max_men


def man_cost(options: BoltActionOptions, unit: RosterUnit) -> int:
    if unit.kind is not Kind.SQUAD:
        return options.man_costs[unit.quality.step]
    steps = unit.quality.step - unit.bought.quality.step
    return max(unit.man_cost + steps * options.quality_step_cost, 0)


def reason_to_roll(options: BoltActionOptions, unit: RosterUnit, more: int) -> str | None:
    """Why a roll is needed, if it is. Purchases add up, and the one that passes the limit rolls."""
    squad, bought = unit.kind is Kind.SQUAD, unit.replacements + more
    left = unit.strength.men - unit.replacements
    line = left if squad else unit.max_men * options.crew_share // 100
    if unit.quality is Quality.INEXPERIENCED or not unit.replacements <= line < bought:
        return None
    if squad:
        return f"{bought} bought, {left} {'was' if left == 1 else 'were'} left"
    return f"{bought} bought, of a full strength of {unit.max_men}"


@rules.on(EquipmentRequisitioned)
def requisition(campaign: BoltAction, event: EquipmentRequisitioned) -> Ruling:
    player = campaign.player(event.player)
    unit = player.company.unit(event.unit)
    arms = weapons.added({}, event.weapons)
    if what := equipment(Strength(0, arms, event.upgrades)):
        cost = weapons.cost(arms) + sum(upgrade.cost for upgrade in event.upgrades)
        yield Posting(LP_EQUIPMENT, player, LP, -cost, f"{what} for {unit.name}", unit)
        yield Equip(LP_EQUIPMENT, unit, event, what)
