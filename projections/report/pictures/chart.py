"""The leading players' scores over time, as lines that end in their names."""

from itertools import count

from msgspec import Struct

from projections.report.pictures.lettering import WIDTH, shortened, width_of
from projections.report.progress import Progress

_MOST_LINES = 12
_TOP, _PLOT, _FOOT, _NAME, _LEADING = 20, 340, 48, 21, 28


class Line(Struct, frozen=True):
    player: str
    name: str
    name_y: float
    points: list[tuple[float, float, str]]
    """Each with what it stands for, in words."""


class Chart(Struct, frozen=True):
    left: float
    right: float
    height: float
    levels: list[tuple[float, int]]
    stages: list[tuple[float, str]]
    lines: list[Line]


def chart_of(progress: Progress) -> Chart | None:
    """None until there is a progress to show."""
    snapshots, players = progress.snapshots, list(progress.now.scores)[:_MOST_LINES]
    if len(snapshots) < 2 or not players:
        return None
    scores = [snapshot.scores[p] for snapshot in snapshots for p in players if p in snapshot.scores]
    levels = _levels(min(0, *scores), max(1, *scores))
    names = {player: shortened(player, _NAME, 210) for player in players}
    left = 16 + max(width_of(str(level), _NAME) for level in levels)
    right = WIDTH - 56 - max(width_of(name, _NAME) for name in names.values())
    xs = [left + (right - left) * n / (len(snapshots) - 1) for n in range(len(snapshots))]

    def y_of(score: float) -> float:
        return _TOP + _PLOT * (levels[-1] - score) / (levels[-1] - levels[0])

    name_ys = _stacked({player: y_of(progress.now.scores[player]) for player in players})
    lines = [
        Line(
            player,
            names[player],
            name_ys[player],
            [
                (x, y_of(snapshot.scores[player]), f"{snapshot.label}: {snapshot.scores[player]}")
                for x, snapshot in zip(xs, snapshots, strict=True)
                if player in snapshot.scores
            ],
        )
        for player in players
    ]
    stages = [shortened(snapshot.label.rpartition(" ")[2], _NAME, 90) for snapshot in snapshots]
    widest = max(width_of(stage, _NAME) for stage in stages[1:]) + 22
    every = int(widest // (xs[1] - xs[0])) + 1
    shown = list(zip(xs, stages, strict=True))[::every]
    return Chart(left, right, _TOP + _PLOT + _FOOT, [(y_of(n), n) for n in levels], shown, lines)


def _levels(least: float, most: float) -> list[int]:
    """Round numbers that span the scores."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (most - least) / step <= 6)
    return [step * n for n in range(int(least // step), int(-(-most // step)) + 1)]


def _stacked(wanted: dict[str, float]) -> dict[str, float]:
    """Heights as near as can be to those wanted, with a line's room for each."""
    placed, floor = {}, _TOP - _LEADING + 0.0
    for player in sorted(wanted, key=wanted.__getitem__):
        placed[player] = floor = max(wanted[player], floor + _LEADING)
    ceiling = _TOP + _PLOT + _LEADING + 0.0
    for player in reversed(placed):
        placed[player] = ceiling = min(placed[player], ceiling - _LEADING)
    return placed
