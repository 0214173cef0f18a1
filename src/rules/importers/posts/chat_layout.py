"""What Facebook, Discord and WhatsApp put around a comment: headers, stamps, badges, footers."""

import re

from ledger.schema.dates import DATE, TIME
from rules.importers.posts.wording import looks_like_result

_LONGEST_NAME = 60
_TOO_LONG_FOR_FURNITURE = 200
_STAMP = rf"(?:{DATE}(?:,| at)? {TIME}|{TIME},? {DATE}|(?:(?:today|yesterday) at )?{TIME})"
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


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


HEADINGS = [
    _pattern(rf"\[(?P<stamp>{_STAMP})\] ?{_NAME} ?(?::(?P<text> .*|)|)"),
    _pattern(rf"(?P<stamp>{_STAMP}) - {_NAME}:(?P<text> .*|)"),
    _pattern(rf"{_NAME} ?[-\u2013\u2014] (?P<stamp>{_STAMP}|{DATE})(?P<text>)"),
    _pattern(rf"{_NAME} ?(?P<stamp>(?:today|yesterday) at {TIME})(?P<text>)"),
]
LONE_STAMP = _pattern(rf"(?:[\u2014\[] ?)?(?P<stamp>{_STAMP}|{DATE})\]?|\u2014")
LEADING_TIME = _pattern(rf"\[{TIME}\] ?")
_NOTICE = _pattern(rf"{_STAMP} - [^:]*")
BEFORE_COLON = _pattern(rf"{_NAME} ?:(?P<text>.*)")
BEFORE_DATE = _pattern(rf"{_NAME},? (?={DATE})")
_FOOTER = _pattern(rf"(?=.*(?:like|reply))(?:{_ACTION}[ \u00b7\u2022|.-]*){{1,8}}")
_COMMENTS_BEGIN = _pattern(r"\d+ comments?|most relevant|all comments|newest")
_FURNITURE = _pattern(
    rf"[\W\d]*|(?:{_BADGE}|{_AGE}|edited|[ \u00b7\u2022])+|\d+ (?:repl(?:y|ies)|shares?)"
    r"|(?:view|see|hide|show) .{0,30}(?:repl(?:y|ies)|comments?|more|translation)|:\w+:"
    r"|share|image|gif|write an? .{0,30}|\[[^\]]{1,4}\],?"
)
AFTER_NAME = _pattern(rf"(?: ?[\u00b7\u2022] ?(?:{_BADGE}|{_AGE}))+$")
_EDITED = _pattern(r" ?(?:\(edited\)|<this message was edited>)$")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_NOT_A_NAME = _pattern(
    r"(?:and|also|another|first|second|third|game|games|results?|edit|update|week|territor\w+"
    r"|date|roll|rolled|ps|https?)\b"
)


def plain(line: str) -> str:
    return _EDITED.sub("", " ".join(_INVISIBLE.sub("", line).split()))


def is_footer(line: str) -> bool:
    return _is_one_of(line, _FOOTER)


def is_notice(line: str) -> bool:
    """Whether it is the page's own line, after which no earlier author is still speaking."""
    return _is_one_of(line, _NOTICE, _COMMENTS_BEGIN)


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
