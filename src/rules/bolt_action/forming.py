"""How to build a Company: its points, its two HQs, paint, and the selector's slots."""

from collections import Counter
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
from ledger.rulebook.messages import at_terminal, joined, to_change_it
from ledger.rulebook.names import Named
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.company import Company, RosterUnit
from rules.bolt_action.events import OFFICERS, CompanyFormed, Kind, Quality
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.roster import UNIT_DUPLICATE, Enlist

COMPANY_HQ, PLATOON_HQ = HQS = "company-hq", "platoon-hq"

_TITLES = {COMPANY_HQ: "Company HQ", PLATOON_HQ: "Platoon HQ"}

rules = Section("Companies: forming")

FORMED = rules.refusal(
    "company.formed", "A second Company, or a recruit before the first.", waivable=False
)
ARMOURED = rules.refusal("company.armoured", "An armoured selector.")
POINTS = rules.refusal("company.points", "A starting Company over its points.")
HQ = rules.refusal("company.hq", "An HQ of the wrong units, or with no vacancy for a recruit.")
OFFICER_QUALITY = rules.refusal("company.officers", "An officer below a squad of the same HQ.")
UNPAINTED = rules.refusal("company.painted", "A veteran that is neither painted nor veteran_only.")
SLOTS = rules.refusal("company.slots", "A slot with more than double the selector's limit.")
MUSTERED = rules.effect("company.mustered", "A Company enters the ledger with its starting units.")
rules.point(FORMED, at="player")
rules.point(ARMOURED, at="armoured")
rules.point(POINTS, at="units")
rules.point(HQ, OFFICER_QUALITY, UNPAINTED, SLOTS, at=["units", "unit"])
rules.trim(POINTS, SLOTS, of="units")


class Form(Effect):
    company: Company
    slots: Named[int] | None
    units: int
    points: int

    def apply(self, campaign: BoltAction) -> None:
        self.company.formed, self.company.slots = True, self.slots
        self.company.formed_at, self.company.games_missed = campaign.position, len(campaign.games)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.company, self.company.owner]

    def describe(self) -> str:
        size = f"{count(self.units, 'unit')} and {self.points:,} points"
        return f"{self.company.owner} forms a Company of {size}"


@rules.on(CompanyFormed)
def form(campaign: BoltAction, event: CompanyFormed) -> Ruling:
    player, options = campaign.player(event.player), campaign.options
    company = player.company
    require_no_company(player)
    units = [RosterUnit(player, unit.name, unit, options) for unit in event.units]
    yield from twins_among(units)
    if event.armoured:
        yield ARMOURED("A Company cannot be built from an armoured selector.", company)
    points = sum(unit.price for unit in units)
    if points > options.company_points:
        yield POINTS(
            f"{player}'s Company costs {points:,} points, which is "
            f"{points - options.company_points:,} over the {options.company_points:,} allowed.",
            company,
        )
    yield from _hq_objections(options, units)
    yield from paint_objections(units)
    slots = None if event.slots is None else Named(event.slots.items())
    for fellows in grouped(units, by="slot"):
        yield from slot_objections(options, company, slots, fellows)
    yield Form(MUSTERED, company, slots, len(units), points)
    for unit in units:
        yield Enlist(MUSTERED, unit, company)


def require_no_company(player: Commander) -> None:
    if player.company.formed:
        raise FORMED(f"{player} has a Company already." + to_change_it("that one"), player.company)


def twins_among(units: Iterable[RosterUnit]) -> Iterator[Objection]:
    for namesakes in grouped(units, by="name"):
        if len(namesakes) > 1:
            message = f"{len(namesakes)} units are called {namesakes[0].name}. Each needs a name."
            yield UNIT_DUPLICATE(message, namesakes[0])


def grouped(units: Iterable[RosterUnit], *, by: str) -> Iterable[list[RosterUnit]]:
    groups: dict[str, list[RosterUnit]] = {}
    for unit in units:
        groups.setdefault(name_key(getattr(unit, by)), []).append(unit)
    return groups.values()


