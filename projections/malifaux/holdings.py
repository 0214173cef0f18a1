"""A syndicate's statement: its sections, and the monopolies and pool limit that follow them."""

from collections.abc import Iterator

from ledger import Replay
from ledger.rulebook import PLAYER_JOINED, count, listing
from projections.kit.projection import HoldingChange, Holdings
from rules.malifaux.aggregates import Malifaux, Syndicate
from rules.malifaux.forces import POOL_RESIZED
from rules.malifaux.monopolies import MONOPOLY


def holdings(replay: Replay[Malifaux], player: Syndicate) -> Holdings:
    monopolies = count(len(player.monopolies), "monopoly", "monopolies")
    named = f" ({listing(player.monopolies)})" if player.monopolies else ""
    summary = (
        f"{player} has {count(len(player.land), 'section')}, {monopolies}{named} "
        f"and a pool limit of {player.pool.limit}."
    )
    return Holdings("sections", tuple(_changes(replay, player)), summary)


def _changes(replay: Replay[Malifaux], player: Syndicate) -> Iterator[HoldingChange]:
    held: set[str] = set()
    for trace in (trace for traces in replay.trail.values() for trace in traces):
        if player.land_subject in trace.subjects:
            moved = {subject.name for subject in trace.subjects if subject.kind == "territory"}
            # Nobody takes their own land, so whoever held none of it is the taker.
            lost = moved & held
            held ^= lost or moved
            yield HoldingChange(
                trace.position, trace.rule, trace.sentence, -len(lost) or len(moved)
            )
            if trace.rule == PLAYER_JOINED.id:
                why = f"{player} starts with a pool limit of {player.pool.starting_limit}"
                yield HoldingChange(trace.position, trace.rule, why, 0)
        elif trace.rule in (MONOPOLY.id, POOL_RESIZED.id) and player.subject in trace.subjects:
            yield HoldingChange(trace.position, trace.rule, trace.sentence, 0)
