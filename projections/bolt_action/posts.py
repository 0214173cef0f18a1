"""What a pasted thread comes to, as text: its games, the chase list and the decisions."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger import EventAmended
from ledger.rulebook import count, listing
from projections.text.layout import paragraph
from projections.wording import one_line
from rules.bolt_action.events import GamePlayed, TerritoryClaimed

if TYPE_CHECKING:
    # The reader of posts is large, and most commands do not need it.
    from rules.bolt_action.posts import Caution, Decision, Review

_LONGEST_QUOTE = 300


def review_text(review: "Review", file: str, ledger: str) -> str:
    """`ledger` is quoted for a shell."""
    known = f", {review.known:,} of them stored already" if review.known else ""
    skipped = count(review.chatter, "line")
    chatter = f"; skipped {skipped} of chatter and page furniture" if review.chatter else ""
    repeats = [
        paragraph(f"{file}:{repeat.line} repeats an earlier post, land and all, and is skipped.")
        for repeat in review.repeats
    ]
    # Their commands name positions and ids as they will be then.
    when = ", once the above is stored" if review.events else ""
    parts = [
        [paragraph(f"Found {count(review.posts, 'post')}{known}{chatter}."), *repeats],
        [paragraph(line, 2, hang=2) for line in _clear(review)],
        [
            paragraph(f"To chase: {side.player} has not posted {side.game}, with {side.opponent}.")
            for side in review.silent
        ],
        *([*_caution(caution, ledger)] for caution in review.cautions),
        [f"{count(len(review.decisions), 'decision')} to make{when}:"] if review.decisions else [],
        *([*_decision(decision, file, ledger)] for decision in review.decisions),
    ]
    return "".join("\n".join(lines) + "\n\n" for lines in parts if lines).removesuffix("\n")


def _clear(review: "Review") -> Iterator[str]:
    for event in review.events:
        if isinstance(event, GamePlayed):
            roll = f"roll {event.reroll or event.roll}" if event.roll else "no roll"
            result = f"{event.player} {event.result.verb} {event.opponent}"
            yield f"{event.id}  {result} on {event.date}, {roll}"
        elif isinstance(event, TerritoryClaimed):
            yield f"{event.game}  {event.player} takes {listing(event.territories)}"
        elif isinstance(event, EventAmended):
            yield f"{event.target}  roll {event.set['roll']}: {event.reason}"


def _caution(caution: "Caution", ledger: str) -> Iterator[str]:
    yield paragraph(f"Caution: {caution.problem}")
    steps = " If they are one, then once the above is stored:" if caution.steps else ""
    yield paragraph(f"They count as two.{steps}", 2)
    yield from ("    " + one_line(step.command(ledger)) for step in caution.steps)


def _decision(decision: "Decision", file: str, ledger: str) -> Iterator[str]:
    for message in decision.messages:
        quote = f"{message.author}: {message.text}".removeprefix(": ")
        yield paragraph(f"{file}:{message.line}  {quote[:_LONGEST_QUOTE]}", hang=4)
    rules = f" ({', '.join(decision.rules)})" if decision.rules else ""
    yield paragraph(decision.problem + rules, 2)
    for choice in decision.choices:
        yield paragraph(f"{choice.purpose}:", 2)
        yield "    " + one_line(choice.command(ledger))
