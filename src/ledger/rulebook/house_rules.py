"""What a club adds to any game: teams, currencies of its own, and rewards."""

from collections.abc import Iterable
from typing import Any

from ledger.rulebook.accounts import Posting, unknown_account
from ledger.rulebook.campaign import Campaign
from ledger.rulebook.english import count
from ledger.rulebook.events import Joining
from ledger.rulebook.lifecycle import SetOption
from ledger.rulebook.messages import game_called, say
from ledger.rulebook.names import Named
from ledger.rulebook.options import Occasion
from ledger.rulebook.outcomes import Effect, Ruling
from ledger.rulebook.players import Player, Result
from ledger.rulebook.section import Section
from ledger.rulebook.subjects import HasSubject, Subject

AnyCampaign = Campaign[Any, Any, Any]

rules = Section("House rules")

REWARD = rules.effect("house.reward", "The club pays for a result, or at a week's or turn's end.")
SCORE = rules.effect("house.score", "The club's currencies count towards who wins.")
TEAM = rules.effect("house.team", "A player's score counts for their team.")


class JoinTeam(Effect):
    player: str
    team: str

    def apply(self, campaign: AnyCampaign) -> None:
        campaign.players[self.player].team = self.team

    def subjects(self) -> Iterable[HasSubject]:
        return [Subject("player", self.player)]

    def describe(self) -> str:
        return f"{self.player} plays for {self.team}"


@rules.on(Joining)
def join_team(campaign: AnyCampaign, event: Joining) -> Ruling:
    if event.team:
        teams = Named((player.team, player.team) for player in campaign.players if player.team)
        yield JoinTeam(TEAM, event.player, teams.get(event.team) or event.team)


@rules.after(SetOption)
def check_rewards(campaign: AnyCampaign, change: SetOption) -> Ruling:
    if change.option == "rewards":
        for account in dict.fromkeys(reward.account for reward in campaign.options.rewards):
            yield from unknown_account(campaign, account)


def rewards_for(campaign: AnyCampaign, player: Player, result: Result, game: str | None) -> Ruling:
    why = say("{} in {}", result.value, game_called(game)) if game else result.value
    return _rewards(campaign, player, Occasion(result.value), why)


def rewards_at_close(campaign: AnyCampaign, period: str) -> Ruling:
    for player in campaign.players:
        if not player.left:
            yield from _rewards(campaign, player, Occasion.CLOSE, f"the close of {period}")


def _rewards(campaign: AnyCampaign, player: Player, occasion: Occasion, why: str) -> Ruling:
    for reward in campaign.options.rewards:
        if reward.when is not occasion:
            continue
        account = campaign.declared_account(reward.account)
        if reward.feature:
            held = player.territories_with(reward.feature)
            land = count(held, f"{reward.feature} territory", f"{reward.feature} territories")
            yield Posting(REWARD, player, account, held * reward.amount, why + f", with {land}")
        else:
            yield Posting(REWARD, player, account, reward.amount, why)
