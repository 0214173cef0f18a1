"""A thread as it is copied from Facebook, Discord or WhatsApp: who wrote which result."""

import re
from contextlib import suppress

from ledger.reading.dates import DATE, TIME
from rules.bolt_action.posts.players import Players, bare
from rules.bolt_action.posts.post import Message, UnclearError
from rules.bolt_action.posts.wording import continues, looks_like_result, wording_of

_LONGEST_NAME = 60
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


_HEADINGS = [
    _pattern(rf"\[(?P<stamp>{_STAMP})\] ?{_NAME} ?(?::(?P<text> .*|)|)"),
    _pattern(rf"(?P<stamp>{_STAMP}) - {_NAME}:(?P<text> .*|)"),
    _pattern(rf"{_NAME} ?[-\u2013\u2014] (?P<stamp>{_STAMP}|{DATE})(?P<text>)"),
    _pattern(rf"{_NAME} ?(?P<stamp>(?:today|yesterday) at {TIME})(?P<text>)"),
]
_LONE_STAMP = _pattern(rf"(?:[\u2014\[] ?)?(?P<stamp>{_STAMP}|{DATE})\]?|\u2014")
_LEADING_TIME = _pattern(rf"\[{TIME}\] ?")
_NOTICE = _pattern(rf"{_STAMP} - [^:]*")
_BEFORE_COLON = _pattern(rf"{_NAME} ?:(?P<text>.*)")
_BEFORE_DATE = _pattern(rf"{_NAME},? (?={DATE})")
_FOOTER = _pattern(rf"(?=.*(?:like|reply))(?:{_ACTION}[ \u00b7\u2022|.-]*){{1,8}}")
_FURNITURE = _pattern(
    rf"[\W\d]*|(?:{_BADGE}|{_AGE}|edited|[ \u00b7\u2022])+|\d+ (?:comments?|repl(?:y|ies)|shares?)"
    r"|(?:view|see|hide|show) .{0,30}(?:repl(?:y|ies)|comments?|more|translation)|:\w+:"
    r"|most relevant|all comments|newest|share|image|gif|write an? .{0,30}"
)
_AFTER_NAME = _pattern(rf"(?: ?[\u00b7\u2022] ?(?:{_BADGE}|{_AGE}))+$")
_EDITED = _pattern(r" ?(?:\(edited\)|<this message was edited>)$")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_NOT_A_NAME = _pattern(
    r"(?:and|also|another|first|second|third|game|games|results?|edit|update|week|territor\w+"
    r"|date|roll|rolled|ps|https?)\b"
)


class Thread:
    """Reads a text line by line. It would rather name a stranger than the wrong player."""

    def __init__(self, text: str, players: Players) -> None:
        self.messages: list[Message] = []
        self.chatter = 0
        """How many lines were neither a result nor the name above one."""
        self._players = players
        self._sign("")
        for number, line in enumerate(text.split("\n"), 1):
            if line := _EDITED.sub("", " ".join(_INVISIBLE.sub("", line).split())):
                self.chatter += 1
                self._read(number, line)

    def _sign(self, author: str, stamp: str = "", *, alone: bool = False) -> None:
        self._author, self._stamp = author.strip(), stamp
        self._name_line = alone
        self._has_spoken = False
        self._open: Message | None = None

    def _read(self, number: int, line: str) -> None:
        heading = next(filter(None, (each.fullmatch(line) for each in _HEADINGS)), None)
        if heading and not looks_like_result(heading["name"]):
            text = (heading["text"] or "").strip()
            self._sign(heading["name"], heading["stamp"], alone=not text)
            if text:
                self._say(number, text)
        elif self._players.bearers(name := _AFTER_NAME.sub("", line[:200])):
            self._sign(name, alone=True)
        elif self._open and continues(self._open.text, line):
            self._open.text += f" {line}" if self._open.text[-1] in ",:" else f", {line}"
            self.chatter -= 1
        elif stamp := _LONE_STAMP.fullmatch(line):
            if not self._has_spoken:
                self._stamp = stamp["stamp"] or ""
        elif len(line) < 200 and (_FOOTER.fullmatch(line) or _NOTICE.fullmatch(line)):
            self._sign("")
        elif not (len(line) < 200 and _FURNITURE.fullmatch(line)):
            self._read_words(number, line, name)

    def _read_words(self, number: int, line: str, name: str) -> None:
        spoken = _BEFORE_COLON.fullmatch(line)
        if spoken and (self._players.bearers(spoken["name"]) or self._is_stranger(spoken["name"])):
            self._sign(spoken["name"])
            self._say(number, spoken["text"].strip())
        elif self._is_stranger(name):
            self._sign(name, alone=True)
        else:
            self._say(number, line)

    def _is_stranger(self, name: str) -> bool:
        """Whether this is the name of somebody who is no player, rather than a few words."""
        words = bare(name).split()
        if self._stamp or not 0 < len(words) <= 4 or name[-1] in "!?:," or "," in name:
            return False
        if _NOT_A_NAME.match(name) or looks_like_result(name) or re.match(DATE, name, re.I):
            return False
        opens_comment = self._name_line and not self._has_spoken
        return not (opens_comment and self._players.named(self._author))

    def _say(self, number: int, text: str) -> None:
        self._has_spoken, self._open = True, None
        if time := _LEADING_TIME.match(text):
            text = text[time.end() :]
        if looks_like_result(text):
            text = self._without_name(text)
            self._open = Message(line=number, author=self._author, text=text, stamp=self._stamp)
            self.messages.append(self._open)
            self.chatter -= 1 + self._name_line
            self._name_line = False

    def _without_name(self, text: str) -> str:
        """A reply opens with the name of whom it answers, and some pages put the author there."""
        named = _BEFORE_DATE.match(text)
        player = self._players.named(named["name"]) if named else None
        if named and player:
            rest = text[named.end() :]
            with suppress(UnclearError):
                if self._players.named(wording_of(rest, self._players).opponent) == player:
                    return rest
                if not self._author:
                    self._sign(player)
                    return rest
        return text
