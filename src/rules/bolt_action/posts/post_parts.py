"""Taking a post apart. Each part that is known is taken out, and any word left is unplaced."""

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
PASSED_OVER = pattern(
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
    r"\(?\b(?:(?:i|who) was |(?:i )?play(?:ed|ing) )?(?P<as>as )?(?:an? )?"
    r"(?:merc(?:enary)? for|hired by|sponsored by|sponsor)\b:? ?"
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
_OF_THE_OTHER = pattern(
    r"(?:,? (?:he|she|they))? (?:won|wins?|victory|winner|lost|loses|loss|defeat|loser)\b"
)
_COURTESY = pattern(rf"\b{words.COURTESY}[ @]*")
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
        text = re.sub(r"^>+|[*`\"\u201c\u201d]+|(?<!\w)_+|_+(?!\w)", "", unstruck(text))
        text = " ".join(text.split())
        self._names = list(players.mentions(text)) if "(" in text else []
        self._text = PASSED_OVER.sub(",", _BRACKETS.sub(self._bracket, text))

    def game(self) -> Wording:
        """As a whole post."""
        if re.search(r"(?:\.\.\.|\u2026) ?(?:see|read) more$", self._text, re.IGNORECASE):
            raise UnclearError("text", 'It is cut short. Click "See more", and copy it again.')
        self._take_labelled()
        lead = self._take_date()
        tail = self._take_game()
        if self._others_in(lead):
            self._unplaced.append(lead)
        score = re.match(rf" {_SCORE}", tail) if "roll" in self._found else None
        tail = tail[score.end() :] if score else tail
        if "roll" not in self._found and (roll := _BARE_ROLL.match(tail)):
            self._found["roll"], tail = roll[1], tail[roll.end() :]
        self._take_land(tail, needs_label=False)
        return self._wording()

    def details(self) -> Wording:
        """As a follow-up, in which only a part with a label is known. All else is unplaced."""
        self._take_labelled()
        self._take_land(self._text, needs_label=True)
        return self._wording()

    def remark(self) -> Wording:
        """As words that follow a list of land, and hold no part."""
        self._leave(self._text)
        return self._wording()

    def _leave(self, text: str) -> None:
        """Words that are no part are unplaced, unless they are only courtesy to a player."""
        rest, names = text, dict(self._players.mentions(text))
        for courtesy in reversed([*_COURTESY.finditer(text)]):
            end = names.get(courtesy.end() - courtesy[0].endswith("@"), courtesy.end())
            rest = rest[: courtesy.start()] + rest[end:]
        if re.search(r"[\w?\u274c\u2717\u2718]", rest):
            self._unplaced.append(text)

    def _wording(self) -> Wording:
        self._unplaced += filter(self._bears, self._remarks)
        unplaced = (re.sub(r"(?: *,)+", ",", text).strip(" ,;|:.!()-") for text in self._unplaced)
        return replace(Wording(**self._found), unplaced=" ... ".join(filter(None, unplaced)))

    def _others_in(self, text: str) -> set[str]:
        opponent = self._players.named(self._found.get("opponent", ""))
        return set(self._players.mentioned(text)) - {opponent, self._author}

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
        self._remarks += (PASSED_OVER.sub(",", each) for each in clauses if each not in parts)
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
        if len(before.rstrip(", ")) not in dict(self._players.mentions(before)).values():
            follows_part = re.search(rf"(?:^|\W|\d|{RESULT})$", before, re.IGNORECASE)
            part = "sponsor" if follows_part or match[0][0] == "(" else ""
        elif match["as"]:
            part = "" if match[0][0] == "(" else "sponsor"
        else:
            part = "" if before.endswith(",") else "opponents_sponsor"
        start, end = next(self._players.mentions(after), (1, 0))
        sponsor = after[:end] if start == 0 else re.split(r"[,;|(]", after)[0]
        if not part or not sponsor.strip() or part in self._found:
            return False
        self._found[part] = sponsor.strip()
        self._cut(match.start(), match.end() + len(sponsor))
        return True

    def _take_date(self) -> str:
        """Gives the first words, if the date follows the game: they may say whose it was."""
        if date := words.opening_date(self._text):
            self._found["date"], self._text = date["date"], self._text[date.end() :]
        elif date := _LATER_DATE.search(self._text):
            self._found["date"], lead = date[1], self._text[: date.start()]
            if outcomes_in(lead) or self._players.mentioned(lead):
                self._cut(*date.span())
                return words.SEPARATOR.split(lead)[0]
            self._leave(lead)
            self._text = self._text[date.end() :]
        return ""

    def _take_game(self) -> str:
        """Takes the venue, the opponent and the result, and gives what follows them."""
        if opponent := self._take(pattern(rf"\bopponent: ?{_FIELD}")):
            result = pattern(rf"(?=(?:result: ?)?{RESULT} ?(?:[,;|]|$))")
            self._text = result.sub(lambda _: f", {opponent[1]}, ", self._text, count=1)
        self._text = re.sub(r"\b(?:result|outcome): ?", "", self._text, flags=re.IGNORECASE)
        found = list(self._splits(self._text))
        if not found:
            problem = "It needs an opponent, a comma, and its author's own win, draw or loss."
            raise UnclearError("text", problem)
        known = (split for split in found if self._players.holders(split[1]))
        places, self._found["opponent"], self._found["result"], tail = next(known, found[0])
        if self._author and "opponents_sponsor" not in self._found:
            places = [place for place in places if self._players.named(place) != self._author]
        doubtful = [p for p in places if _NO_VENUE.search(p) or self._players.holders(p)]
        self._unplaced += doubtful
        venue = ", ".join(place for place in places if place not in doubtful)
        self._found.setdefault("venue", re.sub(r"^(?:at |@ ?)", "", venue, flags=re.IGNORECASE))
        return tail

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
                # "Blue won" says the opposite of "Blue, won".
                if place or is_apart:
                    yield [*filter(None, [*before, *place])], name, word, tail

    def _first_name(self, text: str) -> str:
        start, end = next(self._players.mentions(text), (1, 0))
        return text[:end] if start == 0 else re.split(r" \d", text)[0].rstrip()

    def _take_land(self, text: str, *, needs_label: bool) -> None:
        label = pattern(rf"(?<!\bno ){LAND_LABEL}").search(text)
        start = label.start() if label else len(text) * needs_label
        listed = re.sub(r"^[^\w#]+", "", text[start:])
        names, rest = self._land.listed(listed)
        says_none = not names and re.search(r"\bn|0", listed.removesuffix(rest), re.IGNORECASE)
        self._found["territories"] = ", ".join(names) or ("none" if says_none else "")
        self._leave(text[:start])
        self._leave(rest)

    def _bears(self, remark: str) -> bool:
        """Whether a remark in brackets could change what it says."""
        result = RESULTS.get(self._found.get("result", "").lower())
        return bool(
            _DOUBT.search(remark.strip(" ,"))
            or self._land.named_in(remark)
            or any(_OF_THE_OTHER.match(remark, end) for _, end in self._players.mentions(remark))
            or (self._others_in(remark) and not re.search(r"\bthank", remark, re.IGNORECASE))
            or any(RESULTS.get(word) is not result for word in outcomes_in(remark))
        )
