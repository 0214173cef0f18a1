"""What the organiser has to settle, and the ways to settle it."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from ledger import Finding, Suggestion
from ledger.rulebook import Event
from rules.bolt_action.events import PostSettled
from rules.bolt_action.posts.post import Comment

ABOUT_LAND = "-claim"
"""How the key of a decision ends, if the post is understood and only its land is in question."""
SETTLES = "Settles "
"""With a decision's key, this begins the note of any other event that settles it."""
_LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Decision:
    """One thing in a thread that the organiser has to settle."""

    messages: tuple[Comment, ...]
    problem: str
    suggestions: tuple[Suggestion, ...]
    """Storing the events of any one settles it. The last one is to dismiss it."""
    rules: tuple[str, ...] = ()
    """The ids of the rules that stand against it."""
    key: str = ""
    """Its name in every reading of the same thread, grown or not."""

    @property
    def quotes(self) -> list[str]:
        """Each of its messages after its author's name, cut short if it is long."""
        return [f"{m.author}: {m.text[:_LONGEST_QUOTE]}".removeprefix(": ") for m in self.messages]

    @property
    def can_be_retyped(self) -> bool:
        """It can, unless the post is understood and only its land is in question."""
        return not self.key.endswith(ABOUT_LAND)

    def offering(self, *suggestions: Suggestion) -> Self:
        """The same, with more suggestions before its dismissal."""
        return dataclasses.replace(
            self, suggestions=(*self.suggestions[:-1], *suggestions, self.suggestions[-1])
        )

    def retyped(self, post: str) -> Suggestion:
        """To read its last message as this post, which may begin with its author and a colon."""
        return Suggestion("To read it as retyped", (PostSettled(decision=self.key, reading=post),))


def dismissal(key: str) -> PostSettled:
    return PostSettled(decision=key)


def about(
    messages: Sequence[Comment],
    kind: str,
    problem: str,
    suggestions: Iterable[Suggestion],
    refusals: Sequence[Finding] = (),
) -> Decision:
    """To dismiss it is to pass over its last message, or all of them if the rules refuse it."""
    keys = [f"{message.key}-{kind}" for message in messages]
    purpose = "To pass over the later message" if len(keys) > 1 else "To pass it over"
    passing = Suggestion.of(purpose, dismissal(keys[-1]))
    if refusals:
        passing = Suggestion.of("To turn it down", *map(dismissal, keys))
    return Decision(tuple(messages), problem, (*suggestions, passing), rules_of(refusals), keys[-1])


def rules_of(findings: Iterable[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(finding.rule for finding in findings))


def waive(event: Event, findings: list[Finding]) -> list[Suggestion]:
    """The waiver, if every one of these rules allows it."""
    if not findings or not all(finding.waivable for finding in findings):
        return []
    waived = replace(event, waive=rules_of(findings), note=event.note or "Allowed by the organiser")
    return [Suggestion.of("To allow it all the same", waived)]
