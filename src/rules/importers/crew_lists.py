"""A crew as text, as crew builders export it and players type it: `Brute (9)`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ledger import Document, Draft, ReadOptions
from ledger.errors import MalformedError, Problem
from ledger.files.contents import is_zip, require_within, text_of
from ledger.files.trees import opening
from ledger.rulebook import count, limits, listing, name_key
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed, shown
from rules.importers.rosters import is_printed

_STONES = r" ?(?:ss|soul ?stones?|stones?|pts?|points)"
_EACH = r"(?P<each> each)?"
_COST = (
    rf"(?: ?[(\[](?P<bracketed>\d{{1,4}})(?:{_STONES})?{_EACH}[)\]]"
    rf"|(?: ?[-\u2013\u2014:=,;|]+ ?| )(?P<stones>\d{{1,4}}){_STONES}"
    r"|(?: [-\u2013\u2014]+ | ?[:=,;|] ?)(?P<bare>\d{1,4}))"
)
_MODEL = re.compile(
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
_FACTION = re.compile(
    r"(?i)(?:declared )?faction ?[:=-] ?(?P<named>.+)|.*\((?P<titled>Guild|Resurrectionists?"
    r"|Arcanists?|Neverborn|Outcasts?|Bayou|Gremlins?|Ten Thunders|Explorer.?s Society)\)"
)
_LEADS = re.compile(r"(?i) ?[(\[](?:leader|master)[)\]]")
_TOTAL = re.compile(
    rf"(?i)(?:(?:{_STONES}|caps|crew|grand) )?"
    r"(?:(?:total|sum|cost|spent|used|rating|reputation) ?)+"
    rf"(?:{_STONES}|caps)?\W+(\d{{1,4}})(?:{_STONES}| caps)?(?: ?/.*|\W*)"
)
_HEADING = re.compile(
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
_ROLE = re.compile(r"(?i)(?:(?P<champion>champion|leader)|grunt)s? ?: ?")
_TITLE = re.compile(rf"(?i)^\d+{_STONES}\b|\b(?:crew|list)\b")
_BULLET = re.compile(r"^(?:[-+*\u2022>]+|\d\d?[.)] ) ?")
_OTHER_FORMAT = re.compile(r"(?im)^\s*(?:-\s*[\w ]+:\s*(?:\{|$)|[{<]|\[\s*\{)|\bevent\b[,;\t]")
_SIGN = re.compile(
    r"(?i)\d ?ss\b|\w ?[(\[]\d\d?[)\]]|\b(?:crew|leader|master|pool|soul ?stones?|cost)\b"
)
_EVENTS = {name_key(event): event for event in ("ModelsAdded", "CrewFormed")}
_A_SUM = "may be a title or a total, by its figure. If so, remove the line. If it is a model, "
_LONGEST_LINE = 200
_SMALLEST_GAME = 20
"""In soulstones. A first line with such a figure is the crew's title."""
_SMALLEST_RATED_CREW = 200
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
class _Crew:
    hires: list[_Hire] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)
    totems: list[str] = field(default_factory=list)
    upgrades: list[_Hire] = field(default_factory=list)
    """Those of the hires that are indented under a model."""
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
        if len(line) > _LONGEST_LINE:
            self.unread.append((number, line))
        elif total := _TOTAL.fullmatch(line):
            self.total = int(total[1])
        elif section := _SECTION.fullmatch(line):
            self._open(section.lastgroup or "", line)
        elif _HEADING.fullmatch(line) or (not above and _TITLE.search(line)):
            self._leave_out(line)
        elif self._section == "references":
            self.references.append(line)
        elif self._is_indented(indent) and self._section:
            model = _MODEL.fullmatch(line)
            self.hires.append(_hire(number, model) if model else _Hire(number, line, 1, None, True))
            self.upgrades.append(self.hires[-1])
        elif leader := _LEADER.fullmatch(line):
            self._lead(number, leader["titled"] or leader["name"])
            if cache := _CACHE.search(line):
                self.leaders_cache = int(cache[1] or cache[2])
        elif _LEADS.search(line) or above.lower() in ("leader:", "master:"):
            self._lead(number, _LEADS.sub("", line))
        elif not (model := _MODEL.fullmatch(line)):
            self._take_unpriced(number, line)
        elif not above and _cost(model) >= _SMALLEST_GAME * _hire(number, model).number:
            self.headings.append(line)
        else:
            self.hires.append(_hire(number, model))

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

    def _lead(self, number: int, text: str) -> None:
        model = _MODEL.fullmatch(text)
        self.leaders.append(model["name"] if model else text)
        self.leaders_cost += _cost(model) if model else 0


