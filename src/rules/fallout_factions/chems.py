"""Step 7: Chems, Legends of the Wasteland, and Repositioning."""

from collections.abc import Iterable

from ledger.rulebook import (
    HasSubject,
    Objection,
    Posting,
    Ruling,
    Section,
    Subject,
    count,
    listing,
    say,
)
from ledger.rulebook.accounts import FUNDS
from ledger.rulebook.messages import field_called
from ledger.rulebook.names import did_you_mean
from rules.fallout_factions.aggregates import Fallout, Member, Side
from rules.fallout_factions.boston import CAPS, chem_account
from rules.fallout_factions.crews import MODEL_DUPLICATE, duplicates
from rules.fallout_factions.events import ChemsPurchased, ModelsRepositioned
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.reputation import leg_up
from rules.fallout_factions.steps import TakeStep, side_of

_DOSES_WITH_NO_LIMIT = 6

rules = Section("Step 7: Chems")

CHEMS_DICE = rules.refusal("chems.dice", "Not one die for each of the crew's Tiers.")
CHEMS_DOSES = rules.refusal(
    "chems.doses", "Too many doses of one Chem, counting those from earlier games."
)
CHEMS_UNKNOWN = rules.refusal(
    "chems.unknown", "Buying a Chem that is not in option `chem_prices`.", waivable=False
)
CHEMS_BOUGHT = rules.effect(
    "chems.bought", "The Chem Budget pays first, then Caps. What is left of the budget is lost."
)
REPOSITIONED = rules.effect("scouting.repositioned", "Repositioning costs Scouting Points.")
DIE = rules.die(ChemsPurchased, "rolls", sides=lambda campaign: campaign.options.die)
rules.point(CHEMS_DICE, at="rolls")
rules.point(CHEMS_DOSES, CHEMS_UNKNOWN, at="chems")
rules.trim(CHEMS_DOSES, CHEMS_UNKNOWN, of="chems")
rules.trim(MODEL_DUPLICATE, of="legends")
rules.trim(FUNDS, of=["chems", "legends", "points"])


class Purchase(TakeStep):
    event: ChemsPurchased
    side: Side
    legends: list[Member]
    budget: int
    cost: int

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        self.side.chem_dice = sum(self.event.rolls)
        for legend in self.legends:
            self.side.legends[legend.name] = legend

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, *self.legends]

    def describe(self) -> str:
        hired = f" and hiring {listing(self.legends)}" if self.legends else ""
        return (
            f"{self.side} rolls {listing(self.event.rolls) or 'no dice'} for a Chem Budget "
            f"of {self.budget}, spending {self.cost or 'nothing'}{hired}"
        )


class Reposition(TakeStep):
    event: ModelsRepositioned
    side: Side

    def describe(self) -> str:
        return f"{self.side} repositions" + ("" if self.event.points else " no model")


@rules.on(ChemsPurchased)
def purchase(campaign: Fallout, event: ChemsPurchased) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    side = side_of(campaign, game, event.player)
    crew, dice = side.crew, side.crew.tier * options.chem_dice_per_tier
    yield from DIE.objections(campaign, event)
    if len(event.rolls) != dice:
        rolled = f"{count(dice, 'die', 'dice')}, not {len(event.rolls)}"
        fewer = {"rolls": list(event.rolls[:dice])} if len(event.rolls) > dice else None
        message = f"{crew} is Tier {crew.tier}, so rolls {rolled}."
        yield CHEMS_DICE(message, crew.roster_subject, repair=fewer)
    legends = [Member(legend.name, crew) for legend in event.legends]
    yield from duplicates(crew.roster, legends)

    doses, prices = [], campaign.chem_prices
    for name, bought in event.chems.items():
        if name not in prices:
            yield _not_for_sale(campaign, name)
            continue
        chem, price = prices[name]
        account = chem_account(chem)
        held = crew.balance(account)
        if bought and held + bought > options.dose_limit:
            yield CHEMS_DOSES(
                f"{crew} holds {count(held, 'dose')} of {chem} and buys {bought}, "
                f"and may hold {options.dose_limit} at most.",
                crew.account_subject(account),
            )
        doses.append(
            Posting(CHEMS_BOUGHT, crew, account, bought, f"bought at {price} Caps a dose", game)
        )

    budget, cost = budget_and_cost(campaign, event)
    yield Purchase(CHEMS_BOUGHT, game, event, side, legends, budget, cost)
    yield from doses
    goods = listing(filter(None, [doses and "Chems", legends and "Legends"]))
    why = f"{goods} for {cost}, less a Chem Budget of {budget}"
    yield Posting(CHEMS_BOUGHT, crew, CAPS, -max(cost - budget, 0), why, game)


def budget_and_cost(campaign: Fallout, event: ChemsPurchased) -> tuple[int, int]:
    game, prices = campaign.game(event.game), campaign.chem_prices
    given = leg_up(campaign.options, game, side_of(campaign, game, event.player)).chem_budget
    doses = sum(prices[chem][1] * bought for chem, bought in event.chems.items() if chem in prices)
    return given + sum(event.rolls), doses + sum(legend.cost for legend in event.legends)


def _not_for_sale(campaign: Fallout, name: str) -> Objection:
    known = campaign.options.chem_prices
    hint = did_you_mean(name, known) or f" It has {listing(known) or 'none'}."
    message = say("Option {} has no price for {}.{}", field_called("chem_prices"), name, hint)
    return CHEMS_UNKNOWN(message, Subject("option", "chem_prices"))


@rules.on(ModelsRepositioned)
def reposition(campaign: Fallout, event: ModelsRepositioned) -> Ruling:
    game = campaign.game(event.game)
    assert game.location
    side, account = side_of(campaign, game, event.player), game.location.scouting
    yield Reposition(REPOSITIONED, game, event, side)
    yield Posting(REPOSITIONED, side.crew, account, -event.points, "Repositioning", game)


def doses_to_buy(options: FalloutOptions, held: int) -> int:
    """How many more of a Chem a form offers."""
    if options.enforces(CHEMS_DOSES):
        return max(options.dose_limit - held, 0)
    return max(options.dose_limit, _DOSES_WITH_NO_LIMIT)
