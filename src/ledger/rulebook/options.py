"""The options that every game has: its clock, and the club's house rules."""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from msgspec import Struct, ValidationError, convert

from ledger.rulebook.english import amount_in_words, in_words, listing
from ledger.rulebook.fields import Amount, Name, TimeZone, about, labelled
from ledger.rulebook.messages import Reference, say
from ledger.rulebook.outcomes import Rule


class Occasion(StrEnum):
    """When a reward is paid."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    CLOSE = "close"


class Reward(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the club pays for a result, or to every player when a week or turn ends."""

    when: Annotated[Occasion, labelled("When", "A result, or the close of a week or turn.")]
    account: Annotated[Name, labelled("Currency", "One of the club's own, or the game's.")]
    amount: Annotated[Amount, labelled("Amount", "What is paid. A negative amount is a fine.")]
    feature: Annotated[
        Name | None, labelled("For each", "It is paid for each held territory with this feature.")
    ] = None

    def in_words(self, period: str = "week or turn") -> str:
        """`3 points for a win`."""
        when = f"when a {period} ends" if self.when is Occasion.CLOSE else f"for a {self.when}"
        each = f", for each {self.feature} held" if self.feature else ""
        return f"{amount_in_words(self.amount, self.account)} {when}{each}"


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of a rule set's options. Each has a default, and is valid on its own."""

    zone: Annotated[
        TimeZone | None,
        about("Time zone. Players' entries are dated by it, or by the server's."),
    ] = None
    rules_off: Annotated[
        tuple[Name, ...], about("Rules that are off. Listed by id, they raise no finding.")
    ] = ()
    accounts: Annotated[
        dict[Name, Amount], about("Our currencies. For each, what one of it adds to the score.")
    ] = {}
    rewards: Annotated[tuple[Reward, ...], about("Rewards. What the club pays, and when.")] = ()

    headings: ClassVar[dict[str, str]] = {}
    """For the first option of each part of the rulebook, the title of that part's section."""
    source: ClassVar[str] = "Printed"
    """What a page calls the defaults."""

    def enforces(self, rule: Rule) -> bool:
        return rule.id not in self.rules_off


def option_called(name: str) -> str:
    """A reference to an option, which a page calls by its meaning."""
    return say("{}", Reference("setting", name, name))


def value_in_words(option: str, value: Any) -> str:
    """An option's value, as it is stored."""
    # What a dispute asks for has not been checked.
    with suppress(ValidationError):
        if option == "rules_off" and value:
            rules = convert(value, list[str])
            return listing(say("{}", Reference("rule", rule, rule)) for rule in rules)
        if option == "rewards" and value:
            return "; ".join(reward.in_words() for reward in convert(value, list[Reward]))
        if option == "accounts" and value:
            worths = convert(value, dict[str, int]).items()
            return listing(f"{name} (worth {worth})" for name, worth in worths)
    return in_words(value) or "none"
