"""What a pasted thread comes to, as text: its games, the chase list and the decisions."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger import EventAmended, commands_for
from ledger.rulebook import count, listing
from projections.kit.phrases import one_line
from projections.text.widths import paragraph
from rules.bolt_action.events import GamePlayed, TerritoryClaimed

if TYPE_CHECKING:
    # The reader of posts is large, and most commands do not need it.
    from rules.bolt_action.posts import Decision, Review


_AFTERWARDS = (
    "Run a decision's commands or mend its line, and paste again. "
    "At a terminal, and without --yes, the decisions are put to you one by one."
)


def review_text(review: "Review", file: str, ledger: str, *, listed: bool = True) -> str:
    """`ledger` is quoted for a shell. Decisions that are not `listed` are only counted."""
    known = f", {review.known:,} of them stored already" if review.known else ""
    known += f", {review.dismissed:,} settled before" if review.dismissed else ""
    skipped = count(review.chatter, "line")
    chatter = f"; skipped {skipped} of chatter and page furniture" if review.chatter else ""
    repeats = [
        paragraph(f"{file}:{repeat.line} repeats another post, land and all, and is skipped.")
        for repeat in review.repeats
    ]
    # Their commands name positions and ids as they will be then.
    when = ", once the above is stored" if review.events else ""
    parts = [
        [paragraph(f"Found {count(review.posts, 'post')}{known}{chatter}."), *repeats],
        [*map(paragraph, review.remarks)],
        [paragraph(line, 2, hang=2) for line in _clear(review)],
        [
            paragraph(f"To chase: {side.player} has not posted {side.game}, with {side.opponent}.")
            for side in review.silent
        ],
    ]
    if review.decisions:
        to_make = f"{count(len(review.decisions), 'decision')} to make{when}"
        parts.append([to_make + (":" if listed else ".")])
        if listed:
            parts += ([decision_text(decision, file, ledger)] for decision in review.decisions)
            parts.append([paragraph(_AFTERWARDS)])
    return "".join("\n".join(lines) + "\n\n" for lines in parts if lines).removesuffix("\n")


def _clear(review: "Review") -> Iterator[str]:
    for event in review.events:
        if isinstance(event, GamePlayed):
            roll = f"roll {event.reroll or event.roll}" if event.roll else "no roll"
            result = f"{event.player} {event.result.verb} {event.opponent}"
            details = (
                event.hired_by and f", {event.player} hired by {event.hired_by}",
                event.opponent_hired_by
                and f", {event.opponent} hired by {event.opponent_hired_by}",
                event.capital and f", over the capital {event.capital}",
                event.points and f", {event.points} points",
            )
            more = "".join(detail for detail in details if detail)
            yield f"{event.id}  {result} on {event.date}, {roll}{more}"
        elif isinstance(event, TerritoryClaimed):
            yield f"{event.game}  {event.player} takes {listing(event.territories)}"
        elif isinstance(event, EventAmended):
            changes = (f"{name.replace('_', ' ')} {it}" for name, it in event.set.items() if it)
            yield f"{event.target}  {', '.join(changes)}: {event.reason}"


def decision_text(decision: "Decision", file: str, ledger: str | None = None) -> str:
    """With each suggestion's commands for the `ledger`, or else with a number to choose it by."""
    quotes = zip(decision.messages, decision.quotes, strict=True)
    lines = [paragraph(f"{file}:{message.line}  {quote}", hang=4) for message, quote in quotes]
    rules = f" ({', '.join(decision.rules)})" if decision.rules else ""
    lines.append(paragraph(decision.problem + rules, 2))
    for number, suggestion in enumerate(decision.suggestions, 1):
        if ledger:
            lines.append(paragraph(f"{suggestion.sentence}:", 2))
            lines += ("    " + one_line(line) for line in commands_for(suggestion, ledger))
        else:
            reading = getattr(suggestion.events[0], "reading", None)
            meaning = f"{suggestion.sentence}: {reading}" if reading else suggestion.sentence
            lines.append(paragraph(f"{number}. {meaning}", 2, hang=3))
    return "\n".join(lines)
