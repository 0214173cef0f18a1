"""A roster as a Company: its units named apart, and given their places in the two HQs."""

from collections.abc import Iterator

from ledger import Draft, ReadOptions
from ledger.rulebook import listing
from rules.bolt_action.events import Kind, Quality
from rules.importers.bolt_action.units import Bought, bought
from rules.importers.rosters.roster import Roster, distinct, mentions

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
    fields = {
        "units": [unit.fields() for unit in units],
        "selector": selector or (roster.forces[0] if ours else None),
        "armoured": mentions("(armou?red|tank) platoon", *roster.forces, selector or ""),
    }
    draft = roster.draft("CompanyFormed", options, fields, _guesses(units))
    if free:
        draft.remarks += (f"Left out, as free units are never recorded: {listing(free)}.",)
    return draft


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
    if any(unit.men > 1 for unit in units):
        yield "no unit may grow past its present men (set max_men where it may)"
