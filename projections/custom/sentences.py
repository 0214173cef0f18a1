"""A club's own campaign in words."""

from ledger import Replay
from ledger.rulebook import Event, Subject, count
from ledger.rulebook.english import amount_in_words
from projections.custom.tables import standings
from projections.tables.territory import claim_sentence, map_sentence
from rules import custom


def sentence(event: Event) -> str | None:
    match event:
        case custom.PlayerJoined(home=str(home)):
            return f"{event.player} joins, with the home {home}"
        case custom.GamePlayed():
            told = event.result.between(*event.line_ups)
            return f"{told} at {event.mission}" if event.mission else told
        case custom.TerritoryClaimed():
            return claim_sentence(event.player, event.territories, event.game)
        case custom.BalanceSpent():
            amount = amount_in_words(event.amount, event.account)
            return f"{event.player} spends {amount}: {event.item}"
        case custom.UnitAdded():
            return f"{event.player} adds {event.unit} to the roster"
        case custom.UnitChanged():
            return f"{event.player} updates {event.unit}"
        case custom.UnitRemoved():
            return f"{event.player} strikes {event.unit} off the roster"
        case custom.CampaignEnded():
            return "The campaign is ended"
    return map_sentence(event)


def status(replay: Replay[custom.Custom], subject: Subject) -> str | None:
    if subject.kind == "territory":
        land = replay.campaign.territories[subject.name]
        worth = replay.campaign.worth(land)
        return (
            f"{land.owner} holds it now, and it scores {worth}."
            if land.owner
            else "It is unclaimed."
        )
    for row in standings(replay) if subject.kind == "player" else ():
        if row.player == subject.name:
            wins = count(row.wins, "win")
            return f"{row.player} now has {wins} and a score of {row.score}, and ranks {row.rank}."
    return None
