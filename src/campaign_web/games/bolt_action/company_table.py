"""Bolt Action: a new Company as a table, on its own page or in a newcomer's form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import render_template, request
from markupsafe import Markup

from campaign_web.club import club, now
from campaign_web.forms.controls import Option, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import only, rows_in
from campaign_web.forms.typed_events import parsed_or_none
from campaign_web.games.bolt_action import unit_fields
from campaign_web.games.bolt_action.unit_fields import HQS, SORTS, new_unit, slot_name
from projections.bolt_action import company_points, list_check
from rules.bolt_action import CompanyFormed

_OF_THE_SELECTOR = own_fields(CompanyFormed, but=("player", "units"))
_MOST_UNITS = 100


class _Line(NamedTuple):
    place: str
    group: str
    controls: dict[str, Any]
    quote: Any
    has_cost: bool
    is_open: bool
    can_fill_in: bool
    """Whether it is the first of several of its kind, and others have no cost yet."""


class CompanyTable:
    """What was typed, after any button such as Copy. A newcomer is no `player` yet."""

    def __init__(self, typed: Known, place: str = "", player: str | None = None) -> None:
        """`place` begins the name of each control."""
        self._place, self._player = place, player
        # A resumed form is as it was before its last button, which therefore takes effect again.
        pressed = request.form.getlist("_refresh")
        button = pressed[-1] if pressed else ""
        self._units, self._in_hand = _after(button, rows_in(typed.get("units")))
        self._selector = only(typed, _OF_THE_SELECTOR)

    @classmethod
    def of_a_list(cls, read: Known, place: str = "", player: str | None = None) -> "CompanyTable":
        """Filled in from a list builder's roster."""
        units = list(map(unit_fields.with_its_size, rows_in(read.get("units"))))
        return cls({**read, "units": units}, place, player)

    @property
    def fields(self) -> Known:
        return {**self._selector, "units": self._units}

    def require_whole(self) -> None:
        unit_fields.require_sizes({f"units.{at}.": unit for at, unit in enumerate(self._units)})

    def html(self, feedback: Feedback) -> Markup:
        units, player = self._units[:_MOST_UNITS], self._player
        slots = (
            str(each.get("slot") or each.get("kind", "")) for each in [*SORTS.values(), *units]
        )
        others = [slot for slot in dict.fromkeys(slots) if slot and slot not in HQS]
        whole = player and parsed_or_none(CompanyFormed, {**self.fields, "player": player})
        check = list_check(club().book.propose(whole)) if whole else None
        lines = self._lines(units, [*HQS, *others], check.at_fault if check else ())
        limits = {"slots": [Option(slot) for slot in others]}
        selector = controls(_OF_THE_SELECTOR.values(), self._selector, limits, self._place)
        for pair in (pair for made in selector for pair in made.parts):
            pair.parts[1].label = slot_name(pair.label)
        page = render_template(
            "games/bolt_action/company_table.html",
            player=player,
            lines=lines,
            groups=[*HQS.values(), "Additional units"],
            in_hand=self._in_hand,
            sorts=SORTS,
            selector=selector,
            points=sum(line.quote.price for line in lines if line.quote and line.has_cost),
            limit=company_points(now()),
            faults=check.faults if check else None,
            feedback=feedback,
        )
        return Markup(page)

    def _lines(self, units: list[Known], slots: list[str], at_fault: Sequence[str]) -> list[_Line]:
        squad = next((unit for unit in units if unit.get("kind") == "squad"), None)
        lines = []
        for at, unit in enumerate(units):
            place = f"{self._place}units.{at}."
            # Of a new unit, only a squad has more to give than its cost.
            is_new_squad = unit.get("kind") == "squad" and (unit is squad or at == self._in_hand)
            is_in_hand = at == self._in_hand if "cost" in unit else is_new_squad
            lines.append(
                _Line(
                    place,
                    HQS.get(str(unit.get("slot")), "Additional units"),
                    unit_fields.unit_controls(unit, place, slots),
                    unit_fields.quoted(self._player, unit),
                    "cost" in unit,
                    is_in_hand or unit.get("name") in at_fault,
                    unit is squad and any(_is_blank_like(unit, other) for other in units),
                )
            )
        return lines


def _after(button: str, units: list[Known]) -> tuple[list[Known], int | None]:
    """The units after a button such as `copy 3`, and the one that is to be worked on next."""
    verb, _, what = button.partition(" ")
    names = [unit.get("name") for unit in units]
    if verb == "add" and what in SORTS:
        name = "Squad 1" if what == "Squad" else what
        return [*units, new_unit(SORTS[what] | {"name": name}, names)], len(units)
    at = next((at for at in range(len(units)) if str(at) == what), None)
    if at is None:
        return units, None
    unit = units[at]
    if verb == "copy":
        like = {n: value for n, value in unit.items() if n != "slot" or str(value) not in HQS}
        return [*units, new_unit(like, names)], len(units)
    if verb == "fill":
        shared = {n: value for n, value in unit.items() if n not in ("name", "slot")}
        units = [each | shared if _is_blank_like(unit, each) else each for each in units]
        return units, next((at for at, each in enumerate(units) if "cost" not in each), None)
    if verb == "remove":
        return units[:at] + units[at + 1 :], None
    return units, at


def _is_blank_like(unit: Known, other: Known) -> bool:
    return other is not unit and "cost" not in other and other.get("kind") == unit.get("kind")
