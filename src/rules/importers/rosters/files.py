"""A roster file's tree, checked against its own total. XML is brought to the shape of the JSON."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct, field

from ledger.faults import malformed
from ledger.formats.trees import shaped, xml_tree
from ledger.rulebook import Count, Document, Text, listing
from ledger.util import limits
from rules.importers.rosters.roster import Roster, Selection, apportion, mentions

_POINTS = "pt|point|ss|soulstone|rating|cap"
_SETTING = "configuration|composition|selector|adjuster|adjustment"
_LISTS = {"costs", "costLimits", "forces", "selections", "categories", "rules", "profiles"}
_Label = Text | int


class _Cost(Struct, rename="camel"):
    name: Text = ""
    type_id: Text = ""
    value: Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)] = 0

    @property
    def kind(self) -> str:
        return " ".join(self.name.lower().split()) or self.type_id


class _Characteristic(Struct):
    name: Text = ""
    text: Any = field(default="", name="$text")
    value: Any = ""


class _Profile(Struct, rename="camel"):
    type_name: Text = ""
    profile_type_name: Text = ""
    characteristics: list[_Characteristic] = []


class _Node(Struct, rename="camel"):
    """The roster, a force, a category, a rule or a selection: one shape serves for all."""

    name: _Label = ""
    custom_name: _Label = ""
    type: Text = "upgrade"
    number: Count = 1
    game_system_name: Text = ""
    catalogue_name: Text = ""
    costs: list[_Cost] = []
    cost_limits: list[_Cost] = []
    forces: "list[_Node]" = []
    selections: "list[_Node]" = []
    categories: "list[_Node]" = []
    rules: "list[_Node]" = []
    profiles: list[_Profile] = []

    @property
    def chosen(self) -> "list[_Node]":
        """Older files keep a force's selections inside its categories."""
        return [*self.selections, *(each for c in self.categories for each in c.selections)]

    def walk(self) -> "Iterator[_Node]":
        yield self
        for each in (*self.chosen, *self.forces):
            yield from each.walk()

    def all_forces(self) -> "Iterator[_Node]":
        for force in self.forces:
            yield force
            yield from force.all_forces()

    def cost(self, kind: str) -> float:
        return sum(each.value for each in self.costs if each.kind == kind)


def from_xml(document: Document) -> Roster:
    return from_json(_as_json(xml_tree(document)), document.name)


def _as_json(element: Element) -> dict[str, Any]:
    lists = (each for each in element if each.tag in _LISTS or each.tag == "characteristics")
    held = {each.tag: [_as_json(item) for item in each] for each in lists}
    return {**element.attrib, "$text": element.text, **held}


def from_json(tree: dict[str, Any], file: str) -> Roster:
    root = shaped(tree.get("roster", tree), _Node, "roster", file)
    guesses: list[str] = []
    kind = _kind_of_points(root, guesses)
    forces = list(root.all_forces())
    chosen = [_selection(each, kind) for force in forces for each in force.chosen]
    chosen += [Selection(_tidy(f.name), "force", cost=f.cost(kind)) for f in forces if f.cost(kind)]
    most = max(sum(each.number for each in chosen), sum(each.models for each in chosen))
    if most > limits.LIST_ITEMS:
        raise malformed(f"The limit for a roster is {limits.LIST_ITEMS:,} units or models.", file)
    points = sum(each.points for each in chosen)
    checked = _checked(root, kind, points, file)
    units = [one for each in chosen if _is_unit(each) for one in _singly(each)]
    settings = [each for each in chosen if not _is_unit(each)]
    if not units or points < 0:
        raise malformed("This roster has no units. Add them, and save it again.", file)
    return Roster(
        name=_tidy(root.name) or Path(file).stem,
        game=_tidy(root.game_system_name),
        faction=next((_tidy(each.catalogue_name) for each in forces if each.catalogue_name), ""),
        forces=tuple(_tidy(each.name) for each in forces),
        units=tuple(units),
        prices=tuple(_prices(units, settings, guesses)),
        settings=tuple(each for each in settings if each.type != "force"),
        checked=checked,
        guesses=tuple(guesses),
    )


def _tidy(name: str | int) -> str:
    return " ".join(str(name).split())


def _kind_of_points(root: _Node, guesses: list[str]) -> str:
    """A game may count other things beside points, such as models or command points."""
    spent: Counter[str] = Counter()
    for node in root.walk():
        spent.update({each.kind: math.ceil(abs(each.value)) for each in node.costs})
    kinds = [kind for kind, amount in spent.most_common() if amount]
    if named := [kind for kind in kinds if mentions(_POINTS, kind)]:
        return next((kind for kind in named if " " not in kind), named[0])
    limited = {each.kind for each in root.cost_limits if each.value > 0}
    kind = next((each for each in kinds if each in limited), kinds[0] if kinds else "")
    if kind and len(spent) > 1:
        guesses.append(f"the points are the cost called {kind}, of {listing(sorted(spent))}")
    return kind


def _selection(node: _Node, kind: str) -> Selection:
    return Selection(
        name=_tidy(node.name) or "Unnamed",
        type=node.type.lower(),
        number=node.number,
        cost=node.cost(kind),
        selections=tuple(_selection(each, kind) for each in node.chosen if _is_taken(each, kind)),
        custom_name=_tidy(node.custom_name),
        categories=tuple(_tidy(each.name) for each in node.categories),
        rules=tuple(_tidy(each.name) for each in node.rules),
        profiles={
            _tidy(profile.type_name or profile.profile_type_name).lower(): {
                _tidy(each.name).lower(): _tidy(each.text or each.value)
                for each in profile.characteristics
            }
            for profile in node.profiles
        },
    )


def _is_taken(node: _Node, kind: str) -> bool:
    return node.number > 0 or any(each.cost(kind) for each in node.walk())


def _checked(root: _Node, kind: str, points: float, file: str) -> str:
    figure = f"{points:,.10g}"
    if not any(each.kind == kind for each in root.costs):
        return f"They come to {figure} points. The file has no total to check that against."
    if abs(root.cost(kind) - points) > 0.005:
        raise malformed(
            f"The roster's own total is {root.cost(kind):,.10g} points, but what it lists comes to "
            f"{figure}. Open it in the program that made it, and save it again.",
            file,
        )
    return f"They come to {figure} points, as the file's own total says."


def _is_unit(selection: Selection) -> bool:
    """Its type does not tell: a setting may be a `unit`, and a unit an `upgrade`."""
    if selection.models:
        return True
    if selection.type == "force" or mentions(_SETTING, selection.name, *selection.categories):
        return False
    return selection.points > 0 or (selection.type == "unit" and bool(selection.profiles))


def _singly(unit: Selection) -> list[Selection]:
    if unit.number < 2:
        return [replace(unit, number=1)]
    return [unit.one_of(unit.number)] * unit.number


def _prices(units: list[Selection], settings: list[Selection], guesses: list[str]) -> list[int]:
    points = [each.points for each in units]
    if priced := [each for each in settings if each.points]:
        dearest = max(range(len(units)), key=points.__getitem__)
        points[dearest] += sum(each.points for each in priced)
        amounts = listing(f"{each.name} ({each.points:+g})" for each in priced)
        guesses.append(f"the price of {units[dearest].name} takes in {amounts}")
    prices = apportion(max(round(sum(points)), 0), points)
    if any(abs(price - exact) > 0.005 for price, exact in zip(prices, points, strict=True)):
        guesses.append("prices are rounded to whole points, none below 0, that keep the total")
    return prices
