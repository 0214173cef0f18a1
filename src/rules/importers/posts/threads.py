"""A thread as it is copied from Facebook, Discord or WhatsApp: who wrote which message."""

import re
from contextlib import suppress
from typing import NamedTuple

from ledger.util import limits
from rules.importers.posts import chat_layout as layout
from rules.importers.posts.chatter import bears_on_a_game
from rules.importers.posts.days import CLOCK
from rules.importers.posts.land import TerritoryNames
from rules.importers.posts.players import Players, bare
from rules.importers.posts.post import Message, UnclearError, Wording, comparable
from rules.importers.posts.vocabulary import (
    EDIT,
    LAND_LABEL,
    ROLLED,
    looks_like_result,
    opening_date,
    pattern,
)
from rules.importers.posts.wording import Parts

_MOST_PARTS = 8
_FIRST_PART = pattern(r"\W*(?:date|venue|location|opponent|result):")
_LATER_PART = pattern(rf"\W*(?:(?!i\b){LAND_LABEL}|{ROLLED}\d)")
_LIST = pattern(r"(?:[#\d ,;&\u2022\u2013-]|and|[*] )*\d[ ,.]*|none")
_BEFORE_EDIT = pattern(rf"(?<=\S) (?={EDIT} ?:)")


class _Line(NamedTuple):
    number: int
    text: str
    author: str
    """Empty, unless the line has a header of its own."""
    stamp: str
    is_edited: bool


