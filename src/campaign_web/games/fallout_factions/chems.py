"""Choosing Chems in secret, from the price list and with the ledger's own total."""

from flask import request

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import KEY, VALUE, only
from campaign_web.forms.typed_events import parsed, parsed_or_none
from campaign_web.games.fallout_factions.steps import Step, buttons
from campaign_web.visitors import own_sealed
from ledger.rulebook import Event, count, name_key
from projections.fallout_factions import ChemBill, chem_bill
from rules.fallout_factions import ChemsPurchased

_MOST_DICE, _MOST_DOSES = 20, 10


class ChemsStep(Step):
    template = "games/fallout/chems.html"
    fits_on_the_card = False

    def __init__(self, kind: type[Event], known: Known, typed: Known) -> None:
        # A player may change their own choice until it is shown.
        game = name_key(known["game"])
        if request.method == "GET":
            for sealed in own_sealed(ChemsPurchased):
                if name_key(sealed.game) == game:
                    typed = ledger.given_fields(sealed)
        super().__init__(kind, known, typed)

    def fields(self) -> Known:
        fields = super().fields()
        if isinstance(chems := fields.get("chems"), dict):
            fields["chems"] = {chem: doses for chem, doses in chems.items() if doses != "0"}
        return {"rolls": [], **fields}

    def _choice(self) -> ChemsPurchased:
        """The purchase, made of those typed fields that can be read so far."""
        fields: Known = only(self.known, ("game", "player")) | {"rolls": []}
        for name in self.typed.keys() & {"rolls", "chems", "legends"}:
            more = fields | {name: self.typed[name]}
            if parsed_or_none(ChemsPurchased, more):
                fields = more
        return parsed(ChemsPurchased, fields)

    @property
    def bill(self) -> ChemBill:
        return chem_bill(now(), self._choice())

    def tailored(self, controls: list[Control]) -> list[Control]:
        choice, bill = self._choice(), self.bill
        faces = projections.choices(now(), self.kind, self.known).get("rolls", ())
        rolled = {f"rolls.{at}": roll for at, roll in enumerate(choice.rolls)}
        made = {each.name: each for each in controls}
        if faces and bill.dice and bill.dice <= _MOST_DICE:
            options = [Option(str(face)) for face in faces]
            labels = [f"Die {at + 1}" for at in range(bill.dice)] if bill.dice > 1 else ["The die"]
            dice = [buttons(f"rolls.{at}", each, options, rolled) for at, each in enumerate(labels)]
            made["rolls"] = Control(kind="parts", name="rolls", label="", parts=dice)
        rows = []
        for at, each in enumerate(bill.for_sale):
            name, amounts = f"chems.{at}.{VALUE}", range(min(each.most, _MOST_DOSES) + 1)
            price = count(each.price, "Cap") + (f", and you hold {each.held}" if each.held else "")
            options, bought = [Option(str(n)) for n in amounts], choice.chems.get(each.chem, 0)
            rows.append(Control(kind="hidden", name=f"chems.{at}.{KEY}", label="", value=each.chem))
            rows.append(buttons(name, each.chem, options, {name: bought}, price))
        made["chems"] = Control(kind="parts prices", name="chems", label="Doses to buy", parts=rows)
        return [made[name] for name in ("rolls", "chems", "legends") if made.get(name)]
