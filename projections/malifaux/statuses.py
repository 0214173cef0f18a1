"""What `why` can explain, and how each such thing stands now."""

from collections.abc import Iterator

from ledger import Replay
from ledger.rulebook import Subject, count, listing, say
from ledger.rulebook.lifecycle import THE_END
from projections.malifaux.loot_chart import EFFECTS
from projections.malifaux.planning import prospects
from projections.malifaux.tables import standings
from projections.tables.territory import territories
from rules.malifaux.aggregates import Business, Malifaux, Pool, Syndicate
from rules.malifaux.events import CampaignEnded
from rules.malifaux.monopolies import MONOPOLY, shares
from rules.malifaux.options import Monopoly
from rules.malifaux.victory import last_day
from rules.territory import Territory


def subjects(replay: Replay[Malifaux]) -> Iterator[Subject]:
    yield THE_END
    yield from territories(replay)


def status(replay: Replay[Malifaux], subject: Subject) -> str | None:
    campaign = replay.campaign
    match subject.kind:
        case "territory":
            return _section(campaign, campaign.territories[subject.name])
        case "business":
            return _business(replay, campaign.businesses[subject.name])
        case "model" if owner := campaign.players.get(subject.owner):
            return _model(owner, subject)
        case "player" if player := campaign.players.get(subject.name):
            return _player(replay, player)
        case "campaign":
            return _winner(replay) if campaign.ended else _race(campaign)
    return None


def _section(campaign: Malifaux, section: Territory) -> str:
    words = [f"It is {section.seat_of}'s base."] if section.seat_of else []
    if section.features:
        words.append(f"Its business is {listing(section.features)}.")
    if section.owner is None:
        words.append("It is neutral.")
    elif section in campaign.cut_off():
        words.append(
            f"{section.owner} holds it now, severed from the base: "
            "it still counts, but nothing can be claimed from it."
        )
    else:
        words.append(f"{section.owner} holds it now.")
    return " ".join(words)


def _business(replay: Replay[Malifaux], business: Business) -> str:
    campaign, total = replay.campaign, len(business.sections)
    held = shares(campaign, business)
    parts = [f"{territory} holds {listing(_part(territory, business))}" for territory in held]
    if neutral := _part(None, business):
        parts.append(f"nobody holds {listing(neutral)}")
    most = campaign.options.monopoly is Monopoly.MOST
    takes = "more than any other player has" if most else f"{total // 2 + 1} of {total}"
    words = [
        f"As it stands, {'; '.join(parts) or 'it has no section'}.",
        f"The monopoly takes {takes}, and {business.monopolist or 'nobody'} has it.",
    ]
    if close := [row.player for row in prospects(replay) if row.business == business.name]:
        words.append(f"One section from it: {listing(close)}.")
    return " ".join(words)


def _part(holder: Syndicate | None, business: Business) -> list[Territory]:
    return [section for section in business.sections if section.owner is holder]


def _model(owner: Syndicate, subject: Subject) -> str:
    pool = owner.pool
    copies = [model for model in pool.models if model.subject == subject]
    benched = sum(copy.benched for copy in copies)
    if not copies:
        return f"It is not in {owner}'s pool."
    if not benched:
        return f"{'It' if len(copies) == 1 else 'Every copy'} is in the active pool."
    which = "It is benched" if len(copies) == 1 else f"Benched: {benched} of {len(copies)}"
    return (
        f"{which}. With {_monopolies(owner)} the pool's limit is {pool.limit}, the whole pool "
        f"costs {pool.cost}, and the latest additions sit out first. "
        f"It comes back when the limit changes to {_room_for(pool, subject)} or more."
    )


def _room_for(pool: Pool, subject: Subject) -> int:
    """The cost of the pool up to the first benched model of this name."""
    at = next(at for at, m in enumerate(pool.models, 1) if m.benched and m.subject == subject)
    return sum(model.cost for model in pool.models[:at])


def _monopolies(player: Syndicate) -> str:
    return count(len(player.monopolies), "monopoly", "monopolies")


def _player(replay: Replay[Malifaux], player: Syndicate) -> str:
    rank = next(row.rank for row in standings(replay) if row.player == player.name)
    loot = f" The loot in hand is {player.loot}. {EFFECTS[player.loot]}" if player.loot else ""
    return (
        f"{player} now has {count(len(player.land), 'section')}, {_monopolies(player)} and an "
        f"active pool of {player.pool.active_cost} (limit {player.pool.limit}), "
        f"and ranks {rank}.{loot}"
    )


def _race(campaign: Malifaux) -> str:
    needed = count(campaign.options.monopolies_to_win, "monopoly", "monopolies")
    return (
        say(
            "Nobody has won yet. It takes {}, or else the most sections when {} is recorded; "
            "the last day is {}. {}",
            needed,
            CampaignEnded,
            last_day(campaign),
            _table(campaign),
        )
    ).rstrip()


def _winner(replay: Replay[Malifaux]) -> str:
    """The grounds as they were at the end, whatever was waived after it."""
    assert replay.campaign.ended_at
    final = replay.until(replay.campaign.ended_at)
    trail, campaign = final.trail, final.campaign
    if not campaign.won_outright:
        return _table(campaign)
    gained = {
        trace.subjects[0]: position
        for position, traces in trail.items()
        for trace in traces
        if trace.rule == MONOPOLY.id
    }
    grounds = (
        f"{winner} has had the {business} monopoly since event {gained[business.subject]} "
        f"({MONOPOLY.id}), and ends with {listing(_part(winner, business))} of its "
        f"{count(len(business.sections), 'section')}."
        for winner in campaign.winners
        for business in winner.monopolies
    )
    return " ".join([*grounds, "That wins at once, whatever the counts of sections."])


def _table(campaign: Malifaux) -> str:
    players = sorted(campaign.remaining, key=lambda player: -len(player.land))
    parts = (
        f"{player} has {count(len(player.land), 'section')} and {_monopolies(player)}"
        for player in players
    )
    return f"{'; '.join(parts)}." if players else ""
