"""A sentence about a player, as it is said to them: `You beat Blue`."""

import re
from functools import lru_cache

_IRREGULAR = {"has": "have", "is": "are", "was": "were", "does": "do", "goes": "go"}
_UNCHANGED = ("may", "must", "can", "cannot", "will", "could", "would", "had", "did")
_ADVERB = r"(?:(?:still|now|also|already|then) )?"
_CLAUSE = r"^|[.;:,] |\b(?:and|or|but|so|until|once|when|while|if|since|whether) "
_BEFORE_AN_OBJECT = "to|from|by|against|with|for|on|than|between|and|or|beats|meets|play|pays|owes"
_AFTER_AN_OBJECT = (
    r"$|[.,;:)]| \(| (?:are|have|each|start|and|or|at|in|on|by|for|to|from|with|against)\b"
)
_SECOND_VERB = "|".join([*_IRREGULAR, "gets|takes|claims|names|buys|needs|ranks"])


def addressed(text: str, name: str | None) -> str:
    """The name is replaced only where it can be nothing but the player. Quotations are kept."""
    if not name or name not in text:
        return text
    pieces = re.split(r"(“[^”]*”)", text)
    pieces[::2] = (_pattern(name).sub(_replacement, piece) for piece in pieces[::2])
    return "".join(pieces)


@lru_cache(maxsize=256)
def _pattern(name: str) -> re.Pattern[str]:
    name, verb = re.escape(name), "|".join([*_UNCHANGED, "[a-z]+s"])
    subject = (
        rf"(?P<clause>{_CLAUSE}){name}(?P<aside> \([^()]*\))? "
        rf"(?P<adverb>{_ADVERB})(?P<verb>{verb})\b"
        rf"(?:(?P<rest>[^.;]*? (?:and|but|so) )(?P<second>{_SECOND_VERB})\b)?"
    )
    # `Red's Raiders` may be a unit's whole name, unless a sentence begins with it.
    owner = rf"(?P<opening>^|\. ){name}'s(?= )|(?<= ){name}'s(?= [a-z]|\.|$)"
    other = rf"(?:^(?={name}(?:,| and| or| against) )|(?P<word>(?:,|\b(?:{_BEFORE_AN_OBJECT})) ))"
    return re.compile(rf"{subject}|(?P<owner>{owner})|{other}{name}(?={_AFTER_AN_OBJECT})")


def _replacement(found: re.Match[str]) -> str:
    part = found.groupdict("")
    before = part["clause"] + part["opening"] + part["word"]
    if part["verb"]:
        words = f"you{part['aside']} {part['adverb']}{_plain(part['verb'])}"
        words += part["rest"] + _plain(part["second"])
    elif part["owner"]:
        words = "your" if found.string[found.end() :].startswith(" ") else "yours"
    else:
        words = "you"
    opens = before in ("", ". ") and (found.start() == 0 or before == ". ")
    return before + (words[0].upper() + words[1:] if opens else words)


def _plain(verb: str) -> str:
    """The verb as it goes with `you`: `beat` for `beats`."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search(r"[^aeiou][^aeiou]ies$", verb):
        return verb.removesuffix("ies") + "y"
    return re.sub(r"(?:(?<=ch|sh|ss)e|(?<=x)e)?s$", "", verb)
