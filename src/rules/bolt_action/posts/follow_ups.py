"""What a later message does to its author's post: `14 instead of 3`, `EDIT: rolled a 4`."""

import re
from contextlib import suppress
from dataclasses import replace

from ledger.values.dates import DATE
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chatter import outcomes_in
from rules.bolt_action.posts.listed_land import TerritoryNames
from rules.bolt_action.posts.post import Post, UnclearError, Wording
from rules.bolt_action.posts.vocabulary import pattern

_FILLER = pattern(
    rf"(?:[^\w?]|\b(?:{words.EDIT}|oops|whoops|sorry|actually|oh|ah|ok|okay|so|then|please|pls"
    r"|thanks|forgot|i meant|make (?:that|it)|that should be|it was|ps)\b)*+"
)
_ONLY_A_RESULT = pattern(rf"{_FILLER.pattern}{words.RESULT}[.!]*")
_SWAPS = [
    pattern(r"(?P<new>.+?),? \(?(?:instead of|not|rather than|in place of) (?P<old>.+)"),
    pattern(r"(?:swap|swapping|replace|change|switch) (?P<old>.+?) (?:for|with|to) (?P<new>.+)"),
    pattern(r"(?P<old>.+?) ?(?:->|\u2192|should be) ?(?P<new>.+)"),
]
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
    was, had = post.wording, post.territories
    if swap := swap_in(text, land):
        old, new = swap
        swapped = _with_land(was, *(t for h in had for t in (new if h in old else [h])))
        if old == (str(post.die),) and new in _ROLLS:
            rolled = replace(was, **{"reroll" if was.reroll else "roll": new[0]})
            guesses = {"If it is the land": swapped} if old[0] in had else {}
            raise _unclear(guesses | {"If it is the roll": rolled})
        if set(old) <= set(had) or (set(new) <= set(had) and set(old).isdisjoint(had)):
            return swapped
    given = {part: said for part, said in vars(details).items() if said and part != "unplaced"}
    left = details.unplaced
    if result := _ONLY_A_RESULT.fullmatch(left):
        given, left = {**given, "result": words.RESULTS[result["result"].lower()].value}, ""
    # Only a correction overwrites a part, and never the land, to which it might be adding.
    may_change = given.keys() - {"territories"} if words.corrects(text) else set()
    is_new = all(getattr(was, p) in ("", said) or p in may_change for p, said in given.items())
    if given and is_new and is_only and _FILLER.fullmatch(left):
        return replace(was, **given)
    raise _unclear(_guesses(post, replace(was, **given), details, land))


def _unclear(guesses: dict[str, Wording]) -> UnclearError:
    readings = {sentence: {"reading": str(wording)} for sentence, wording in guesses.items()}
    return UnclearError("words", "The later message may change the post.", readings)


def _guesses(
    post: Post, changed: Wording, details: Wording, land: TerritoryNames
) -> dict[str, Wording]:
    guesses: dict[str, Wording] = {}
    left, had = details.unplaced, post.territories
    if dates := re.findall(rf"\b(?!\d+-\d+\b(?!-)){DATE}", left, re.IGNORECASE):
        changed, left = replace(changed, date=dates[0]), re.sub(DATE, "", left, flags=re.IGNORECASE)
    for word in outcomes_in(left):
        if words.RESULTS.get(word, post.result) is not post.result:
            changed = replace(changed, result=words.RESULTS[word].value)
            break
    if changed != post.wording:
        guesses["If it changes the post"] = changed
    named = [*dict.fromkeys(land.mentioned(f"{details.territories} {left}"))]
    new, old = [t for t in named if t not in had], [t for t in named if t in had]
    if not post.die and len(named) == 1 and named[0].isdigit() and not details.territories:
        guesses["If it is the roll"] = replace(changed, roll=named[0])
    if old and (new or not details.territories):
        kept = (territory for territory in had if territory not in old)
        guesses[f"If it gives up {', '.join(old)}"] = _with_land(changed, *kept, *new)
    if new and not old:
        guesses["If it adds land"] = _with_land(changed, *had, *new)
        for territory in had if len(new) == 1 else ():
            swapped = (new[0] if held == territory else held for held in had)
            guesses[f"If it is instead of {territory}"] = _with_land(changed, *swapped)
    return guesses


def _with_land(wording: Wording, *territories: str) -> Wording:
    return replace(wording, territories=", ".join(dict.fromkeys(territories)) or "none")
