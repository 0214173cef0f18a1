"""A list as BattleScribe prints it in text, brought to the shape of a saved roster.

A line's figure in brackets takes in all that is beneath it: what follows its colon, and the lines
under it that begin with a dot.
"""

import re
from dataclasses import dataclass, field

from ledger.rulebook import limits
from ledger.values.faults import TOO_DEEP, malformed, shown
from rules.importers.rosters.listed import Tree, costing, with_extras_in_units
from rules.importers.rosters.roster import mentions

_MARKUP = re.compile(r"\*\*|\[/?[bi]\]")
_HEADING = re.compile(r"(?:#+ )?(?P<marks>\+{1,3}) ?(?P<a>[^+].*?) ?(?P=marks)(?P<b> \[.*\])?")
_DEPTH = re.compile(r"(?:[.\u2022] ?)*")
_BRACKETS = re.compile(r" ?\[([^\[\]]*)\]")
_POINTS = re.compile(r"(?i)(-?\d{1,3}(?:[,. ]\d{3})+|-?\d{1,9})(\.\d\d?)? ?(?:pts?|points?)\b")
_NUMBER = re.compile(r"(\d{1,4}) ?[x\u00d7] (.+)")
_OUTSIDE_BRACKETS = r"(?![^\[(]*[\])])"
_DESCRIPTION = re.compile(r"(?i)(?:categories|rules|profiles?|created with)\b|[^:]*:.* \| |\|")
_NO_UNIT = "rule|option|upgrade|configuration|selector"
_LONGEST_LINE = 2000


@dataclass
class _Line:
    name: str
    number: int
    stated: float | None
    parts: list["_Line"] = field(default_factory=list)
    category: str = ""

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts) if self.stated is None else self.stated

    def selection(self, kind: str = "upgrade") -> Tree:
        return {
            "name": self.name,
            "type": kind,
            "number": self.number,
            "costs": costing(self.points - sum(part.points for part in self.parts)),
            "categories": [{"name": self.category}] if self.category else [],
            "selections": [part.selection() for part in self.parts],
        }


def as_roster(text: str, game: str, file: str) -> Tree:
    """The text seldom says which `game` it is for."""
    if text.count("\n") + text.count(", ") > limits.LIST_ITEMS:
        most = f"{limits.LIST_ITEMS:,} lines and items"
        raise malformed(f"The limit for a list in text is {most}. {limits.ROSTER.remedy}", file)
    roster: Tree = {"gameSystemName": game}
    forces: list[tuple[_Line, list[_Line]]] = []
    above: list[_Line] = []
    category = ""
    for number, typed in enumerate(text.split("\n"), 1):
        line = " ".join(_MARKUP.sub("", typed).split())
        if len(line) > _LONGEST_LINE:
            raise malformed(f"The limit for a line is {_LONGEST_LINE:,} characters.", file, number)
        if heading := _HEADING.fullmatch(line):
            named, above = _item(heading["a"] + (heading["b"] or "")), []
            if heading["marks"] == "+":
                category = named.name
            elif heading["marks"] == "+++":
                roster |= {"name": _without_source(named.name), **_total(named)}
            elif re.match(r"(?i)total\b", named.name):
                roster |= _total(named)
                _require_one_list(text.split("\n")[number:], file, number)
                break
            else:
                forces.append((named, []))
                category = ""
        elif line.startswith("## "):
            category = _item(line[3:]).name
        elif forces and re.search(r"\w", line):
            above = _take(line, above, forces[-1][1], category, file, number)
    if "costs" not in roster and all(force.stated is not None for force, _ in forces):
        roster["costs"] = costing(sum(force.points for force, _ in forces))
    return roster | {"forces": [_force(force.name, lines) for force, lines in forces]}


def _take(
    line: str, above: list[_Line], lines: list[_Line], category: str, file: str, number: int
) -> list[_Line]:
    """Puts the line in its place. Gives it, after those that it is beneath."""
    words = _DEPTH.sub("", line, count=1)
    depth = len(line[: len(line) - len(words)].replace(" ", ""))
    if _DESCRIPTION.match(words):
        return above
    if depth and not above:
        raise malformed(f"{shown(line)} is under no unit. Copy the whole list.", file, number)
    if depth > limits.NESTING // 4:
        raise malformed(TOO_DEEP, file, number)
    head, *rest = re.split(rf":(?: |$){_OUTSIDE_BRACKETS}", words, maxsplit=1)
    texts = re.split(rf", {_OUTSIDE_BRACKETS}", rest[0]) if any(rest) else []
    # A selector is one choice, whose name may have a comma.
    parts = [_item(text) for text in (rest if texts and mentions("selector", head) else texts)]
    if head == "Selections" and above:
        above[-1].parts += parts
        return above
    item = _item(head)
    item.parts, item.category = parts, "" if depth else category
    (above[:depth][-1].parts if depth else lines).append(item)
    return [*above[:depth], item]


def _item(text: str) -> _Line:
    figures = (_POINTS.search(within) for within in _BRACKETS.findall(text))
    figure = next(filter(None, figures), None)
    stated = float(re.sub("[,. ]", "", figure[1]) + (figure[2] or "")) if figure else None
    name = _BRACKETS.sub("", text).strip(" :")
    counted = _NUMBER.fullmatch(name)
    name, number = (counted[2], int(counted[1])) if counted else (name, 1)
    return _Line(name, number, stated)


def _total(line: _Line) -> Tree:
    return {} if line.stated is None else {"costs": costing(line.stated)}


def _require_one_list(rest: list[str], file: str, total_at: int) -> None:
    for number, line in enumerate(rest, total_at + 1):
        if any(map(_POINTS.search, _BRACKETS.findall(line[:_LONGEST_LINE]))):
            message = "This line has points, and comes after the total. Give one list at a time."
            raise malformed(message, file, number)


def _without_source(name: str) -> str:
    """A force has its army book in brackets, and a roster its game."""
    return re.sub(r" \(.*\)$", "", name)


def _force(name: str, lines: list[_Line]) -> Tree:
    selections = with_extras_in_units(map(_top_selection, lines))
    return {"name": _without_source(name), "selections": list(map(_unwrapped, selections))}


def _top_selection(line: _Line) -> Tree:
    is_unit = line.points > 0 and not mentions(_NO_UNIT, line.name, line.category)
    selection = line.selection("unit" if is_unit else "upgrade")
    inner = line.parts[0] if len(line.parts) == 1 else None
    # `Officer` only wraps the rank that was chosen.
    if is_unit and inner and inner.parts and (inner.number, inner.points) == (1, line.points):
        selection["selections"][0]["type"] = "unit"
    return selection


def _unwrapped(selection: Tree) -> Tree:
    wraps = any(part["type"] == "unit" for part in selection["selections"])
    return selection | {"type": "upgrade"} if wraps else selection
