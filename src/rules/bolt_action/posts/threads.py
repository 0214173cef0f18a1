"""A thread as it is copied from Facebook, Discord or WhatsApp: who wrote which message."""

import re
from dataclasses import replace

from ledger.rulebook import limits
from ledger.values.faults import malformed
from rules.bolt_action.posts import chat_layout as layout
from rules.bolt_action.posts.chatter import SMALL_TALK
from rules.bolt_action.posts.lines import Lines
from rules.bolt_action.posts.player_names import bare
from rules.bolt_action.posts.post import Comment, comparable
from rules.bolt_action.posts.post_parts import PASSED_OVER
from rules.bolt_action.posts.stored import Stored
from rules.bolt_action.posts.vocabulary import COURTESY, EDIT, looks_like_result, pattern

_LONGEST_COMMENT = 100_000
_BEFORE_EDIT = pattern(rf"(?<=\S) (?=[(\[]?{EDIT} ?:)")
_FIGURES = re.compile(r"\W*\d[\d\W]*[^\W\d]{0,6}\W*")
"""With a unit, if any."""
_LABELLED = re.compile(r"([^\W\d][^\d,]{0,30}) #?\d+\w?")
_NO_PART = pattern(f"{SMALL_TALK.pattern}|{PASSED_OVER.pattern}")
_COURTEOUS = pattern(rf"\W*{COURTESY}")


