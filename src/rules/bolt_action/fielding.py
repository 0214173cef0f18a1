"""Building an army list: which units go to a game, at what strength and for how many points."""

from collections.abc import Iterable, Iterator, Mapping

from ledger.rulebook import (
    Effect,
    HasSubject,
    Objection,
    Ruling,
    Section,
    count,
    listing,
    name_key,
    say,
)
from ledger.rulebook.messages import at_terminal, to_change_it
from ledger.rulebook.names import Named
from rules.bolt_action import weapons
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.company import UNIT_UNKNOWN, RosterUnit, Strength
from rules.bolt_action.events import OFFICERS, ArmyFielded, FieldedUnit, Kind, Upgrade
from rules.bolt_action.forming import grouped, hq_of
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.roster import equipment, men
from rules.bolt_action.sequence import is_later_recruit, later_recruit

ArmyList = Mapping[RosterUnit, Strength]

rules = Section("Companies: army lists")

REPEAT = rules.refusal(
    "army.repeat",
    "A second list, or one after the game's casualties or experience.",
    waivable=False,
)
STRENGTH = rules.refusal(
    "army.strength",
    "More than the unit has, more weapons than men, or a unit twice.",
    waivable=False,
)
POINTS = rules.refusal("army.points", "A list over the player's points limit.")
HQ = rules.refusal("army.hq", "A list with no officer, though the roster has one.")
SELECTOR = rules.refusal("army.selector", "A list outside the selector's limits.")
LEFT_OUT = rules.refusal("army.unit", "Casualties or experience for a unit that the list left out.")
FIELDED = rules.effect("army.fielded", "The listed units go to the game, at their original prices.")
rules.point(STRENGTH, POINTS, HQ, SELECTOR, at="units")
rules.point(LEFT_OUT, at="unit")
rules.trim(UNIT_UNKNOWN, POINTS, of="units")


class Field(Effect):
    battle: Battle
    side: Side
    listed: ArmyList
    points: int

    def apply(self, campaign: BoltAction) -> None:
        army = campaign.open_army(self.battle, self.side)
        army.commit(self.listed, campaign.position)
        army.listed, army.points = self.listed, self.points

    def subjects(self) -> Iterable[HasSubject]:
        return [self.battle, self.battle.army_of(self.side), *self.listed]

    def describe(self) -> str:
        size = f"{count(len(self.listed), 'unit')} and {self.points:,} points"
        return say("{} fields {} in {}", self.side.player, size, self.battle)


@rules.on(ArmyFielded)
def field(campaign: BoltAction, event: ArmyFielded) -> Ruling:
    battle, player = campaign.game(event.game), campaign.player(event.player)
    side, company = battle.side_played_by(player), player.company
    if side.army:
        yield _repeat(battle, side)
    listed: dict[RosterUnit, Strength] = {}
    faults: list[tuple[str, RosterUnit]] = []
    for entry in event.units:
        unit = company.unit(entry if isinstance(entry, str) else entry.unit)
        if unit in listed:
            faults.append((f"The list has {unit.name} twice.", unit))
        listed[unit] = unit.whole() if isinstance(entry, str) else part_of(unit, entry, faults)
    for message, unit in faults:
        yield STRENGTH(
            message, unit, repair={"units": [_at_most(*pair) for pair in listed.items()]}
        )
    for unit in listed:
        yield from later_recruit(battle, company, unit)
    points = sum([unit.price_at(strength) for unit, strength in listed.items()])
    if side.points_limit is not None and points > side.points_limit:
        yield _too_dear(battle, side, listed, points - side.points_limit)
    if not any(unit.kind in OFFICERS for unit in listed) and (
        officers := [unit.name for unit in company.units if unit.kind in OFFICERS]
    ):
        yield HQ(f"{player} must field an officer: {listing(officers, 'or')}.", company)
    if company.slots is not None and not event.patrol:
        for fault in _selector_faults(
            campaign.options, side, company.slots, listed, event.platoons
        ):
            remedy = at_terminal("give patrol", "tick Patrol")
            yield SELECTOR(say("{} For an agreed other format, {}.", fault, remedy), company)
    yield Field(FIELDED, battle, side, listed, points)


def _repeat(battle: Battle, side: Side) -> Objection:
    assert side.army
    if side.army.listed is not None:
        message = say(
            "{} has a list for {}  already.{}", side.player, battle, to_change_it("that one")
        )
        return REPEAT(message, battle.army_of(side))
    return REPEAT(
        say("A list comes before {}'s casualties and experience for {}.", side.player, battle),
        battle.army_of(side),
        belongs_before=side.army.reported_at,
    )


