"""What Facebook, Discord and WhatsApp put around a comment: headers, stamps, badges, footers."""

import re
from collections.abc import Iterator

from ledger.values.dates import DATE, TIME
from rules.bolt_action.posts.days import CLOCK, DAY
from rules.bolt_action.posts.vocabulary import looks_like_result, pattern

_LONGEST_NAME = 60
_TOO_LONG_FOR_FURNITURE = 200
_STAMP = rf"(?:{DATE}(?:,| at)? {TIME}|{TIME},? {DATE}|(?:(?:today|yesterday) at )?{TIME})"
# Each language has its own words around the time: klo, à, nachm., 下午.
_WORDS = r"[^\d\[\]:\u2013\u2014-]{0,16}?"
_ANY_STAMP = rf"(?:(?:{DAY})?{_WORDS}{CLOCK}{_WORDS}(?:[-+]\d[\d:]*)?|{CLOCK}{_WORDS}{DAY})"
_AGE = (
    r"(?:(?:\d+|an?) ?(?:[smhdwy]|(?:min(?:ute)?|hr|hour|day|wk|week|month|yr|year)s?)(?: ago)?"
    r"|just now|yesterday)"
)
_NAME = rf"(?P<name>[^:]{{1,{_LONGEST_NAME}}}?)"
_BADGE = (
    r"(?:top (?:fan|contributor)|(?:rising|all-star) contributor|author|admin|moderator|follow"
    r"|group expert|new member|op|app|bot|role icon, .*)"
)
_ACTION = rf"(?:like|love|haha|reply|share|edited|see translation|hide|{_AGE}|\d++)"


_HEADINGS = [
    pattern(rf"\[(?P<stamp>{_ANY_STAMP})\] ?{_NAME} ?(?::(?P<text> .*|)|)"),
    pattern(rf"(?=\d|{DATE})(?P<stamp>{_ANY_STAMP}) [-\u2013] {_NAME} ?:(?P<text> .*|)"),
    pattern(rf"{_NAME} ?[-\u2013\u2014] (?P<stamp>{_STAMP}|{DATE})(?P<text>)"),
    pattern(rf"{_NAME} ?\u2014 (?P<stamp>{_ANY_STAMP})(?P<text>)"),
    pattern(rf"{_NAME}, \[(?P<stamp>{_ANY_STAMP})\](?P<text>)"),
    pattern(rf"{_NAME} ?(?P<stamp>(?:today|yesterday) at {TIME})(?P<text>)"),
]
_HAS_STAMP = re.compile(r"[:.h] ?\d\d|[-\u2013\u2014] ")
LONE_STAMP = pattern(rf"(?:[\u2014\[] ?)?(?P<stamp>{_STAMP}|{DATE})\]?|\u2014")
LEADING_TIME = pattern(rf"\[{TIME}\] ?")
_NOTICE = pattern(rf"(?=\d){_ANY_STAMP} [-\u2013] [^:]*")
BEFORE_COLON = pattern(rf"{_NAME} ?:(?P<text>.*)")
BEFORE_DATE = pattern(rf"{_NAME},? (?={DATE})")
_FOOTER = pattern(rf"(?:{_ACTION}[ \u00b7\u2022|.-]*){{1,8}}")
_COMMENTS_BEGIN = pattern(r"\d+ comments?|most relevant|all comments|newest")
_FURNITURE = pattern(
    rf"[\W\d]*|(?:{_BADGE}|{_AGE}|edited|[ \u00b7\u2022])+|\d+ (?:repl(?:y|ies)|shares?)"
    r"|(?:view|see|hide|show) .{0,30}(?:repl(?:y|ies)|comments?|more|translation)|:\w+:"
    r"|share|image|gif|write an? .{0,30}|\[[^\]]{1,4}\],?|#\S+ \u2022 .*"
)
AFTER_NAME = pattern(rf"(?: ?[\u00b7\u2022] ?(?:{_BADGE}|{_AGE}))+$")
EDITED = pattern(r" ?(?:\((?:edited|bearbeitet|modifié|editado)\)|<[^<>\d]{12,50}>)$")
DELETED = pattern(
    r"\W*(?:this message was deleted|you deleted this message|diese nachricht wurde gelöscht"
    r"|ce message a été supprimé|se eliminó este mensaje)\W*"
)
# What stands before words that are not their sender's own.
LENT = pattern(
    r"\W{0,3}(?:(?:forwarded|fwd?|weitergeleitet|transféré|reenviado|inoltrato|doorgestuurd"
    r"|encaminhad[ao])(?: message| many times)?(?: from [^:\]]{1,60})?"
    r"|(?:post(?:ing|ed)?(?: this)? for|(?:posting )?on behalf of|from|quoting) [^:,]{1,60}"
    r"|(?:copied|pasted) from [^:]{1,60}|(?:for )?example|e\.g\.|post[^:,]{0,40} like this"
    r"|[^:]{0,60}here(?:['\u2019]s| is| are) (?:his|hers?|theirs?)(?: results?| posts?)?"
    r"|[^:,]{1,60} (?:wrote|said|says|posted|sent(?: me)?(?: this)?|asked me to post(?: this)?))"
    r"[\])*_]*(?::|$) ?|[^:,]{1,60}['\u2019]s (?:result|post|game)s?(?:[:.]|$) ?"
)
_INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_NOT_A_NAME = pattern(
    r"(?:and|also|another|first|second|third|game|games|results?|edit|update|week|territor\w+"
    r"|date|roll|rolled|opponent|venue|location|points|mission|correction|oops|sorry"
    r"|actually|ps|https?)\b"
)


def plain(line: str) -> str:
    return " ".join(_INVISIBLE.sub("", line).split())


def headings(line: str) -> Iterator[re.Match[str]]:
    """Each way to read the line as a header: a `name`, a `stamp`, and perhaps `text` after them."""
    has_stamp = _HAS_STAMP.search(line, 0, _TOO_LONG_FOR_FURNITURE)
    return filter(None, (heading.fullmatch(line) for heading in _HEADINGS if has_stamp))


def is_footer(line: str) -> bool:
    return ("like" in (low := line.lower()) or "reply" in low) and _is_one_of(line, _FOOTER)


def is_notice(line: str) -> bool:
    """Whether it is the page's own line, after which no earlier author is still speaking."""
    return _is_one_of(line, _NOTICE, _COMMENTS_BEGIN) and not looks_like_result(line)


def is_furniture(line: str) -> bool:
    return _is_one_of(line, _FURNITURE)


def _is_one_of(line: str, *patterns: re.Pattern[str]) -> bool:
    return len(line) < _TOO_LONG_FOR_FURNITURE and any(
        pattern.fullmatch(line) for pattern in patterns
    )


def could_be_name(words: str) -> bool:
    if not 0 < len(words) <= _LONGEST_NAME or words[-1] in "!?:,":
        return False
    return not (_NOT_A_NAME.match(words) or looks_like_result(words) or re.match(DATE, words, re.I))
