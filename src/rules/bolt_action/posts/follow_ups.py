"""What a later message does to its author's post: `14 instead of 3`, `EDIT: rolled a 4`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ledger.values.dates import DATE
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chatter import outcomes_in
from rules.bolt_action.posts.listed_land import TerritoryNames
from rules.bolt_action.posts.post import Post, UnclearError, Wording, die_of, read_as
from rules.bolt_action.posts.vocabulary import pattern

_FILLER = pattern(
    rf"(?:[^\w?]|\b(?:{words.EDIT}|oops|whoops|sorry|actually|oh|ah|ok|okay|so|then"
    rf"|{words.COURTESY}|forgot|i meant|make (?:that|it)|that should be|it was|ps)\b)*+"
)
_ONLY_A_RESULT = pattern(rf"{_FILLER.pattern}{words.RESULT}[.!]*")
_SWAPS = [
    pattern(r"(?P<new>.+?),? \(?(?:instead of|not|rather than|in place of) (?P<old>.+)"),
    pattern(r"(?:swap|swapping|replace|change|switch) (?P<old>.+?) (?:for|with|to) (?P<new>.+)"),
    pattern(r"(?P<old>.+?) ?(?:->|\u2192|should be) ?(?P<new>.+)"),
]
_DATE = pattern(rf"\b(?!\d+-\d+\b(?!-)){DATE}")
_ROLLS = [(str(die),) for die in range(1, 11)]


def swap_in(text: str, land: TerritoryNames) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """The territories to give up and to take, if that is all that the text says."""
    opening = _FILLER.match(text)
    for swap in filter(None, (s.fullmatch(text, opening.end() if opening else 0) for s in _SWAPS)):
        with suppress(UnclearError):
            (old, after_old), (new, after_new) = land.listed(swap["old"]), land.listed(swap["new"])
            if old and new and _FILLER.fullmatch(f"{after_old} {after_new}"):
                return old, new
    return None


def followed_up(
    post: Post, text: str, details: Wording, land: TerritoryNames, *, is_only: bool
) -> Wording:
    """The post as it now stands. Raises UnclearError, unless the text can mean one thing only.

    `details` are the text's labelled parts. `is_only` if no other post could be the one it is for.
    """
    was, had = post.wording, post.land
    if swap := swap_in(text, land):
        old, new = swap
        # `4 instead of 3` may be about the roll.
        is_roll = old == (str(die_of(post.report)),) and new in _ROLLS
        if not is_roll and (
            set(old) <= set(had) or (set(new) <= set(had) and set(old).isdisjoint(had))
        ):
            return _with_land(was, *(t for h in had for t in (new if h in old else [h])))
    given = {part: said for part, said in vars(details).items() if said and part != "unplaced"}
    left = details.unplaced
    if result := _ONLY_A_RESULT.fullmatch(left):
        given, left = {**given, "result": words.RESULTS[result["result"].lower()].value}, ""
    # Only a correction overwrites a part, and never the land, to which it might be adding.
    may_change = given.keys() - {"territories"} if words.corrects(text) else set()
    is_new = all(getattr(was, p) in ("", said) or p in may_change for p, said in given.items())
    if given and is_new and is_only and _FILLER.fullmatch(left):
        return replace(was, **given)
    guesses = _guesses(post, replace(was, **given), f"{details.territories} {left}", land)
    readings = {sentence: read_as(wording) for sentence, wording in guesses if wording != was}
    raise UnclearError("words", "The later message may change the post.", readings)


def _guesses(
    post: Post, changed: Wording, text: str, land: TerritoryNames
) -> Iterator[tuple[str, Wording]]:
    """A result that it names may be the post's. A figure may be the roll, more land, or other."""
    for result in dict.fromkeys(filter(None, map(words.RESULTS.get, outcomes_in(text)))):
        yield f"If it was a {result.value}", replace(changed, result=result.value)
    yield "If it changes the post", changed
    named = land.mentioned(_DATE.sub("", text))
    new = [name for name in dict.fromkeys(named) if name not in post.land]
    old = [name for name in post.land if name in named]
    kept = [name for name in post.land if name not in old]
    if named:
        purpose = f"If it gives up {', '.join(old)}" if old else "If it adds land"
        yield purpose, _with_land(changed, *kept, *new)
    for name in kept if len(new) == 1 and not old else ():
        swapped = (new[0] if held == name else held for held in kept)
        yield f"If it is instead of {name}", _with_land(changed, *swapped)
    if tuple(new) in _ROLLS or named in _ROLLS:
        die = {"reroll" if changed.reroll else "roll": (new or named)[0]}
        yield "If it is the roll", replace(changed, **die)


def _with_land(wording: Wording, *territories: str) -> Wording:
    return replace(wording, territories=", ".join(dict.fromkeys(territories)) or "none")
