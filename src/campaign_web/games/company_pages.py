"""Bolt Action's Company on one page: the list for a game, and the report after it."""

from typing import Any, NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club, now
from campaign_web.forms.controls import Control, Option, control, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested
from campaign_web.forms.submission import enter
from ledger import Draft
from ledger.rulebook import Event
from projections.bolt_action import games, roster
from rules.bolt_action import ArmyFielded, CasualtyRolled, ExperienceEarned, FieldedUnit

_MOST_KILLS = 8
_WHOSE = ("game", "player", "unit")
_DEEDS = [field for field in own_fields(ExperienceEarned) if field.name not in _WHOSE]
_LOSSES = [field for field in own_fields(CasualtyRolled) if field.name not in _WHOSE]
_AT_BASE = [field for field in ledger.fields_of(FieldedUnit) if field.name != "unit"]


class UnitLine(NamedTuple):
    unit: Any
    place: str
    controls: list[Control]
    more: list[Control]
    is_touched: bool
    is_taken: bool = True


def _units(player: str) -> dict[str, Any]:
    return {row.unit: row for row in roster(now()) if row.player == player}


def _sent() -> dict[str, dict[str, Any]]:
    """What was typed for each unit, by its name."""
    lines = nested(request.form).get("unit")
    return (
        {str(line.get("unit")): line for line in lines if isinstance(line, dict)}
        if isinstance(lines, list)
        else {}
    )


def _part(typed: dict[str, Any], fields: list[ledger.Field]) -> Known:
    return {field.name: typed[field.name] for field in fields if field.name in typed}


def _parsed(draft: Draft) -> Event:
    return ledger.parse_event(now().ruleset, draft.event, draft.fields)


def after_action(known: Known) -> ResponseReturnValue | None:
    """Every fielded unit starts as a survivor, and the player touches only what happened."""
    whose, sent = {name: known[name] for name in ("game", "player")}, _sent()
    row = projections.due_row(now(), ExperienceEarned, whose)
    names = list(sent) or [entry["unit"] for entry in (row.entries if row else ())]
    if not names or (request.method == "POST" and not sent):
        return None

    def drafts() -> list[Draft]:
        earned, lost = [], []
        for at, (name, typed) in enumerate(sent.items()):
            own, place = {**whose, "unit": name}, f"unit.{at}."
            if losses := _part(typed, _LOSSES):
                lost.append(Draft(CasualtyRolled.__name__, own | losses, place=place))
            if not (losses and _lost_all(lost[-1])):
                earned.append(
                    Draft(ExperienceEarned.__name__, own | _part(typed, _DEEDS), place=place)
                )
        return earned + lost

    def show(feedback: Feedback) -> str:
        units = _units(whose["player"])
        lines = [
            _report_line(units[name], whose, sent.get(name, {}), f"unit.{at}.")
            for at, name in enumerate(names)
            if name in units
        ]
        return render_template(
            "games/after_action.html",
            game=projections.game_record(now(), whose["game"]),
            address=form_address(ExperienceEarned.__name__, whose),
            list_address=_list_address(whose),
            lines=lines,
            feedback=feedback,
        )

    return enter(drafts, show)


def _list_address(whose: Known) -> str | None:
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


def army_list(known: Known) -> ResponseReturnValue | None:
    """The units to tick, with their points counted against the limit."""
    whose, sent, typed = (
        {name: known[name] for name in ("game", "player")},
        _sent(),
        nested(request.form),
    )
    units = _units(whose["player"])
    if not units or (request.method == "POST" and not sent):
        return None
    rest = [field for field in own_fields(ArmyFielded) if not field.required]

    def drafts() -> list[Draft]:
        taken = {name: _part(line, _AT_BASE) for name, line in sent.items() if "taken" in line}
        listed = [{"unit": name, **part} if part else name for name, part in taken.items()]
        return [
            Draft(ArmyFielded.__name__, {**whose, "units": listed or None, **_part(typed, rest)})
        ]

    def show(feedback: Feedback) -> str:
        lines = [
            _list_line(unit, sent.get(name, {}), f"unit.{at}.")
            for at, (name, unit) in enumerate(units.items())
        ]
        side = (
            row
            for row in games(now())
            if (row.game, row.player) == (whose["game"], whose["player"])
        )
        return render_template(
            "games/army_list.html",
            game=projections.game_record(now(), whose["game"]),
            address=form_address(ArmyFielded.__name__, whose),
            lines=lines,
            more=controls(rest, typed, {}),
            limit=next((row.points_limit for row in side), None),
            points=_points(drafts(), whose)
            or sum(line.unit.price for line in lines if line.is_taken),
            feedback=feedback,
        )

    return enter(drafts, show, then=form_address(ExperienceEarned.__name__, whose))


def _list_line(unit: Any, typed: dict[str, Any], place: str) -> UnitLine:
    choices = {
        "men": range(1, unit.men + 1),
        "weapons": list(unit.weapons),
        "upgrades": unit.upgrades,
    }
    fields = (f for f in _AT_BASE if (unit.men > 1 if f.name == "men" else choices[f.name]))
    parts = [
        control(f, typed.get(f.name), [Option(str(c)) for c in choices[f.name]], place)
        for f in fields
    ]
    return UnitLine(unit, place, parts, [], bool(_part(typed, _AT_BASE)), "taken" in typed)


def _points(drafts: list[Draft], whose: Known) -> int | None:
    """What the rules make of a list with some men left at base. Others are simply added up."""
    if all(isinstance(unit, str) for unit in drafts[0].fields["units"] or ()):
        return None
    try:
        after = club().book.propose(*drafts).waiving("Only counted").after
    except ledger.MalformedError:
        return None
    sides = (
        row for row in games(after) if (row.game, row.player) == (whose["game"], whose["player"])
    )
    return next((row.points_fielded for row in sides), None)
