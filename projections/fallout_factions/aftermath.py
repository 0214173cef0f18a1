"""The tables of what followed each game: income and injuries."""

from collections.abc import Iterator

from ledger import Replay
from ledger.rulebook import Event
from projections.kit.rows import Row
from projections.kit.table import table_of
from rules.fallout_factions import Fallout
from rules.fallout_factions.aftermath import INCOME_FIELDS
from rules.fallout_factions.events import IncomeCollected, StoryActionTaken
from rules.fallout_factions.models import ModelName


class IncomeRow(Row, frozen=True, kw_only=True):
    game: str
    player: str
    caps: int
    parts: int
    xp: int
    control: int
    scouting: int


class InjuryRow(Row, frozen=True, kw_only=True):
    game: str
    player: str
    model: ModelName
    injury: str | None
    absent_for: int
    dead: bool
    rating: int | None


@table_of(IncomeRow, key=("game", "player"))
def income(replay: Replay[Fallout]) -> Iterator[IncomeRow]:
    """What each crew collected after a game. Control and Scouting Points are of its Location."""
    for game in replay.campaign.games:
        for side in (side for side in game.sides if side.income):
            sums = {name: sum(getattr(e, name) for e in side.income) for name in INCOME_FIELDS}
            yield IncomeRow(game=game.name, player=side.crew.name, **sums)


@table_of(InjuryRow)
def injuries(replay: Replay[Fallout]) -> Iterator[InjuryRow]:
    """Each injury and death, as it was reported after a game."""
    for game in replay.campaign.games:
        for side in game.sides:
            for model, event in side.injuries:
                harm = {n: getattr(event, n) for n in ("injury", "absent_for", "dead", "rating")}
                yield InjuryRow(game=game.name, player=side.crew.name, model=model.name, **harm)


def self_reported(event: Event) -> dict[str, int]:
    if isinstance(event, IncomeCollected):
        own = {"Control": event.control, "Scouting Points": event.scouting}
    elif isinstance(event, StoryActionTaken):
        own = {"Scouting Points": max(event.scouting.values(), default=0)}
    else:
        return {}
    return {"Caps": event.caps, "Parts": event.parts, "XP": event.xp, **own}
