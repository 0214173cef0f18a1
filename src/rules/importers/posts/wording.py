"""Splitting `date, venue, opponent, result, roll, territories`, however loosely it is kept."""

import re
from collections.abc import Iterator

from ledger.rulebook import Result
from ledger.schema.dates import DATE, TIME
from ledger.util import limits
from rules.importers.posts.players import Players
from rules.importers.posts.post import UnclearError, Wording

RESULTS = {
    **dict.fromkeys(["win", "w", "won", "victory", "winner", "beat"], Result.WIN),
    **dict.fromkeys(["draw", "d", "drew", "drawn", "tie", "tied", "t"], Result.DRAW),
    **dict.fromkeys(["loss", "l", "lost", "lose", "loser", "defeat"], Result.LOSS),
}
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RESULT = (
    r"(?<![\w'\u2019])(?:(?:i|a|major|minor|narrow|decisive|crushing) ){0,2}"
    rf"(?P<result>{'|'.join(RESULTS)})(?![\w'\u2019])"
)

_GAP = r"[ ,;|:!.*_()\u2013\u2014-]*"
_DIE = rf"(?:\d{{1,9}}|{'|'.join(NUMBERS)})\b(?![-\u2013/]\d)"
_ROLLED = (
    r"(?:(?:and |i |with |on )?(?:(?:territory |die |dice )?(?:roll(?:ed|ing)?|die|dice)|d\d\d?\b)"
    r"[ :=]*|with |on )?(?:(?:an?|of|was) )?(?:d\d\d?\b[ :=]*)?"
)
ROLL = (
    rf"{_ROLLED}(?P<first>{_DIE})(?: on (?:a|the) d\d\d?)?"
    rf"(?:{_GAP}re-?roll(?:ed)?[ :]*(?:(?:to|into|an?) ){{0,2}}(?P<second>{_DIE})\)?)?"
)

_OPENING = re.compile(
    r"[\W_]{0,5}(?:(?:and|also|another|first|second|third|game(?: ?#?\d\b)?|results?|date|played|on"
    rf"|edit|update)\W{{1,3}}){{0,4}}(?P<date>{DATE})(?:,? (?:at )?{TIME})?",
    re.IGNORECASE,
)
_RESULT = re.compile(rf"(?:result: ?)?{RESULT}", re.IGNORECASE)
_RESULT_FIELD = re.compile(rf"[,;|] ?{RESULT} ?(?:[,;|]|$)", re.IGNORECASE)
_ROLL = re.compile(rf"{_GAP}(?P<roll>{ROLL}|no roll)?{_GAP}(?P<rest>.*)", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;|]| [-/\u2013\u2014] ")
_VERSUS = r"(?:vs?\.?|versus|against|opponent:?)"
_LAND_LABEL = r"(?:territor(?:y|ies)|claim(?:s|ed|ing)?|taking)\b"
_NEEDS_THE_ORGANISER = re.compile(r"\b(?:merc(?:enary)?|hired|sponsor\w*|point defen[sc]e)\b", re.I)


def looks_like_result(text: str) -> bool:
    text = text[: limits.FIELD_CHARACTERS]
    fields = len(_SEPARATOR.findall(text))
    if opening := _OPENING.match(text):
        rest = text[opening.end() :]
        return bool(_RESULT.search(rest) or (fields >= 3 and re.search(r"\d", rest)))
    if re.search(r"\bterritor(?:y|ies) ?: ?#?\d", text, re.IGNORECASE):
        return True
    if _RESULT_FIELD.search(text):
        return fields >= 2 and bool(re.search(r"\d", text))
    return bool(_RESULT.search(text) and re.search(r"\broll(?:ed)?:? (?:an? )?\d", text, re.I))


def continues(post: str, line: str) -> bool:
    """Whether the line is the rest of the post above it."""
    if len(post) > limits.FIELD_CHARACTERS or (_OPENING.match(line) and looks_like_result(line)):
        return False
    if re.match(rf"{_LAND_LABEL}|roll(?:ed)?:? (?:an? )?\d", line, re.IGNORECASE):
        return True
    is_list = re.fullmatch(r"(?:[#\d ,;&\u2013-]|and)+", line) and re.search(r"\d", line)
    # A number on its own is a count of likes.
    return bool(is_list and (post[-1] in ",:" or not line.isdigit()))


def wording_of(text: str, players: Players) -> Wording:
    """Raises UnclearError."""
    if re.search(r"(?:\.\.\.|\u2026) ?(?:see|read) more$", text, re.IGNORECASE):
        raise UnclearError('It is cut short. Click "See more", and copy it again.')
    if _NEEDS_THE_ORGANISER.search(text):
        raise UnclearError("It tells of a mercenary or a capital, which a post cannot record.")
    opening = _OPENING.match(text)
    if opening is None:
        raise UnclearError("It does not begin with a date.")
    rest = text[opening.end() :]
    found = list(_splits(rest, players))
    if not found:
        raise UnclearError("It needs an opponent and then win, draw or loss, with commas between.")
    venue, opponent, result, tail = next(
        (match for match in found if players.holders(match[1])), found[0]
    )
    parts = _ROLL.fullmatch(tail)
    assert parts
    return Wording(
        date=opening["date"],
        venue=re.sub(r"^(?:at |@ ?|venue: ?|location: ?)", "", venue, flags=re.IGNORECASE),
        opponent=opponent,
        result=result,
        roll=parts["roll"] or "",
        territories=parts["rest"],
    )


def _splits(text: str, players: Players) -> Iterator[tuple[str, str, str, str]]:
    """Each way to read it as venue, opponent, result and the rest: a venue may be The Draw."""
    for match, _ in zip(_RESULT.finditer(text), range(10), strict=False):
        head, word, tail = text[: match.start()], match["result"], text[match.end() :]
        fields = [bit for part in _SEPARATOR.split(head) if (bit := part.strip(" :.*_"))]
        link = "" if word.lower() == "beat" else rf"(?:{_VERSUS}|to|with|over) "
        after = re.match(rf" {link}(?!an? \d|\d)([^,;|]+?)(?=[,;|]| roll| \d|$)", tail, re.I)
        if after and (players.holders(after[1]) or not players.holders("".join(fields[-1:]))):
            yield ", ".join(fields), after[1], word, tail[after.end() :]
        elif fields and word.lower() != "beat":
            *before, last = fields
            *place, name = re.split(rf"(?:^| ){_VERSUS} ", last, flags=re.IGNORECASE)
            if not place and not re.search(r"[,;|:/\u2013\u2014-] ?$", head):
                # "Blue won" says the opposite of "Blue, won".
                if match[0].lower() in ("won", "lost", "winner", "loser"):
                    continue
                place, name = _last_name(last, players)
            yield ", ".join(filter(None, [*before, *place])), name, word, tail


def _last_name(words: str, players: Players) -> tuple[list[str], str]:
    """With no commas, the opponent is the longest name that the words end in."""
    each = words.split()
    for start in range(max(len(each) - 5, 0), len(each)):
        if players.holders(name := " ".join(each[start:])):
            return [" ".join(each[:start])], name
    return [], words
