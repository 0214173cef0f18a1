"""The form of any event, made from its fields and the choices that are legal."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from flask import render_template

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known, game_pages, title_of
from campaign_web.visitors import own_name, signed_in
from ledger import Field
from ledger.rulebook import Event, GameOpening, Joining, Reporter

DATE_HELP = "Only if it was not today."
PLAYERS_DATE_HELP = f"{DATE_HELP} The organiser is then asked to enter it."
_ENVELOPE = (*Event.__struct_fields__, "posted")
_FEW_OPTIONAL_FIELDS = 3


class Form(NamedTuple):
    address: str
    title: str
    controls: list[Control]
    more: list[Control]
    """The controls that are folded away under More."""
    can_be_rolled: bool = False
    about: str = ""
    """What saving does, for a form that has nothing to fill in."""
    has_a_map: bool = False


def may_record(kind: type[Event]) -> bool:
    return signed_in().is_organiser or kind.reporter() is not Reporter.ORGANISER


def own_fields(kind: type[Event], but: Collection[str] = ()) -> dict[str, Field]:
    """The fields that a form asks for, by name, without those that every event has."""
    asked = (field for field in ledger.fields_of(kind) if "not_asked" not in field.marks)
    return {field.name: field for field in asked if field.name not in (*_ENVELOPE, *but)}


def date_field(kind: type[Event]) -> Field:
    return next(field for field in ledger.fields_of(kind) if field.name == "date")


def unanswered(kind: type[Event], known: Known) -> Iterator[str]:
    """Which of `player` and `game` must be asked first, as the other choices depend on them."""
    required = {field.name for field in own_fields(kind).values() if field.required}
    first = ("player", "game") if kind.reporter() is Reporter.PLAYER else ("game", "player")
    if not issubclass(kind, Joining):
        yield from (name for name in first if name in required and name not in known)


def form_for(kind: type[Event], known: Known, typed: Mapping[str, Any]) -> Form:
    replay, name = now(), kind.__name__
    fields = list(own_fields(kind, but=known).values())
    choices = choices_for(kind, known)
    row = projections.due_row(replay, kind, known)
    asked = []
    if row:
        asked = [*row.choices, *row.entries[0]]
        fields = [field for field in fields if row.entries[0].get(field.name, "") is not None]
    # A field that may be left out, and has no legal value, is not asked for.
    fields = [f for f in fields if f.required or f.name in typed or choices.get(f.name, True)]
    upfront = {*game_pages().upfront.get(name, ()), *asked}
    optional = [field.name for field in fields if not field.required]
    if not upfront and name not in game_pages().upfront and len(optional) <= _FEW_OPTIONAL_FIELDS:
        upfront.update(optional)

    fields += _envelope(kind)
    if issubclass(kind, ledger.GameArranged):
        typed = {"day": ledger.hosting.local_time(replay).date(), **typed}
    shown = [field for field in fields if field.required or field.name in upfront]
    folded = [field for field in fields if not (field.required or field.name in upfront)]
    land = (field for field in shown if field.refers_to == "territory")
    form = Form(
        form_address(name, known),
        title_of(name),
        controls(shown, {**known, **typed}, choices),
        controls(folded, {**known, **typed}, choices),
        kind in replay.ruleset.rollers,
        "" if own_fields(kind) else (kind.__doc__ or "").partition("\n")[0].replace("`", ""),
        any(field.required or issubclass(kind, Joining) for field in land),
    )
    _pick_only_choices(form.controls)
    for made in (*form.controls, *form.more):
        if made.name == "date" and own_name():
            made.help = PLAYERS_DATE_HELP
    if touch := game_pages().touches.get(name):
        touch({made.name: made for made in (*form.controls, *form.more)}, known)
    return form


def _pick_only_choices(shown: list[Control]) -> None:
    """Picks each control's only choice, unless the form could then be saved untouched."""
    needed = [made for made in shown if made.required and made.kind not in ("boxes", "day")]
    only = [made for made in needed if made.kind == "buttons" and len(made.options) == 1]
    if len(only) < len(needed):
        for made in only:
            made.options = [(made.options[0][0], True)]


def choices_for(kind: type[Event], known: Known, *, legal: bool = True) -> dict[str, Sequence[Any]]:
    replay = now()
    if issubclass(kind, GameOpening) and own_name():
        # A player's game is dated today, which may lie in a week that was closed early.
        replay = ledger.as_of_today(replay)
    choices = projections.choices(replay, kind, known, legal=legal)
    if replay is not now():
        choices["opponent"] = projections.choices(now(), kind, known, legal=False).get(
            "opponent", ()
        )
    # Where nothing is legal, picking one still leads to the reason, and to asking the organiser.
    if legal and () in choices.values():
        anyhow = projections.choices(replay, kind, known, legal=False)
        needed = (field.name for field in own_fields(kind).values() if field.required)
        choices |= {name: anyhow.get(name, ()) for name in needed if choices.get(name) == ()}
    if legal and own_name() and "player" in choices and kind.reporter() is Reporter.PLAYER:
        choices["player"] = (own_name(),)
    return {name: _labelled(kind, name, known, values) for name, values in choices.items()}


def _labelled(kind: type[Event], field: str, known: Known, values: Sequence[Any]) -> Sequence[Any]:
    describe = game_pages().labels.get(f"{kind.__name__}.{field}")
    labels = {option.value: option for option in describe(now(), known)} if describe else {}
    return [labels.get(str(value), value) for value in values]


def _envelope(kind: type[Event]) -> Iterator[Field]:
    is_dated = issubclass(kind, GameOpening) or signed_in().is_organiser
    wanted = ("date", "note") if is_dated else ("note",)
    return (field for field in ledger.fields_of(kind) if field.name in wanted)


def form_page(form: Form, feedback: Feedback, known: Known, **values: Any) -> str:
    game = projections.game_record(now(), known["game"]) if "game" in known else None
    told = {
        n: value
        for n, value in known.items()
        if n not in ("game", "rematch") and (n, value) != ("player", own_name())
    }
    land = projections.map_to_tap(now()) if form.has_a_map else None
    values = {"remarks": (), "form": form, "feedback": feedback, **values}
    return render_template("record.html", game=game, told=told, land=land, **values)
