"""Reinforcements: a new unit is paid for, and then the dice say whether it comes, and how good."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.rulebook import HasSubject, Objection, Posting, Ruling, Section, listing, name_key, say
from ledger.rulebook.messages import field_called
from rules.bolt_action import forming
from rules.bolt_action.aggregates import LP, BoltAction, Commander, Feature
from rules.bolt_action.company import Company, RosterUnit
from rules.bolt_action.events import VEHICLES, Kind, Quality, RecruitRolled
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.roster import UNIT_DUPLICATE, Enlist, Regrade, UnitEffect
from rules.territory import Territory

rules = Section("Companies: recruits")

BONUS = rules.refusal(
    "recruit.bonus", "A territory that is not held, has not the right feature, or is used."
)
QUALITY = rules.refusal(
    "recruit.quality", "An arrival above inexperienced with no quality_roll.", waivable=False
)
LP_RECRUIT = rules.effect("lp.recruit", "A recruit is paid for, whether or not it arrives.")
ROLLED = rules.effect("recruit.rolled", "The dice say whether a recruit arrives, and how good.")
DIE = rules.die(RecruitRolled, "roll", "quality_roll", sides=6)
rules.point(BONUS, at="using")
rules.point(QUALITY, at="quality_roll")
rules.trim(BONUS, of="using")


class Request(UnitEffect):
    """The roll for arrival, which uses up its territories for the week."""

    using: list[Territory]
    roll: int
    total: int
    needed: int

    def apply(self, campaign: BoltAction) -> None:
        campaign.week.used.update(self.using)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.unit, *self.using]

    def describe(self) -> str:
        helps = [*(["paint"] if self.unit.painted else []), *(f"territory {t}" for t in self.using)]
        helped = f", which is {self.total} with {listing(helps)}" if helps else ""
        fate = "arrives" if self.total >= self.needed else "does not arrive"
        return f"{self.unit} needs {self.needed}+ and {fate} on a roll of {self.roll}{helped}"


@rules.on(RecruitRolled)
def recruit(campaign: BoltAction, event: RecruitRolled) -> Ruling:
    player, options = campaign.player(event.player), campaign.options
    company = player.company
    if not company.formed:
        raise forming.FORMED.missing(f"{player} has no Company to recruit for.", company.subject)
    namesake = company.living_or_fallen(event.unit.name)
    unit = RosterUnit(player, namesake.name if namesake else event.unit.name, event.unit, options)
    using = [campaign.territory(name) for name in event.using]
    if name_key(unit.name) != name_key(event.unit.name):
        message = f"{event.unit.name} still means {unit}. The recruit needs another name."
        yield UNIT_DUPLICATE(message, unit)
    elif unit.name in company.units:
        yield UNIT_DUPLICATE(f"{unit} is on the roster. The recruit needs another name.", unit)
    yield from DIE.objections(campaign, event)
    yield from _vacancy_objections(options, company, unit)
    yield from _bonus_objections(campaign, player, unit, using)

    needed, bonus = arrival_roll(options, unit), bonus_for(options, unit, len(using))
    arrives = event.roll + bonus >= needed
    why = f"recruiting {unit.name}{'' if arrives else ', which did not arrive'}"
    yield Posting(LP_RECRUIT, player, LP, -unit.price, why, unit)
    yield Request(ROLLED, unit, using, event.roll, event.roll + bonus, needed)
    if arrives:
        yield Enlist(ROLLED, unit, company, campaign.week.number)
        yield from _quality_on_arrival(options, unit, event.quality_roll)


def bonus_for(options: BoltActionOptions, unit: RosterUnit, territories: int) -> int:
    return options.painted_recruit_bonus * unit.painted + options.territory_bonus * territories


def quality_drop(options: BoltActionOptions, unit: RosterUnit) -> int:
    """The highest quality roll that lowers a recruit."""
    if unit.quality is Quality.INEXPERIENCED:
        return 0
    return options.vehicle_recruit_drop if unit.is_vehicle else options.recruit_drop


def arrival_roll(options: BoltActionOptions, unit: RosterUnit) -> int:
    match unit.kind:
        case Kind.ARTILLERY:
            return options.artillery_arrival
        case Kind.SOFT_SKIN | Kind.TRANSPORT:
            return options.soft_skin_arrival
        case Kind.ARMOURED | Kind.ARMOURED_TRANSPORT:
            return options.armoured_arrival
    return options.infantry_arrival


def _quality_on_arrival(options: BoltActionOptions, unit: RosterUnit, roll: int | None) -> Ruling:
    if unit.quality is Quality.INEXPERIENCED:
        return
    if roll is None:
        yield QUALITY(
            say(
                "{} arrives: roll a d6 for it, and give that as {}.",
                unit,
                field_called("quality_roll"),
            ),
            unit,
        )
    elif roll <= quality_drop(options, unit):
        yield Regrade(ROLLED, unit, unit.quality.worse, f"on a quality roll of {roll}")


def _vacancy_objections(
    options: BoltActionOptions, company: Company, unit: RosterUnit
) -> Iterator[Objection]:
    yield from forming.paint_objections([unit])
    fellows = [other for other in company.units if other.slot_key == unit.slot_key]
    yield from forming.slot_objections(options, company, company.slots, [*fellows, unit])
    if hq := forming.hq_of(unit):
        vacant = forming.establishment(options, hq) - Counter(fellow.kind for fellow in fellows)
        if unit.kind not in vacant:
            room = f"It has room for {forming.kinds_in_words(vacant)}." if vacant else "It is full."
            message = f"{company.owner}'s " + forming.hq_called(hq)
            message += f" has no vacancy for {unit.name}. {room}"
            yield forming.HQ(message, company)


def helping(campaign: BoltAction, player: Commander, *kinds: Kind) -> list[Territory]:
    """Their land that can still help a recruit this week: one of these kinds, or else of any."""
    if not campaign.options.enforces(BONUS):
        return sorted(player.land, key=lambda territory: territory.index)
    land = sorted(player.land.keys() - campaign.week.used, key=lambda territory: territory.index)
    wanted = set(map(_feature_for, kinds or Kind))
    return [territory for territory in land if not wanted.isdisjoint(territory.features)]


def _feature_for(kind: Kind) -> Feature | None:
    if kind is Kind.ARTILLERY:
        return None
    return Feature.FACTORY if kind in VEHICLES else Feature.FIELD


def _bonus_objections(
    campaign: BoltAction, player: Commander, unit: RosterUnit, using: list[Territory]
) -> Iterator[Objection]:
    week, feature = campaign.week, _feature_for(unit.kind)
    listed: set[Territory] = set()
    for territory in using:
        if feature is None:
            yield BONUS("No territory helps to recruit artillery.", territory)
        elif territory.owner is not player:
            yield BONUS(f"{player} does not hold {territory}.", territory)
        elif feature not in territory.features:
            yield BONUS(f"Only a {feature} helps {unit.name}, and {territory} has none.", territory)
        elif territory in week.used or territory in listed:
            yield BONUS(
                f"Territory {territory} is used already in week {week.number}.", territory, week
            )
        listed.add(territory)
