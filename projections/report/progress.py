"""How things stood at the end of each week or turn, or after each game."""

import datetime as dt
from bisect import bisect_left
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ledger import Replay, Status
from ledger.rulebook import Campaign, GameOpening, Snapshot
from projections.tables.common import rows, tables
from projections.tables.territory import land_of

# Each snapshot costs a picture, so a long campaign shows only some.
_MOST_SNAPSHOTS = 60
_WORK_TO_SPEND = 300_000
_WORK_OF_A_TERRITORY = 10
_RECENT_GAMES = 5


class Progress:
    def __init__(self, replay: Replay[Any]) -> None:
        self._replay = replay
        self._happenings = [
            position
            for position in replay.positions
            if replay.status(position) is Status.APPLIED
            if replay.event(position).is_play
        ] or [1]
        self._openings = [
            position
            for position in self._happenings
            if isinstance(replay.event(position), GameOpening)
        ]
        score = replay.ruleset.score
        self.own_measure = score.name if score else _first_figure(replay)
        """The column of the standings that holds the game's own figure."""
        adds_to_it = self.own_measure and any(replay.campaign.options.accounts.values())
        self.measure = "score" if adds_to_it else self.own_measure
        """The column that players are ranked by."""

    @cached_property
    def snapshots(self) -> list[Snapshot]:
        """From the start to now. There is at least one."""
        *earlier, (_, label) = self._ends.items()
        replay = self._replay
        size = len(replay.positions) + _WORK_OF_A_TERRITORY * len(land_of(replay))
        most = max(3, min(_MOST_SNAPSHOTS, _WORK_TO_SPEND // size))
        if len(earlier) > most:
            earlier = [earlier[n * (len(earlier) - 1) // (most - 1)] for n in range(most)]
        now = replace(self._state_of(replay), label=label, position=self._happenings[-1])
        return [*(self._at(position, name) for position, name in earlier), now]

    @property
    def now(self) -> Snapshot:
        return self.snapshots[-1]

    @cached_property
    def before_the_news(self) -> Snapshot:
        """The state that the bulletin compares with: before this period, or the latest games."""
        if self._replay.periods or not self._openings:
            return self.snapshots[-2:][0]
        first = self._place(self._latest_games()[0])
        return self._at([end for end in self._ends if self._place(end) < first][-1], "Before")

    def is_news(self, position: int) -> bool:
        """The first bulletin also tells what happened before play began."""
        index, since = self._replay.index_of, self.before_the_news.position
        return since == self.snapshots[0].position or index(position) > index(since)

    @cached_property
    def news_since(self) -> int:
        """What was recorded after this position is news, wherever in the timeline it belongs."""
        period, last = self._replay.ruleset.period, self.before_the_news.position
        if period and type(self._replay.event(last)) is period.marker:
            return last
        return min(filter(self.is_news, self._happenings), default=len(self._replay.history))

    @cached_property
    def _ends(self) -> dict[int, str]:
        """The last event of each stage, with the stage's name, in timeline order."""
        replay, period, last = self._replay, self._replay.ruleset.period, {}
        start = self._just_before(self._openings[0]) if self._openings else self._happenings[-1]
        if period:
            marks = (
                position
                for position in self._happenings
                if type(replay.event(position)) is period.marker
            )
            first_mark = next(marks, None)
            if first_mark and self._place(first_mark) <= self._place(start):
                start = self._just_before(first_mark)
        for position in self._happenings[self._place(start) + 1 :]:
            if period and (number := replay.period_of(position)):
                last[f"{period.name.title()} {number}"] = position
            elif not replay.periods and isinstance(replay.event(position), replay.ruleset.game_end):
                last[f"After game {len(last) + 1}"] = position
        ends = {start: "Start", **{position: label for label, position in last.items()}}
        return {end: ends[end] for end in sorted(ends, key=replay.index_of)}

    def _place(self, position: int) -> int:
        index = self._replay.index_of
        return bisect_left(self._happenings, index(position), key=index)

    def _just_before(self, position: int) -> int:
        return self._happenings[self._place(position) - 1]

    def _latest_games(self) -> list[int]:
        """Those of the last seven days of play, if games are dated."""
        days = {
            position: day
            for position in self._openings
            if (day := self._replay.event(position).date)
        }
        if self._openings[-1] not in days:
            return self._openings[-_RECENT_GAMES:]
        latest = days[self._openings[-1]]
        return [opening for opening, day in days.items() if latest - day < dt.timedelta(weeks=1)]

    def _at(self, position: int, label: str) -> Snapshot:
        """From the fold, unless the game declares no score or is too large for it to keep all."""
        kept = self._replay.snapshots.get(position)
        snapshot = kept or self._state_of(self._replay.until(position).brief())
        return replace(snapshot, label=label, position=position)

    def _state_of(self, replay: Replay[Campaign[Any, Any, Any]]) -> Snapshot:
        standings = rows(replay) if self.measure else None
        column = "score" if standings and "score" in standings.columns else self.measure or ""
        return replace(
            replay.campaign.snapshot(),
            scores={row.player: getattr(row, column) or 0 for row in standings or ()},
        )


def _first_figure(replay: Replay[Any]) -> str | None:
    """A rule set need not declare its score. Then it is the standings' first figure but `rank`."""
    table = tables(replay).get("standings")
    for row in table(replay)[:1] if table and "player" in table.columns else ():
        figures = (c for c in row.__struct_fields__ if type(getattr(row, c)) in (int, float))
        return next((column for column in figures if column != "rank"), None)
    return None
