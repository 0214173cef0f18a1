"""Bolt Action: the controls for a new unit, which forming a Company and recruiting share."""

from collections.abc import Iterable, Mapping
from typing import Any

import ledger
from campaign_web.club import now
from campaign_web.forms.controls import Control, Option, control, controls
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import rows_in
from campaign_web.forms.typed_events import parsed_or_none, require
from ledger.rulebook import name_key
from projections.bolt_action import quote
from rules.bolt_action import CompanyFormed, Kind, Unit, Upgrade, Weapon

HQS = {"company-hq": "Company HQ", "platoon-hq": "Platoon HQ"}
SORTS: dict[str, Known] = {
    "Squad": {"kind": "squad", "men": 5, "min_men": 5, "max_men": 10},
    "Medic": {"kind": "medic"},
    "Machine gun": {"kind": "team", "slot": "machine-gun", "men": 3},
    "Mortar": {"kind": "team", "slot": "mortar", "men": 3},
    "Sniper": {"kind": "team", "slot": "sniper", "men": 2},
    "Anti-tank team": {"kind": "team", "slot": "anti-tank", "men": 2},
    "Other team": {"kind": "team", "men": 2},
    "Artillery": {"kind": "artillery", "men": 3},
    "Armoured car": {"kind": "armoured", "slot": "armoured-car"},
    "Tank": {"kind": "armoured", "slot": "tank"},
    "Soft-skin": {"kind": "soft-skin"},
    "Transport": {"kind": "transport"},
    "Armoured transport": {"kind": "armoured-transport", "slot": "transport"},
    "Commander": {"kind": "commander", "slot": "company-hq"},
    "Lieutenant": {"kind": "lieutenant", "slot": "platoon-hq"},
}
"""What a new unit's controls start as. They are only the commonest values, and all can change."""

_FIELDS = {field.name: field for field in ledger.fields_of(Unit)}
_TRAITS = [
    Option("no-pintle", "No pintle mount"),
    Option("no-penetration", "No gun that penetrates"),
    Option("armour-7", "Armour 7+"),
    Option("one-weapon", "Only one weapon"),
]
_OF_EQUIPMENT = {"weapons": (Weapon, 2), "upgrades": (Upgrade, 1)}
"""For each field of equipment: its type, and how many empty lines the form has for it."""


def new_unit(like: Mapping[str, Any], taken: Iterable[Any]) -> Known:
    """Such a unit, under a name that is not `taken`: `Squad 2` after `Squad 1`."""
    keys = {name_key(str(each)) for each in taken}
    name = str(like.get("name", "Unit"))
    stem = name.rstrip("0123456789").rstrip() if " " in name else name
    number = 1
    while name_key(name) in keys:
        number += 1
        name = f"{stem} {number}"
    return {"quality": "regular", **like, "name": name}


def with_its_size(unit: Known) -> Known:
    """A whole unit's fields, with the sizes that a squad's controls must have."""
    men = unit.get("men", 1)
    return {"men": men, "min_men": men, "max_men": men} | unit if _is_squad(unit) else unit


def _is_squad(unit: Known) -> bool:
    return unit.get("kind") == Kind.SQUAD


def require_sizes(units: Mapping[str, Known]) -> None:
    """Refuses a squad without its sizes, which would be too cheap or could never grow."""
    missing = [
        place + name
        for place, unit in units.items()
        for name in ("men", "min_men", "max_men")
        if _is_squad(unit) and name not in unit
    ]
    require(*missing, why="A squad needs this number.")


def quoted(player: str | None, typed: Known, using: Iterable[str] = ()) -> Any:
    """The ledger's quote for a unit, whose name and base cost may be still to come."""
    units = [{"name": "Unit", "cost": "0"} | typed]
    company = parsed_or_none(CompanyFormed, {"player": player or "You", "units": units})
    return quote(now(), player, company.units[0], tuple(using)) if company else None


def slot_name(slot: str) -> str:
    return HQS.get(slot) or slot.replace("-", " ").capitalize()


def unit_controls(typed: Known, place: str, slots: Iterable[str]) -> dict[str, Any]:
    choices: dict[str, Any] = {
        "kind": [Option(kind.value, kind.noun.capitalize()) for kind in Kind],
        "slot": [Option(slot, slot_name(slot)) for slot in slots] or [Option("", "No HQ")],
        "traits": _TRAITS,
    }
    made: dict[str, Any] = equipment_lines(typed, place)
    for name, field in _FIELDS.items():
        if name not in made:
            made[name] = control(field, typed.get(name), choices.get(name, field.choices), place)
            made[name].help = ""
    made["kind"].kind = made["slot"].kind = "menu"
    made["traits"].label = "What rules out a skill"
    return made


def equipment_lines(typed: Known, place: str = "") -> dict[str, list[list[Control]]]:
    """A line of controls for each weapon and upgrade, and some to spare."""
    lines: dict[str, list[list[Control]]] = {}
    for name, (kind, spare) in _OF_EQUIPMENT.items():
        rows = enumerate([*rows_in(typed.get(name)), *[{}] * spare])
        lines[name] = [
            controls(ledger.fields_of(kind), row, {}, f"{place}{name}.{at}.") for at, row in rows
        ]
    return lines