class Thread:
    """Reads a text line by line. It would rather name nobody than the wrong player."""

    def __init__(self, text: str, players: Players, land: TerritoryNames) -> None:
        self.messages: list[Message] = []
        self._players, self._land = players, land
        self._firsts: dict[str, Message] = {}
        """By their words, to know a quotation."""
        self._posters: set[str | None] = set()
        lines = (self._line(*numbered) for numbered in enumerate(text.split("\n"), 1))
        self._ahead = [line for line in lines if line.text or line.author][::-1]
        self.chatter = len(self._ahead)
        """How many lines were neither a message nor the name above one."""
        self._has_footers = any(layout.is_footer(line.text) for line in self._ahead)
        self._comment: list[Message] = []
        self._sign("")
        while self._ahead:
            self._read(self._ahead.pop())

    def _line(self, number: int, text: str) -> _Line:
        text, edits = layout.EDITED.subn("", layout.plain(text[: 2 * limits.FIELD_CHARACTERS]))
        for heading in filter(None, (heading.fullmatch(text) for heading in layout.HEADINGS)):
            name = heading["name"].strip()
            if name[:1] != "@" and (self._players.holders(name) or not self._bears(name, "")):
                said = (heading["text"] or "").strip()
                return _Line(number, said, name, heading["stamp"], bool(edits))
        return _Line(number, text, "", "", bool(edits))

    def _bears(self, text: str, author: str) -> bool:
        if len(text) > limits.FIELD_CHARACTERS or looks_like_result(text):
            return True
        player = self._players.named(author)
        who = {"by_player": bool(player), "has_posted": bool(author) and player in self._posters}
        return bears_on_a_game(text, self._players, self._land, **who)

    def _sign(
        self, author: str, stamp: str = "", *, alone: bool = False, after_footer: bool = False
    ) -> None:
        self._author, self._stamp = author.strip(), stamp
        self._name_line = self._has_header = alone
        self._after_footer = after_footer
        self._has_spoken = False
        self._open: Message | None = None
        self._rival = ""
        """A name under the author's, which may be a tag or the next author."""
        self._last_words = self._lent = ""
        self._comment = [] if author else self._comment

    def _read(self, line: _Line) -> None:
        text = line.text
        if (time := layout.LEADING_TIME.match(text)) and text[time.end() :].startswith("@"):
            text = text[time.end() :]
        name = layout.AFTER_NAME.sub("", text[:200])
        if self._is_continued_by(line):
            self._continue(text)
        elif line.author:
            self._sign(line.author, line.stamp, alone=not text)
            self._say(line, text)
        elif self._players.holders(name):
            self._read_name(name, has_badge=name != text)
        elif (stamp := layout.LONE_STAMP.fullmatch(text)) and not self._parts_after(line, text):
            self._read_stamp(text, stamp["stamp"] or "")
        elif layout.is_footer(text) or layout.is_notice(text):
            self._sign("", after_footer=layout.is_footer(text))
        elif not stamp and self._is_furniture(text):
            self._open = None
        else:
            self._read_words(line, text, name)
        if line.is_edited or (layout.is_footer(text) and "Edited" in text) or text == "Edited":
            for message in self._comment:
                message.is_edited = True

    def _is_furniture(self, text: str) -> bool:
        """A figure on its own is a count of likes, unless the post above it may lack it."""
        if text.isdigit():
            return not self._open or (self._has_land(self._open) and not self._last_words.isdigit())
        is_land = re.search(r"\d", text) and not re.search(r"[a-z]", text, re.IGNORECASE)
        return layout.is_furniture(text) and not (is_land and self._bears(text, self._author))

    def _is_continued_by(self, line: _Line) -> bool:
        post, text = self._open, line.text
        if not post or (opening_date(text) and looks_like_result(text)):
            return False
        is_list = len(text) < limits.FIELD_CHARACTERS and self._is_list(text)
        if line.author:
            days = {re.sub(CLOCK, "", stamp) for stamp in (line.stamp, self._stamp)}
            is_same = line.author == self._author and len(days) == 1
            return is_list and is_same and not self._has_land(post)
        if text.isdigit() and post.text[-1] not in ",:" and self._ahead:
            return not layout.is_footer(self._ahead[-1].text)
        is_edit = re.fullmatch(rf"\W*{EDIT}:", post.text, re.IGNORECASE)
        return bool(is_list or is_edit or _LATER_PART.match(text))

    def _is_list(self, text: str) -> bool:
        if _LIST.fullmatch(text):
            return True
        with suppress(UnclearError):
            names, rest = self._land.listed(text)
            is_land = bool(names) and set(names) <= set(self._land.named_in(text))
            return is_land and not rest.strip(" .,") and not self._players.holders(text)
        return False

    def _continue(self, text: str) -> None:
        assert self._open
        if len(self._open.text) <= limits.FIELD_CHARACTERS:
            self._open.text += f" {text}" if self._open.text[-1] in ",:" else f", {text}"
        self.chatter, self._last_words = self.chatter - 1, text * text.isdigit()

    def _parts_after(self, line: _Line, text: str) -> int:
        """How many more lines it takes to make a post of this one, if it has a part a line."""
        if looks_like_result(text) or not (opening_date(text) or _FIRST_PART.match(text)):
            return 0
        for number, part in enumerate(reversed(self._ahead[-_MOST_PARTS:]), 1):
            is_anothers = part.author not in ("", line.author) or layout.is_footer(part.text)
            if is_anothers or (opening_date(part.text) and opening_date(text)):
                break
            text = f"{text}, {part.text}"
            if (wording := self._wording(text)) and wording.date:
                return number * bool(self._players.holders(wording.opponent) or self._author)
        return 0

    def _read_name(self, name: str, *, has_badge: bool) -> None:
        """A player's name on a line of its own is a header, or else a tag in a comment."""
        is_mention = name[0] == "@" or name[-1] in "!?,"
        # Where every comment has a stamp above it or a footer below, a name alone opens none.
        is_framed = self._stamp or (self._author and self._after_footer)
        if has_badge or not (is_mention or is_framed or self._awaits_words):
            self._sign_with_line(name)
            return
        is_first = self._has_header and not self._has_spoken
        is_tag = is_first and (is_mention or self._stamp or self._has_footers)
        if not is_tag and self._players.named(name) != self._players.named(self._author):
            self._rival = name
        self._open, self._last_words = None, name

    def _sign_with_line(self, name: str) -> None:
        follows_footer = self._after_footer and not (self._author or self._has_spoken)
        self._sign(name, alone=True, after_footer=follows_footer)

    @property
    def _awaits_words(self) -> bool:
        """Whether a player's header has nothing under it yet."""
        return self._has_header and not self._has_spoken and bool(self._players.named(self._author))

    def _read_stamp(self, line: str, stamp: str) -> None:
        """Discord may break a header over lines: the name, its badges, and a dash and the time."""
        ends_header = line[0] == "\u2014" or (line[0] != "[" and ":" in line)
        if ends_header and (self._last_words or (self._has_spoken and line[0] == "\u2014")):
            self._sign(self._last_words, stamp, alone=True)
        elif not self._has_spoken:
            self._stamp = stamp

    def _read_words(self, line: _Line, text: str, name: str) -> None:
        spoken = layout.BEFORE_COLON.fullmatch(text)
        if spoken and (self._players.holders(spoken["name"]) or self._is_stranger(spoken["name"])):
            if text[0] == "@":
                self._read_name(spoken["name"], has_badge=False)
            elif self._awaits_words or (self._stamp and self._has_header):
                self._rival = spoken["name"]
            else:
                self._sign(spoken["name"])
            self._say(line, spoken["text"].strip())
        elif text[0] != "@" and self._is_stranger(name):
            self._sign_with_line(name)
        else:
            is_short = layout.could_be_name(name) and not self._bears(name, self._author)
            if is_short and self._open and not (self._stamp or self._after_footer):
                self._rival = name
            self._say(line, text)
            self._last_words = name if is_short else ""

    def _is_stranger(self, name: str) -> bool:
        """Whether this is the name of somebody who is no player, rather than a few words."""
        if self._stamp or self._awaits_words or "," in name or layout.LENT.match(name):
            return False
        is_short = 0 < len(bare(name).split()) <= 4 and layout.could_be_name(name)
        return is_short and not self._bears(name, self._author)

    def _say(self, line: _Line, text: str) -> None:
        self._open, self._last_words = None, ""
        has_words = bool(text)
        if time := layout.LEADING_TIME.match(text):
            text = text[time.end() :]
        if lent := layout.LENT.match(text):
            self._lent, text = lent[0], text[lent.end() :]
        for _ in range(self._parts_after(line, text)):
            text, self.chatter = f"{text.rstrip(',')}, {self._ahead.pop().text}", self.chatter - 1
        said = [
            words
            for words in _BEFORE_EDIT.split(text, 1)
            if self._bears(words, self._author) or words != text
        ]
        for words in said:
            words = self._without_name(words)
            self._post(
                Message(line=line.number, author=self._author, text=words, stamp=self._stamp)
            )
        self._has_spoken |= has_words
        if self._open:
            self.chatter -= 1 + self._name_line
            self._name_line = False

    def _post(self, message: Message) -> None:
        named, is_result = self._players.named, looks_like_result(message.text)
        words = comparable(message.text.strip('> "\u201c\u201d'))
        first = self._firsts.setdefault(words, message)
        is_quoted = bool(self._lent) or message.text[0] in '>"\u201c'
        is_rivals = self._rival and named(self._rival) == named(first.author)
        if first is not message and (is_quoted or is_rivals):
            return
        wording = self._wording(message.text) if first is not message or self._rival else None
        claims_land = wording and wording.territories not in ("", "none")
        if is_quoted:
            message.fault = "It is forwarded or a quotation, and may be anybody's."
            message.suspects = (*self._players.mentioned(self._lent), message.author)
        elif claims_land and named(first.author) not in (None, named(message.author)):
            message.fault = f"It repeats line {first.line}, land and all, and may be a quotation."
            message.suspects = (message.author,)
        else:
            self._settle_rival(message, named(wording.opponent) if wording else None)
        if is_result:
            self._posters.add(named(message.author))
        self._open = message
        self.messages.append(message)
        self._comment.append(message)

    def _settle_rival(self, message: Message, opponent: str | None) -> None:
        """Nobody is their own opponent, which may leave one of the two names."""
        rival, named = self._rival, self._players.named
        if not (rival and self._author) or named(rival) == named(self._author) is not None:
            return
        if opponent and named(rival) == opponent:
            return
        could_be_header = self._has_spoken and not self._stamp and rival[0] != "@"
        if could_be_header and opponent and named(self._author) == opponent:
            self._sign(rival, alone=True)
            message.author = rival
        else:
            either = f"{bare(self._author)}'s or {bare(rival)}'s"
            message.fault = f"It may be {either}: both names stand above it."
            message.suspects = self._author, rival

    def _wording(self, text: str) -> Wording | None:
        with suppress(UnclearError):
            return Parts(text, self._author, self._players, self._land).game()
        return None

    def _has_land(self, message: Message) -> bool:
        wording = self._wording(message.text)
        return not wording or bool(wording.territories)

    def _without_name(self, text: str) -> str:
        """A reply opens with the name of whom it answers, and some pages put the author there."""
        named = layout.BEFORE_DATE.match(text)
        player = self._players.named(named["name"]) if named else None
        if named and player and (wording := self._wording(rest := text[named.end() :])):
            if text[0] == "@":
                self._read_name(named["name"], has_badge=False)
            elif self._players.named(wording.opponent) != player:
                if self._author:
                    return text
                self._sign(player)
            return rest
        return text
