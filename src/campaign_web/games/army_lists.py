"""Bolt Action's army list: picked in a game's briefing, or given after the game."""

from collections.abc import Sequence
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

import ledger
import projections
from campaign_web.club import club, now
from campaign_web.forms.briefing_form import briefing_page, own_side
from campaign_web.forms.controls import Option, control, controls
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested
from campaign_web.forms.sent_form import answers_sent
from campaign_web.forms.submission import enter
from campaign_web.games.company_pages import (
    UnitLine,
    list_address,
    part_of,
    typed_by_unit,
    units_of,
)
from campaign_web.games.kept_lists import list_in_hand
from ledger import Draft
from projections.bolt_action import briefing, games, list_check, skills_of
from rules.bolt_action import ArmyFielded, ExperienceEarned, FieldedUnit, GamePlayed, Result

_AT_BASE = [field for field in ledger.fields_of(FieldedUnit) if field.name != "unit"]
_FORMAT = [field for field in own_fields(ArmyFielded) if not field.required]


class _Picking:
    """The units to tick, as a form has them."""

    def __init__(self, whose: Known, form: MultiDict[str, str]) -> None:
        self.player, self.units = whose["player"], units_of(whose["player"])
        self.sent, self.typed = typed_by_unit(form), nested(form)
        if request.method != "POST":
            # A list that was kept may have a unit that has fallen since.
            self.sent = {name: line for name, line in self.sent.items() if name in self.units}
        taken = {n: part_of(line, _AT_BASE) for n, line in self.sent.items() if "taken" in line}
        self.listed = [{"unit": name, **part} if part else name for name, part in taken.items()]
        fields = {**whose, "units": self.listed or None, **part_of(self.typed, _FORMAT)}
        self.draft = Draft(ArmyFielded.__name__, fields)

    def values(self, *game: Draft) -> dict[str, Any]:
        """What its page shows. The list is judged after this `game`, if that is not in yet."""
        lines = [
            _line(unit, self.sent.get(name, {}), f"unit.{at}.")
            for at, (name, unit) in enumerate(self.units.items())
        ]
        trial = [*game, self.draft] if self.listed else game
        units, faults = _checked(trial)
        units = units or [line.unit for line in lines if line.is_taken]
        return {
            "lines": lines,
            "more": controls(_FORMAT, self.typed, {}),
            "skills": skills_of(now(), self.player),
            "fielded": units,
            "points": sum(unit.price for unit in units),
            "faults": faults,
        }


def _checked(trial: Sequence[Draft]) -> tuple[Sequence[Any], Sequence[str]]:
    if not trial:
        return (), ()
    try:
        check = list_check(club().book.propose(*trial))
    except ledger.MalformedError as error:
        return (), [problem.message for problem in error.problems]
    return check.units, check.faults


def _line(unit: Any, typed: dict[str, Any], place: str) -> UnitLine:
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
    return UnitLine(unit, place, parts, [], bool(part_of(typed, _AT_BASE)), "taken" in typed)


def army_list(known: Known) -> ResponseReturnValue | None:
    """The list for a game that is in. It starts as the one picked in that game's briefing."""
    whose = {name: known[name] for name in ("game", "player")}
    side = next((r for r in games(now()) if [r.game, r.player] == [*whose.values()]), None)
    picking = _Picking(whose, list_in_hand(side.player, side.opponent) if side else request.form)
    if not picking.units or (request.method == "POST" and not picking.sent):
        return None

    def show(feedback: Feedback) -> str:
        return render_template(
            "games/army_list.html",
            game=projections.game_record(now(), whose["game"]),
            address=form_address(ArmyFielded.__name__, whose),
            limit=side.points_limit if side else None,
            feedback=feedback,
            **picking.values(),
        )

    return enter(lambda: [picking.draft], show, then=form_address(ExperienceEarned.__name__, whose))


def battle_briefing(arranged: projections.Arrangement) -> ResponseReturnValue:
    """The terms and, for either player, their own list, which is stored with the result."""
    terms, own = briefing(now(), arranged), own_side(arranged)
    player = own or arranged.sides[0]
    whose, game = {"player": player}, arranged.told_by(player)
    trial = [Draft(GamePlayed.__name__, game | {"result": Result.DRAW.value, "rematch": True})]
    is_another = answers_sent().get("duplicate") == ["another"]
    if arranged.game and arranged.reported_by != player and not is_another:
        # The list must meet the limit that the game had, and not one that came of losing it.
        whose["game"], trial = arranged.game, []
    picking = _Picking(whose, list_in_hand(own, game["opponent"]) if own else MultiDict())

    def values() -> dict[str, Any]:
        limit = next(side.points_limit for side in terms.sides if side.player == player)
        played = {"game": arranged.game, "player": own}
        listing = list_address(played) if arranged.game and picking.listed else None
        return {"terms": terms, "limit": limit, "list_address": listing, **picking.values(*trial)}

    listed = [picking.draft] if picking.listed else []
    return briefing_page(arranged, "games/battle_briefing.html", values, listed)