def part_of(unit: RosterUnit, entry: FieldedUnit, faults: list[tuple[str, RosterUnit]]) -> Strength:
    """The strength that is asked for. What the unit cannot field is added to `faults`."""
    now = unit.strength
    fielded = entry.men or now.men
    if fielded > now.men:
        faults.append((f"{unit} has {men(now.men)}, so cannot field {fielded}.", unit))
    if entry.weapons is None:
        arms = unit.carried_by(fielded, now.weapons)
    else:
        arms, short = weapons.picked(now.weapons, entry.weapons)
        for name, held in short.items():
            faults.append(
                (f"{unit} has {held} {name}, so cannot field {entry.weapons[name]}.", unit)
            )
        if weapons.total(arms) > fielded and not unit.is_vehicle:
            carry = f"{men(fielded)} cannot carry {weapons.total(arms)} weapons"
            faults.append((f"In {unit}, {carry}.", unit))
    if entry.upgrades is None:
        return Strength(fielded, arms, now.upgrades)
    spare: dict[str, list[Upgrade]] = {}
    for upgrade in now.upgrades:
        spare.setdefault(name_key(upgrade.name), []).append(upgrade)
    taken = []
    for name in entry.upgrades:
        if owned := spare.get(name_key(name)):
            taken.append(owned.pop(0))
        else:
            has = equipment(Strength(0, {}, now.upgrades)) or "none"
            faults.append((f"{unit} lacks the upgrade {name}. It has {has}.", unit))
    return Strength(fielded, arms, tuple(taken))


def _at_most(unit: RosterUnit, asked: Strength) -> str | dict[str, object]:
    """A list's entry for as much of this strength as the unit has."""
    fielded = min(asked.men, unit.strength.men)
    arms = unit.carried_by(fielded, asked.weapons)
    if Strength(fielded, arms, asked.upgrades) == unit.whole():
        return unit.name
    upgrades = [upgrade.name for upgrade in asked.upgrades]
    return {
        "unit": unit.name,
        "men": fielded,
        "weapons": weapons.by_name(arms),
        "upgrades": upgrades,
    }


def _too_dear(battle: Battle, side: Side, listed: ArmyList, excess: int) -> Objection:
    prices = listing(f"{unit.name} {unit.price_at(strength)}" for unit, strength in listed.items())
    occupied = ", with the capital occupied" if side.points_limit != battle.report.points else ""
    return POINTS(
        say(
            "The list is {} over {}'s limit of {:,} in {}{}: {}.",
            count(excess, "point"),
            side.player,
            side.points_limit,
            battle,
            occupied,
            prices,
        ),
        side.player.seat,
        *listed,
        battle,
    )


def _selector_faults(
    options: BoltActionOptions, side: Side, slots: Named[int], listed: ArmyList, platoons: int
) -> Iterator[str]:
    others = [unit for unit in listed if unit.kind is not Kind.SQUAD]
    for fellows in grouped(others, by="slot"):
        limit = slots.get(fellows[0].slot)
        if len(fellows) > (limit or 0) * platoons and not (limit is None and hq_of(fellows[0])):
            yield (
                f"The list has {len(fellows)} in the slot {fellows[0].slot}, and the limit for "
                f"{count(platoons, 'platoon')} is {(limit or 0) * platoons}."
            )
    squads, least = len(listed) - len(others), options.platoon_squads * platoons
    most = least + (slots.get(Kind.SQUAD) or 0) * platoons
    if squads < least:
        least = min(least, sum(unit.kind is Kind.SQUAD for unit in side.player.company.units))
    if not least <= squads <= most:
        bound = f"at least {least}" if squads < least else f"at most {most}"
        yield f"The list has {count(squads, 'squad')}, and needs {bound}."


def absence(battle: Battle, side: Side, unit: RosterUnit) -> list[Objection]:
    """An objection, if there is a list and it left the unit out."""
    if not _is_left_out(side, unit):
        return []
    message = say("{} is not in {}'s list for {}.", unit.name, side.player, battle)
    return [LEFT_OUT(message, battle.army_of(side), unit)]


def took_part(battle: Battle, side: Side, unit: RosterUnit) -> bool:
    return not (is_later_recruit(battle, unit) or _is_left_out(side, unit))


def _is_left_out(side: Side, unit: RosterUnit) -> bool:
    return bool(side.army and side.army.listed is not None and unit not in side.army.listed)


def fielded_strength(side: Side, unit: RosterUnit) -> Strength:
    """As listed, less anything that it has lost since. With no list, whole."""
    listed = side.army.listed.get(unit) if side.army and side.army.listed else None
    now = unit.strength
    if listed is None or listed is now:
        return listed or unit.whole()
    still_held = weapons.without(listed.weapons, weapons.without(listed.weapons, now.weapons))
    return Strength(min(listed.men, now.men), still_held, listed.upgrades)
