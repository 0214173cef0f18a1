"""Bolt Action: the units of an army list as boxes to tick, each with its strength."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from flask import render_template, request
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

import ledger
from campaign_web.club import club, now
from campaign_web.forms import unfinished
from campaign_web.forms.controls import Control, Option, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested, only, rows_in
from campaign_web.forms.typed_events import parsed, parsed_or_none
from ledger import Draft
from projections.bolt_action import as_listed, company_sheet, list_check, list_terms, roster
from rules.bolt_action import ArmyFielded

_MOST_BUTTONS = 20
_FORMAT = {name: field for name, field in own_fields(ArmyFielded).items() if not field.required}


class _Line(NamedTuple):
    unit: Any
    """The unit at the strength with which it would be fielded."""
    place: str
    is_taken: bool
    is_whole: bool
    controls: list[Control]


def typed_by_unit(form: MultiDict[str, str]) -> dict[str, Known]:
    """What was typed for each unit, by its name."""
    return {str(line.get("unit")): line for line in rows_in(nested(form).get("unit"))}


class NewList:
    """The units to tick, as a form has them."""

    def __init__(
        self, whose: Known, form: MultiDict[str, str], missing: Sequence[str] = ()
    ) -> None:
        """The units that are `missing` joined the Company after the game."""
        self.player, self.sent, self.typed = whose["player"], typed_by_unit(form), nested(form)
        self.units = {
            row.unit: row
            for row in roster(now())
            if row.player == self.player and row.unit not in missing
        }
        if not unfinished.was_sent():
            # A list that was kept may have a unit that has fallen since.
            self.sent = {name: line for name, line in self.sent.items() if name in self.units}
        taken = ((name, line) for name, line in self.sent.items() if "taken" in line)
        self.listed = [_entry(name, self.units.get(name), line) for name, line in taken]
        fields = {**whose, "units": self.listed or None, **only(self.typed, _FORMAT)}
        self.draft = Draft(ArmyFielded.__name__, fields)

    def values(self, *game: Draft) -> dict[str, Any]:
        """What its page shows. The list is judged after this `game`, if that is not in yet."""
        fielded, faults = _checked([*game, self.draft] if self.listed else game)
        company = company_sheet(now(), self.player)
        return _ticks(self.units, self.sent, fielded) | {
            "format": controls(_FORMAT.values(), self.typed, {}) if company.has_selector else [],
            "skills": {name: unit.skills for name, unit in company.units.items()},
            "faults": faults,
        }


class StoredList:
    """A list that is in, to be disputed or corrected: the same ticks, on the roster of its day."""

    def __init__(self, given: Known, place: str) -> None:
        self._given = given
        then, fielded = as_listed(now(), parsed(ArmyFielded, given))
        # One that names a unit that was not there has to be retyped.
        self.fields = ("units",) if fielded and len(fielded) == len(given["units"]) else ()
        owners = {row.player for row in fielded}
        self._units = {row.unit: row for row in roster(then) if row.player in owners}
        self._sent = stored = {row.unit: _as_ticked(self._units[row.unit], row) for row in fielded}
        if request.method == "POST":
            sent = typed_by_unit(request.form).items()
            self._sent = {name: line for name, line in sent if name in self._units}
        # What was not touched stays as it is written, and in its place.
        entries = dict(zip(stored, given["units"], strict=False))
        listed = []
        for name in dict.fromkeys([*stored, *self._sent]):
            line = self._sent.get(name, {})
            if "taken" in line:
                is_as_stored = line == stored.get(name)
                listed.append(
                    entries[name] if is_as_stored else _entry(name, self._units[name], line)
                )
        self.picked = {"units": listed} if self.fields else {}

    def html(self, feedback: Feedback) -> Markup:
        if not self.fields:
            return Markup()
        event = parsed_or_none(ArmyFielded, self._given | self.picked)
        terms = list_terms(now(), self._given["game"], self._given["player"])
        page = render_template(
            "games/bolt_action/units_to_pick.html",
            **_ticks(self._units, self._sent, as_listed(now(), event)[1] if event else ()),
            limit=terms and terms.points_limit,
            feedback=feedback,
            format=[],
            skills={},
            faults=None,
        )
        return Markup(page)


def _ticks(units: Known, sent: dict[str, Known], fielded: Sequence[Any]) -> dict[str, Any]:
    priced = units | {row.unit: row for row in fielded}
    lines = [
        _Line(
            priced[name],
            f"unit.{at}.",
            "taken" in sent.get(name, {}),
            not _left_at_base(unit, sent.get(name, {})),
            _strength_controls(unit, sent.get(name, {}), f"unit.{at}."),
        )
        for at, (name, unit) in enumerate(units.items())
    ]
    return {"lines": lines, "fielded": fielded, "points": sum(unit.price for unit in fielded)}


def _as_ticked(unit: Any, fielded: Any) -> Known:
    """What the form sends for a unit that goes at this strength."""
    taken = {key: number for key, *_, number in _numbers(fielded)}
    numbers = {key: str(taken.get(key, _fewest(field))) for key, field, *_ in _numbers(unit)}
    return {"unit": unit.unit, "taken": "yes", **numbers}


def _entry(name: str, unit: Any, typed: Known) -> str | Known:
    """A unit as an army list has it. One that is not on the roster is left for the rules."""
    part = _left_at_base(unit, typed) if unit else {}
    return {"unit": name, **part} if part else name


def _checked(trial: Sequence[Draft]) -> tuple[Sequence[Any], Sequence[str]]:
    if not trial:
        return (), ()
    try:
        check = list_check(club().book.propose(*trial))
    except ledger.MalformedError as error:
        return (), [problem.message for problem in error.problems]
    return check.units, check.faults


def _numbers(unit: Any) -> Iterator[tuple[str, str, str, int]]:
    """For each part of a unit's strength: its control, its field, its name and its whole number."""
    held = {
        "men": {"Men": unit.men} if unit.men > 1 else {},
        "weapons": unit.weapons,
        "upgrades": Counter(unit.upgrades),
    }
    for field, wholes in held.items():
        for name, whole in wholes.items():
            key = field if field == "men" else f"{field} {name}".replace(".", " ")
            yield key, field, name, whole


def _fewest(field: str) -> int:
    return 1 if field == "men" else 0


def _strength_controls(unit: Any, typed: Known, place: str) -> list[Control]:
    made = []
    for key, field, name, whole in _numbers(unit):
        control = Control(kind="digits", name=place + key, label=name, required=True)
        control.value = str(typed.get(key, whole))
        if whole <= _MOST_BUTTONS:
            numbers = map(str, range(_fewest(field), whole + 1))
            control.kind = "buttons"
            control.options = [(Option(number), number == control.value) for number in numbers]
        made.append(control)
    return made


def _left_at_base(unit: Any, typed: Known) -> Known:
    """The fields in which a unit is not whole. Each names all that is taken, as the rules need."""
    taken: Known = {"men": None, "weapons": {}, "upgrades": []}
    touched = set()
    for key, field, name, whole in _numbers(unit):
        number = str(typed.get(key, whole))
        if number != str(whole):
            touched.add(field)
        if field == "men":
            taken["men"] = number
        elif field == "weapons":
            taken["weapons"][name] = number
        else:
            taken["upgrades"] += [name] * next((n for n in range(whole) if str(n) == number), whole)
    return {field: value for field, value in taken.items() if field in touched}
