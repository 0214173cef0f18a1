"""Bolt Action: a Company between games, and the page of each thing that is done to one unit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now, outline
from campaign_web.forms.controls import Control, Option, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested, only
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import parsed_or_none
from campaign_web.games.bolt_action.unit_fields import equipment_lines
from campaign_web.visitors import own_name, signed_in
from ledger import Draft
from ledger.rulebook import Event, count, name_key
from projections.bolt_action import company_sheet, equipment_cost
from rules.bolt_action import (
    EquipmentRequisitioned,
    ExperienceEarned,
    ModelsReplaced,
    SkillRolled,
    UnitDisbanded,
    UnitPainted,
    UnitPromoted,
    UnitRenamed,
)

_DEEDS: tuple[type[Event], ...] = (
    *(ModelsReplaced, UnitPromoted, SkillRolled, EquipmentRequisitioned),
    *(UnitPainted, UnitRenamed, UnitDisbanded),
)


def company_address(player: str) -> str:
    return url_for("record.play", name="company", player=player)


def company_values(player: str) -> dict[str, Any]:
    """What each page of a Company shows. Reports come first, as they change the units."""
    due = projections.due_from(now(), player, with_references=True)
    return {
        "player": player,
        "company": company_sheet(now(), player),
        "reports": [row for row in due if row.event == ExperienceEarned.__name__],
    }


def _eligible(kind: type[Event], player: str) -> tuple[str, ...]:
    if outline().has_ended:
        return ()
    return projections.choices(now(), kind, {"player": player}).get("unit", ())


def company_page() -> ResponseReturnValue:
    """Each unit as it is, with what can be done to it now."""
    is_organiser = signed_in().is_organiser
    player = own_name() or projections.player_named(now(), request.args.get("player", ""))
    if is_organiser and player not in outline().players:
        abort(404, "That player has left.")
    eligible = {kind.__name__: _eligible(kind, player) for kind in _DEEDS}
    return render_template(
        "games/bolt_action/company.html", eligible=eligible, **company_values(player)
    )


def company_panel() -> str:
    sheet = company_sheet(now(), own_name() or "")
    if not sheet.is_formed:
        return ""
    return render_template("games/bolt_action/company_panel.html", company=sheet)


def _unit_page(kind: type[Event], known: Known) -> ResponseReturnValue | None:
    if "player" in request.form:
        return None  # It was sent from the usual form, which then handles it.
    player, event = known["player"], kind.__name__
    values: dict[str, Any] = {**company_values(player), "event": event}
    company, units = values["company"], values["company"].units
    if not company.is_formed:
        return redirect(company_address(player))
    if "unit" not in known:
        if request.method == "POST":
            return None
        # An organiser may waive a rule, so can pick any unit.
        eligible = {event: _eligible(kind, player) if own_name() else list(units)}
        return render_template(
            "games/bolt_action/units_to_choose.html", eligible=eligible, **values
        )
    unit = next((units[n] for n in units if name_key(n) == name_key(str(known["unit"]))), None)
    if unit is None:
        return None
    fields = own_fields(kind, but=("player", "unit"))
    typed = only(nested(request.form), fields)
    whose = {"player": player, "unit": unit.name}

    def drafts() -> list[Draft]:
        is_empty = kind is EquipmentRequisitioned and not typed
        return [] if is_empty else [Draft(event, typed | whose)]

    def show(feedback: Feedback) -> str:
        choices = projections.choices(now(), kind, whose) | {"men": _men(unit, company.lp)}
        made = {each.name: each for each in controls(fields.values(), typed, choices)}
        order = parsed_or_none(EquipmentRequisitioned, typed | whose)
        return render_template(
            "games/bolt_action/unit.html",
            address=form_address(event, whose),
            unit=unit,
            made=made | equipment_lines(typed) | {"rolls": _chart(unit, typed.get("rolls"))},
            cost=equipment_cost(now(), order) if order else None,
            feedback=feedback,
            **values,
        )

    return enter(drafts, show, then=company_address(player))


def _men(unit: Any, lp: int) -> tuple[Option, ...]:
    return tuple(
        Option(
            str(each.men),
            f"{count(each.men, 'man', 'men')}: {each.cost} LP",
            "Needs the roll" if each.needs_roll else "",
        )
        for each in unit.replacements
        if each.cost <= lp or not own_name()
    )


def _chart(unit: Any, rolled: Any) -> Control:
    options = [
        (Option(str(face), f"{face}: {skill}", effect), str(face) == rolled)
        for face, (skill, effect) in unit.chart.items()
    ]
    return Control(
        kind="buttons",
        name="rolls",
        label="What did the die show?",
        help="Roll again for any number that is not here.",
        required=True,
        options=options,
    )


UNIT_PAGES: dict[str, Callable[[Known], ResponseReturnValue | None]] = {
    kind.__name__: partial(_unit_page, kind) for kind in _DEEDS
}
