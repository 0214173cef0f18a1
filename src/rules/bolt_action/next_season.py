"""A Company that goes on into the next season. No limit for a new Company applies to it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from ledger.rulebook import (
    Carried,
    Count,
    Event,
    Name,
    Ruling,
    Section,
    Subject,
    labelled,
)
from ledger.rulebook.names import Named
from rules.bolt_action import weapons
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.company import RosterUnit, Strength
from rules.bolt_action.events import (
    Part,
    PlayerJoined,
    Quality,
    Unit,
    Upgrade,
    Weapon,
    company_subject,
)
from rules.bolt_action.forming import Form, require_no_company, twins_among
from rules.bolt_action.roster import Enlist

rules = Section("Companies: the next season")

CARRIED = rules.effect("company.carried", "A Company begins as it ended the last season.")


class Service(Part, frozen=True, kw_only=True):
    """What has become of a unit since it was bought. A field that is left out is as it was."""

    quality: Annotated[Quality | None, labelled("Quality", "How seasoned it is now.")] = None
    men: Annotated[Count | None, labelled("Men", "How many models it has now.")] = None
    weapons: Annotated[tuple[Weapon, ...] | None, labelled("Weapons", "All that it has.")] = None
    upgrades: Annotated[tuple[Upgrade, ...] | None, labelled("Upgrades", "All that it has.")] = None
    skills: Annotated[tuple[Name, ...], labelled("Skills", "Those that it has rolled.")] = ()


class Veterans(Unit, frozen=True, kw_only=True):
    """A unit as it was bought, which sets its prices, and as it is `now`."""

    now: Annotated[Service, labelled("Now", "What has changed since it was bought.")] = Service()


class CompanyCarried(Carried, frozen=True, kw_only=True):
    """A Company as it ended the last season. Its experience comes with BalancesCarried."""

    units: Annotated[tuple[Veterans, ...], labelled("Units", "Those that were left.")]
    slots: Annotated[
        dict[Name, Count] | None, labelled("Slot limits", "The selector's own limit for each slot.")
    ] = None

    def introduces(self) -> Iterable[Subject]:
        units = (Subject("unit", unit.name, self.player) for unit in self.units)
        return [company_subject(self.player), *units]


@rules.on(CompanyCarried)
def carry_in(campaign: BoltAction, event: CompanyCarried) -> Ruling:
    player = campaign.player(event.player)
    require_no_company(player)
    units = [_mustered(campaign, player, veterans) for veterans in event.units]
    yield from twins_among(units)
    slots = None if event.slots is None else Named(event.slots.items())
    yield Form(CARRIED, player.company, slots, len(units), sum(unit.price for unit in units))
    for unit in units:
        yield Enlist(CARRIED, unit, player.company)


def _mustered(campaign: BoltAction, player: Commander, veterans: Veterans) -> RosterUnit:
    unit, now = RosterUnit(player, veterans.name, veterans, campaign.options), veterans.now
    unit.quality, unit.skills = now.quality or unit.quality, now.skills
    unit.strength = Strength(
        veterans.men if now.men is None else now.men,
        weapons.of(veterans.weapons if now.weapons is None else now.weapons),
        veterans.upgrades if now.upgrades is None else now.upgrades,
    )
    return unit


def rejoin(player: Commander, joining: PlayerJoined, carry: bool) -> Iterator[Event]:
    yield joining
    if carry and (company := player.company).formed:
        limits, units = company.slots, tuple(map(_veterans, company.units))
        slots = None if limits is None else {slot: limits[slot] for slot in limits.names()}
        yield CompanyCarried(player=player.name, units=units, slots=slots)


def _veterans(unit: RosterUnit) -> Veterans:
    bought, strength = unit.bought, unit.strength
    arms = tuple(Weapon(name=a.name, count=n, cost=a.cost) for a, n in strength.weapons.items())
    now = Service(
        quality=None if unit.quality is bought.quality else unit.quality,
        men=None if strength.men == bought.men else strength.men,
        weapons=None if strength.weapons == weapons.of(bought.weapons) else arms,
        upgrades=None if strength.upgrades == bought.upgrades else strength.upgrades,
        skills=unit.skills,
    )
    fields: dict[str, Any] = {name: getattr(bought, name) for name in Unit.__struct_fields__}
    # The option that priced its men may have changed since.
    fields |= {"name": unit.name, "painted": unit.painted, "man_cost": unit.man_cost}
    return Veterans(**fields, now=now)
