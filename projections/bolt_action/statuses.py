"""How each thing that `why` can explain stands now."""

from ledger import Replay
from ledger.rulebook import Subject, count
from projections.bolt_action.companies import unit_status
from projections.bolt_action.tables import standings
from rules.bolt_action import BoltAction
from rules.territory import Territory


def status(replay: Replay[BoltAction], subject: Subject) -> str | None:
    if subject.kind == "territory":
        return _territory(replay.campaign, replay.campaign.territories[subject.name])
    if subject.kind == "unit":
        return unit_status(replay.campaign, subject)
    for row in standings(replay) if subject.kind == "player" else ():
        if row.player == subject.name:
            land = count(row.territories, "territory", "territories")
            return (
                f"{row.player} now has {land}, a score of {row.score} and {row.lp} LP, "
                f"and ranks {row.rank}."
            )
    return None


def _territory(campaign: BoltAction, territory: Territory) -> str:
    if territory.owner is None:
        return "It is unclaimed."
    owner = campaign.players[territory.owner.name]
    week = owner.deadlines.get(territory)
    lapses = f" It is cut off, and lapses at the close of week {week}." if week else ""
    return f"{owner} holds it now, and it scores {campaign.worth(territory)}.{lapses}"
