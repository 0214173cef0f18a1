"""Postings, and the rules about balances that every campaign has."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.rulebook.campaign import Campaign
from ledger.rulebook.english import account_in_words, listing
from ledger.rulebook.events import BalanceAdjusted, BalanceStated
from ledger.rulebook.messages import entry_at, say
from ledger.rulebook.names import Named, did_you_mean, name_key
from ledger.rulebook.outcomes import Effect, Objection, Ruling
from ledger.rulebook.players import Player
from ledger.rulebook.section import Section
from ledger.rulebook.subjects import HasSubject

rules = Section("Accounts")

FUNDS = rules.refusal(
    "balance.funds", "A debit that leaves the account below zero. Waived, it is a debt."
)
STATED = rules.warning("balance.stated", "A player's own figure differs from the ledger's.")
ACCOUNT_UNKNOWN = rules.warning("account.unknown", "An account that the game does not have.")
AGREED = rules.effect("balance.agreed", "A player's own figure is the ledger's.")
ADJUSTED = rules.effect("balance.adjusted", "The organiser changes a balance by hand.")
rules.point(FUNDS, STATED, at="amount")
rules.point(ACCOUNT_UNKNOWN, at="account")


class Posting(Effect):
    """One change to one player's account. The fold drops a 0, unless it is `kept_at_zero`."""

    player: Player
    account: str
    amount: int
    why: str
    """A phrase that follows the amount, such as `win against Blue`."""
    about: HasSubject | None = None
    """The game or unit that it concerns."""
    kept_at_zero: bool = False
    is_loss: bool = False
    """Whether it is taken away, and buys nothing."""

    def apply(self, campaign: Any) -> None:
        player = self.player
        account = player.accounts.get(self.account) or player.open_account(self.account)
        account.balance += self.amount
        if self.amount > 0:
            account.earned += self.amount

    def subjects(self) -> Iterable[HasSubject]:
        about = [self.about] if self.about else []
        return [self.player.account_subject(self.account), self.player, *about]

    def describe(self) -> str:
        verb = "gets" if self.amount >= 0 else "loses" if self.is_loss else "pays"
        account = self.player.account(self.account).name
        amount = self.player.amount_in_words(account, abs(self.amount))
        return f"{self.player} {verb} " + amount + ": " + self.why


class Agreement(Effect):
    player: Player
    account: str

    def apply(self, campaign: Any) -> None:
        self.player.open_account(self.account).agreed_at = campaign.position

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player.account_subject(self.account)]

    def describe(self) -> str:
        return f"{self.player}'s own figure for {account_in_words(self.account)} agrees"


def overdrafts(effects: Iterable[Effect]) -> Iterator[Objection]:
    """Objects to each account that these effects, taken together, draw below zero."""
    sums: dict[tuple[Player, str], tuple[str, int]] = {}
    for effect in effects:
        if isinstance(effect, Posting):
            key = effect.player, name_key(effect.account)
            name, total = sums.get(key, (effect.account, 0))
            sums[key] = name, total + effect.amount
    for (player, _), (name, total) in sums.items():
        account = player.account(name)
        if total < 0 and account.balance + total < 0:
            yield FUNDS(
                f"{player} has "
                + player.amount_in_words(account.name, account.balance)
                + f" and would pay {-total:,}, which is {-total - account.balance:,} too many.",
                player.account_subject(name),
            )


@rules.on(BalanceAdjusted)
def adjust(campaign: Campaign[Any, Any, Any], event: BalanceAdjusted) -> Ruling:
    player, account = _account_of(campaign, event)
    yield Posting(ADJUSTED, player, account, event.amount, event.reason)


@rules.on(BalanceStated)
def compare(campaign: Campaign[Any, Any, Any], event: BalanceStated) -> Ruling:
    player, name = _account_of(campaign, event)
    account = player.account(name)
    held = None if name in player.accounts else campaign.holding(player, name)
    balance = account.balance if held is None else held
    if not (difference := event.amount - balance):
        if held is None:
            yield Agreement(AGREED, player, account.name)
        return
    last = (
        say("They last agreed at {}.", entry_at(account.agreed_at, f"position {account.agreed_at}"))
        if account.agreed_at
        else "No earlier statement agreed."
    )
    yield STATED(
        f"{player} states {event.amount} {account_in_words(account.name)} "
        f"and the ledger has {balance}: "
        f"{abs(difference)} too {'many' if difference > 0 else 'few'}."
        + (" " + last if held is None else ""),
        player.account_subject(name),
    )


@rules.on(BalanceAdjusted, BalanceStated)
def check_account(
    campaign: Campaign[Any, Any, Any], event: BalanceAdjusted | BalanceStated
) -> Ruling:
    player, name = _account_of(campaign, event)
    return unknown_account(campaign, name, (a.name for a in player.accounts if ":" in a.name))


def unknown_account(
    campaign: Campaign[Any, Any, Any], name: str, held: Iterable[str] = ()
) -> Ruling:
    """The warning for an account that neither the game nor the club has."""
    known, (kind, colon, _) = campaign.declared_accounts, name.partition(":")
    if campaign.known_accounts and name_key(kind + colon) not in map(name_key, known):
        accounts = listing(f"{each}NAME" if each.endswith(":") else each for each in known)
        hint = did_you_mean(name, [*known, *held]) or f" It has {accounts}."
        yield ACCOUNT_UNKNOWN(f"This game has no account {name}.{hint}")


def _account_of(
    campaign: Campaign[Any, Any, Any], event: BalanceAdjusted | BalanceStated
) -> tuple[Player, str]:
    player = campaign.player(event.player)
    assert event.account, "the reader fills in the currency"
    name = campaign.account_name(player, event.account)
    first_spelt = next(
        filter(None, (player.accounts.get(name) for player in campaign.players)), None
    )
    if first_spelt and name == event.account:
        return player, first_spelt.name
    return player, Named((own, own) for own in campaign.options.accounts).get(name) or name
