"""Bonus skills: the five charts, their prices, and what must be rolled again."""

from typing import NamedTuple

from ledger.rulebook import Posting, Ruling, Section, count, name_key
from ledger.rulebook.english import ordinal
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.company import RosterUnit
from rules.bolt_action.events import Kind, SkillRolled, Trait
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.roster import UnitEffect

rules = Section("Companies: skills")

LIMIT = rules.refusal("skill.limit", "A skill for a unit that has all it may.", waivable=False)
REROLL = rules.refusal(
    "skill.reroll",
    "A last roll that had to be rolled again, or an earlier one that did not.",
    waivable=False,
)
XP_SKILL = rules.effect("xp.skill", "Experience buys a roll on the unit's skill chart.")
DIE = rules.die(SkillRolled, "rolls", sides=6)
rules.point(LIMIT, at="unit")
rules.point(REROLL, at="rolls")

BEHIND_ENEMY_LINES, RECOVERY_VEHICLE = "Behind Enemy Lines", "Recovery Vehicle"
SHOOT_N_SCOOT = "Shoot n\N{RIGHT SINGLE QUOTATION MARK} Scoot"


class Chart(NamedTuple):
    prices: str
    """The option that lists them."""
    skills: tuple[str, str, str, str, str, str]


INFANTRY = Chart(
    "infantry_skill_prices",
    ("Stubborn", "Fieldcraft", "Tough Fighter", BEHIND_ENEMY_LINES, "Resolve", "First Aid"),
)
ARTILLERY = Chart(
    "artillery_skill_prices",
    ("Stubborn", "Mountain Gun", "Prepared Positions", "Enhanced Sights", "Steady", "Resolve"),
)
SOFT_SKIN = Chart(
    "vehicle_skill_prices",
    ("Wheelman", "Resolve", "Forward Scout", BEHIND_ENEMY_LINES, SHOOT_N_SCOOT, "Recce"),
)
ARMOURED = Chart(
    "vehicle_skill_prices",
    ("Armored Cupola", "Resolve", "Maximum Impact", "Bulldozer", "Lucky", RECOVERY_VEHICLE),
)
TRANSPORT = Chart(
    "transport_skill_prices",
    ("Wheelman", "Resolve", "Forward Scout", "Getaway Driver", "Dedicated Gunner", "First Aid"),
)
_CHARTS = {
    Kind.ARTILLERY: ARTILLERY,
    Kind.SOFT_SKIN: SOFT_SKIN,
    Kind.ARMOURED: ARMOURED,
    Kind.TRANSPORT: TRANSPORT,
    Kind.ARMOURED_TRANSPORT: TRANSPORT,
}
_RULED_OUT_BY = {
    "Armored Cupola": Trait.NO_PINTLE,
    "Maximum Impact": Trait.NO_PENETRATION,
    "Bulldozer": Trait.ARMOUR_7,
    "Dedicated Gunner": Trait.ONE_WEAPON,
}
_EFFECTS = {
    "Armored Cupola": "Firing its pintle mount does not make it open-topped.",
    BEHIND_ENEMY_LINES: "No -1 on its order test to arrive from a flank.",
    "Bulldozer": "Assaults a vehicle with no order test, however pinned, and sheds one pin.",
    "Dedicated Gunner": "Fires two weapons, even with nobody aboard.",
    "Enhanced Sights": "No to-hit penalty at long range.",
    "Fieldcraft": "If it sets up hidden, it can begin in Ambush. In Turn 1, rough ground and "
    "obstacles do not slow it.",
    "First Aid": "Whenever small arms cost it men, a 6 on one die saves one. A medic may try too.",
    "Forward Scout": "A free Advance between deployment and Turn 1, with no firing.",
    "Getaway Driver": "Can still Advance in a turn in which troops got in.",
    "Lucky": "-1 on the damage chart for the first hit that penetrates it in a game.",
    "Maximum Impact": "+D3 to its main gun's damage for one shot a game, declared before rolling "
    "to hit.",
    "Mountain Gun": "Rough ground does not slow it. Agree on exceptions, such as water, first.",
    "Prepared Positions": "Has a gun shield. One that it had already now covers its sides too.",
    "Recce": "Has the main rulebook's Recce rule.",
    RECOVERY_VEHICLE: "+1 on its casualty roll after the game.",
    "Resolve": "As each turn ends, it sheds one pin on a 5+.",
    SHOOT_N_SCOOT: "On an Advance, it may shoot first and move after.",
    "Steady": "No penalty for being down to its last crewman.",
    "Stubborn": "Pins do not count against its morale checks. They still do on order tests.",
    "Tough Fighter": "Each kill at close quarters, of infantry or gun crew, earns one more damage "
    "roll.",
    "Wheelman": "One more pivot whenever it Advances or Runs.",
}
_TRANSPORTS_EFFECTS = _EFFECTS | {
    "First Aid": "Whenever small arms cost a friendly squad within 6 inches men, a 6 on one die "
    "saves one. A medic may try too."
}
_AMERICAN = frozenset(map(name_key, ("US", "USA", "American", "United States")))


