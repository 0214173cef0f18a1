"""A thread as it is copied from Facebook, Discord or WhatsApp: who wrote which result."""

import re
from contextlib import suppress

from ledger.util import limits
from rules.importers.posts.chat_layout import (
    AFTER_NAME,
    BEFORE_COLON,
    BEFORE_DATE,
    HEADINGS,
    LEADING_TIME,
    LONE_STAMP,
    could_be_name,
    is_footer,
    is_furniture,
    is_notice,
    plain,
)
from rules.importers.posts.players import Players, bare
from rules.importers.posts.post import Message, UnclearError, Wording
from rules.importers.posts.stored import comparable
from rules.importers.posts.wording import continues, looks_like_result, wording_of


class Thread:
    """Reads a text line by line. It would rather name nobody than the wrong player."""

    def __init__(self, text: str, players: Players) -> None:
        self.messages: list[Message] = []
        self.chatter = 0
        """How many lines were neither a result nor the name above one."""
        self._players = players
        self._firsts: dict[str, Message] = {}
        """By their words, to know a quotation."""
        lines = [plain(line) for line in text.split("\n")]
        self._has_footers = any(map(is_footer, lines))
        self._sign("")
        for number, line in enumerate(lines, 1):
            if line:
                self.chatter += 1
                self._read(number, line)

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
        self._last_words = ""

    def _sign_with_line(self, name: str) -> None:
        follows_footer = self._after_footer and not (self._author or self._has_spoken)
        self._sign(name, alone=True, after_footer=follows_footer)

    def _read(self, number: int, line: str) -> None:
        heading = next(filter(None, (heading.fullmatch(line) for heading in HEADINGS)), None)
        if heading and not looks_like_result(heading["name"]) and heading["name"][0] != "@":
            text = (heading["text"] or "").strip()
            self._sign(heading["name"], heading["stamp"], alone=not text)
            if text:
                self._say(number, text)
            return
        if (time := LEADING_TIME.match(line)) and line[time.end() :].startswith("@"):
            line = line[time.end() :]
        if self._players.holders(name := AFTER_NAME.sub("", line[:200])):
            self._read_name(name, has_badge=name != line)
        elif self._open and continues(self._open.text, line):
            self._open.text += f" {line}" if self._open.text[-1] in ",:" else f", {line}"
            self.chatter -= 1
        elif stamp := LONE_STAMP.fullmatch(line):
            self._read_stamp(line, stamp["stamp"] or "")
        elif is_footer(line):
            self._sign("", after_footer=True)
        elif is_notice(line):
            self._sign("")
        elif not is_furniture(line):
            self._read_words(number, line, name)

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

    def _read_words(self, number: int, line: str, name: str) -> None:
        spoken = BEFORE_COLON.fullmatch(line)
        if spoken and (self._players.holders(spoken["name"]) or self._is_stranger(spoken["name"])):
            if line[0] == "@":
                self._read_name(spoken["name"], has_badge=False)
            elif self._awaits_words or (self._has_header and self._stamp):
                self._rival = spoken["name"]
            else:
                self._sign(spoken["name"])
            self._say(number, spoken["text"].strip())
        elif line[0] != "@" and self._is_stranger(name):
            self._sign_with_line(name)
        else:
            is_short = could_be_name(name)
            if is_short and self._open and not (self._stamp or self._after_footer):
                self._rival = name
            self._say(number, line)
            self._last_words = name if is_short else ""

    def _is_stranger(self, name: str) -> bool:
        """Whether this is the name of somebody who is no player, rather than a few words."""
        if self._stamp or self._awaits_words or "," in name:
            return False
        return 0 < len(bare(name).split()) <= 4 and could_be_name(name)

    def _say(self, number: int, text: str) -> None:
        self._open, self._last_words = None, ""
        if time := LEADING_TIME.match(text):
            text = text[time.end() :]
        if looks_like_result(text):
            text = self._without_name(text)
            self._post(Message(line=number, author=self._author, text=text, stamp=self._stamp))
        self._has_spoken = True

    def _post(self, message: Message) -> None:
        first = self._firsts.setdefault(comparable(message.text.lstrip("> ")), message)
        named, is_quoted = self._players.named, message.text[0] == ">"
        is_rivals = self._rival and named(self._rival) == named(first.author)
        if first is not message and (is_quoted or is_rivals):
            return
        wording = self._wording(message.text)
        claims_land = wording and re.search(r"\d", wording.territories)
        doubt: str | None
        if is_quoted:
            doubt = "It is a quotation, and may be anybody's."
        elif claims_land and named(first.author) not in (None, named(message.author)):
            doubt = f"It repeats line {first.line}, land and all, and may be a quotation."
        else:
            doubt = self._settle_rival(message, named(wording.opponent) if wording else None)
        if doubt:
            message.author, message.fault = "", doubt
        self._open = message
        self.messages.append(message)
        self.chatter -= 1 + self._name_line
        self._name_line = False

    def _settle_rival(self, message: Message, opponent: str | None) -> str | None:
        """Nobody is their own opponent, which may leave one of the two names. Gives the doubt."""
        rival, named = self._rival, self._players.named
        if not (rival and self._author) or named(rival) == named(self._author) is not None:
            return None
        if opponent and named(rival) == opponent:
            return None
        could_be_header = self._has_spoken and not self._stamp and rival[0] != "@"
        if could_be_header and opponent and named(self._author) == opponent:
            self._sign(rival, alone=True)
            message.author = rival
            return None
        either = f"{bare(self._author)}'s or {bare(rival)}'s"
        return f"It may be {either}: both names stand above it. Leave only its author's."

    def _wording(self, text: str) -> Wording | None:
        with suppress(UnclearError):
            return wording_of(text[: limits.FIELD_CHARACTERS], self._players)
        return None

    def _without_name(self, text: str) -> str:
        """A reply opens with the name of whom it answers, and some pages put the author there."""
        named = BEFORE_DATE.match(text)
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
