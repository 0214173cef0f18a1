"""Values as words, and users' text made safe to show."""

import re

from ledger.rulebook.messages import Message, parts_of, say

_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Control characters become visible. The escapes are JSON's, so JSON stays valid."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def one_line(text: str) -> str:
    """A line break in a name must not pass for a line of ours."""
    return printable(text).replace("\n", "\\n").replace("\t", " ")


def capitalised(clause: str) -> str:
    """A clause as the start of a sentence. A name keeps its own spelling."""
    if clause.partition(" ")[0] not in ("the", "a", "week", "turn", "option"):
        return clause
    if type(clause) is not Message:
        return clause[0].upper() + clause[1:]
    first, *rest = filter(str, parts_of(clause))
    return say("{}" * (len(rest) + 1), capitalised(first) if type(first) is str else first, *rest)


def full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else text + "."


def with_score(result: str, points: int | None, against: int | None) -> str:
    """`Red beats Blue, 5 to 3`, or the result alone if the game has no points."""
    return result if points is None or against is None else f"{result}, {points} to {against}"


def event_in_words(name: str) -> str:
    """`Game ended` for `GameEnded`."""
    return re.sub(r"\B(?=[A-Z])", " ", name).capitalize()


def heading(name: str) -> str:
    """`lp_earned` is `LP earned`: a word with no vowel is a set of initials."""
    kind, colon, which = name.partition(":")
    if colon and kind.isalpha() and which[:1].strip():
        return f"{heading(kind)}: {which}"  # An account, such as `xp:Rifles`.
    words = (word.upper() if set(word).isdisjoint("aeiouy") else word for word in name.split("_"))
    text = " ".join(words)
    return text[:1].upper() + text[1:]
