"""One entry: taking it back, disputing it or, for an organiser, correcting it."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

import ledger
import projections
from campaign_web.club import club, games_have_steps, now
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.event_form import choices_for, date_field, own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known, game_pages
from campaign_web.forms.sent_fields import nested, only, with_empties
from campaign_web.forms.sent_form import shown_at
from campaign_web.forms.submission import enter
from campaign_web.visitors import signed_in
from ledger import Draft, Field
from ledger.rulebook import Event, GameOpening, Reporter

routes = Blueprint("entry", __name__, url_prefix="/entries/<int:position>")

_NOT_AMENDED = ledger.EventVoided, ledger.EventAmended, ledger.DisputeRaised, ledger.GameConfirmed
_NOT_TYPED = (
    *("game", "rules", "options", "option", "value", "after"),
    *("picture", "outlines", "positions"),
)


def entry_at(position: int) -> projections.Entry:
    if not 0 < position <= len(now().history):
        abort(404, "There is no such entry.")
    return projections.entry(now(), position)


@routes.route("", methods=["GET", "POST"])
def change(position: int) -> ResponseReturnValue:
    """The entry's own form, filled in. What is changed in it becomes a dispute, or a ruling."""
    person, event = signed_in(), entry_at(position).event
    ruling = projections.whole_ruling(now(), position)
    if ruling and (not event.is_play or event.reporter() is Reporter.ORGANISER):
        return _undo_ruling(ruling)
    event, narrowed = _as_shown(event)
    kind, given = type(event), ledger.given_fields(event)
    fields = [f for f in _changeable(event) if f.name in given or narrowed.get(f.name, True)]
    picking = game_pages().pickers.get(kind.__name__)
    picker = picking(given, "new.") if picking else None
    usual = [field for field in fields if not (picker and field.name in picker.fields)]
    sent, length = nested(request.form), len(now().history)
    typed = sent.get("new", {}) if request.method == "POST" else given
    if not isinstance(typed, dict):
        abort(400, "Send the entry's own fields.")
    typed = typed | (picker.picked if picker else {})

    def drafts() -> list[Draft]:
        about = {"target": position, "reason": sent.get("reason")}
        is_void = "void" in sent
        # Only what was touched is sent, so that another's correction meanwhile is not undone.
        shown = now().known_at(min(max(shown_at() or length, position), length)).event(position)
        # A list with every box unticked is empty. Left out, it would follow the recorded play.
        unticked: Known = {name: [] for name in narrowed if isinstance(given.get(name), list)}
        changes = {} if is_void else _changes(_as_shown(shown)[0], fields, unticked | typed)
        if not person.is_organiser:
            asked = {"player": person.name, "void": is_void, "set": changes}
            return [Draft("DisputeRaised", about | asked)]
        if is_void:
            return [Draft("EventVoided", about)]
        return [Draft("EventAmended", about | {"set": changes})] if changes else []

    def show(feedback: Feedback) -> str:
        # Its players are among the choices, so the opening of a game is not narrowed to theirs.
        known = {} if issubclass(kind, GameOpening) else only(given, ("game", "player"))
        choices = {**choices_for(kind, {}, legal=False), **choices_for(kind, known, legal=False)}
        return render_template(
            "entry.html",
            entry=entry_at(position),
            picker=picker,
            controls=controls(usual, typed, choices | narrowed, "new."),
            verdict=[
                Control(
                    kind="box",
                    name="void",
                    label="Strike it out altogether",
                    value=str(sent.get("void", "")),
                ),
                _why(),
            ],
            feedback=feedback,
            ruling=ruling,
            may_undo=_can_take_back(position),
        )

    return enter(drafts, show)


def _can_take_back(position: int) -> bool:
    """Whether the visitor can take it back. Only a trial shows if other entries rest on it."""
    person = signed_in()
    if not ledger.may_undo(now(), person, position):
        return False
    tried = club().book.submit(ledger.TakeBack(position), by=person, agree=lambda _: False)
    return not isinstance(tried, ledger.Refused)


def _as_shown(event: Event) -> tuple[Event, Known]:
    correction = game_pages().corrections.get(type(event).__name__)
    return correction(event) if correction else (event, {})


def _why() -> Control:
    return Control(kind="text", name="reason", label="Why?", value=request.form.get("reason", ""))


def _undo_ruling(whole: list[int]) -> ResponseReturnValue:
    """The form that undoes a whole ruling. Undoing a part would leave remedies with no cause."""
    person, reason = signed_in(), _why()

    def drafts() -> list[Draft]:
        why = reason.value.strip() or None
        if person.is_organiser:
            return [Draft("EventVoided", {"target": target, "reason": why}) for target in whole]
        asked = {"reason": why, "player": person.name, "void": True}
        return [Draft("DisputeRaised", {"target": target, **asked}) for target in whole]

    def show(feedback: Feedback) -> str:
        values = {"entry": entry_at(whole[0]), "reason": reason, "feedback": feedback}
        return render_template("undo_ruling.html", **values)

    return enter(drafts, show)


def _changeable(event: Event) -> list[Field]:
    if isinstance(event, _NOT_AMENDED):
        return []
    return [*own_fields(type(event), but=_NOT_TYPED).values(), date_field(type(event))]


def _changes(event: Event, fields: list[Field], typed: dict[str, Any]) -> dict[str, Any]:
    """The fields that now read differently. One that was emptied is None."""
    old, names = ledger.given_fields(event), [field.name for field in fields]
    kept = {name: value for name, value in old.items() if name not in names}
    edited = with_empties(only(typed, names), old)
    try:
        changed = ledger.parse_event(now().ruleset, type(event).__name__, kept | edited)
    except ledger.MalformedError as error:
        problems = (replace(p, field=f"new.{p.field or ''}") for p in error.problems)
        raise ledger.MalformedError(problems) from None
    new = ledger.given_fields(changed)
    return {name: new.get(name) for name in names if not _is_same(new.get(name), old.get(name))}


def _is_same(new: Any, old: Any) -> bool:
    """Compares two values, but not the order of names, which come back in that of their boxes."""
    both = isinstance(new, list) and isinstance(old, list)
    if both and all(isinstance(item, str) for item in (*new, *old)):
        return sorted(new) == sorted(old)
    return bool(new == old)


@routes.post("/undo")
def undo(position: int) -> ResponseReturnValue:
    """Takes back all that was saved with this entry."""
    entry = entry_at(position)
    entries = list(map(entry_at, ledger.taken_back_with(now(), position)))

    def show(feedback: Feedback) -> str:
        shown = {"entries": entries or [entry], "position": position}
        return render_template("take_back.html", **shown, feedback=feedback)

    if (
        len(entries) > 1
        and "_all" not in request.form
        and ledger.may_undo(now(), signed_in(), position)
    ):
        return show(Feedback())
    is_a_step = entry.game and not any(isinstance(each.event, GameOpening) for each in entries)
    has_card = is_a_step and games_have_steps()
    then = url_for("game.game", game=entry.game) if has_card else url_for("mine.home")
    return enter(lambda: [ledger.TakeBack(position)], show, then=then)
