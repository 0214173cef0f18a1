"""Malifaux's part of the bulletin: each monopoly, and who is one section from one."""

from collections.abc import Iterator

from ledger import Replay
from ledger.rulebook import count, listing
from projections.malifaux.planning import ProspectRow, prospects
from projections.malifaux.tables import businesses
from rules.malifaux import Malifaux


def news(replay: Replay[Malifaux]) -> dict[str, list[str]]:
    return {"Monopolies": [*_held(replay), *_close(replay)]}


def _held(replay: Replay[Malifaux]) -> Iterator[str]:
    for row in businesses(replay):
        if row.monopoly:
            share = f"{row.held[row.monopoly]} of {count(row.sections, 'section')}"
            yield f"{row.monopoly} has the {row.business} monopoly, with {share}."


def _close(replay: Replay[Malifaux]) -> Iterator[str]:
    """Those who border such a section come first. The others share a sentence for each business."""
    far: dict[str, list[str]] = {}
    for row in prospects(replay):
        if row.in_reach or row.would_win:
            yield _prospect(row)
        else:
            far.setdefault(row.business, []).append(row.player)
    for business, players in far.items():
        are, border = ("is", "borders") if len(players) == 1 else ("are", "border")
        yield (
            f"{listing(players, most=len(players))} {are} one section from the {business} "
            f"monopoly, but {border} none that would do."
        )


def _prospect(row: ProspectRow) -> str:
    prize = f"the {row.business} monopoly{' and the campaign' if row.would_win else ''}"
    reach = (
        f"and borders {listing(row.in_reach)}" if row.in_reach else "but borders none that would do"
    )
    return f"{row.player} is one section from {prize}, {reach}."
