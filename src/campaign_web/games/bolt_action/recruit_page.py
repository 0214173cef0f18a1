"""Bolt Action: recruiting. First what sort of unit, and then its price and its dice."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms.controls import controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested, only
from campaign_web.forms.submission import enter
from campaign_web.games.bolt_action import unit_fields
from campaign_web.games.bolt_action.unit_fields import HQS, SORTS
from campaign_web.games.bolt_action.unit_pages import company_address, company_values
from ledger import Draft
from ledger.rulebook import name_key
from projections.bolt_action import company_sheet
from rules.bolt_action import RecruitRolled

_RECRUITING = RecruitRolled.__name__
_DICE = own_fields(RecruitRolled, but=("player", "unit"))


def recruit_page(known: Known) -> ResponseReturnValue | None:
    if "player" in request.form:
        return None  # It was sent from the usual form, which then handles it.
    player = known["player"]
    sheet = company_sheet(now(), player)
    if not sheet.is_formed:
        return redirect(company_address(player))
    slots = {name_key(slot): slot for slot in sheet.open_slots}

    def placed(unit: Known) -> Known | None:
        """In its usual slot or, for a squad, in any with room. None if there is no room."""
        usual = "squad" if unit["kind"] == "squad" else (unit.get("slot") or unit["kind"])
        if not (sheet.has_selector or usual in HQS):
            return {name: value for name, value in unit.items() if name != "slot"}
        wanted = [usual, *HQS] if usual == "squad" else [usual]
        slot = next((slots[key] for key in map(name_key, wanted) if key in slots), None)
        return unit | {"slot": slot} if slot else None

    own = {name: ledger.given_fields(unit.bought) for name, unit in sheet.units.items()}
    starts = {
        "sort": {name: placed(unit) for name, unit in SORTS.items()},
        "like": {name: placed(unit_fields.with_its_size(unit)) for name, unit in own.items()},
    }
    start = next((starts[by].get(request.args[by]) for by in starts if by in request.args), None)
    if request.method != "POST" and not (start or "other" in request.args):
        offered = {by: [name for name in units if units[name]] for by, units in starts.items()}
        address = form_address(_RECRUITING, {"player": player})
        values = company_values(player) | {"offered": offered, "address": address}
        return render_template("games/bolt_action/recruit_sorts.html", **values)

    typed = nested(request.form)
    unit = typed.get("unit") if request.method == "POST" else _blank(start or {})
    unit = unit if isinstance(unit, dict) else {}
    dice = only(typed, _DICE)

    def drafts() -> list[Draft]:
        unit_fields.require_sizes({"unit.": unit})
        return [Draft(_RECRUITING, {**dice, "player": player, "unit": unit})]

    def show(feedback: Feedback) -> str:
        quote = unit_fields.quoted(player, unit, request.form.getlist("using[]"))
        choices = projections.choices(now(), RecruitRolled, {"player": player})
        choices["using"] = quote.helped_by if quote else choices["using"]
        made = {each.name: each for each in controls(_DICE.values(), dice, choices)}
        made["quality_roll"].help = "Needed only if it arrives, and is not inexperienced."
        return render_template(
            "games/bolt_action/recruit.html",
            address=this_page(),
            unit=unit_fields.unit_controls(unit, "unit.", sheet.open_slots),
            quote=quote,
            has_cost="cost" in unit,
            dice=made,
            feedback=feedback,
            **company_values(player),
        )

    return enter(drafts, show)


def _blank(like: Known) -> Known:
    """A recruit like this unit, but without its name and its paint."""
    own = {name: value for name, value in like.items() if name not in ("name", "painted")}
    return {"quality": "regular", **own}
