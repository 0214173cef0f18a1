"""What a crew can buy in step 7, and what its choice comes to."""

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from rules.fallout_factions import ChemsPurchased, Fallout
from rules.fallout_factions.boston import CAPS, chem_account
from rules.fallout_factions.chems import CHEMS_DICE, budget_and_cost, doses_to_buy


class ChemForSale(Struct, frozen=True):
    chem: str
    price: int
    held: int
    most: int
    """The doses that can still be bought."""


class ChemBill(Struct, frozen=True):
    """The price list, and what a choice from it comes to."""

    dice: int | None
    """None if the club lets a crew roll any number."""
    for_sale: tuple[ChemForSale, ...]
    budget: int
    cost: int
    caps: int
    """What the crew has, which pays for all beyond the budget."""

    @property
    def caps_spent(self) -> int:
        return max(self.cost - self.budget, 0)


@query
def chem_bill(replay: Replay[Fallout], choice: ChemsPurchased) -> ChemBill:
    """The prices, and the total of a choice that may be unfinished."""
    campaign, options = replay.campaign, replay.campaign.options
    crew = campaign.player(choice.player)
    for_sale = []
    for chem, price in options.chem_prices.items():
        held = crew.balance(chem_account(chem))
        for_sale.append(ChemForSale(chem, price, held, doses_to_buy(options, held)))
    dice = crew.tier * options.chem_dice_per_tier if options.enforces(CHEMS_DICE) else None
    return ChemBill(dice, tuple(for_sale), *budget_and_cost(campaign, choice), crew.balance(CAPS))