class Thread:
    """Reads a text line by line. It would rather name nobody than the wrong player."""

    def __init__(self, text: str, file: str, stored: Stored) -> None:
        self.messages: list[Comment] = []
        self.asides: list[Comment] = []
        """A player's chatter that may name another."""
        self.afterwords: list[Comment] = []
        """Chatter that comes straight after its author's post, or is the opponent's answer."""
        self._last_said: Comment | None = None
        self._players, self._land = stored.players, stored.land
        self._lines = Lines(text, stored)
        self.chatter = 0
        """How many lines were neither a message nor the name above one."""
        self._firsts: dict[str, Comment] = {}
        """By their words, to know a quotation."""
        self._sign("")
        while self._lines.ahead:
            self._read(line := self._lines.take())
            self._is_struck ^= bool(line.text.count("~~") % 2)
            self._length += len(line.text)
            if self._length > _LONGEST_COMMENT:
                problem = (
                    f"The limit for one comment is {_LONGEST_COMMENT:,} characters. Take it out."
                )
                raise malformed(problem, file, line.line)
        self.chatter += self._lines.taken

    def _sign(
        self, author: str, stamp: str = "", *, alone: bool = False, after_footer: bool = False
    ) -> None:
        self._author, self._stamp = author.strip(), stamp
        self._name_line = self._has_header = alone
        self._after_footer = after_footer
        self._has_spoken, self._length = False, 0
        self._is_struck = False
        """An earlier line of the comment began to strike out, and none has ended it."""
        self._open: Comment | None = None
        self._rival = ""
        """A name under the author's, which may be a tag or the next author."""
        self._last_words = self._lent = ""

    def _read(self, line: Comment) -> None:
        text, post, lines = line.text, self._open, self._lines
        if (time := layout.LEADING_TIME.match(text)) and text[time.end() :].startswith("@"):
            text = text[time.end() :]
        name = layout.AFTER_NAME.sub("", text[:200])
        if post and lines.continues(post, line):
            self.chatter -= 1
            if len(post.text) <= limits.FIELD_CHARACTERS:
                post.text += f" {text}" if post.text[-1] in ",:" else f", {text}"
        elif line.author:
            self._sign(line.author, line.stamp, alone=not text)
            self._say(line, text)
        elif self._players.holders(name):
            self._read_name(name, has_badge=name != text)
        elif (stamp := layout.LONE_STAMP.fullmatch(text)) and not lines.parts_after(line, text):
            self._read_stamp(text, stamp["stamp"] or "")
        elif layout.is_footer(text) or layout.is_notice(text):
            self._sign("", after_footer=layout.is_footer(text))
        elif not stamp and self._is_furniture(text):
            self._open = None
        else:
            self._read_words(line, text, name)

    def _is_furniture(self, text: str) -> bool:
        """A figure on its own counts likes only where a page puts those, and no post lacks it."""
        if not text.isdigit():
            is_land = re.fullmatch(r"[\W\d]*\d\W*", text) and self._lines.bears(text, self._author)
            return layout.is_furniture(text) and not is_land
        if self._lines.above.isdigit() or not self._has_spoken:
            return not self._author
        is_whole = not self._open or self._lines.has_land(self._open)
        return layout.is_furniture(self._lines.above) or (self._lines.is_footer_next and is_whole)

    def _read_name(self, name: str, *, has_badge: bool) -> None:
        """A player's name on a line of its own is a header, or else a tag in a comment."""
        is_mention = name[0] == "@" or name[-1] in "!?,"
        # Where every comment has a stamp above it or a footer below, a name alone opens none.
        is_framed = self._stamp or (self._author and self._after_footer)
        if has_badge or not (is_mention or is_framed or self._awaits_words):
            self._sign_with_line(name)
            return
        is_first = self._has_header and not self._has_spoken
        is_tag = is_first and (is_mention or self._stamp or self._lines.has_footers)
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

    def _read_words(self, line: Comment, text: str, name: str) -> None:
        spoken = layout.BEFORE_COLON.fullmatch(text)
        is_under_words = self._has_spoken and self._players.named(self._author)
        label = _LABELLED.fullmatch(name) if is_under_words else None
        # Where players are called `Force 1`, `Force 9` may be a name as well as a territory.
        is_like_a_name = label and self._players.may_be_in(label[1])
        if label and not is_like_a_name and _NO_PART.fullmatch(text.replace(":", "")):
            return
        if spoken and self._is_speaker(spoken["name"], spoken["text"]):
            if is_under_words and not self._players.holders(spoken["name"]):
                if _FIGURES.fullmatch(spoken["text"]):
                    # `Kills: 250` is chatter, and what follows it is still that player's.
                    return
                if self._has_header and not self._lines.bears(spoken["text"], ""):
                    # `MVP: Sniper` may be a label, or the next author.
                    self._open, self._rival = None, spoken["name"]
                    return
            if text[0] == "@":
                self._read_name(spoken["name"], has_badge=False)
            elif self._awaits_words or (self._stamp and self._has_header):
                self._rival = spoken["name"]
            else:
                self._sign(spoken["name"])
            self._say(line, spoken["text"].strip())
        elif text[0] != "@" and not label and self._is_stranger(name):
            if self._open and not self._lines.is_post_next:
                self.afterwords.append(self._message(line, text))
            self._sign_with_line(name)
        else:
            is_short = layout.could_be_name(name) and not self._lines.bears(name, self._author)
            may_sign = is_like_a_name or (is_short and (self._open or label))
            if may_sign and not (self._stamp or self._after_footer):
                self._rival = name
            self._say(line, text)
            self._last_words = name if is_short else ""

    def _is_speaker(self, name: str, said: str) -> bool:
        """Under a post, `Late addition: 22` is its author's."""
        if self._players.holders(name):
            return True

        post, lines = self._open, self._lines
        if post and not looks_like_result(said.strip()) and lines.bears(said, self._author):
            longer = lines.wording(f"{post.text}, {name}:{said}")
            if longer != lines.wording(post.text):
                return False
        return self._is_stranger(name)

    def _is_stranger(self, name: str) -> bool:
        """Whether this is the name of somebody who is no player, rather than a few words."""
        if self._stamp or self._awaits_words or "," in name or layout.LENT.match(name):
            return False
        is_short = 0 < len(bare(name).split()) <= 4 and layout.could_be_name(name)
        # Straight above a post, `Tom Ford` is its author, and no word about the territory Ford.
        is_header = is_short and self._lines.is_post_next and self._land.named_in(name)
        return is_short and not self._lines.bears(name, "" if is_header else self._author)

    def _say(self, line: Comment, text: str) -> None:
        self._open, self._last_words = None, ""
        if time := layout.LEADING_TIME.match(text):
            text = text[time.end() :]
        if lent := layout.LENT.match(text):
            self._lent, text = lent[0], text[lent.end() :]
        for _ in range(self._lines.parts_after(line, text)):
            text = f"{text.rstrip(',')}, {self._lines.take().text}"
            self.chatter -= 1
        for part in _BEFORE_EDIT.split(text, 1):
            if self._lines.bears(part, self._author):
                said = "~~" * (self._is_struck and "~~" not in part) + self._without_name(part)
                self._post(self._message(line, said))
                self._last_said = self._open
            elif part:
                self._chat(line, part)
        self._has_spoken |= bool(line.text)
        if self._open:
            self.chatter -= 1 + self._name_line
            self._name_line = False

    def _chat(self, line: Comment, text: str) -> None:
        post, self._last_said = self._last_said, None
        if player := self._players.named(self._author):
            if player in self._lines.to_answer or (post and post.author == self._author):
                self.afterwords.append(self._message(line, text))
            if not _COURTEOUS.match(text):
                self._lines.to_answer.discard(player)
            if self._players.may_be_in(text) or self._players.nearly_mentioned(text):
                self.asides.append(self._message(line, text, is_aside=True))

    def _message(self, line: Comment, text: str, *, is_aside: bool = False) -> Comment:
        return replace(line, author=self._author, text=text, stamp=self._stamp, is_aside=is_aside)

    def _post(self, message: Comment) -> None:
        named = self._players.named
        words = comparable(message.text.strip('> "\u201c\u201d'))
        first = self._firsts.setdefault(words, message)
        is_quoted = bool(self._lent) or message.text[0] in '>"\u201c'
        is_rivals = self._rival and named(self._rival) == named(first.author)
        if first is not message and (is_quoted or is_rivals):
            return
        wording = self._lines.wording(message.text)
        opponent = named(wording.opponent) if wording else None
        repeats_land = first is not message and wording and wording.territories not in ("", "none")
        if is_quoted:
            message.fault = "It is forwarded or a quotation, and may be anybody's."
            message.suspects = (*self._players.mentioned(self._lent), message.author)
        elif repeats_land and named(first.author) not in (None, named(message.author)):
            message.fault = f"It repeats line {first.line}, land and all, and may be a quotation."
            message.suspects = (message.author,)
        else:
            self._settle_rival(message, opponent)
        self._lines.posters.add(author := named(message.author))
        self._lines.to_answer.discard(author)
        self._lines.to_answer.update(filter(None, [opponent]))
        self._open = message
        self.messages.append(message)

    def _settle_rival(self, message: Comment, opponent: str | None) -> None:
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

    def _without_name(self, text: str) -> str:
        """A reply opens with the name of whom it answers, and some pages put the author there."""
        named = layout.BEFORE_DATE.match(text)
        player = self._players.named(named["name"]) if named else None
        if named and player and (wording := self._lines.wording(rest := text[named.end() :])):
            if text[0] == "@":
                self._read_name(named["name"], has_badge=False)
            elif self._players.named(wording.opponent) != player:
                if self._author:
                    return text
                self._sign(player)
            return rest
        return text
