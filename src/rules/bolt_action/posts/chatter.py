"""Telling chatter, which is skipped, from words that may bear on a game, which never are."""

import re

from ledger.values.dates import DATE
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.listed_land import TerritoryNames
from rules.bolt_action.posts.player_names import Players
from rules.bolt_action.posts.vocabulary import FIGURE, pattern

_OUTCOMES = "|".join(word for word in words.RESULTS if len(word) > 1)
_OUTCOME = pattern(
    rf"\b(?:{_OUTCOMES}|wins|loses|beats|forfeit\w*|conceded?|(?-i:[WL]))\b(?!['\u2019])"
)
SMALL_TALK = pattern(
    rf"\b(?:(?:congrat\w+|grats|well done) (?:\w+ ){{0,4}}?|(?:nice|great|good|big|tough|bad) "
    rf"|what an? |(?:please|to|will|gonna|can|could|might|who|never) |['\u2019]ll )"
    rf"(?:{_OUTCOMES})\b(?! (?:{words.VERSUS}|over) )|\blost (?:my|his|her|an?|all|half|track)\b"
    r"|\b(?:at|around|about|till|until|table|week|turn|game|round) #?\d+(?:[.:]\d\d)?"
    rf"|https?://\S+|<[^<>]+>|{FIGURE}[/.]\d[\d/.]*"
)
# A figure before a noun counts something, as in `2 tanks`.
_TERRITORY = pattern(
    rf"{FIGURE}(?! ?%|[-+] ?[a-z]| (?!(?:and|or|not|instead|rather|is|was|for|from|to|too|then|if"
    r"|as|please|pls|thanks|now|back|still|already|should|goes|belongs|it|in|with|i|so|but)\b)[a-z])"
)
_TAKES = rf"(?:{words.LAND_LABEL}|\b(?:grab\w*|want|add))"
_SPELT = rf"{'|'.join(words.NUMBERS[2:])}|eleven|twelve|\w+teen|(?:twen|thir|for|fif)ty[- ]?\w*"
_CLAIM = pattern(
    rf"{_TAKES}[ :=-]*#?\d|^\W*territor\w+ ?:"
    rf"|(?:{_TAKES}|\bll have) (?:\d+|{_SPELT})(?:\W*$|,| and\b| please\b)"
)
_IT_WAS = r"\b(?:that|this|it)(?: game| one)?(?:['\u2019]s| is| was) (?:just |only |really )?"
_DETAIL = pattern(
    rf"(?:{words.ROLLED}|{words.REROLLED}){words.DIE}|{words.HIRED} (?:for|by)\b"
    r"|\b(?:attack|defend|assault)\w* .{0,30}\bcapital\b"
    rf"|{_IT_WAS}(?:a practice|a friendly|not a campaign)\b|{words.DENIES}"
    r"|\b(?:(?:thrash|smash|crush|hammer|stomp|tabl|trounc|destroy|wreck)ed) (?:me\b|(?-i:[A-Z]))"
)
_EDIT = pattern(
    rf"^\W*{words.EDIT} ?[:-]|{words.RETRACTS}|{words.FOR_ANOTHER}"
    r"|^(?:it was |we played )?[\d,]{3,5} ?(?:points|pts)\W*$|^(?:mission|scenario|points|capital):"
    rf"|{_IT_WAS}(?:against|vs|from|for) (?-i:[A-Z])"
    rf"|\b(?:that|it|game) was (?:on )?(?:\w+day\b|the \d|{DATE})"
    r"|\b(?:played|was playing|fought|was fighting|stood in) for (?-i:[A-Z])"
    rf"|\bwas (?:an? |the )?{words.HIRED}"
)
_PART = pattern(rf"{FIGURE}|{DATE}|\b(?:{'|'.join(words.NUMBERS[2:])}|none|yesterday)\b")


def bears_on_a_game(
    text: str, players: Players, land: TerritoryNames, *, by_player: bool, has_posted: bool
) -> bool:
    """Whether it claims land, corrects a post, or names a player with a result or a territory."""
    if _CLAIM.search(text) or (has_posted and _EDIT.search(text)):
        return True
    if has_posted and words.corrects(text) and (_PART.search(text) or players.mentioned(text)):
        return True
    text = SMALL_TALK.sub(" ", text)
    names_land = (_TERRITORY.search(text) and land.mentioned(text)) or land.named_in(text)
    if not (names_land or _OUTCOME.search(text) or _DETAIL.search(text)):
        return False
    return by_player or bool(words.corrects(text) or players.mentioned(text))


def outcomes_in(remark: str) -> list[str]:
    """The results that it tells of, other than in praise or in hope."""
    return [
        re.sub(r"\s+", " ", word.lower()) for word in _OUTCOME.findall(SMALL_TALK.sub(" ", remark))
    ]
