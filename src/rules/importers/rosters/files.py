"""A roster file's tree, checked against its own total. XML is brought to the shape of the JSON."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct, field

from ledger import Document
from ledger.files.contents import require_within, text_of
from ledger.files.trees import shaped, xml_tree
from ledger.rulebook import Count, Text, limits, listing
from ledger.values.faults import malformed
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
        return [
            *self.selections,
            *(selection for c in self.categories for selection in c.selections),
        ]

    def walk(self) -> "Iterator[_Node]":
        yield self
        for child in (*self.chosen, *self.forces):
            yield from child.walk()

    def all_forces(self) -> "Iterator[_Node]":
        for force in self.forces:
            yield force
            yield from force.all_forces()

    def cost(self, kind: str) -> float:
        return sum(cost.value for cost in self.costs if cost.kind == kind)


def from_xml(document: Document) -> Roster:
    require_within(document, limits.ROSTER)
    # Counted in the text, since to parse so many takes many seconds.
    _require_few(text_of(document).count("<selection "), document.name)
    return from_json(_as_json(xml_tree(document, limits.ROSTER)), document.name)


def _count_selections(root: Any) -> int:
    """With their forces, in a tree whose shape is not checked yet."""
    nodes = [root]
    for node in nodes:
        for key in ("forces", "selections") if isinstance(node, dict) else ():
            nodes += held if isinstance(held := node.get(key), list) else []
    return len(nodes) - 1


def _require_few(selections: int, file: str) -> None:
    if selections > limits.LIST_ITEMS:
        most = f"{limits.LIST_ITEMS:,} units, models or upgrades"
        raise malformed(f"The limit for a roster is {most}. {limits.ROSTER.remedy}", file)


def _as_json(element: Element) -> dict[str, Any]:
    lists = (child for child in element if child.tag in _LISTS or child.tag == "characteristics")
    held = {group.tag: [_as_json(item) for item in group] for group in lists}
    return {**element.attrib, "$text": element.text, **held}


def from_json(tree: dict[str, Any], file: str) -> Roster:
    tree = tree.get("roster", tree)
    _require_few(_count_selections(tree), file)
    root = shaped(tree, _Node, "roster", file)
    guesses: list[str] = []
    kind = _kind_of_points(root, guesses)
    forces = list(root.all_forces())
    chosen = [_selection(choice, kind) for force in forces for choice in force.chosen]
    chosen += [Selection(_tidy(f.name), "force", cost=f.cost(kind)) for f in forces if f.cost(kind)]
    most = max(sum(choice.number for choice in chosen), sum(choice.models for choice in chosen))
    _require_few(most, file)
    points = sum(choice.points for choice in chosen)
    checked = _checked(root, kind, points, file)
    units = [one for choice in chosen if _is_unit(choice) for one in _singly(choice)]
    settings = [choice for choice in chosen if not _is_unit(choice)]
    if not units or points < 0:
        raise malformed("This roster has no units. Add them, and save it again.", file)
    return Roster(
        name=_tidy(root.name) or Path(file).stem,
        game=_tidy(root.game_system_name),
        faction=next((_tidy(force.catalogue_name) for force in forces if force.catalogue_name), ""),
        forces=tuple(_tidy(force.name) for force in forces),
        platoons=tuple(_platoons(root, kind)),
        units=tuple(units),
        prices=tuple(_prices(units, settings, guesses)),
        settings=tuple(setting for setting in settings if setting.type != "force"),
        checked=checked,
        guesses=tuple(guesses),
    )


def _platoons(outer: _Node, kind: str, within: str = "") -> Iterator[str]:
    for force in outer.forces:
        name = _tidy(force.name)
        name = within if mentions("platoon", within) and not mentions("platoon", name) else name
        if any(_is_unit(_selection(choice, kind)) for choice in force.chosen):
            yield name
        yield from _platoons(force, kind, name)


def _tidy(name: str | int) -> str:
    return " ".join(str(name).split())


def _kind_of_points(root: _Node, guesses: list[str]) -> str:
    """A game may count other things beside points, such as models or command points."""
    spent: Counter[str] = Counter()
    for node in root.walk():
        spent.update({cost.kind: math.ceil(abs(cost.value)) for cost in node.costs})
    kinds = [kind for kind, amount in spent.most_common() if amount]
    if named := [kind for kind in kinds if mentions(_POINTS, kind)]:
        return next((kind for kind in named if " " not in kind), named[0])
    limited = {limit.kind for limit in root.cost_limits if limit.value > 0}
    kind = next((kind for kind in kinds if kind in limited), kinds[0] if kinds else "")
    if kind and len(spent) > 1:
        guesses.append(f"the points are the cost called {kind}, of {listing(sorted(spent))}")
    return kind


def _selection(node: _Node, kind: str) -> Selection:
    return Selection(
        name=_tidy(node.name) or "Unnamed",
        type=node.type.lower(),
        number=node.number,
        cost=node.cost(kind),
        selections=tuple(
            _selection(choice, kind) for choice in node.chosen if _is_taken(choice, kind)
        ),
        custom_name=_tidy(node.custom_name),
        categories=tuple(_tidy(category.name) for category in node.categories),
        rules=tuple(_tidy(rule.name) for rule in node.rules),
        profiles={
            _tidy(profile.type_name or profile.profile_type_name).lower(): {
                _tidy(characteristic.name).lower(): _tidy(
                    characteristic.text or characteristic.value
                )
                for characteristic in profile.characteristics
            }
            for profile in node.profiles
        },
    )


def _is_taken(node: _Node, kind: str) -> bool:
    return node.number > 0 or any(part.cost(kind) for part in node.walk())


def _checked(root: _Node, kind: str, points: float, file: str) -> str:
    figure = f"{points:,.10g}"
    if not any(cost.kind == kind for cost in root.costs):
        return f"They come to {figure} points. The file has no total to check that against."
    if abs(root.cost(kind) - points) > 0.005:
        raise malformed(
            f"The roster's own total is {root.cost(kind):,.10g} points, but what it lists comes to "
            f"{figure}. Open it in the program that made it, and export all of it again.",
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
    points = [unit.points for unit in units]
    if priced := [setting for setting in settings if setting.points]:
        dearest = max(range(len(units)), key=points.__getitem__)
        points[dearest] += sum(unit.points for unit in priced)
        amounts = listing(f"{unit.name} ({unit.points:+g})" for unit in priced)
        guesses.append(f"the price of {units[dearest].name} takes in {amounts}")
    prices = apportion(max(round(sum(points)), 0), points)
    if any(abs(price - exact) > 0.005 for price, exact in zip(prices, points, strict=True)):
        guesses.append("prices are rounded to whole points, none below 0, that keep the total")
    return prices
