"""The baseline: eventsourcing as its manual has it, with the same events and no rules at all."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Campaign(Aggregate):
    def __init__(self) -> None:
        self.events = 0

    @staticmethod
    def create_id() -> UUID:
        return uuid5(NAMESPACE_URL, "campaign")

    @event("Happened")
    def happen(self, fields: dict[str, Any]) -> None:
        self.events += 1


def save(entries: Iterable[dict[str, Any]], path: Path) -> None:
    """One `save` of them all, which is its quickest way: one transaction."""
    campaign, application = Campaign(), _application(path)
    for entry in entries:
        campaign.happen(entry)
    application.save(campaign)
    application.close()


def replay(path: Path) -> int:
    application = _application(path)
    campaign: Campaign = application.repository.get(Campaign.create_id())
    application.close()
    return campaign.events


def _application(path: Path) -> Application[UUID]:
    return Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
