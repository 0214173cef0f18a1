"""The club's part in one event: its rewards come after the game's effects, and before the end."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.rulebook import Campaign, Effect, End, Event, GameOpening, Objection, RuleSet, Ruling
from ledger.rulebook.events import game_of
from ledger.rulebook.house_rules import SCORE, rewards_at_close, rewards_for
from ledger.rulebook.weeks import WeekEnding
from ledger.values.event_fields import players_named


class House:
    """Made just before the event applies. It sees results in the players' own counts of them."""

    def __init__(self, ruleset: RuleSet, campaign: Campaign[Any, Any, Any], event: Event) -> None:
        self._ruleset, self._campaign, self._event = ruleset, campaign, event
        self._end: End | None = None
        game = campaign.games.get(game_of(event) or "")
        named = players_named(event) if isinstance(event, GameOpening) else ()
        players = game.parties if game else filter(None, map(campaign.find_player, named))
        self._results = {player: dict(player.results) for player in players}

    def without_the_end(self, items: Iterable[Effect | Objection]) -> Iterator[Effect | Objection]:
        for item in items:
            if isinstance(item, End):
                self._end = item
            else:
                yield item

    def effects(self) -> Ruling:
        """Each must be applied before the next is asked for."""
        campaign = self._campaign
        for player, before in self._results.items():
            for result in (result for result in before if player.results[result] > before[result]):
                yield from rewards_for(campaign, player, result, game_of(self._event))
        if closed := self._period_closed():
            yield from rewards_at_close(campaign, closed)
        end = self._counted_end()
        if end and not (campaign.ended and end.winners == campaign.winners):
            yield end

    def _period_closed(self) -> str | None:
        period, event = self._ruleset.period, self._event
        if period is None:
            return None
        has_closed = type(event) is period.marker
        if period.marker_opens:
            # A turn lasts until the next one starts, or the time is up.
            is_time_up = self._end and not (self._end.outright or self._campaign.ended)
            has_closed = bool(self._campaign.period_began_at and (has_closed or is_time_up))
        if not has_closed:
            return None
        return f"week {event.week}" if isinstance(event, WeekEnding) else f"the {period.name}"

    def _counted_end(self) -> End | None:
        """What the organiser lets stand after the end may change the winner too."""
        campaign, end = self._campaign, self._end
        is_by_score = not end.outright if end else campaign.ended and not campaign.won_outright
        if not (is_by_score and self._ruleset.score and any(campaign.options.accounts.values())):
            return end
        scores = {player: self._ruleset.score_of(campaign, player) for player in campaign.players}
        return End.by_score(end.rule if end else SCORE, scores)
