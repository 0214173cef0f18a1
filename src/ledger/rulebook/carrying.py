"""The balances that a player brings from the last season."""

from typing import Any

from ledger.rulebook.accounts import Posting
from ledger.rulebook.campaign import Campaign
from ledger.rulebook.events import BalancesCarried
from ledger.rulebook.outcomes import Ruling
from ledger.rulebook.section import Section

rules = Section("The next season")

CARRIED = rules.effect("balance.carried", "An account begins as it ended the last season.")


@rules.on(BalancesCarried)
def carry(campaign: Campaign[Any, Any, Any], event: BalancesCarried) -> Ruling:
    player = campaign.player(event.player)
    for name, balance in event.balances.items():
        account = campaign.declared_account(name)
        change = balance - player.balance(account)
        yield Posting(CARRIED, player, account, change, "carried from the last season")
