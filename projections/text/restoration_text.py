"""What a restore will do, for the organiser to agree to."""

from typing import TYPE_CHECKING

from ledger.rulebook import count
from projections.history.entries import entry

if TYPE_CHECKING:
    # Most commands have no need of it.
    from ledger.hosting import Restoration

_MOST_SHOWN = 20


def restoration_text(plan: "Restoration") -> str:
    """What a backup holds, and what the ledger would lose by it."""
    lines = [f"The backup holds {count(plan.events, 'event')}."]
    if plan.is_damaged:
        lines.append("The ledger is damaged, so not all that it loses can be told.")
    if plan.replaced and plan.lost:
        if plan.lost.start == 1:
            lines.append("The ledger has another chain. Its links and its chats will be lost too.")
        lines.append(f"The ledger will lose {count(len(plan.lost), 'event')}:")
        shown = (entry(plan.replaced, position) for position in plan.lost[:_MOST_SHOWN])
        lines += (f"  {each.position}  {each.summary}" for each in shown)
        if more := len(plan.lost[_MOST_SHOWN:]):
            lines.append(f"  and {more} more")
    if plan.held:
        held = count(plan.held, "entry", "entries")
        lines.append(f"What is sealed or waits for another player must be entered again: {held}.")
    if plan.is_overdue:
        lines.append(
            "Its open week is over, so the server will close it at once. To enter anything in that "
            "week first, stop the server before you restore."
        )
    if not (plan.replaced or plan.is_damaged):
        lines.append("There is no ledger of that name, so this makes a new one.")
    elif plan.is_harmless:
        lines.append("Nothing will be lost.")
    return "\n".join(lines)
