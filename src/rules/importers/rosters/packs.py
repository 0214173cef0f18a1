"""How many men a name stands for, where they are sold in packs: `10 Spearmen`, `Orcs x5`."""

import re

_SPELT = {
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "twelve": 12, "twenty": 20,
}  # fmt: skip
_GROUPS = {"pair": "2 ", "trio": "3 "}
_COUNT = r"([1-9]\d?)"
_MEASURE = r"(?:pdr|pounder|inch|in|mm|cm|cwt|ton|tonne|lb|cal|hp|wheel|rad|pt|point|handed)s?\b"
_MEN = r"(?:models?|m[ae]n|figures?|minis|strong)"
_PACK = re.compile(
    rf"(?i)\+?{_COUNT} ?x ?[^\W\d].*"
    rf"|(?:\+ ?|(?:add|extra|additional) |[\w ]+ of |(?P<leader>[\w ]+?) (?:and|\+|&) ?)?{_COUNT} "
    rf"(?!{_MEASURE})[^\W\d].*"
    rf"|(?:[\w ]+ of |\D+ [(\[]?x ?){_COUNT}[)\]]?"
    rf"|(?:.*[ (\[])?{_COUNT}[ -]{_MEN}\b.*"
    rf"|\D+ [(\[]{_COUNT}[)\]]"
)


def pack_size(name: str) -> int:
    """1 for a name with no count. A `25 pdr` is one gun."""
    name = re.sub(
        r"^\w+(?= .*(?:s|men)$)", lambda word: str(_SPELT.get(word[0].lower(), word[0])), name
    )
    name = re.sub(r"(?i)^(?:a )?(pair|trio) of ", lambda word: _GROUPS[word[1].lower()], name)
    counted = _PACK.fullmatch(name[:200])
    return int(counted[counted.lastindex or 0]) + bool(counted["leader"]) if counted else 1


def pack_name(name: str) -> str:
    """Who they are, as a key: `spearm` for `10 Spearmen` and for `Spearman`."""
    words = re.findall(r"[^\W\d]{3,}", name.lower())
    return re.sub(r"(?:[ae]n|e?s)$", "", words[-1]) if words else ""