class _RatedCrew(_Crew):
    """One whose leader is paid for like any model, and whose Ratings take in their gear."""

    def take(self, number: int, line: str, indent: int) -> None:
        is_first, self._last = not self._last, line
        role = _ROLE.match(line)
        text, leads = _LEADS.subn("", line[role.end() if role else 0 :][:_LONGEST_LINE])
        kind = role.lastgroup if role else self._section
        if len(line) > _LONGEST_LINE:
            self.unread.append((number, line))
        elif total := _TOTAL.fullmatch(line):
            self.total = int(total[1])
        elif role and not text:
            self._section, self._margin = kind or "", None
        elif _HEADING.fullmatch(line) or (is_first and not role and _TITLE.search(line)):
            self._leave_out(line)
        elif model := _MODEL.fullmatch(text):
            self.hires.append(replace(_hire(number, model), is_champion=bool(kind or leads)))
            if self._is_indented(indent) or ":" in model["name"]:
                self.upgrades.append(self.hires[-1])
        else:
            self.unread.append((number, line))


def rated_models(document: Document) -> tuple[list[tuple[str, int, bool]], list[str]] | None:
    """Each model with its Rating and whether it is a Champion, and remarks. None for no list."""
    start = "" if is_zip(document) else opening(document)[:4000].replace("\r", "\n")
    if _OTHER_FORMAT.search(start) or is_printed(document):
        return None
    crew = _crew_in(start, document.name, _RatedCrew())
    if len(crew.hires) < max(len(crew.unread), 1):
        return None
    require_within(document, limits.ROSTER)
    crew, file = _crew_in(text_of(document), document.name, _RatedCrew()), document.name
    how = " has no Rating. Write a model as `Boss (120)`, or remove the line."
    if problems := [Problem(shown(text) + how, file, at) for at, text in crew.unread]:
        raise MalformedError(problems)
    gear = (
        "may be gear. If so, add its figure to its model's Rating, and remove the line. "
        "If it is a model, write it as `Boss (120)`, in line with the others."
    )
    _refuse(crew.upgrades, gear, file)
    # A title's figure may be a little out of date.
    sums = dict.fromkeys([*crew.sums(leeway=0.1), *crew.too_dear(_SMALLEST_RATED_CREW)])
    sure = "put `Champion:` before it, or add the list's `Total: N`."
    _refuse([hire for hire in sums if not hire.is_champion], _A_SUM + sure, file)
    priced = _models(crew, file)
    roles = (hire.is_champion for hire in crew.hires for _ in range(hire.number))
    rating = sum(rating for _, rating in priced)
    remark = f"The crew list has {count(len(priced), 'model')}, whose Ratings come to {rating}."
    models = [(*model, role) for model, role in zip(priced, roles, strict=True)]
    return models, [remark, *_headings(crew)]


def _refuse(hires: list[_Hire], why: str, file: str) -> None:
    if hires:
        raise MalformedError(Problem(f"{shown(it.name)} {why}", file, it.line) for it in hires)


def read_crew_list(document: Document, options: ReadOptions) -> list[Draft] | None:
    """A crew list as ModelsAdded, or if asked as CrewFormed, which has its leader too.

    Each line must be a model, the leader or a heading.
    """
    event = _EVENTS.get(name_key(options.event or "ModelsAdded"))
    if not (event and _is_crew_list(document)):
        return None
    require_within(document, limits.ROSTER)
    crew, file = _crew_in(text_of(document), document.name, _Crew()), document.name
    _refuse(crew.too_dear(_SMALLEST_GAME), _A_SUM + "add the list's `Total: N`.", file)
    if crew.unread:
        raise MalformedError(
            Problem(
                f"{shown(text)} has no cost. In a crew list, write a model as `Brute (9)` and the "
                "leader as `Leader: NAME`, or remove the line.",
                file,
                line,
            )
            for line, text in crew.unread
        )
    if not options.player:
        raise malformed(
            "This crew list does not say whose it is. "
            + at_terminal("Give --player NAME.", "Name the player."),
            file,
        )
    _require_costs(crew, event, options.player, file)
    models = _models(crew, file)
    cost = sum(cost for _, cost in models)
    checks = {None: "with no total to check", cost: "as its own total says"}
    checked = checks.get(crew.total, "as its own total says, less the leader")
    upgrades = sum(upgrade.number for upgrade in crew.upgrades)
    hired = count(len(models) - upgrades, "model")
    hired += f" and {count(upgrades, 'upgrade')}" if upgrades else ""
    remark = f"The crew list has {hired}: {count(cost, 'soulstone')}, {checked}."
    return [_draft(crew, event, options.player, models, remark)]


