"""Bolt Action: the report after a game, on one page for all the units that were in it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now, this_page
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.submission import enter
from campaign_web.games.bolt_action.army_lists import list_address, part_of, typed_by_unit
from campaign_web.games.bolt_action.unit_fields import parsed
from ledger import Draft
from projections.bolt_action import fate, unreported
from rules.bolt_action import ArmyFielded, CasualtyRolled, ExperienceEarned

_EARNING, _LOSING = ExperienceEarned.__name__, CasualtyRolled.__name__
_WHOSE = ("game", "player", "unit")
_DEEDS = [field for field in own_fields(ExperienceEarned) if field.name not in _WHOSE]
_LOSSES = [field for field in own_fields(CasualtyRolled) if field.name not in _WHOSE]
# A phone's number pad has no comma, so each digit is a die.
_A_DIE = re.compile(r"\d|[^\d\s,.;]+")


class _Line(NamedTuple):
    unit: Any
    place: str
    deeds: list[Control]
    losses: dict[str, Control]
    fate: Any


class _UnitReport:
    """What was typed for one unit."""

    def __init__(self, whose: Known, typed: Known, place: str) -> None:
        self.whose, self.typed, self.place = whose, typed, place
        self.deeds = whose | part_of(typed, _DEEDS) if "earns" in typed else None
        losses = part_of(typed, _LOSSES)
        if isinstance(losses.get("rolls"), str):
            losses["rolls"] = _A_DIE.findall(losses["rolls"])
        self.losses = whose | losses if losses else None
        self.fate = fate(
            now(),
            parsed(ExperienceEarned, self.deeds) if self.deeds else None,
            parsed(CasualtyRolled, self.losses) if self.losses else None,
        )

    def line(self, unit: Any) -> _Line:
        legal = projections.choices(now(), ExperienceEarned, self.whose)
        deeds = [f for f in _DEEDS if unit.lacks_experience and legal.get(f.name, True)]
        losses = controls(_LOSSES, self.typed, {"keep": list(unit.weapons)}, self.place)
        return _Line(
            unit,
            self.place,
            controls(deeds, self.typed, {}, self.place),
            {field.name: made for field, made in zip(_LOSSES, losses, strict=True)},
            self.fate if self.typed.keys() - {"unit", "earns"} else None,
        )


def after_action(known: Known) -> ResponseReturnValue | None:
    """Who played is asked first. Then each starts as a survivor, until something is typed."""
    whose, sent = {name: known[name] for name in ("game", "player")}, typed_by_unit(request.form)
    units = {unit.name: unit for unit in unreported(now(), **whose)}
    if request.method == "POST" and not sent:
        return None
    if not sent and "whole" not in request.args and list_address(whose):
        # The query may have the receipt of the form that led here.
        return redirect(form_address(ArmyFielded.__name__, request.args.to_dict() | whose))

    def reports(names: Iterable[str]) -> list[_UnitReport]:
        return [
            _UnitReport(whose | {"unit": name}, sent.get(name, {}), f"unit.{at}.")
            for at, name in enumerate(names)
        ]

    def drafts() -> list[Draft]:
        # The losses come first, since the next page tells the first few effects.
        told = reports(sent)
        lost = [Draft(_LOSING, each.losses, place=each.place) for each in told if each.losses]
        earning = (each for each in told if each.fate.earns)
        return lost + [Draft(_EARNING, e.deeds, place=e.place) for e in earning if e.deeds]

    def show(feedback: Feedback) -> str:
        # A form that comes back keeps its order, which its errors follow.
        shown = reports(dict.fromkeys([*sent, *units]))
        return render_template(
            "games/bolt_action/after_action.html",
            game=projections.game_record(now(), whose["game"]),
            address=this_page(),
            lines=[each.line(units[n]) for each in shown if (n := each.whose["unit"]) in units],
            feedback=feedback,
        )

    return enter(drafts, show)
