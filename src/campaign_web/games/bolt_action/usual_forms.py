"""Bolt Action: the last touches to the forms that are made from an event's fields."""

from collections.abc import Callable, Mapping

import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.game_pages import Known
from projections.bolt_action import company_sheet
from rules.bolt_action import GameArranged

Controls = Mapping[str, Control]
_SIDES = ("player", "opponent")


def _game(made: Controls, known: Known) -> None:
    """Shows a game's rare terms as menus, which take little room, and only capitals at stake."""
    for name in made.keys() & {"reroll", "capital", "hired_by", "opponent_hired_by"}:
        if made[name].options:
            made[name].kind = "menu"
    if capital := made.get("capital"):
        sides = {name: made[name].value if name in made else known.get(name) for name in _SIDES}
        given = {name: who for name, who in sides.items() if who}
        at_stake = projections.choices(now(), GameArranged, given).get("capital", ())
        capital.depends_on = " ".join(_SIDES)
        capital.options = [(o, on) for o, on in capital.options if on or o.value in at_stake]
    if "roll" in made:
        made["roll"].unpicked = "No roll, so no land"


def _spending(made: Controls, known: Known) -> None:
    if "amount" in made and "player" in known:
        company = company_sheet(now(), known["player"])
        made["amount"].help = f"There are {company.lp} to spend."
        if company.is_formed:
            made["amount"].help += " This buys nothing for the Company, which has its own page."


def _balance(made: Controls, known: Known) -> None:
    if "account" in made and "player" in known:
        units = company_sheet(now(), known["player"]).units.values()
        options = [Option(unit.account, f"XP of {unit.name}") for unit in units]
        account = made["account"]
        account.help = "Leave it empty for Logistics Points."
        account.options = [(option, option.value == account.value) for option in options]
        account.kind = "menu" if options else "hidden"


def _assignment(made: Controls, known: Known) -> None:
    if "player" in made:
        made["player"].unpicked = "Nobody"


TOUCHES: dict[str, Callable[[Controls, Known], None]] = {
    "BalanceAdjusted": _balance,
    "BalanceStated": _balance,
    "GameArranged": _game,
    "GamePlayed": _game,
    "LogisticsSpent": _spending,
    "TerritoryAssigned": _assignment,
}
