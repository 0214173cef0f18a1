"""The house rules: one page on which the organiser changes them, and anyone reads them."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import inspect, to_builtins

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, control, shape_of
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.sent_form import shown_at
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import require
from campaign_web.visitors import organiser, visitor

routes = Blueprint("settings", __name__)

NEW_CURRENCY = "+"
"""What a reward names as its currency, for the one that is being added on the same page."""
_REWARD = ("amount", "account", "when", "feature")


@routes.route("/house-rules", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    person = visitor()
    if request.method == "GET" and not (person and person.is_organiser):
        return render_template("house_rules.html", sentences=projections.house_rules(now()))
    organiser()
    # A form is read against the campaign as it showed it, whatever has been stored since.
    at = shown_at() or 0
    club = projections.settings(now().known_at(at) if 0 < at < len(now().history) else now())

    def drafts() -> list[ledger.Draft]:
        return ledger.option_changes(
            now(),
            _sent(club),
            from_the_start=request.form.get("from") == "start",
            shown_at=at,
            renamed={was: name for name, was in _old_names().items() if was},
        )

    def show(feedback: Feedback) -> str:
        values = _typed(club) if request.method == "POST" else _stored(club)
        return render_template(
            "settings.html",
            club=club,
            values=values,
            control_of=lambda setting: _control(setting, values[setting.field.name]),
            old_names=_old_names() if request.method == "POST" else {n: n for n in club.currencies},
            is_a_mapping=_is_a_mapping,
            new_currency=NEW_CURRENCY,
            feedback=feedback,
        )

    return enter(drafts, show, then=url_for(".settings"))


def _settings(club: projections.Settings) -> Iterator[Any]:
    return (setting for part in club.parts for setting in part.settings)


def _is_a_mapping(setting: Any) -> bool:
    return shape_of(setting.field.type, inspect.DictType) is not None


def _control(setting: Any, value: Any) -> Control:
    listed = list(value) if isinstance(value, tuple) else value
    made = control(setting.field, listed, setting.choices)
    made.label, made.help, made.required = setting.meaning, "", True
    return made


def _stored(club: projections.Settings) -> dict[str, Any]:
    """What the form shows. A mapping is a list of rows, since two may be typed with one name."""
    values = {
        each.field.name: list(each.value.items()) if _is_a_mapping(each) else each.value
        for each in _settings(club)
    }
    return values | {
        "accounts": list(club.currencies.items()),
        "rewards": to_builtins(list(club.rewards)),
        "rules_off": club.rules_off,
    }


def _typed(club: projections.Settings) -> dict[str, Any]:
    """What the form shows once it has been sent. A row is removed by emptying its first box."""
    form = request.form
    values: dict[str, Any] = {}
    for setting in _settings(club):
        name = setting.field.name
        unticked = "false" if shape_of(setting.field.type, inspect.BoolType) else ""
        values[name] = _pairs(name) if _is_a_mapping(setting) else form.get(name, unticked).strip()
    accounts = _pairs("accounts")
    rewards = [dict(zip(_REWARD, row, strict=True)) for row in _rows("rewards", *_REWARD)]
    for reward in rewards:
        if reward["account"] == NEW_CURRENCY:
            fresh = [name for name, _ in accounts if name not in club.currencies]
            added = [name for name in fresh if not _old_names()[name]] or fresh
            reward["account"] = added[-1] if added else ""
    rules = [switch.rule for part in club.parts for switch in part.switches]
    off = [rule for rule in club.rules_off if rule not in rules]
    off += (rule for rule in rules if rule not in form.getlist("on[]"))
    return values | {"accounts": accounts, "rewards": rewards, "rules_off": off}


def _old_names() -> dict[str, str]:
    """For each currency that was sent, what it was called when the form was first shown."""
    return {row[0]: row[1] for row in _rows("accounts", "name", "was")}


def _pairs(name: str) -> list[tuple[str, ...]]:
    return _rows(name, "name", "value")


def _rows(name: str, *columns: str) -> list[tuple[str, ...]]:
    places = takewhile(lambda at: f"{name}.{at}.{columns[0]}" in request.form, count())
    rows = (
        tuple(request.form.get(f"{name}.{at}.{column}", "").strip() for column in columns)
        for at in places
    )
    return [row for row in rows if row[0]]


def _sent(club: projections.Settings) -> dict[str, Any]:
    values = _typed(club)
    for name in ("accounts", *(s.field.name for s in _settings(club) if _is_a_mapping(s))):
        rows = values[name]
        values[name] = dict(rows)
        if len(values[name]) < len(rows):
            require(name, why="Two rows have one name.")
    for setting in _settings(club):
        if setting.value is None and not values[setting.field.name]:
            del values[setting.field.name]
    values["rewards"] = [{n: v for n, v in row.items() if v} for row in values["rewards"]]
    return values
