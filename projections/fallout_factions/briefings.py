"""What two crews can know before their arranged game begins."""

from msgspec import Struct

from ledger import Replay
from projections.history.wording import Wording
from projections.tables.arrangements import Arrangement
from rules.fallout_factions import Fallout, GameStarted


class BriefedCrew(Struct, frozen=True):
    player: str
    reputation: int
    tier: int
    home_turf: str | None
    absent: tuple[str, ...]


class Briefing(Struct, frozen=True):
    """The crews of an arranged game, and whether it would be a first clash."""

    crews: tuple[BriefedCrew, ...]
    first_clash: bool
    faults: tuple[str, ...]
    """What keeps it from beginning now."""


def briefing(replay: Replay[Fallout], arranged: Arrangement) -> Briefing:
    """An arranged game as it would be if it began now."""
    return replay.cached(_briefing, *arranged.sides)


def _briefing(replay: Replay[Fallout], player: str, opponent: str) -> Briefing:
    start = GameStarted(id=next(replay.history.free_ids()), player=player, opponent=opponent)
    faults = tuple(Wording(replay)(each.message) for each in replay.judge(start) if each.refuses)
    game = replay.with_events(start).campaign.games.get(start.id)
    crews = tuple(
        BriefedCrew(
            crew.name,
            crew.reputation,
            crew.tier,
            crew.home_turf,
            tuple(model.name for model in crew.roster if model.absent),
        )
        for crew in (replay.campaign.players[name] for name in (player, opponent))
    )
    return Briefing(crews, bool(game and game.first_clash), faults)
