"""What a Company has, and what each thing that it could buy would cost, by the rules' own code."""

from collections.abc import Sequence

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from ledger.rulebook import Player, Posting
from rules.bolt_action import (
    BoltAction,
    EquipmentRequisitioned,
    Kind,
    Quality,
    Unit,
    forming,
    recruits,
    replacements,
    skills,
)
from rules.bolt_action.aggregates import LP, Commander
from rules.bolt_action.company import RosterUnit
from rules.bolt_action.roster import in_words

_MOST_MEN = 30


class Quote(Struct, frozen=True):
    """A unit that is not bought yet."""

    words: str
    price: int
    is_vehicle: bool
    arrives_on: int
    """What the die must show, with the bonuses taken off."""
    drops_on: int
    """The highest quality roll that lowers it. It is 0 if there is no such roll."""
    helped_by: tuple[str, ...]
    """The territories that could add to its roll."""


class Replacement(Struct, frozen=True):
    men: int
    cost: int
    needs_roll: bool


class UnitSheet(Struct, frozen=True):
    """A living unit, and the terms on which it can grow."""

    name: str
    words: str
    price: int
    xp: int
    account: str
    men: int
    max_men: int
    quality: Quality
    bought: Unit
    skills: dict[str, str]
    """Each with what it does."""
    replacements: tuple[Replacement, ...]
    skill_price: int | None
    chart: dict[int, tuple[str, str]]
    """For each face that would stand, its skill and what that does."""


class CompanySheet(Struct, frozen=True):
    """A player's Company, and the terms of forming and keeping one."""

    is_formed: bool
    lp: int
    units: dict[str, UnitSheet]
    compulsory: tuple[tuple[str, Kind], ...]
    """The slot and the kind of each unit of the HQs."""
    has_selector: bool
    open_slots: tuple[str, ...]
    promotion_cost: int
    replacement_drop: int


@query
def company_sheet(replay: Replay[BoltAction], player: str) -> CompanySheet:
    """A player's units, with what replacements, a promotion and a skill would cost each."""
    campaign, options = replay.campaign, replay.campaign.options
    owner = campaign.players[player]
    hqs = ((hq, forming.establishment(options, hq)) for hq in forming.HQS)
    return CompanySheet(
        owner.company.formed,
        owner.balance(LP),
        {unit.name: _sheet(campaign, owner, unit) for unit in owner.company.units},
        tuple((hq, kind) for hq, kinds in hqs for kind in kinds.elements()),
        owner.company.slots is not None,
        tuple(forming.open_slots(options, owner.company)),
        options.promotion_cost,
        options.replacement_drop,
    )


@query
def company_points(replay: Replay[BoltAction]) -> int:
    """What a new Company may cost."""
    return replay.campaign.options.company_points


def _sheet(campaign: BoltAction, owner: Commander, unit: RosterUnit) -> UnitSheet:
    options = campaign.options
    offers = (
        Replacement(
            men,
            men * replacements.man_cost(options, unit),
            bool(replacements.reason_to_roll(options, unit, men)),
        )
        for men in range(1, min(replacements.room_in(campaign, unit), _MOST_MEN) + 1)
    )
    chart = skills.open_chart(owner, unit)
    return UnitSheet(
        unit.name,
        in_words(unit),
        unit.price,
        unit.experience,
        unit.account,
        unit.strength.men,
        unit.max_men,
        unit.quality,
        unit.bought,
        skills.effects_for(unit),
        tuple(offers),
        next(iter(skills.prices_for(options, unit)[len(unit.skills) :]), None),
        {face: (skill, skills.effect_of(unit, skill)) for face, skill in chart.items()},
    )


@query
def quote(
    replay: Replay[BoltAction], player: str | None, unit: Unit, using: Sequence[str] = ()
) -> Quote:
    """A new unit's price, and the dice that it needs as a recruit, `using` these territories."""
    campaign, options = replay.campaign, replay.campaign.options
    owner = campaign.players[player] if player else None
    new = RosterUnit(owner or Player("A newcomer"), unit.name, unit, options)
    helpers = tuple(map(str, recruits.helping(campaign, owner, unit.kind))) if owner else ()
    bonus = recruits.bonus_for(options, new, len({*using} & {*helpers}))
    needed = max(recruits.arrival_roll(options, new) - bonus, 1)
    drop = recruits.quality_drop(options, new)
    return Quote(in_words(new), new.price, new.is_vehicle, needed, drop, helpers)


@query
def equipment_cost(replay: Replay[BoltAction], order: EquipmentRequisitioned) -> int:
    """The Logistics Points that these weapons and upgrades would take."""
    effects = replacements.requisition(replay.campaign, order)
    return -sum(effect.amount for effect in effects if isinstance(effect, Posting))
