"""Choosing Chems in secret, from the price list and with the ledger's own total."""

from contextlib import suppress
from typing import Any

from flask import request

import ledger
import projections
from campaign_web.club import club, now, signed_in
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import KEY, VALUE
from campaign_web.games.fallout_factions.steps import Step, buttons, parsed
from ledger.rulebook import Event, count
from projections.fallout_factions import chem_bill
from rules.fallout_factions import ChemsPurchased

_MOST_DICE, _MOST_DOSES = 20, 10


def sealed_chems() -> ChemsPurchased | None:
    """The visitor's own choice, which they may change until it is shown."""
    events = (e for each in club().book.held(signed_in()) if each.is_sealed for e in each.events)
    return next((event for event in events if isinstance(event, ChemsPurchased)), None)


class Buying(Step):
    template = "games/fallout/chems.html"
    fits_on_the_card = False

    def __init__(self, kind: type[Event], known: Known, typed: Known) -> None:
        if request.method == "GET" and (sealed := sealed_chems()):
            typed = ledger.given_fields(sealed)
        super().__init__(kind, known, typed)

    def fields(self) -> Known:
        fields = super().fields()
        if isinstance(chems := fields.get("chems"), dict):
            fields["chems"] = {chem: doses for chem, doses in chems.items() if doses != "0"}
        return {"rolls": [], **fields}

    def _choice(self) -> ChemsPurchased:
        """As much of it as can be read yet."""
        fields: Known = {name: self.known[name] for name in ("game", "player")} | {"rolls": []}
        for name in self.typed.keys() & {"rolls", "chems", "legends"}:
            with suppress(ledger.MalformedError):
                parsed(ChemsPurchased, more := fields | {name: self.typed[name]})
                fields = more
        return parsed(ChemsPurchased, fields)

    def tailored(self, controls: list[Control]) -> list[Control]:
        choice = self._choice()
        bill = chem_bill(now(), choice)
        faces = projections.choices(now(), self.kind, self.known).get("rolls", ())
        rolled = {f"rolls.{at}": roll for at, roll in enumerate(choice.rolls)}
        made = {each.name: each for each in controls}
        if faces and bill.dice and bill.dice <= _MOST_DICE:
            options = [Option(str(face)) for face in faces]
            dice = [
                buttons(
                    f"rolls.{at}", f"Die {at + 1}" if bill.dice > 1 else "The die", options, rolled
                )
                for at in range(bill.dice)
            ]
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

    def values(self) -> dict[str, Any]:
        return {"bill": chem_bill(now(), self._choice())}
