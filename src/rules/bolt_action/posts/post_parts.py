"""Taking a post apart. Each part that is known is taken out, and what is left is accounted for."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ledger.rulebook import limits
from ledger.values.dates import DATE, TIME
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chatter import outcomes_in
from rules.bolt_action.posts.listed_land import TerritoryNames
from rules.bolt_action.posts.player_names import Players
from rules.bolt_action.posts.post import UnclearError, Wording
from rules.bolt_action.posts.vocabulary import DIE, LAND_LABEL, RESULT, RESULTS, VERSUS, pattern

_FIELD = r"([^,;|()]+)"
_STRUCK = pattern(
    r"~~.*?~~|(?<![\w~])~(?=\S)[^~]*(?<=\S)~(?!\w)|(?:.\u0336)+"
    r"|[<\[](s|del|strike)[>\]][^<\[]*[<\[]/\1[>\]]"
)
_BRACKETS = pattern(r"[(\[]((?:[^()\[\]]|\([^()]*\))*+)[)\]]")
_ATTACK = (
    r"\b(?:(?P<verb>attack|assault|storm|defen[dcs])\w*(?: on| of)?|(?:battle )?for|over) "
    r"(?:(?P<whose>my|our|his|her|their|the|[^,;|()]{1,40}?(?=['\u2019]))(?:['\u2019]s?)? )?"
    r"capital\b(?: (?:at )?#?(?P<at>\d+)\b)?|\bcapital (?:attack|assault)\b"
)
# Players add up their own figures, which the ledger works out for itself.
_SUMS = r"(?:lps?|logistics?(?: points?)?|vps?|victory points?|xp|score)"
_SCORE = r"\d\d? ?[-\u2013:] ?\d\d?\b"
_SUM = rf"(?:{_SCORE}|\d,\d{{3}}\b|\d+(?: ?[+=] ?\d+){{0,5}})"
_PASSED_OVER = pattern(
    rf"\b(?:(?:total|new|final|earned|gained) )?{_SUMS}"
    rf"(?: total| earned| gained| this game| this week| so far){{0,2}}[ :=+]*{_SUM}"
    rf"|(?:\b(?:total|earned|gained):? )?\+?\b{_SUM} ?{_SUMS}\b(?! ?[:=+]| \d)"
    r"|\btotal(?:(?: territories| land)? ?[:=] ?\d+| \d{3,})"
    r"|\b(?:lost )?\d+ (?:tanks?|squads?|units?|men|models?|turns?|hours?|kills?|pins?)\b"
    r"|https?://\S+|<[^<>]{1,60}>|(?<!\w):[a-z_]+:"
)
_POINTS = (
    r"\b(?:(?:at|for) )?((?:[12][,.]?|\d)?\d{3})[ -]?(?:points?|pts?)\b(?: game)?"
    r"|\b(?:points|pts)[ :=]+((?:\d,?)?\d{3})\b"
)
_LABELLED = {
    "venue": pattern(rf"\b(?:venue|location|place|where): ?{_FIELD}"),
    "mission": pattern(rf"\b(?:mission|scenario): ?{_FIELD}|\b(point defen[sc]e)\b"),
    "capital": pattern(rf"\bcapital(?: attacked)?: ?{_FIELD}"),
    "week": pattern(r"\b(?:week|wk):? ?#?(\d{1,3})\b(?![/.]\d):?"),
    "points": pattern(_POINTS),
    "reroll": pattern(rf"{words.REROLLED}({DIE})"),
    "roll": pattern(rf"(?<!re-){words.ROLLED}({DIE})(?: on (?:a|the) d\d\d?)?|\bno roll\b()"),
}
# Brackets that hold one of these are a part of the post. Any others are a remark.
_PART = pattern(
    rf"{words.HIRED}|{words.REROLLED}{DIE}|^(?:{words.ROLLED}{DIE}|{_ATTACK}|{_POINTS}|{RESULT})$"
    rf"|^{LAND_LABEL}[ :#\d,&-]+$"
)
_SPONSOR = pattern(
    r"(?P<open>\()?\b(?P<other>(?:who|he|she|they) (?:were )?)?(?:i )?(?:was |play(?:ed|ing) )?"
    r"(?P<as>as )?(?:an? )?(?:merc(?:enary)? for|hired by|sponsored by|sponsor)\b:? ?"
)
_LATER_DATE = pattern(
    rf"(?:\bon |\bdate: ?)?\b(?!\d+[-.]\d+\b(?![-.]))({DATE})(?:,? (?:at )?{TIME})?"
)
_BARE_ROLL = pattern(
    rf"(?: {_SCORE}(?=[ ,;|]+\d))?[^\w#]*(?:(?:with|on) )?(?:an? )?({DIE})(?: on (?:a|the) d\d\d?)?"
)
_DOUBT = pattern(
    rf"{words.FIGURE}|{words.HIRED}|{words.FOR_ANOTHER}|{words.CORRECTS}|\bcapital\b|re-?roll"
    r"|\b(?:he|she|they|his|her|their) (?:won|lost|win|loss|victory)\W*$"
    r"|\b(?:for|to) (?:him|her|them)\W*$|[\u274c\u2717\u2718]|^(?:[a-z]\d+|\d+[a-z]{1,2})(?:$|,)"
    rf"|\b(?:practice|friendly|except|unless|if|or|maybe|{'|'.join(words.NUMBERS[2:])})\b"
)
_TOLD = pattern(r"won|lost|winner|loser")
_OF_THE_OTHER = pattern(
    r"(?:,? (?:he|she|they))? (?:won|wins?|victory|winner|lost|loses|loss|defeat|loser)\b"
)
TO_COME = pattern(r"\W*$|.*\b(?:tb[acd]|later|pending|soon|tomorrow|yet|to (?:follow|come)|will)\b")
_NO_VENUE = pattern(rf"{words.HIRED}|{words.FOR_ANOTHER}|{LAND_LABEL}|^[\d\W]+$|\b(?:not|never)\b")


def unstruck(text: str) -> str:
    return _STRUCK.sub(" ", text).strip()


class Parts:
    """One message, as its parts are taken out of it. Raises UnclearError."""

    def __init__(self, text: str, author: str, players: Players, land: TerritoryNames) -> None:
        if len(text) > limits.FIELD_CHARACTERS:
            problem = f"The limit for a post is {limits.FIELD_CHARACTERS:,} characters."
            raise UnclearError("text", problem)
        if "~~" in unstruck(text):
            raise UnclearError("text", "It is not clear how much of it is struck out.")
        self._players, self._land, self._author = players, land, players.named(author)
        self._found: dict[str, str] = {}
        self._unplaced: list[str] = []
        self._remarks: list[str] = []
        """What stood in brackets."""
        self._hired = ""
        """The name that stands just before the mention of a sponsor."""
        text = re.sub(r"^>+|[*`\"\u201c\u201d]+|(?<!\w)_+|_+(?!\w)", "", unstruck(text))
        self._written = text = " ".join(text.split())
        self._lead = ""
        """Words before the date, whose names may say whose game it was."""
        self._names = list(players.mentions(text)) if "(" in text else []
        self._text = _PASSED_OVER.sub(",", _BRACKETS.sub(self._bracket, text))

    def game(self) -> Wording:
        """As a whole post."""
        if re.search(r"(?:\.\.\.|\u2026) ?(?:see|read) more$", self._text, re.IGNORECASE):
            raise UnclearError("text", 'It is cut short. Click "See more", and copy it again.')
        self._take_labelled()
        remarks = [self._take_date()]
        tail = self._take_game()
        score = re.match(rf" {_SCORE}", tail) if "roll" in self._found else None
        tail = tail[score.end() :] if score else tail
        if "roll" not in self._found and (roll := _BARE_ROLL.match(tail)):
            self._found["roll"], tail = roll[1], tail[roll.end() :]
        remarks += self._take_land(tail, needs_label=False)
        self._unplaced += filter(self._bears, [*remarks, *self._remarks])
        if self._hired and self._players.named(self._hired) != self._opponent:
            self._unplaced.append(f"{self._hired} as a mercenary")
        if self._others_in(self._lead):
            self._unplaced.append(self._lead)
        return self._wording()

    def details(self) -> Wording:
        """As a follow-up, in which only a part with a label is known. All else is unplaced."""
        self._take_labelled()
        self._unplaced += [*self._take_land(self._text, needs_label=True), self._hired]
        self._unplaced += filter(_DOUBT.search, self._remarks)
        return self._wording()

    def _wording(self) -> Wording:
        unplaced = (re.sub(r"(?: *,)+", ",", text).strip(" ,;|:.!()-") for text in self._unplaced)
        return replace(Wording(**self._found), unplaced=" ... ".join(filter(None, unplaced)))

    @property
    def _opponent(self) -> str | None:
        return self._players.named(self._found["opponent"])

    def _bracket(self, match: re.Match[str]) -> str:
        inside, before = match[1].strip(), match.string[: match.start()][-50:]
        if any(start < match.start() < end for start, end in self._names):
            return match[0]
        inside = inside.rstrip("!.")
        # After a territory, a name says who held it.
        if re.search(r"\d ?$", before) and self._players.named(inside.removeprefix("from ")):
            return " "
        clauses = [inside] if _PART.search(inside) else inside.split(", ")
        parts = [*filter(_PART.search, clauses)]
        self._remarks += (_PASSED_OVER.sub(",", each) for each in clauses if each not in parts)
        return f"({', '.join(parts)}, " if parts else " "

    def _take(self, part: re.Pattern[str]) -> re.Match[str] | None:
        if match := part.search(self._text):
            self._cut(*match.span())
        return match

    def _cut(self, start: int, end: int) -> None:
        self._text = f"{self._text[:start].rstrip('( ')}, {self._text[end:].lstrip()}"

    def _take_labelled(self) -> None:
        while self._take_sponsor():
            pass
        if attack := self._take(pattern(_ATTACK)):
            whose, verb = (attack["whose"] or "the").lower(), (attack["verb"] or "").lower()
            is_mine = whose in ("my", "our") or (whose == "the" and verb.startswith("def"))
            is_named = whose not in ("my", "our", "his", "her", "their", "the")
            owner = attack["whose"] if is_named else "mine" if is_mine else "theirs"
            self._found["capital"] = attack["at"] or owner
        for name, part in _LABELLED.items():
            if name not in self._found and (match := self._take(part)):
                self._found[name] = match[match.lastindex or 0].strip()

    def _take_sponsor(self) -> bool:
        """`Blue (hired by Green)` tells of the opponent, and `as a mercenary for Green` never."""
        if not (match := _SPONSOR.search(self._text)):
            return False
        before, after = self._text[: match.start()].rstrip(), self._text[match.end() :]
        ends = {end: start for start, end in self._players.mentions(before)}
        name_end = len(before.rstrip(", "))
        name = before[ends[name_end] : name_end] if name_end in ends else ""
        is_apart = before.endswith(",")
        if match["other"] or (name and not is_apart and not match["as"]):
            part, self._hired = "opponents_sponsor", name
        elif name:
            part = "sponsor" if match["as"] and not match["open"] else ""
        else:
            follows_part = re.search(rf"(?:^|\W|\d|{RESULT})$", before, re.IGNORECASE)
            part = "sponsor" if follows_part or match["open"] else ""
        start, end = next(self._players.mentions(after), (1, 0))
        sponsor = after[:end] if start == 0 else re.split(r"[,;|(]", after)[0]
        if not part or not sponsor.strip() or part in self._found:
            return False
        self._found[part] = sponsor.strip()
        self._cut(match.start(), match.end() + len(sponsor))
        return True

    def _take_date(self) -> str:
        """Gives any words that lead up to the post."""
        if opening := words.opening_date(self._text):
            self._found["date"], self._text = opening["date"], self._text[opening.end() :]
        elif date := _LATER_DATE.search(self._text):
            self._found["date"], lead = date[1], self._text[: date.start()]
            if not outcomes_in(lead) and not self._players.mentioned(lead):
                self._text = self._text[date.end() :]
                return lead
            self._lead += words.SEPARATOR.split(lead)[0]
            self._cut(*date.span())
        return ""

    def _take_game(self) -> str:
        """Takes the venue, the opponent and the result, and gives what follows them."""
        if opponent := self._take(pattern(rf"\bopponent: ?{_FIELD}")):
            result = pattern(rf"(?=(?:result: ?)?{RESULT} ?(?:[,;|]|$))")
            self._text = result.sub(lambda _: f", {opponent[1]}, ", self._text, count=1)
        self._text = re.sub(r"\b(?:result|outcome): ?", "", self._text, flags=re.IGNORECASE)
        found = list(self._splits(self._text))
        if not any(self._players.holders(split[1]) for split in found):
            self._ask_whose_result()
        if not found:
            problem = "It needs an opponent and then win, draw or loss, with commas between."
            raise UnclearError("text", problem)
        known = (split for split in found if self._players.holders(split[1]))
        places, self._found["opponent"], self._found["result"], tail = next(known, found[0])
        places = [p for p in places if not self._author or self._players.named(p) != self._author]
        doubtful = [p for p in places if _NO_VENUE.search(p) or self._players.holders(p)]
        self._unplaced += doubtful
        venue = ", ".join(place for place in places if place not in doubtful)
        self._found.setdefault("venue", re.sub(r"^(?:at |@ ?)", "", venue, flags=re.IGNORECASE))
        return tail

    def _ask_whose_result(self) -> None:
        """For `Blue wins`, where the rulebook's form has the author's own result."""
        text = self._written
        for start, end in self._players.mentions(text):
            name, told = text[start:end], _OF_THE_OTHER.match(text, end)
            if told and self._players.named(name) != self._author:
                guesses = {
                    f"If {name} {did}": {"reading": f"{text[:end]}, {own}{text[told.end() :]}"}
                    for did, own in (("won", "loss"), ("lost", "win"))
                }
                problem = "It must give its author's own win, draw or loss, after a comma."
                raise UnclearError("text", problem, guesses)

    def _splits(self, text: str) -> Iterator[tuple[list[str], str, str, str]]:
        """Each way to read it as venue, opponent, result and the rest: a venue may be The Draw."""
        holders = self._players.holders
        for match, _ in zip(pattern(RESULT).finditer(text), range(10), strict=False):
            head, word, tail = text[: match.start()], match["result"], text[match.end() :]
            fields = [bit for part in words.SEPARATOR.split(head) if (bit := part.strip(" :.("))]
            is_apart = not fields or re.search(r"[,;|:/(\u2013\u2014-] ?$", head)
            is_verb = word.lower().startswith(("beat", "defeated"))
            link = " " if is_verb else rf"(?: {_SCORE})?(?:,? {VERSUS}| to| with| over) "
            after = re.match(rf"{link}(?!an? \d|\d)([^,;|]+)", tail, re.IGNORECASE)
            name = self._first_name(after[1]) if after else ""
            if after and (holders(name) or not holders("".join(fields[-1:]))):
                if not is_apart and not holders(fields[-1]):
                    self._unplaced.append(fields.pop())
                yield fields, name, word, tail[after.start(1) + len(name) :]
            elif fields and not is_verb:
                *before, last = fields
                *place, name = re.split(rf"(?:^| ){VERSUS} ", last, flags=re.IGNORECASE)
                if not place and not is_apart:
                    # "Blue won" says the opposite of "Blue, won", and so may ", Blue victory,".
                    is_field = len(word) > 1 and holders(last) and re.match(" ?[,;|]", tail)
                    if _TOLD.fullmatch(match[0]) or (is_field and RESULTS[word.lower()] != "draw"):
                        continue
                    starts = (a for a, b in self._players.mentions(last) if b == len(last))
                    start = next(starts, 0)
                    place, name = [last[:start].strip()], last[start:]
                yield [*filter(None, [*before, *place])], name, word, tail

    def _first_name(self, text: str) -> str:
        start, end = next(self._players.mentions(text), (1, 0))
        return text[:end] if start == 0 else re.split(r" \d", text)[0].rstrip()

    def _take_land(self, text: str, *, needs_label: bool) -> list[str]:
        """Gives the words before and after the list."""
        for start, end in reversed(list(self._players.mentions(text))):
            if text[:start].lower().endswith(" from "):
                text = text[: start - len(" from ")] + text[end:]
        label = pattern(LAND_LABEL).search(text)
        start = label.start() if label else len(text) * needs_label
        if (
            label
            and not needs_label
            and not re.match(r"[ :=-]*(?:#?\d|$)|\w* ?:", text[label.end() :])
        ):
            # Here it is only a word in a remark, if a list came before it.
            start *= not self._land.listed(text[:start])[0]
        listed = re.sub(r"^[^\w#]+", "", text[start:])
        names, rest = self._land.listed(listed)
        says_none = not names and re.search(r"\bn|0", listed.removesuffix(rest), re.IGNORECASE)
        self._found["territories"] = ", ".join(names) or ("none" if says_none else "")
        is_promised = label and label.start() == start and text[label.end() :].startswith(":")
        if is_promised and not (names or says_none or TO_COME.match(rest)):
            self._unplaced.append(rest)
            return [text[:start]]
        return [text[:start], rest]

    def _others_in(self, text: str) -> set[str]:
        return set(self._players.mentioned(text)) - {self._opponent, self._author}

    def _bears(self, remark: str) -> bool:
        """Whether words that are no part of the post could change what it says."""
        result = RESULTS[self._found["result"].lower()]
        return bool(
            _DOUBT.search(remark.strip(" ,"))
            or self._land.named_in(remark)
            or any(_OF_THE_OTHER.match(remark, end) for _, end in self._players.mentions(remark))
            or (self._others_in(remark) and not re.search(r"\bthank", remark, re.IGNORECASE))
            or any(RESULTS.get(word) is not result for word in outcomes_in(remark))
        )
