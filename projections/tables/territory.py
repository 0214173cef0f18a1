"""The sentences and the land that all games on a map share."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger import Replay
from ledger.rulebook import Event, Subject, listing
from rules.territory import MapCampaign, Territory
from rules.territory.events import MapDrawn, TerritoryAssigned


def map_sentence(event: Event) -> str | None:
    match event:
        case MapDrawn(grid=None):
            return "The map is drawn from its borders"
        case MapDrawn():
            return f"The map is drawn as a {event.grid} grid of {event.columns} by {event.rows}"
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


def by_worth(
    replay: Replay[Any], land: Iterable[Territory], score: float | None
) -> dict[int, list[Territory]]:
    """The land by what each territory scores, the best first. Empty unless it makes the score."""
    groups: dict[int, list[Territory]] = {}
    for territory in land:
        groups.setdefault(replay.campaign.worth(territory), []).append(territory)
    adds_up = sum(worth * len(group) for worth, group in groups.items()) == score
    return dict(sorted(groups.items(), reverse=True)) if adds_up else {}