def hq_of(unit: RosterUnit) -> str | None:
    return _HQ_BY_KEY.get(name_key(unit.slot))


_HQ_BY_KEY = {name_key(hq): hq for hq in HQS}


def hq_called(hq: str) -> str:
    return at_terminal(hq, _TITLES[hq])


def establishment(options: BoltActionOptions, hq: str) -> Counter[Kind]:
    """How many units of each kind make up an HQ."""
    if hq == COMPANY_HQ:
        return Counter({Kind.COMMANDER: options.commanders, Kind.SQUAD: options.company_hq_squads})
    return Counter({Kind.LIEUTENANT: options.lieutenants, Kind.SQUAD: options.platoon_hq_squads})


def kinds_in_words(kinds: Mapping[Kind, int]) -> str:
    return (
        listing(count(number, kind.noun) for kind, number in kinds.items() if number) or "no unit"
    )


def _hq_objections(options: BoltActionOptions, units: list[RosterUnit]) -> Iterator[Objection]:
    faults = []
    for hq in HQS:
        members = [unit for unit in units if unit.is_in(hq)]
        yield from _officer_objections(hq, members)
        due, found = establishment(options, hq), Counter(unit.kind for unit in members)
        if found != due:
            held = f" must hold {kinds_in_words(due)}, and has {kinds_in_words(found)}."
            faults.append(at_terminal(f"The slot {hq}", "The " + _TITLES[hq]) + held)
    wanted = sum((establishment(options, hq) for hq in HQS), Counter[Kind]())
    if faults and (lacking := wanted - Counter(unit.kind for unit in units)):
        faults.insert(0, f"The Company lacks {kinds_in_words(lacking)} for its two HQs.")
    if faults:
        yield HQ(joined(" ", faults), *filter(hq_of, units))


def _officer_objections(hq: str, units: list[RosterUnit]) -> Iterator[Objection]:
    squads = (unit for unit in units if unit.kind is Kind.SQUAD)
    if best := max(squads, key=lambda squad: squad.quality.step, default=None):
        for unit in units:
            if unit.kind in OFFICERS and unit.quality.step < best.quality.step:
                yield OFFICER_QUALITY(
                    f"{unit.name} is {unit.quality}, and so cannot lead the {best.quality} "
                    + say("{} in the {}.", best.name, hq_called(hq)),
                    unit,
                    best,
                )


def paint_objections(units: Iterable[RosterUnit]) -> Iterator[Objection]:
    veterans = (unit for unit in units if unit.quality is Quality.VETERAN)
    if bare := [unit for unit in veterans if not (unit.painted or unit.bought.veteran_only)]:
        yield UNPAINTED(
            f"To be bought as veteran, {listing(unit.name for unit in bare)} must be painted, "
            + at_terminal("or else veteran_only.", "or else marked as Veteran only."),
            *bare,
        )


def open_slots(options: BoltActionOptions, company: Company) -> list[str]:
    """The HQs, and those of the selector's slots, that have room for a recruit."""
    limits = company.slots or Named()
    room = {slot: limits[slot] * options.slot_multiple for slot in limits.names()}
    room |= {hq: establishment(options, hq).total() for hq in HQS}
    return [
        slot
        for slot, most in room.items()
        if sum(unit.is_in(slot) for unit in company.units) < most
        or not options.enforces(HQ if slot in HQS else SLOTS)
    ]


def slot_objections(
    options: BoltActionOptions,
    company: Company,
    slots: Named[int] | None,
    fellows: list[RosterUnit],
) -> Iterator[Objection]:
    """Judges the units that would share one slot."""
    if slots is None or hq_of(fellows[0]):
        return
    slot = fellows[0].slot
    limit = slots.get(slot) or 0
    if len(fellows) > limit * options.slot_multiple:
        allows = (
            f"The selector allows {limit}, and so a Company {limit * options.slot_multiple}."
            if slot in slots
            else "The selector has no such slot: give one that it has, or an HQ."
        )
        names = listing(unit.name for unit in fellows)
        yield SLOTS(f"The slot {slot} would hold {len(fellows)}: {names}. {allows}", company)
