"""Values as words, and users' text made safe to show."""

import re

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
    first = clause.partition(" ")[0]
    return (
        clause[0].upper() + clause[1:]
        if first in ("the", "a", "week", "turn", "option")
        else clause
    )


def full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def heading(name: str) -> str:
    """`lp_earned` is `LP earned`: a word with no vowel is a set of initials."""
    words = (word.upper() if set(word).isdisjoint("aeiouy") else word for word in name.split("_"))
    text = " ".join(words)
    return text[:1].upper() + text[1:]
