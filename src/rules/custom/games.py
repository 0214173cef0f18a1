"""Joining, playing, spending, and the end. What a result pays is one of the club's `rewards`."""

from collections.abc import Iterable

from ledger.rulebook import (
    Effect,
    End,
    HasSubject,
    Meeting,
    Offered,
    Posting,
    Result,
    Ruling,
    Section,
    count,
    listing,
    require_different,
    unknown_account,
)
from rules.custom.aggregates import Battle, Custom, Member, Part
from rules.custom.events import BalanceSpent, CampaignEnded, GamePlayed, PlayerJoined
from rules.territory import settle

rules = Section("Games and victory")

GAME_PLAYED = rules.effect("game.played", "A game counts for all its players, and allows claims.")
SPENT = rules.effect("balance.spent", "A player buys something.")
CAMPAIGN_WON = rules.effect("campaign.won", "At the end the highest score wins, shared on a tie.")


class Fight(Effect):
    battle: Battle
    meeting: Meeting

    def apply(self, campaign: Custom) -> None:
        battle = campaign.games[self.battle.name] = self.battle
        campaign.meetings.add(self.meeting)
        battle.week.games.append(battle)
        for part in battle.parts:
            part.player.results[part.result] += 1

    def subjects(self) -> Iterable[HasSubject]:
        parts = self.battle.parts
        return [
            self.battle,
            *(part.player for part in parts),
            *map(self.battle.allowance_of, parts),
        ]

    def describe(self) -> str:
        parts = self.battle.parts
        claims = [
            f"{part.player} may claim {count(part.allowance, 'territory', 'territories')}"
            for part in parts
            if part.allowance
        ]
        told = parts[0].result.between(parts[-1].opponents, parts[0].opponents)
        return f"{told}; {listing(claims)}" if claims else told


@rules.on(PlayerJoined)
def join(campaign: Custom, event: PlayerJoined) -> Ruling:
    campaign.require_newcomer(event)
    home = campaign.territory(event.home) if event.home else None
    return settle(campaign, Member(event.player, event.aliases, seat=home, faction=event.faction))


@rules.offers(PlayerJoined)
def free_land(campaign: Custom) -> Offered:
    return {"home": [str(t) for t in campaign.territories if not (t.owner or t.seat_of)]}


@rules.on(GamePlayed)
def play(campaign: Custom, event: GamePlayed) -> Ruling:
    ours, theirs = (tuple(map(campaign.player, side)) for side in event.line_ups)
    require_different(*ours, *theirs)
    parts = (
        Part(player, result, against, _allowance(campaign, result))
        for side, result, against in [
            (ours, event.result, theirs),
            (theirs, event.result.opposite, ours),
        ]
        for player in side
    )
    battle = Battle(event.id, event, campaign.week, tuple(parts))
    meeting = Meeting(battle, campaign.week.number, event.date)
    if not event.rematch:
        yield from campaign.meetings.doubles(meeting)
    yield Fight(GAME_PLAYED, battle, meeting)


def _allowance(campaign: Custom, result: Result) -> int:
    options = campaign.options
    sizes = {Result.WIN: options.claim_win, Result.DRAW: options.claim_draw}
    return sizes.get(result, options.claim_loss) if campaign.drawing else 0


@rules.on(BalanceSpent)
def spend(campaign: Custom, event: BalanceSpent) -> Ruling:
    account = campaign.declared_account(event.account)
    yield from unknown_account(campaign, account)
    yield Posting(SPENT, campaign.player(event.player), account, -event.amount, event.item)


@rules.offers(BalanceSpent)
def currencies(campaign: Custom) -> Offered:
    return {"account": dict.fromkeys(map(campaign.declared_account, campaign.declared_accounts))}


@rules.on(CampaignEnded)
def call_time(campaign: Custom, event: CampaignEnded) -> Ruling:
    if not campaign.ended:
        yield End.by_score(CAMPAIGN_WON, {each: campaign.score(each) for each in campaign.players})