class Learn(UnitEffect):
    skill: str
    roll: int

    def apply(self, campaign: BoltAction) -> None:
        self.unit.skills += (self.skill,)

    def describe(self) -> str:
        return f"{self.unit} gains {self.skill} on a roll of {self.roll}"


@rules.on(SkillRolled)
def roll_skill(campaign: BoltAction, event: SkillRolled) -> Ruling:
    player = campaign.player(event.player)
    unit = player.company.unit(event.unit)
    chart, known, prices = _chart(unit), len(unit.skills), prices_for(campaign.options, unit)
    impossible = DIE.objections(campaign, event)
    yield from impossible
    if known >= len(prices):
        raise LIMIT(f"{unit} has {count(known, 'skill')}, and may have {len(prices)}.", unit)
    if impossible:
        return
    for number, roll in enumerate(event.rolls, 1):
        skill = chart.skills[roll - 1]
        bar = _bar_to(player, unit, skill)
        if bar and number == len(event.rolls):
            yield REROLL(f"A {roll} is {skill}, but {bar}. Roll again, and list both.", unit)
        elif not bar and number < len(event.rolls):
            message = f"A {roll} is {skill}, which {unit} can take, so it stands: no reroll."
            yield REROLL(message, unit, repair={"rolls": list(event.rolls[:number])})
            break
    why = f"{ordinal(known + 1)} skill, {skill}"
    yield Posting(XP_SKILL, player, unit.account, -prices[known], why, unit)
    yield Learn(XP_SKILL, unit, skill, roll)


def _chart(unit: RosterUnit) -> Chart:
    return _CHARTS.get(unit.kind, INFANTRY)


def prices_for(options: BoltActionOptions, unit: RosterUnit) -> tuple[int, ...]:
    prices: tuple[int, ...] = getattr(options, _chart(unit).prices)
    return prices


def effect_of(unit: RosterUnit, skill: str) -> str:
    """What a skill does at the table."""
    return (_TRANSPORTS_EFFECTS if _chart(unit) is TRANSPORT else _EFFECTS)[skill]


def effects_for(unit: RosterUnit) -> dict[str, str]:
    return {skill: effect_of(unit, skill) for skill in unit.skills}


def open_chart(player: Commander, unit: RosterUnit) -> dict[int, str]:
    """The skill of each face that is not rolled again."""
    faces = enumerate(_chart(unit).skills, 1)
    return {face: skill for face, skill in faces if not _bar_to(player, unit, skill)}


def _bar_to(player: Commander, unit: RosterUnit, skill: str) -> str | None:
    """Why the unit cannot take the skill, if it cannot."""
    if unit.has_skill(skill):
        return f"{unit} has it already"
    if skill == BEHIND_ENEMY_LINES and name_key(player.nation or "").replace(".", "") in _AMERICAN:
        return "an American Company has it already"
    if (trait := _RULED_OUT_BY.get(skill)) in unit.bought.traits:
        return f"{unit} has the trait {trait}"
    return None
