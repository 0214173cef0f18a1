"""A thread's lines, each apart from its header, and which of them are the rest of a post."""

import re
from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ledger.rulebook import limits
from rules.bolt_action.posts import chat_layout as layout
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chatter import bears_on_a_game
from rules.bolt_action.posts.days import CLOCK
from rules.bolt_action.posts.post import Comment, UnclearError, Wording
from rules.bolt_action.posts.post_parts import Parts
from rules.bolt_action.posts.stored import Stored
from rules.bolt_action.posts.vocabulary import looks_like_result, opening_date, pattern

_MOST_PARTS = 8
_LONGEST_TO_TRY = 500
_FIRST_PART = pattern(r"\W*(?:date|venue|location|opponent|result):")
_LATER_PART = pattern(rf"\W*(?:(?!i\b){words.LAND_LABEL}|{words.ROLLED}\d)")
_LIST = pattern(r"(?=.*\d)(?:[#\d ,;&\u2022\u2013-]|and|[*] )*+\.?|none")
_ITEM = pattern(rf"[-*+&#\u2022\u2013\d]|(?:and|plus|also|none|nothing)\b|.*{words.LAND_LABEL}")
_BARE_EDIT = pattern(rf"\W*{words.EDIT}:")


class Lines:
    """A line has an author only if it has a header of its own."""

    def __init__(self, text: str, stored: Stored) -> None:
        self._players, self._land = stored.players, stored.land
        self.posters: set[str | None] = set(stored.by_author)
        """The players who have a post that a later message could change."""
        self.to_answer: set[str | None] = set()
        """The opponents who have said nothing but courtesy since the post."""
        written = text.split("\n")
        self.has_footers = any(layout.is_footer(layout.plain(line[:1000])) for line in written)
        lines = (self._line(*numbered) for numbered in enumerate(written, 1))
        self._later = (line for line in lines if line.text or line.author)
        self.ahead = deque(islice(self._later, _MOST_PARTS))
        """The next few. The rest are taken apart in their turn, so that a refusal comes early."""
        self.taken = 0
        self.above = self._last = ""
        """The text of the line before the one last taken."""

    def take(self) -> Comment:
        self.ahead.extend(islice(self._later, 1))
        self.taken += 1
        self.above, self._last = self._last, self.ahead[0].text
        return self.ahead.popleft()

    def _line(self, number: int, text: str) -> Comment:
        text = layout.plain(text[: 2 * limits.FIELD_CHARACTERS])
        text = layout.EDITED.sub("", text) if text.endswith((")", ">")) else text
        for heading in layout.headings(text):
            name = heading["name"].strip()
            if name[:1] != "@" and (self._players.holders(name) or not self.bears(name, "")):
                said = (heading["text"] or "").strip()
                return Comment(line=number, text=said, author=name, stamp=heading["stamp"])
        return Comment(line=number, text=text, author="")

    @property
    def is_footer_next(self) -> bool:
        return bool(self.ahead) and layout.is_footer(self.ahead[0].text)

    @property
    def is_post_next(self) -> bool:
        """One with no header of its own, so that the line above may be its author."""
        following = self.ahead[0] if self.ahead else None
        return bool(following and not following.author and looks_like_result(following.text))

    def bears(self, text: str, author: str) -> bool:
        """Whether it is more than chatter."""
        if len(text) > limits.FIELD_CHARACTERS or looks_like_result(text):
            return True
        player = self._players.named(author)
        if layout.DELETED.fullmatch(text):
            return player in self.posters
        has_post = bool(author) and (player in self.posters or player in self.to_answer)
        who = {"by_player": bool(player), "has_posted": has_post}
        return bears_on_a_game(text, self._players, self._land, **who)

    def wording(self, text: str) -> Wording | None:
        with suppress(UnclearError):
            return Parts(text, "", self._players, self._land).game()
        return None

    def has_land(self, post: Comment) -> bool:
        wording = self.wording(post.text)
        return not wording or bool(wording.territories)

    def continues(self, post: Comment, line: Comment) -> bool:
        """Whether the line is more of the post just above it."""
        text = line.text
        if opening_date(text) and looks_like_result(text):
            return False
        if line.author:
            days = {re.sub(CLOCK, "", stamp) for stamp in (line.stamp, post.stamp)}
            is_same = line.author == post.author and len(days) == 1
            return is_same and self._is_list(text) and not self.has_land(post)
        if text.isdigit() and post.text[-1] not in ",:":
            return not self.is_footer_next
        if _LATER_PART.match(text) or _BARE_EDIT.fullmatch(post.text) or self._is_list(text):
            return True
        is_pages = layout.is_furniture(text) or layout.is_footer(text) or layout.is_notice(text)
        is_apart = is_pages or words.corrects(text) or self._is_spoken(text)
        if is_apart or len(post.text) + len(text) > _LONGEST_TO_TRY:
            return False
        longer, shorter = self.wording(f"{post.text}, {text}"), self.wording(post.text)
        if not longer or longer == shorter:
            return False
        if longer.unplaced:
            return self._is_in_a_list(post) and not self.is_post_next
        adds_only_land = shorter and shorter == replace(longer, territories=shorter.territories)
        return not adds_only_land or self._is_meant_as_land(post, text)

    def _is_in_a_list(self, post: Comment) -> bool:
        """Then the line is part of the post, whatever its words may mean."""
        below = [line.text for line in islice(self.ahead, 1) if not line.author]
        return post.text[-1] in ",:" or any(map(self._is_list, [self.above, *below]))

    def _is_meant_as_land(self, post: Comment, text: str) -> bool:
        """Where territories have names, any words would pass for one: a remark, the next author."""
        if self.is_post_next and text[0].isalpha() and layout.could_be_name(text):
            return False
        if self._land.named_in(text) or _ITEM.match(text):
            return True
        return self._is_in_a_list(post) or self._land.nearly_named(text)

    def _is_spoken(self, text: str) -> bool:
        name = layout.AFTER_NAME.sub("", text[:200]).partition(":")[0]
        return bool(self._players.holders(name)) or (name != text and layout.could_be_name(name))

    def _is_list(self, text: str) -> bool:
        if _LIST.fullmatch(text):
            return True
        with suppress(UnclearError):
            names, rest = self._land.listed(text[:1000])
            is_land = bool(names) and set(names) <= set(self._land.named_in(text[:1000]))
            return is_land and not rest.strip(" .,") and not self._players.holders(text)
        return False

    def parts_after(self, line: Comment, text: str) -> int:
        """How many more lines it takes to make a post of this one, if it has a part a line."""
        if not (opening_date(text) or _FIRST_PART.match(text)) or looks_like_result(text):
            return 0
        fewest = 0
        for number, part in enumerate(self.ahead, 1):
            is_anothers = part.author not in ("", line.author) or layout.is_footer(part.text)
            if is_anothers or (opening_date(part.text) and opening_date(text)):
                break
            text = f"{text}, {part.text}"
            if (wording := self.wording(text)) and wording.date:
                if self._players.holders(wording.opponent):
                    return number
                fewest = fewest or number
        return fewest
