"""What an organiser should read before a change of house rule, or the end, is stored."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from ledger.engine.replay import Replay
from ledger.rulebook import Event, Weekly, listing, name_key, say
from ledger.rulebook.events import OptionChanged
from ledger.write.rights import local_time


class _Holdings(NamedTuple):
    scores: dict[str, float]
    balances: dict[str, dict[str, int]]
    """For each currency that is the club's alone, those who have any."""
    overdue_since: dt.date | None


class Stakes(NamedTuple):
    """They are read before a write's outcome is asked for, since that takes over the fold."""

    holdings: _Holdings | None
    """If the write only changes options, which may revalue what has been earned already."""
    owed: list[str] | None
    """What players still have to record, if the write may end the campaign."""

    @classmethod
    def of(cls, before: Replay[Any], events: Sequence[Event]) -> Self:
        revalues = all(isinstance(event, OptionChanged) for event in events)
        may_end = any(isinstance(event, before.ruleset.boundaries) for event in events)
        return cls(
            before.cached(_holdings) if revalues else None,
            before.cached(_owed) if may_end else None,
        )

    def settled_by(self, after: Replay[Any]) -> Iterator[str]:
        if self.holdings:
            yield from _revalued(self.holdings, after.cached(_holdings))
        if self.owed is not None and (winners := after.cached(_winners)):
            yield f"{listing(winners)} {'share' if winners[1:] else 'wins'} it."
            if self.owed:
                yield "These are still due:"
                yield from self.owed


def _holdings(replay: Replay[Any]) -> _Holdings:
    campaign, ruleset = replay.campaign, replay.ruleset
    players = list(campaign.players)
    own = (name for name in campaign.options.accounts if name not in campaign.known_accounts)
    return _Holdings(
        {p.name: ruleset.score_of(campaign, p) for p in players} if ruleset.score else {},
        {name: {p.name: p.balance(name) for p in players if p.balance(name)} for name in own},
        overdue_since(replay),
    )


def overdue_since(replay: Replay[Any]) -> dt.date | None:
    """The last day of a week that the clock is about to close."""
    close = replay.campaign.automatic_close() if isinstance(replay.campaign, Weekly) else None
    return close[0] if close and close[0] < local_time(replay).date() else None


def _revalued(was: _Holdings, now: _Holdings) -> Iterator[str]:
    for currency, held in was.balances.items():
        if held and name_key(currency) not in map(name_key, now.balances):
            holders = listing(f"{player} has {balance}" for player, balance in held.items())
            yield f"This takes {currency} out of the standings, where {holders}."
    scores = ((player, old, now.scores.get(player, old)) for player, old in was.scores.items())
    if moves := [f"{player} from {old} to {new}" for player, old, new in scores if old != new]:
        yield f"This moves scores at once: {listing(moves)}."
    if now.overdue_since and not was.overdue_since:
        yield say(
            "The open week ended on {}, so it closes at once, with each week since.",
            now.overdue_since,
        )


def _owed(replay: Replay[Any]) -> list[str] | None:
    if replay.campaign.ended:
        return None
    return [due.what for due in replay.ruleset.due(replay.campaign, None) if due.players]


def _winners(replay: Replay[Any]) -> list[str]:
    return [player.name for player in replay.campaign.winners]
