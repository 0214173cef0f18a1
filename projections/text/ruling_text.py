"""A ruling that has been made, as a paragraph to paste."""

from typing import Any

from ledger import Replay
from ledger.engine.queries import query
from ledger.rulebook import count, listing
from projections.disputes.figures import net_in_words
from projections.disputes.rulings import Ruling
from projections.history.narrator import Narrator
from projections.kit.phrases import full_stop
from projections.text.widths import paragraph

_MOST_PARTS_TOLD = 6


@query
def ruling_text(replay: Replay[Any], ruling: Ruling, player: str | None = None) -> str:
    """One paragraph to paste: what was corrected, by whom and why, and the net effect."""
    narrator = Narrator(replay, trail={})
    added = f", added to in event {ruling.first}" if ruling.first != ruling.position else ""
    by = f", by {ruling.by}" if ruling.by else ""
    undone = ", since undone" if ruling.undone else ""
    words = [f"Ruling in event {ruling.position}{added}{by}{undone}: {ruling.reason}"]
    if ruling.dispute and not added:
        verdict = "It upholds" if ruling.parts else "It turns down"
        complaint = narrator.summary(ruling.dispute)
        words.append(f"{verdict} {narrator.label(ruling.dispute)}, in which {complaint}")
    told = ruling.parts[:_MOST_PARTS_TOLD]
    words += (narrator.part(position, in_full=position == told[0]) for position in told)
    if more := len(ruling.parts[_MOST_PARTS_TOLD:]):
        words.append(f"It has {count(more, 'more part')}, up to event {ruling.parts[-1]}")
    if ruling.fallen:
        words.append(
            f"It left {count(len(ruling.fallen), 'event')} refused: {listing(ruling.fallen)}"
        )
    net = net_in_words(c for c in ruling.net + ruling.balances if player in (None, c.player))
    unmoved = f"{player}'s standing did not move" if player else "The standings did not move"
    words += [f"For {name}: {told}" for name, told in net.items()] or [unmoved]
    return paragraph(" ".join(map(full_stop, words)))
