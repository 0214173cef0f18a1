"""The lines of a crew as text, as crew builders export it and players type it: `Brute (9)`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger import Document
from ledger.errors import MalformedError, Problem
from ledger.files.contents import is_zip
from ledger.files.trees import opening
from ledger.rulebook import limits, listing
from ledger.values.faults import malformed, shown
from rules.importers.rosters import is_printed

_STONES = r" ?(?:ss|soul ?stones?|stones?|pts?|points)"
_EACH = r"(?P<each> each)?"
_COST = (
    rf"(?: ?[(\[](?P<bracketed>\d{{1,4}})(?:{_STONES})?{_EACH}[)\]]"
    rf"|(?: ?[-\u2013\u2014:=,;|]+ ?| )(?P<stones>\d{{1,4}}){_STONES}"
    r"|(?: [-\u2013\u2014]+ | ?[:=,;|] ?)(?P<bare>\d{1,4}))"
)
MODEL = re.compile(
    r"(?i)(?:(?P<before>\d\d?|(?:two|three|four)(?=.* each))(?: ?[x\u00d7])? )?"
    r"(?P<name>[^\W\d](?:[^,;|]|, )*?)"
    rf"(?: ?\(?\b[x\u00d7] ?(?P<within>\d\d?)\)?)?{_COST}(?P<also_each> each)?"
    r"(?: ?[x\u00d7] ?(?P<after>\d\d?))?"
)
_LEADER = re.compile(
    r"(?i)(?:leader|master): ?(?P<titled>.+?)(?:\W+(?:cache|pool)\b.*)?"
    rf"|(?P<name>.+?)\W+(?:\d\d?(?:{_STONES})? (?:pool|cache)|(?:pool|cache)\W+\d\d?)\W*"
)
_CACHE = re.compile(rf"(?i)cache\W+(\d\d?)\b|\b(\d\d?)(?:{_STONES})? cache")
"""A `Pool` is no cache: it has the soulstones that were left over in it too."""
LEADS = re.compile(r"(?i) ?[(\[](?:leader|master)[)\]]")
TOTAL = re.compile(
    rf"(?i)(?:(?:{_STONES}|caps|crew|grand) )?"
    r"(?:(?:total|sum|cost|spent|used|rating|reputation) ?)+"
    rf"(?:{_STONES}|caps)?\W+(\d{{1,4}})(?:{_STONES}| caps)?(?: ?/.*|\W*)"
)
HEADING = re.compile(
    r"(?i)[\w() ]+:|(?:name|model)s?\W+(?:cost|ss)"
    r"|(?:size|(?:soul ?stone )?(?:pool|cache)|(?:declared )?faction|crew(?: name)?) ?[:=(\d-].*"
    r"|\(?(?:exported|created|made) (?:from|with|by) .*"
    rf"|(?:(?:{_STONES}|remaining|left|over|unspent|unused|spare|budget|limit|game|size"
    r"|caps|parts|stash|xp|experience|tier|scrip) ?)++\W*\d.*"
)
_SECTION = re.compile(
    r"(?i)(?:(?P<leader>leader|master)|(?P<totems>totem)|(?P<hires>hire)|(?P<references>reference))"
    r"(?:s|\(s\))? ?:"
)
TITLE = re.compile(rf"(?i)^\d+{_STONES}\b|\b(?:crew|list)\b")
_BULLET = re.compile(r"^(?:[-+*\u2022>]+|\d\d?[.)] ) ?")
_OTHER_FORMAT = re.compile(r"(?im)^\s*(?:-\s*[\w ]+:\s*(?:\{|$)|[{<]|\[\s*\{)|\bevent\b[,;\t]")
A_SUM = "may be a title or a total, by its figure. If so, remove the line. If it is a model, "
LONGEST_LINE = 200
SMALLEST_GAME = 20
"""In soulstones. A first line with such a figure is the crew's title."""
_SPELT = {"two": 2, "three": 3, "four": 4}


@dataclass(frozen=True)
class _Hire:
    line: int
    name: str
    number: int
    cost: int | None
    """None where the list gives none, as the crew builder's does not."""
    is_each: bool
    """Whether the cost is known to be that of one."""
    is_champion: bool = False


