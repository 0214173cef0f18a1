"""What someone at a screen should be told before a write that is legal is stored."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ledger.engine.awaited import disputes_of
from ledger.engine.replay import Replay
from ledger.rulebook import Event, count, listing, name_key, say
from ledger.rulebook.events import Correction, OptionChanged
from ledger.store.invitations import present_players
from ledger.write.today import Close, local_time, overdue


class Stakes:
    """What an organiser's write may end, revalue or cut short.

    Make it before asking for the campaign after the write, which takes the fold from `before`.
    """

    def __init__(self, before: Replay[Any], events: Sequence[Event]) -> None:
        self._before = before
        self._had_ended = before.cached(_has_ended)
        self._players = before.cached(present_players)
        only_sets_options = all(isinstance(event, OptionChanged) for event in events)
        self._holdings = before.cached(_holdings) if only_sets_options else None
        has_boundary = any(isinstance(event, before.ruleset.boundaries) for event in events)
        self._may_decide = has_boundary and not self._had_ended
        period = before.ruleset.period
        self._marker = events[0] if period and isinstance(events[0], period.marker) else None
        self._due = before.cached(_due) if self._may_decide or self._marker else {}
        self._last_day = _last_day_to_come(before, self._marker) if self._marker else None

    def ends_in(self, after: Replay[Any]) -> bool:
        """Whether the write ends the campaign, which makes each of its warnings serious."""
        return after.cached(_has_ended) and not self._had_ended

    def settled_by(self, after: Replay[Any]) -> Iterator[str]:
        """Says whether the campaign ends, who leaves it, whose score moves and who wins."""
        if self.ends_in(after):
            yield "This ends the campaign. Nobody can enter a game after it."
            if undecided := sum(ruling is None for ruling in disputes_of(self._before).values()):
                yield f"You have {count(undecided, 'complaint')} still to rule on."
        staying = after.cached(present_players)
        if gone := [name for joined_at, name in self._players.items() if joined_at not in staying]:
            yield f"This takes {listing(gone)} out of the campaign."
        if self._holdings:
            yield from _revalued(self._holdings, after.cached(_holdings))
        if self._may_decide and (winners := after.cached(_winners)):
            yield f"{listing(winners)} {'share' if len(winners) > 1 else 'wins'} it."
            if self._due:
                yield "These are still due:"
                yield from self._due

    def cut_short_by(self, after: Replay[Any]) -> Iterator[str]:
        """Says what is lost by ending a week or turn now: its last days, and what is still due."""
        period = after.ruleset.period
        if not (period and self._marker):
            return
        if self._last_day:
            words = "It runs until {}. A game before then will need your ruling."
            yield say(words, self._last_day)
        lapsing = [
            what
            for what, has_deadline in self._due.items()
            if has_deadline or what not in after.cached(_due)
        ]
        if lapsing and period.marker_opens:
            yield (
                f"This ends the {period.name} now being played. What is open in it lapses. "
                "Still due:"
            )
        yield from lapsing


def overruled(after: Replay[Any], positions: range) -> Iterator[str]:
    """What the rules said against a ruling's own amendments, before its remedies met that."""
    parts = {at: after.event(at) for at in positions}
    # A remedy is known by its note, which keeps what the rules said.
    first_remedy = next((at for at, e in parts.items() if isinstance(e, Correction) and e.note), 0)
    amended = {after.target_of(at) for at in parts if at < first_remedy} - {None}
    if not amended:
        return
    for finding in after.known_at(first_remedy - 1).findings:
        if finding.refuses and finding.position in amended and after.stands(finding.position):
            yield finding.message + " The ruling settles this: see the entries that it touches."


class _Holdings(NamedTuple):
    """What a change of options may revalue."""

    scores: dict[str, float]
    balances: dict[str, dict[str, int]]
    """For each of the club's own currencies, the balances of the players who have any."""
    overdue: Close | None


def _holdings(replay: Replay[Any]) -> _Holdings:
    campaign, ruleset = replay.campaign, replay.ruleset
    players = list(campaign.players)
    own = (name for name in campaign.options.accounts if name not in campaign.known_accounts)
    return _Holdings(
        {p.name: ruleset.score_of(campaign, p) for p in players} if ruleset.score else {},
        {name: {p.name: p.balance(name) for p in players if p.balance(name)} for name in own},
        overdue(replay),
    )


def _revalued(was: _Holdings, now: _Holdings) -> Iterator[str]:
    for currency, held in was.balances.items():
        if held and name_key(currency) not in map(name_key, now.balances):
            holders = listing(f"{player} has {balance}" for player, balance in held.items())
            yield f"This takes {currency} out of the standings, where {holders}."
    scores = ((player, old, now.scores.get(player, old)) for player, old in was.scores.items())
    if moves := [f"{player} from {old} to {new}" for player, old, new in scores if old != new]:
        yield f"This moves scores at once: {listing(moves)}."
    if now.overdue and not was.overdue:
        yield say(
            "The open week ended on {}, so it closes at once, with each week since.",
            now.overdue.last_day,
        )


def _last_day_to_come(replay: Replay[Any], marker: Event) -> dt.date | None:
    """The rules never read the clock, so they cannot see that a week is closed too early."""
    last_day = replay._timeline.order.day_closed_by(marker)
    return last_day if last_day and last_day >= local_time(replay).date() else None


def _has_ended(replay: Replay[Any]) -> bool:
    return bool(replay.campaign.ended)


def _winners(replay: Replay[Any]) -> list[str]:
    return [player.name for player in replay.campaign.winners]


def _due(replay: Replay[Any]) -> dict[str, bool]:
    """What players have to record, and whether it has a last day."""
    due = replay.ruleset.due(replay.campaign, None)
    return {each.what: bool(each.until) for each in due if each.players}
