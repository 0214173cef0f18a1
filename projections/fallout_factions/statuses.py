"""What `why` can explain, and how each such thing stands now."""

from ledger import Replay
from ledger.rulebook import Subject, count, listing
from ledger.rulebook.lifecycle import THE_END
from projections.fallout_factions.next_step import next_step
from projections.fallout_factions.tables import standings
from rules.fallout_factions import Fallout, Location
from rules.fallout_factions.aggregates import Battle, Crew
from rules.fallout_factions.results import outcome


def subjects(replay: Replay[Fallout]) -> list[Subject]:
    return [THE_END, *(location.subject for location in Location)]


def status(replay: Replay[Fallout], subject: Subject) -> str | None:
    campaign = replay.campaign
    match subject.kind:
        case "game" if game := campaign.games.get(subject.name):
            return _game(campaign, game)
        case "location":
            return _location(campaign, Location(subject.name))
        case "model" if crew := campaign.players.get(subject.owner):
            return _model(crew, subject.name)
        case "player" if crew := campaign.players.get(subject.name):
            return _player(replay, crew)
        case "campaign":
            return _race(replay)
    return None


def _game(campaign: Fallout, game: Battle) -> str:
    stands = f"In the end, {outcome(game)}." if game.ended_at else "It is still open."
    following = next_step(campaign.options, game)
    return f"{stands} Next comes: {following}." if following else stands


def _location(campaign: Fallout, location: Location) -> str:
    crews = sorted(campaign.players, key=lambda crew: -crew.balance(location.control))
    holders = [f"{crew} {held}" for crew in crews if (held := crew.balance(location.control))]
    return f"Control there is now: {listing(holders)}." if holders else "Nobody has Control there."


def _model(crew: Crew, name: str) -> str:
    model = crew.roster.get(name)
    if model is None:
        return f"{name} is not on the roster of {crew}."
    figures = f"Rating {model.rating} and Health {model.health}"
    leader = ", and a Natural Leader" if model.natural_leader else ""
    absent = ", and is Absent" if model.absent else ""
    if games := crew.games_to_miss(model):
        absent += f" for {count(games, 'more game')}"
    return f"{model} is a {model.role} of {figures}{leader}{absent}."


def _player(replay: Replay[Fallout], crew: Crew) -> str:
    row = next(row for row in standings(replay) if row.player == crew.name)
    return (
        f"{crew} now has {row.control} Control, a Reputation of {row.reputation} "
        f"and {row.caps} Caps, and ranks {row.rank}."
    )


def _race(replay: Replay[Fallout]) -> str:
    totals = listing(f"{row.player} {row.control}" for row in standings(replay)) or "nobody has any"
    if replay.campaign.ended:
        return f"Control in all: {totals}."
    return f"The campaign goes on, and the most Control will win. So far: {totals}."
