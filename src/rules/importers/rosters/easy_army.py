"""A Bolt Action list as Easy Army exports it, brought to the shape of a BattleScribe roster."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote_plus

from msgspec import Struct

from ledger.files.trees import shaped
from ledger.rulebook import Count, Text, count
from rules.importers.rosters.listed import Tree, priced, with_extras_in_units
from rules.importers.rosters.men import FEWEST_RIFLEMEN, LEADER, is_man
from rules.importers.rosters.roster import mentions

_TEAM = re.compile(r"(?i)\b(?:team|crew)\W*(\d\d?) ?(?:men|man|crew|models|\))")
_EXTRAS = r"(?i)\boptions?\b"
_Figure = Count | Text
"""Numbers come as text too, and as an empty text where there is none."""


class _Item(Struct, rename="pascal"):
    item_name: Text = ""
    item_quantity: _Figure = ""
    item_notes: Text = ""
    item_damage_value: _Figure = ""
    item_transport: _Figure = ""
    item_tow: _Figure = ""
    is_vehicle: bool | Text = False
    is_gun: bool | Text = False

    @property
    def quantity(self) -> int:
        """A special rule has none."""
        figure = re.fullmatch(r"\s*(\d{1,4})(?:\.0*)?\s*", str(self.item_quantity))
        return int(figure[1]) if figure else 0

    @property
    def crew(self) -> int:
        team = _TEAM.search(self.item_notes)
        return int(team[1]) * max(self.quantity, 1) if team else 0

    @property
    def men_in_squad(self) -> int:
        """A weapon's loader is among the riflemen, unless the line is the whole team."""
        return self.crew if self.crew and mentions("team", self.item_name) else self.quantity

    @property
    def is_men(self) -> bool | None:
        """Equipment has a quantity too. None where nothing says which it is."""
        if not self.quantity or _is(self.is_gun) or mentions("in addition", self.item_name):
            return False
        named = True if self.crew else is_man(self.item_name)
        # Men who carry something more may have been counted by their rifles already.
        if named is not False and mentions("equipped|panzerfaust|grenade", self.item_name):
            return None
        if named is None and mentions(f"{LEADER}|infantry|with", self.item_name):
            return True
        return named


class _Unit(Struct, rename="pascal"):
    unit_name: Text
    unit_points: int | Text = 0
    section_name: Text = ""
    unit_skill: Text = ""
    unit_items: list[_Item] = []


class _Platoon(Struct, rename="pascal"):
    platoon_name: Text = ""
    platoon_sub_name: Text = ""
    units: list[_Unit] = []


class _Army(Struct, rename="pascal"):
    platoons: list[_Platoon]
    total_points: int | Text | None = None


def as_roster(tree: Tree, file: str) -> tuple[Tree, list[str]]:
    """The roster, and what had to be guessed."""
    army = shaped(tree, _Army, "Easy Army list", file)
    forces = [
        {
            "name": platoon.platoon_name.replace("*", ""),
            "selections": with_extras_in_units(_unit(unit, file) for unit in platoon.units),
        }
        for platoon in army.platoons
    ]
    names = (unquote_plus(platoon.platoon_sub_name).strip() for platoon in army.platoons)
    roster = {
        "name": next(filter(None, names), ""),
        "gameSystemName": "Bolt Action",
        "costs": [] if army.total_points is None else priced(army.total_points, "The list", file),
        "forces": forces,
    }
    units = (unit for platoon in army.platoons for unit in platoon.units)
    return roster, list(dict.fromkeys(guess for unit in units for guess in _guesses(unit)))


def _guesses(unit: _Unit) -> Iterator[str]:
    items = [] if any(_is(item.is_vehicle) for item in unit.unit_items) else unit.unit_items
    men = sum(man["number"] for man in _men(items))
    for item in items:
        if item.is_men is None:
            yield f"that each {item.item_name} is a man, for {unit.unit_name}"
        elif item.is_men and item.crew and _is_squad(items):
            adds = count(item.men_in_squad, "man", "men")
            yield f"that {item.item_name} adds {adds}, for {unit.unit_name}"
        elif not item.is_men and item.quantity > men > 0:
            yield f"that no {item.item_name} is a man, for {unit.unit_name}"


def _unit(unit: _Unit, file: str) -> Tree:
    items = unit.unit_items
    vehicles = [item for item in items if _is(item.is_vehicle)]
    rating = [{"name": unit.unit_skill}] if unit.unit_skill.strip(" -") else []
    is_unit = bool(vehicles) or any(item.quantity or item.crew for item in items)
    is_unit |= bool(rating) and not re.search(_EXTRAS, unit.section_name)
    return {
        "name": unit.unit_name,
        "type": "unit" if is_unit else "upgrade",
        "costs": priced(unit.unit_points or 0, unit.unit_name, file),
        "categories": [{"name": unit.section_name}],
        "selections": [*rating, *([] if vehicles else _men(items))] if is_unit else [],
        "profiles": [_profile(vehicle) for vehicle in vehicles[:1]],
    }


def _is_squad(items: list[_Item]) -> bool:
    riflemen = (item for item in items if item.is_men is not False and not item.crew)
    return sum(item.quantity for item in riflemen) >= FEWEST_RIFLEMEN


def _men(items: list[_Item]) -> list[Tree]:
    """A team's men are only in its notes. In a squad, those who serve a weapon are listed too."""
    listed = [item for item in items if item.is_men is not False]
    if _is_squad(items):
        men = [item.men_in_squad for item in listed]
    else:
        # Each weapon of a team repeats the note.
        men = [max((item.crew for item in items), default=0)]
        men += (item.quantity for item in listed if not item.crew)
    if any(men):
        men += (1 for i in items if not i.quantity and i.item_name.strip().lower() == "spotter")
    return [{"name": "Man", "type": "model", "number": sum(men)}] if any(men) else []


def _profile(vehicle: _Item) -> Tree:
    figures = {
        "damage value": vehicle.item_damage_value,
        "transport": vehicle.item_transport,
        "tow": vehicle.item_tow,
    }
    characteristics = [{"name": name, "value": str(value)} for name, value in figures.items()]
    return {"typeName": "Vehicle", "characteristics": characteristics}


def _is(flag: Any) -> bool:
    return str(flag).strip().lower() == "true"
