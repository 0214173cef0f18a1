"""Bolt Action's Company on one page: a line for each unit, and the report after a game."""

from typing import Any, NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested
from campaign_web.forms.submission import enter
from ledger import Draft
from ledger.rulebook import Event
from projections.bolt_action import roster
from rules.bolt_action import ArmyFielded, CasualtyRolled, ExperienceEarned

_MOST_KILLS = 8
_WHOSE = ("game", "player", "unit")
_DEEDS = [field for field in own_fields(ExperienceEarned) if field.name not in _WHOSE]
_LOSSES = [field for field in own_fields(CasualtyRolled) if field.name not in _WHOSE]


class UnitLine(NamedTuple):
    unit: Any
    place: str
    controls: list[Control]
    more: list[Control]
    is_touched: bool
    is_taken: bool = True


def units_of(player: str) -> dict[str, Any]:
    return {row.unit: row for row in roster(now()) if row.player == player}


def typed_by_unit(form: MultiDict[str, str]) -> dict[str, dict[str, Any]]:
    """What was typed for each unit, by its name."""
    lines = nested(form).get("unit")
    return (
        {str(line.get("unit")): line for line in lines if isinstance(line, dict)}
        if isinstance(lines, list)
        else {}
    )


def part_of(typed: dict[str, Any], fields: list[ledger.Field]) -> Known:
    return {field.name: typed[field.name] for field in fields if field.name in typed}


def _parsed(draft: Draft) -> Event:
    return ledger.parse_event(now().ruleset, draft.event, draft.fields)


def after_action(known: Known) -> ResponseReturnValue | None:
    """Every fielded unit starts as a survivor, and the player touches only what happened."""
    whose, sent = {name: known[name] for name in ("game", "player")}, typed_by_unit(request.form)
    row = projections.due_row(now(), ExperienceEarned, whose)
    names = list(sent) or [entry["unit"] for entry in (row.entries if row else ())]
    if not names or (request.method == "POST" and not sent):
        return None

    def drafts() -> list[Draft]:
        earned, lost = [], []
        for at, (name, typed) in enumerate(sent.items()):
            own, place = {**whose, "unit": name}, f"unit.{at}."
            if losses := part_of(typed, _LOSSES):
                lost.append(Draft(CasualtyRolled.__name__, own | losses, place=place))
            if not (losses and _lost_all(lost[-1])):
                earned.append(
                    Draft(ExperienceEarned.__name__, own | part_of(typed, _DEEDS), place=place)
                )
        return earned + lost

    def show(feedback: Feedback) -> str:
        units = units_of(whose["player"])
        lines = [
            _report_line(units[name], whose, sent.get(name, {}), f"unit.{at}.")
            for at, name in enumerate(names)
            if name in units
        ]
        return render_template(
            "games/after_action.html",
            game=projections.game_record(now(), whose["game"]),
            address=form_address(ExperienceEarned.__name__, whose),
            list_address=list_address(whose),
            lines=lines,
            feedback=feedback,
        )

    return enter(drafts, show)


def list_address(whose: Known) -> str | None:
    may_list = projections.open_games(now(), ArmyFielded, whose["player"], whose["game"])
    return form_address(ArmyFielded.__name__, whose) if all(may_list.values()) else None


def _lost_all(draft: Draft) -> bool:
    """Whether every fielded model was removed."""
    whose = {name: draft.fields[name] for name in _WHOSE}
    most = projections.choices(now(), CasualtyRolled, whose).get("removed", ())[-1:]
    try:
        losses = _parsed(draft)
    except ledger.MalformedError:
        return False
    assert isinstance(losses, CasualtyRolled)
    return most == (len(losses.rolls or ()) or losses.removed,)


def _report_line(unit: Any, whose: Known, typed: dict[str, Any], place: str) -> UnitLine:
    own = {**whose, "unit": unit.unit}
    legal = projections.choices(now(), ExperienceEarned, own)
    deeds = [field for field in _DEEDS if legal.get(field.name, True)]
    dice, *others = (field for field in _LOSSES if field.name != "keep" or unit.weapons)
    counts = {field.name: range(1, _MOST_KILLS + 1) for field in deeds}
    shown = controls([*deeds, dice], typed, counts, place)
    shown[-1].label = "Casualty dice"
    more = controls(others, typed, {"keep": list(unit.weapons)}, place)
    return UnitLine(unit, place, shown, more, len(typed) > 1)
