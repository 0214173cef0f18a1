"""Bolt Action: the report after a game, on one page for all the units that were in it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms import unfinished
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import only
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import parsed_or_none
from campaign_web.games.bolt_action.army_lists import list_address
from campaign_web.games.bolt_action.unit_ticks import typed_by_unit
from ledger import Draft
from ledger.rulebook import Event
from projections.bolt_action import fate, roster, unreported
from rules.bolt_action import ArmyFielded, CasualtyRolled, ExperienceEarned

_EARNING, _LOSING = ExperienceEarned.__name__, CasualtyRolled.__name__
_WHOSE = ("game", "player", "unit")
_UNTYPED = {"unit", "earns"}
_DEEDS = own_fields(ExperienceEarned, but=_WHOSE)
_LOSSES = own_fields(CasualtyRolled, but=_WHOSE)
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
        self.deeds = whose | only(typed, _DEEDS) if "earns" in typed else None
        losses = only(typed, _LOSSES)
        if isinstance(losses.get("rolls"), str):
            losses["rolls"] = _A_DIE.findall(losses["rolls"])
        self.losses = whose | losses if losses else None
        self.fate = fate(
            now(),
            parsed_or_none(ExperienceEarned, self.deeds) if self.deeds else None,
            parsed_or_none(CasualtyRolled, self.losses) if self.losses else None,
        )

    def line(self, unit: Any) -> _Line:
        legal = projections.choices(now(), ExperienceEarned, self.whose)
        deeds = [f for f in _DEEDS.values() if unit.lacks_experience and legal.get(f.name, True)]
        losses = controls(_LOSSES.values(), self.typed, {"keep": list(unit.weapons)}, self.place)
        return _Line(
            unit,
            self.place,
            controls(deeds, self.typed, {}, self.place),
            dict(zip(_LOSSES, losses, strict=True)),
            self.fate if self.typed.keys() - _UNTYPED else None,
        )


def stored_casualties(event: Event) -> tuple[Event, Known]:
    """For a dispute: the weapons that could be kept are those that the unit had, or has."""
    assert isinstance(event, CasualtyRolled)
    game = projections.game_record(now(), event.game)
    rows = (*roster(now().until(game.entries[0].position if game else None)), *roster(now()))
    own = (row for row in rows if (row.player, row.unit) == (event.player, event.unit))
    return event, {"keep": list(dict.fromkeys(name for row in own for name in row.weapons))}


def after_action(known: Known) -> ResponseReturnValue | None:
    """The report's form, once the list of who played is settled. Each unit starts as a survivor."""
    whose, sent = only(known, ("game", "player")), typed_by_unit(request.form)
    units = {unit.name: unit for unit in unreported(now(), **whose)}
    if request.method == "POST" and not sent:
        return None
    # The query may have the receipt of the form that led here.
    query = {name: value for name, value in request.args.items() if name not in known} | whose
    address = form_address(_EARNING, whose)
    list_page = list_address(whose)
    if not sent and (known != whose or not address.startswith(this_page(query=False))):
        # A report that was left is kept under one address, whichever link leads back to it.
        return redirect(form_address(_EARNING, query))
    if not sent and "_whole" not in request.args and list_page:
        return redirect(form_address(ArmyFielded.__name__, query))
    left_out = []
    if not unfinished.was_sent():
        # The list may have been given since the report was left.
        left_out = [n for n in sent if n not in units and sent[n].keys() - _UNTYPED]
        sent = {name: typed for name, typed in sent.items() if name in units}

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
            address=address,
            list_page=list_page,
            left_out=left_out,
            lines=[each.line(units[n]) for each in shown if (n := each.whose["unit"]) in units],
            feedback=feedback,
        )

    return enter(drafts, show)