def _draft(
    crew: _Crew, event: str, player: str, models: Sequence[tuple[str, int | None]], remark: str
) -> Draft:
    fields: dict[str, object] = {"player": player}
    leaders = list(crew.leaders)
    if event == "CrewFormed":
        factions = (found for heading in crew.headings if (found := _FACTION.fullmatch(heading)))
        fields["faction"] = next((found["named"] or found["titled"] for found in factions), None)
        fields["leader"] = leaders.pop(0) if leaders else None
        fields["leader_cache"] = crew.leaders_cache
    fields["models"] = [{"name": name, "cost": cost} for name, cost in models]
    return Draft(event, fields, None, (remark, *_left_out(crew, leaders)))


def _left_out(crew: _Crew, leaders: list[str]) -> Iterator[str]:
    if leaders:
        yield f"Left out, as a leader is free: {listing(leaders)}."
    if crew.totems:
        yield f"Guessed: a totem costs nothing, for {listing(crew.totems)}."
    if crew.upgrades:
        names = listing(upgrade.name for upgrade in crew.upgrades)
        yield f"Listed with the models, as upgrades cost soulstones too: {names}."
    for hire in crew.sums():
        yield f"Guessed: {shown(hire.name)} is a model, though it costs as much as all the rest."
    if crew.references:
        yield f"Left out, as references are not hired: {listing(crew.references)}."
    yield from _headings(crew)


def _headings(crew: _Crew) -> Iterator[str]:
    if crew.headings:
        yield f"Left out, as they are no models: {listing(map(shown, crew.headings))}."


def _require_costs(crew: _Crew, event: str, player: str, file: str) -> None:
    """The error carries the rest of the event, so that a form can ask for the costs alone."""
    problems = [
        Problem(
            f"{shown(hire.name)} has no cost. Write it as `{hire.name} (COST)`.", file, hire.line
        )
        for hire in crew.hires
        if hire.cost is None
    ]
    if problems:
        models = [
            (hire.name, hire.cost if hire.is_each else None)
            for hire in crew.hires
            for _ in range(hire.number)
        ]
        remark = "The list lacks costs. Give each model's, from its card."
        raise MalformedError(problems, _draft(crew, event, player, models, remark))


def _is_crew_list(document: Document) -> bool:
    start = "" if is_zip(document) else opening(document)[:4000].replace("\r", "\n")
    if _OTHER_FORMAT.search(start) or not _SIGN.search(start) or is_printed(document):
        return False
    crew = _crew_in(start, document.name, _Crew())
    is_headed = any(re.match(r"(?i)leader:|\d+ ?ss\b", heading) for heading in crew.headings)
    is_headed |= bool(re.match(r"(?i)\s*(?:leader|master):", start))
    return is_headed or (
        bool(crew.hires) and len(crew.hires) + len(crew.leaders) >= len(crew.unread)
    )


def _crew_in(text: str, file: str, crew: _Crew) -> _Crew:
    if text.count("\n") > limits.LIST_ITEMS:
        raise malformed(f"The limit for a crew list is {limits.LIST_ITEMS:,} lines.", file)
    for number, typed in enumerate(text.split("\n"), 1):
        spaced = " ".join(re.sub(r"(?<=\w)\t+(?=\d)", ", ", typed).replace("**", "").split())
        line = _BULLET.sub("", spaced)
        if re.search(r"\w", line) and not line.startswith(("#", "```")):
            margin = typed.removesuffix(typed.lstrip()).expandtabs()
            crew.take(number, line, len(margin) + len(spaced) - len(line))
    return crew


def _cost(model: re.Match[str]) -> int:
    return int(model["bracketed"] or model["stones"] or model["bare"])


def _hire(line: int, model: re.Match[str]) -> _Hire:
    typed = model["before"] or model["within"] or model["after"] or "1"
    number = _SPELT.get(typed.lower()) or int(typed)
    cost = _cost(model)
    is_each = number < 2 or cost % number or model["each"] or model["also_each"] or model["after"]
    return _Hire(line, model["name"], number, cost, bool(is_each or not cost))


def _models(crew: _Crew, file: str) -> list[tuple[str, int]]:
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
