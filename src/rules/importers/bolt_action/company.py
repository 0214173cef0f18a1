"""A roster as a Company: its units named apart, and given their places in the two HQs."""

from collections.abc import Iterator

from ledger import Draft, ReadOptions
from ledger.rulebook import Event, listing
from rules.bolt_action.events import CompanyFormed, Kind, Quality, Unit
from rules.importers.bolt_action.units import Bought, bought
from rules.importers.rosters.packs import pack_size
from rules.importers.rosters.roster import Roster, distinct, mentions

_ARMOURED = "(armou?red|tank) platoon"
_HQS = (("company-hq", Kind.COMMANDER, 1, 2), ("platoon-hq", Kind.LIEUTENANT, 2, 4))
"""A slot, its kind of officer, and how many officers and squads it has."""


def company_of(roster: Roster, options: ReadOptions) -> Draft:
    ours = roster.is_for("Bolt Action")
    units = [bought(*pair, ours) for pair in zip(roster.units, roster.prices, strict=True)]
    free = [unit.name for unit in units if ours and not unit.price]
    units = [unit for unit in units if unit.price or not ours]
    for unit, name in zip(units, distinct([unit.name for unit in units]), strict=True):
        unit.name = name
    _fill_hqs(units)
    selectors = (setting for setting in roster.settings if mentions("selector", setting.name))
    selector = next((chosen.name for selector in selectors for chosen in selector.selections), None)
    tanks = [name for name in roster.platoons if mentions(_ARMOURED, name)]
    is_armoured = len(tanks) == len(roster.platoons) or mentions(_ARMOURED, selector or "")
    forces = (name for name in roster.forces if is_armoured or name not in tanks)
    fields = {
        "units": [unit.fields() for unit in units],
        "selector": selector or (next(forces, "") if ours else "") or None,
        "armoured": is_armoured,
    }
    draft = roster.draft("CompanyFormed", options, fields, _guesses(units))
    draft.facts = _facts
    if is_armoured:
        draft.remarks += (f"It is marked as armoured, for its {selector or tanks[0]}.",)
    elif tanks:
        draft.remarks += (
            f"It is not marked as armoured, since it has other platoons beside its {tanks[0]}. "
            "The campaign forbids an armoured selector, so the organiser may want to look.",
        )
    if free:
        draft.remarks += (f"Left out, as free units are never recorded: {listing(free)}.",)
    return draft


def _facts(event: Event) -> object:
    """Each unit with its quality, its whole price and what it bought. The rest is worked out."""
    assert isinstance(event, CompanyFormed)
    return [(unit.name, unit.quality, *_purchases(unit)) for unit in event.units]


def _purchases(unit: Unit) -> tuple[int, set[str]]:
    more_men = (unit.men - (unit.min_men or unit.men)) * (unit.man_cost or 0)
    extras = [(weapon.name, weapon.count * weapon.cost) for weapon in unit.weapons]
    extras += ((upgrade.name, upgrade.cost) for upgrade in unit.upgrades)
    price = unit.cost + more_men + sum(cost for _, cost in extras)
    return price, {name for name, _ in extras if pack_size(name) == 1}


def _fill_hqs(units: list[Bought]) -> None:
    """No squad may outrank its officers, so the greenest go to the greenest officers."""
    hqs = []
    for slot, kind, officers, squads in _HQS:
        if led_by := [unit for unit in units if unit.kind is kind][:officers]:
            hqs.append((min(led.quality.step for led in led_by), slot, led_by, squads))
    waiting = sorted((e for e in units if e.kind is Kind.SQUAD), key=lambda e: e.quality.step)
    for _, slot, led_by, squads in sorted(hqs, key=lambda hq: hq[0]):
        for unit in (*led_by, *waiting[:squads]):
            unit.slot = slot
        del waiting[:squads]


def _guesses(units: list[Bought]) -> Iterator[str]:
    guessed: dict[str, list[str]] = {}
    for unit in units:
        for what in unit.guessed:
            guessed.setdefault(what, []).append(unit.name)
        if unit.slot and unit.kind is Kind.SQUAD:
            guessed.setdefault("the HQ slot", []).append(unit.name)
        if unit.quality is Quality.VETERAN:
            guessed.setdefault("neither painted nor veteran_only", []).append(unit.name)
    for what, names in guessed.items():
        whose = "every unit" if len(names) == len(units) > 1 else listing(names)
        yield f"{what} for {whose}"
    if any(unit.men > 1 and not unit.max_men for unit in units):
        other = "other " if any(unit.max_men for unit in units) else ""
        yield f"no {other}unit may grow past its present men (raise max_men where it may)"