@dataclass
class Crew:
    hires: list[_Hire] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)
    totems: list[str] = field(default_factory=list)
    upgrades: list[_Hire] = field(default_factory=list)
    """Those of the hires that are indented under a model."""
    labelled: list[_Hire] = field(default_factory=list)
    """Those that are written as a label and a figure, as `Water: 3` is."""
    references: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)
    total: int | None = None
    leaders_cost: int = 0
    """What the list gives for the leader, which its total may count."""
    leaders_cache: int | None = None
    _last: str = ""
    _section: str = ""
    """The crew builder's heading that the line is under."""
    _margin: int | None = None
    """How far the models under that heading are indented."""

    def take(self, number: int, line: str, indent: int) -> None:
        above, self._last = self._last, line
        if len(line) > LONGEST_LINE:
            self.unread.append((number, line))
        elif total := TOTAL.fullmatch(line):
            self.total = int(total[1])
        elif section := _SECTION.fullmatch(line):
            self._open(section.lastgroup or "", line)
        elif HEADING.fullmatch(line) or (not above and TITLE.search(line)):
            self._leave_out(line)
        elif self._section == "references":
            self.references.append(line)
        elif self._is_indented(indent) and self._section:
            model = MODEL.fullmatch(line)
            self.hires.append(
                hire_of(number, model) if model else _Hire(number, line, 1, None, True)
            )
            self.upgrades.append(self.hires[-1])
        elif leader := _LEADER.fullmatch(line):
            self._lead(leader["titled"] or leader["name"])
            if cache := _CACHE.search(line):
                self.leaders_cache = int(cache[1] or cache[2])
        elif LEADS.search(line) or above.lower() in ("leader:", "master:"):
            self._lead(LEADS.sub("", line))
        elif not (model := MODEL.fullmatch(line)):
            self._take_unpriced(number, line)
        elif not above and _cost(model) >= SMALLEST_GAME * hire_of(number, model).number:
            self.headings.append(line)
        else:
            self.hires.append(hire_of(number, model))

    def _leave_out(self, heading: str) -> None:
        self.headings.append(heading)
        if heading.endswith(":"):
            self._section, self._margin = "", None

    def _open(self, section: str, heading: str) -> None:
        """What stands above the crew builder's `Leader:` is its title."""
        if section == "leader" and not self._section and len(self.unread) + len(self.hires) == 1:
            self.headings.insert(0, self.unread.pop()[1] if self.unread else self.hires.pop().name)
        self._section, self._margin = section, None
        self.headings.append(heading)

    def _is_indented(self, indent: int) -> bool:
        """One space more is a slip of the hand."""
        if self._margin is None or indent < self._margin:
            self._margin = indent
        return indent > self._margin + 1

    def sums(self, leeway: float = 0) -> list[_Hire]:
        """The first or last line, if its figure is that of two or more others together."""
        whole = sum((hire.cost or 0) * (hire.number if hire.is_each else 1) for hire in self.hires)
        if self.total is not None or sum(hire.number for hire in self.hires) < 3:
            return []
        ends = (it for it in (self.hires[0], self.hires[-1]) if it.number == 1)
        return [it for it in ends if it.cost and abs(whole - 2 * it.cost) <= leeway * it.cost]

    def too_dear(self, most: int) -> list[_Hire]:
        """The lines with a whole crew's figure. The list's own total would vouch for them."""
        dear = [hire for hire in self.hires if (hire.cost or 0) >= most * hire.number]
        return dear if self.total is None else []

    def _take_unpriced(self, number: int, line: str) -> None:
        if self._section == "totems":
            self.totems.append(line)
            self.hires.append(_Hire(number, line, 1, 0, is_each=True))
        elif self._section:
            self.hires.append(_Hire(number, line, 1, None, is_each=True))
        else:
            self.unread.append((number, line))

    def _lead(self, text: str) -> None:
        model = MODEL.fullmatch(text)
        self.leaders.append(model["name"] if model else text)
        self.leaders_cost += _cost(model) if model else 0


def refuse(hires: list[_Hire], why: str, file: str) -> None:
    if hires:
        raise MalformedError(Problem(f"{shown(it.name)} {why}", file, it.line) for it in hires)


def headings_left_out(crew: Crew) -> Iterator[str]:
    if crew.headings:
        yield f"Left out, as they are no models: {listing(map(shown, crew.headings))}."


def crew_in(text: str, file: str, crew: Crew) -> Crew:
    if text.count("\n") > limits.LIST_ITEMS:
        raise malformed(f"The limit for a crew list is {limits.LIST_ITEMS:,} lines.", file)
    for number, typed in enumerate(text.split("\n"), 1):
        spaced = " ".join(re.sub(r"(?<=\w)\t+(?=\d)", ", ", typed).replace("**", "").split())
        line = _BULLET.sub("", spaced)
        if line.lower() == "leader:" and crew.leaders and crew.hires:
            raise malformed("A second crew seems to begin here. Give one at a time.", file, number)
        if re.search(r"\w", line) and not line.startswith(("#", "```")):
            margin = typed.removesuffix(typed.lstrip()).expandtabs()
            crew.take(number, line, len(margin) + len(spaced) - len(line))
    return crew


def _cost(model: re.Match[str]) -> int:
    return int(model["bracketed"] or model["stones"] or model["bare"])


def hire_of(line: int, model: re.Match[str]) -> _Hire:
    typed = model["before"] or model["within"] or model["after"] or "1"
    number = _SPELT.get(typed.lower()) or int(typed)
    cost = _cost(model)
    is_each = number < 2 or cost % number or model["each"] or model["also_each"] or model["after"]
    return _Hire(line, model["name"], number, cost, bool(is_each or not cost))


def priced_models(crew: Crew, file: str) -> list[tuple[str, int]]:
    """`2x Thug (10)` is two at 10 or two at 5. Only the list's own total can tell."""

    def priced(as_each: bool) -> list[tuple[str, int]]:
        return [
            (hire.name, (hire.cost or 0) // (1 if hire.is_each or as_each else hire.number))
            for hire in crew.hires
            for _ in range(hire.number)
        ]

    if not 0 < sum(hire.number for hire in crew.hires) <= limits.LIST_ITEMS:
        raise malformed(f"A crew list needs from 1 to {limits.LIST_ITEMS:,} models.", file)
    doubtful = [hire for hire in crew.hires if not hire.is_each]
    if doubtful and crew.total is None:
        raise MalformedError(
            Problem(
                f"Is {hire.cost} the cost of one {hire.name}, or of all {hire.number}? In a crew "
                f"list, write the cost of one as `{hire.number}x {hire.name} (N each)`.",
                file,
                hire.line,
            )
            for hire in doubtful
        )
    for models in map(priced, (True, False)):
        cost = sum(cost for _, cost in models)
        if crew.total in (None, cost, cost + crew.leaders_cost):
            return models
    listed = sum(cost for _, cost in priced(True))
    message = f"The crew list's own total is {crew.total}, but what it lists comes to {listed}."
    raise malformed(f"{message} Mend one, or remove the total.", file)


def start_of_list(document: Document) -> str | None:
    """Its first lines, unless they are those of another kind of file."""
    start = "" if is_zip(document) else opening(document)[:4000].replace("\r", "\n")
    return None if _OTHER_FORMAT.search(start) or is_printed(document) else start
