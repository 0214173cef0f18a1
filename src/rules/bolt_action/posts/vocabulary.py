"""The words and phrases of a post, as patterns that take no heed of letter case."""

import re

from ledger.rulebook import Result
from ledger.values.dates import DATE, TIME


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


RESULTS = {
    **dict.fromkeys(["win", "w", "won", "victory", "winner", "beat", "defeated"], Result.WIN),
    **dict.fromkeys(["draw", "d", "drew", "drawn", "tie", "tied", "t"], Result.DRAW),
    **dict.fromkeys(["loss", "l", "lost", "lose", "loser", "defeat"], Result.LOSS),
    **dict.fromkeys(["beaten by", "defeated by"], Result.LOSS),
}
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RESULT = (
    r"(?<![\w'\u2019])(?:(?:i|we|a|major|minor|narrow|close|decisive|crushing"
    r"|got(?= \w+ by)) ){0,2}"
    rf"(?P<result>{'|'.join(sorted(RESULTS, key=len, reverse=True))})(?![\w'\u2019])"
)
VERSUS = r"(?:vs?\.?|versus|against|played)"
SEPARATOR = pattern(r"[,;|]| [-/\u2013\u2014] ")
DIE = rf"(?:\d{{1,9}}|{'|'.join(NUMBERS)})\b(?![-\u2013/.:]\d)"
ROLLED = (
    r"\b(?:(?:and|i|we|with|on|a|the|territory|die|dice) ){0,3}"
    r"(?:roll(?:ed|ing)?|die|dice|d\d\d?)\b(?: ?\(?d\d\d?\b\)?| (?:result|an?|of|was|is)\b|[ :=])*"
)
REROLLED = (
    r"\b(?:(?:and|but|then|depot) ){0,2}re-? ?roll(?:ed)?\b"
    r"(?: (?:it|with|my|the|depot|to|into|for|an?|was)\b|[ :=>-])*"
)
LAND_LABEL = (
    r"\b(?:(?:and|i|new|am|will|i'?m|i'?ll|i\u2019m|i\u2019ll) ){0,3}"
    r"(?:territor(?:y|ies)|terrs?|land|claim(?:s|ed|ing)?|tak(?:en?|ing)|took)\b"
)
HIRED = r"\b(?:merc(?:enary|enaries|s)?|hired|sponsor\w*)\b"
# A figure on its own: no ordinal, no time, and no part of a word.
FIGURE = r"(?<![\w:])(?<!<)\d+(?![\w]|:\d| ?[ap]\.?m\b)"
EDIT = r"(?:edit(?:ed)?|correction|update|eta)\b(?: ?\d(?=:))?"
# Either side may say these.
DENIES = (
    r"\b(?:(?:does|did|wo|should) ?n[o'\u2019]?t count|never (?:happened|took place)"
    r"|we never played)\b"
)
# These change an earlier post whatever else is said.
RETRACTS = (
    r"\b(?:scratch|scrap|ignore|disregard|cancel|delete|void|withdraw) (?:that|this|it|my|the)\b"
    r"|\b(?:forget|strike|remove) (?:that|my last|the last)\b"
    rf"|\bnever ?mind\b|\bnvm\b|{DENIES}|\btypo\b|\bi meant\b|\bother way a?round\b"
    r"|\b(?:drop|leave|scratch) (?:out |off )?the (?:first|second|third|last)\b"
    r"|\bwrong (?:date|day|roll|result|opponent|player|name|territor|chat|thread|group|channel)"
    r"|\b(?:it|that) was (?:\w+,? ){1,3}not (?-i:[A-Z])"
)
# These do, if a part of a post is named too.
CORRECTS = (
    rf"^\W*{EDIT}|^\*(?!.*\*)|{RETRACTS}|->|\u2192|\bnot #?\d|\b(?:instead|rather than|meant"
    r"|actually|oops|whoops|mistake|(?<!n['\u2019]t )(?<!not )make (?:that|it)"
    r"|should (?:be|have|read|say)|swap\w*"
    r"|switch\w*|replac\w+|chang\w+|drop\w*)\b"
)
FOR_ANOTHER = r"\b(?:on behalf of|post(?:ing|ed)?(?: this)? for|asked me to|forward(?:ed|ing))\b"
# Outside brackets, these are the only words that a post may have beside its parts.
COURTESY = (
    r"(?:hi|hello|gg|wp|thanks?(?: you| for the game)?|cheers|please|pls|well played|too|as well"
    r"|for me|(?:good|great|nice|fun|what a) game|my result|tb[acd]|to (?:follow|come))\b"
    r"(?: all\b| everyone\b)?"
)

_OPENING = pattern(
    r"[\W_]{0,5}(?:(?:and|also|another|first|second|third|game(?: ?#?\d\b)?|results?|date|played|on"
    rf"|{EDIT}|\d[.)](?= ))\W{{1,3}}){{0,4}}(?P<date>{DATE})(?:,? (?:at )?{TIME})?"
)
_RESULT = pattern(rf"{RESULT}|\b(?:wins|loses|beats)\b")
_RESULT_FIELD = pattern(rf"[,;|] ?{RESULT} ?(?:[,;|]|$)")
_ROLL = pattern(rf"{ROLLED}\d")
corrects, retracts = pattern(CORRECTS).search, pattern(RETRACTS).search


def opening_date(text: str) -> re.Match[str] | None:
    return _OPENING.match(text)


def looks_like_result(text: str) -> bool:
    """Whether it has the shape of a whole post, whoever and whatever it names."""
    fields = len(SEPARATOR.findall(text))
    if opening := _OPENING.match(text):
        rest = text[opening.end() :]
        return bool(_RESULT.search(rest) or (fields >= 3 and re.search(r"\d", rest)))
    if _RESULT_FIELD.search(text):
        return fields >= 2 and bool(re.search(r"\d", text))
    return bool(_RESULT.search(text) and _ROLL.search(text))
