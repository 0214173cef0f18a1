"""The games that players have arranged, and what became of one."""

import datetime as dt
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import GameArranged, Replay
from ledger.engine.queries import query
from ledger.rulebook import GameOpening, Player
from ledger.values.event_fields import facing, given_fields, mentions

_DAYS_TO_LAPSE = dt.timedelta(days=6)
"""After its day, in a game that has no weeks or turns."""


class Arrangement(Struct, frozen=True):
    """A game that two players meant to play."""

    position: int
    terms: GameArranged
    sides: tuple[str, str]
    """By the names that they have now, and whoever arranged it first."""
    sponsors: tuple[str, ...]
    opening: type[GameOpening]
    """The event that opens the game."""
    is_open: bool
    game: str | None = None
    """The game that it became."""
    reported_by: str | None = None
    """The side that entered that game."""

    def against(self, player: str) -> str:
        return self.sides[player == self.sides[0]]

    def told_by(self, player: str) -> dict[str, Any]:
        """The terms as fields of the `opening`, from this side of the table."""
        own = set(self.opening.__struct_fields__) - set(GameArranged.__struct_fields__)
        told = {name: value for name, value in given_fields(self.terms).items() if name in own}
        if player != self.sides[0]:
            told = {facing(self.opening, name): value for name, value in told.items()}
        return {"player": player, "opponent": self.against(player), **told}


@query
def arrangements(replay: Replay[Any], player: str | None = None) -> list[Arrangement]:
    """The games still to be played, soonest first: all, or those that a player has a part in."""
    found = (_arrangement(replay, position) for position, _ in replay.campaign.arranged.values())
    wanted = (each for each in found if player in (None, *each.sides, *each.sponsors))
    return sorted(
        (each for each in wanted if each.is_open), key=lambda each: (each.terms.day, each.position)
    )


@query
def arrangement(replay: Replay[Any], position: int) -> Arrangement | None:
    """The one made at this position, even if it has been played, called off or has lapsed."""
    is_one = 0 < position <= len(replay.history) and isinstance(
        replay.event(position), GameArranged
    )
    if not (is_one and replay.stands(position)):
        return None
    made, campaign = _arrangement(replay, position), replay.campaign
    theirs = () if made.is_open else campaign.games_between.get(campaign.pair(*made.sides), ())
    for game in theirs:
        if (index := replay.index_of(game.opened_at)) > replay.index_of(position):
            if position not in replay.until(replay.positions[index - 1]).cached(_awaited):
                break
            return replace(made, game=game.name, reported_by=game.parties[0].name)
    return made


def _awaited(replay: Replay[Any]) -> set[int]:
    return {position for position, _ in replay.campaign.arranged.values()}


def _arrangement(replay: Replay[Any], position: int) -> Arrangement:
    campaign, terms = replay.campaign, replay.event(position)
    assert isinstance(terms, GameArranged)
    named = (subject.name for subject in mentions(terms) if subject.kind == "player")
    parties: list[Player] = [campaign.find_player(name) for name in named]
    one, other, *sponsors = (player.name for player in parties)
    is_stale = not replay.ruleset.period and campaign.latest_date - terms.day > _DAYS_TO_LAPSE
    is_over = is_stale or campaign.ended or any(player.left for player in parties)
    opening = next(kind for kind in replay.ruleset.events if issubclass(kind, GameOpening))
    is_open = position in replay.cached(_awaited) and not is_over
    return Arrangement(position, terms, (one, other), tuple(sponsors), opening, is_open)
