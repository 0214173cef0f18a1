"""For a game with no territories: a card for each place, with a bar for each player's hold."""

from msgspec import Struct

from ledger.rulebook import Influence, Snapshot
from projections.kit.phrases import heading
from projections.report.headlines import measure_of_influence
from projections.report.pictures.lettering import WIDTH, shortened
from projections.report.pictures.marks import SEAT
from projections.report.report_data import ReportData

_GAP, _HEAD, _ROW, _PADDING = 12, 58, 56, 16
_MOST_BARS = 12


class Bar(Struct, frozen=True):
    hold: Influence
    name: str
    y: float
    length: float


class Card(Struct, frozen=True):
    title: str
    x: float
    y: float
    width: float
    height: float
    bars: list[Bar]
    unseen: int
    """How many lesser holds there was no room for."""


class Bars:
    """With no influence to show either, the one card is the standings."""

    template = "bars.svg"
    zoom = 2.0
    unit = 0.8
    home = SEAT

    def __init__(self, data: ReportData) -> None:
        progress = data.progress
        self.is_blank = not progress.now.influence
        """Whether it says no more than the standings."""
        self._measure = heading(progress.measure or "standings")
        self.subject = self._measure if self.is_blank else measure_of_influence(data)
        self.abbreviations: list[tuple[str, str]] = []
        self.key = [("home turf", SEAT)] * any(hold.home for hold in progress.now.influence)
        history = [self._by_place(snapshot) for snapshot in progress.snapshots]
        # Every snapshot has the same cards and scale, so that only the bars move with the slider.
        self._rows = {
            place: min(_MOST_BARS, max(1, *(len(by_place.get(place, ())) for by_place in history)))
            for place in history[-1]
        }
        amounts = (
            hold.amount for by_place in history for holds in by_place.values() for hold in holds
        )
        self._greatest = max(1, max(amounts, default=0))
        self.height = max(card.y + card.height for card in self.cards(progress.now)) + _GAP

    def cards(self, snapshot: Snapshot) -> list[Card]:
        holds, places, cards = self._by_place(snapshot), list(self._rows), []
        y, width = _GAP, (WIDTH - _GAP) / min(len(places), 2) - _GAP
        for start in range(0, len(places), 2):
            pair = places[start : start + 2]
            left = (WIDTH + _GAP - len(pair) * (width + _GAP)) / 2
            height = _HEAD + _ROW * max(self._rows[place] for place in pair) + _GAP
            for column, place in enumerate(pair):
                own = holds.get(place, [])
                bars = [self._bar(hold, row, width) for row, hold in enumerate(own[:_MOST_BARS])]
                title = shortened(place, 26, width - 2 * _PADDING)
                x = left + column * (width + _GAP)
                cards.append(Card(title, x, y, width, height, bars, len(own) - len(bars)))
            y += height + _GAP
        return cards

    def _bar(self, hold: Influence, row: int, width: float) -> Bar:
        room = width - 2 * _PADDING
        name = shortened(hold.player, 21, room - 30 - 26 * hold.home)
        return Bar(hold, name, _HEAD + row * _ROW, room * max(hold.amount, 0) / self._greatest)

    def _by_place(self, snapshot: Snapshot) -> dict[str, list[Influence]]:
        if self.is_blank:
            scores = snapshot.scores.items()
            return {self._measure: [Influence(self._measure, p, round(n)) for p, n in scores]}
        places: dict[str, list[Influence]] = {hold.place: [] for hold in snapshot.influence}
        for hold in sorted(snapshot.influence, key=lambda hold: -hold.amount):
            if hold.amount or hold.home:
                places[hold.place].append(hold)
        return places
