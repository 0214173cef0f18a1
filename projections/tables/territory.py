"""The sentences and the land that all games on a map share."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger import Replay
from ledger.rulebook import Event, Subject, count, game_called, listing, say
from ledger.rulebook.messages import at_terminal
from projections.kit.rows import Row
from rules.territory import Allowance, ClaimReopened, MapCampaign, Territory
from rules.territory.events import MapDrawn, TerritoryAssigned

_WITH = at_terminal("with", "after")


class ClaimRow(Row, frozen=True):
    game: str
    player: str
    left: int
    legal: tuple[str, ...]


def claim_row(allowance: Allowance) -> ClaimRow:
    legal = tuple(territory.name for territory in allowance.open_land())
    return ClaimRow(allowance.game.name, allowance.player.name, allowance.left, legal)


def claim_sentence(player: str, land: Iterable[str], game: str) -> str:
    return say("{} claims {} {} {}", player, listing(land), _WITH, game_called(game))


def map_sentence(event: Event) -> str | None:
    match event:
        case MapDrawn(picture=str()):
            return "The map is drawn on a picture"
        case MapDrawn(grid=None):
            return "The map is drawn from its borders"
        case MapDrawn():
            return f"The map is drawn as a {event.grid} grid of {event.columns} by {event.rows}"
        case ClaimReopened():
            more = count(event.amount, "territory", "territories")
            game = game_called(event.game)
            return say("{} may still claim {} {} {}", event.player, more, _WITH, game)
        case TerritoryAssigned():
            player = event.player or "Nobody"
            return f"{player} is assigned {listing(event.territories)}: {event.reason}"
    return None


def territories(replay: Replay[MapCampaign[Any, Any, Any]]) -> Iterator[Subject]:
    return (territory.subject for territory in replay.campaign.territories)


def land_of(replay: Replay[Any]) -> list[Territory]:
    """The territories in the map's order. A game with no map has none."""
    campaign = replay.campaign
    return list(campaign.territories) if isinstance(campaign, MapCampaign) else []


def by_worth(replay: Replay[Any], land: Iterable[Territory]) -> dict[int, list[Territory]]:
    """The land by what each territory scores, the best first."""
    groups: dict[int, list[Territory]] = {}
    for territory in land:
        groups.setdefault(replay.campaign.worth(territory), []).append(territory)
    return dict(sorted(groups.items(), reverse=True))
