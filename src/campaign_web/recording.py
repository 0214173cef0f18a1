"""The form of any event. Whose it is, and of which game, is asked first."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.addresses import form_address
from campaign_web.club import now, outline, own_name, signed_in
from campaign_web.entering import enter
from campaign_web.feedback import Feedback
from campaign_web.forms import Control, Option, controls
from campaign_web.game_pages import Known, game_pages, title_of
from campaign_web.typed import nested
from campaign_web.writing import Draft
from ledger import Event, Field
from ledger.rulebook import Document, GameOpening, Joining, Reporter

routes = Blueprint("recording", __name__)

_ENVELOPE = (*Event.__struct_fields__, "posted")
_FEW_OPTIONAL_FIELDS = 3
_NOT_IN_THE_MENU = (
    "CampaignStarted",
    "MapDrawn",
    "EventVoided",
    "EventAmended",
    "RulingMade",
    "GameConfirmed",
    "PostSettled",
)


class Form(NamedTuple):
    address: str
    title: str
    controls: list[Control]
    more: list[Control]
    """Those that are folded away."""


def may_record(kind: type[Event]) -> bool:
    return signed_in().is_organiser or kind.reporter() is not Reporter.ORGANISER


@routes.get("/record")
def menu() -> ResponseReturnValue:
    ruleset, groups = now().ruleset, dict[str, list[str]]()
    for kind in dict.fromkeys([*ruleset.events, *ruleset.event_types]):
        if may_record(kind) and kind.__name__ not in _NOT_IN_THE_MENU:
            is_of_a_game = issubclass(kind, GameOpening) or "game" in kind.__struct_fields__
            group = "Games" if is_of_a_game else "Between games"
            group = "For the organiser" if kind.reporter() is Reporter.ORGANISER else group
            groups.setdefault(group, []).append(kind.__name__)
    order = sorted(
        groups.items(), key=lambda pair: ("Games", "Between games", pair[0]).index(pair[0])
    )
    takes_files = ruleset.readers and (signed_in().is_organiser or game_pages().players_upload)
    return render_template("menu.html", groups=order, takes_files=takes_files)


@routes.route("/record/<event>", methods=["GET", "POST"])
def record(event: str) -> ResponseReturnValue:
    kind = now().ruleset.event_types.get(event) or abort(404)
    known, name = _known(kind), kind.__name__
    if request.method == "GET" and (question := _question(kind, known)):
        return question
    if kind is ledger.GameConfirmed:
        return redirect(url_for("mine.game", game=known.get("game", "")), 307)
    asked = _asked_for()
    own_form = None if asked else game_pages().forms.get(name)
    if own_form and not any(_unanswered(kind, known)) and (page := own_form(known)):
        return page
    typed = nested(request.form) if request.method == "POST" else asked

    def drafts() -> list[Draft]:
        # A list with no box ticked is empty, and not missing.
        empty: Known = {name: [] for name in request.form.getlist("_lists")}
        return [Draft(name, empty | known | typed)]

    def show(feedback: Feedback) -> str:
        form = form_for(kind, known, typed)
        return form_page(
            form._replace(address=request.full_path) if asked else form, feedback, known
        )

    return enter(drafts, show, then=request.path if issubclass(kind, Joining) else "")


def _asked_for() -> Known:
    """The fields of the request that an organiser is changing, if `?dispute=` names one."""
    position = request.args.get("dispute", 0, type=int)
    if signed_in().is_organiser and 0 < position <= len(now().history):
        dispute = now().event(position)
        if isinstance(dispute, ledger.DisputeRaised) and dispute.events:
            return dispute.events[0]
    return {}


def _known(kind: type[Event]) -> Known:
    """The fields in the address. A player's own events are theirs without asking."""
    if not may_record(kind):
        raise ledger.ForbiddenError("Only an organiser may record that.")
    names = {field.name for field in own_fields(kind)}
    known = {name: value for name, value in nested(request.args).items() if name in names}
    if any(not isinstance(known.get(name, ""), str) for name in ("player", "game")):
        abort(400, "Give one player, and one game.")
    if "player" in known:
        known["player"] = projections.player_named(now(), known["player"])
    own = own_name() if kind.reporter() is Reporter.PLAYER else None
    if own and "player" in _unanswered(kind, {}) and known.setdefault("player", own) != own:
        raise ledger.ForbiddenError(f"That is {known['player']}'s to record, and you are {own}.")
    return known


def own_fields(kind: type[Event]) -> list[Field]:
    return [field for field in ledger.fields_of(kind) if field.name not in _ENVELOPE]


def _unanswered(kind: type[Event], known: Known) -> Iterator[str]:
    """The other fields' choices depend on these two."""
    required = {field.name for field in own_fields(kind) if field.required}
    first = ("player", "game") if kind.reporter() is Reporter.PLAYER else ("game", "player")
    if not issubclass(kind, Joining):
        yield from (name for name in first if name in required and name not in known)


def _question(kind: type[Event], known: Known) -> ResponseReturnValue | None:
    replay, name = now(), next(_unanswered(kind, known), None)
    if name is None:
        return None
    if name == "game":
        answers = projections.open_games(replay, kind, known.get("player") or own_name())
    else:
        players = projections.choices(replay, kind, known, legal=False).get("player", ())
        answers = dict.fromkeys(players, True)
    offered: dict[bool, list[tuple[str, str]]] = {True: [], False: []}
    for answer, is_open in answers.items():
        game = projections.game_record(replay, answer) if name == "game" else None
        label = game.entries[0].summary if game else answer
        offered[is_open].append((label, form_address(kind.__name__, {**known, name: answer})))
    if len(offered[True]) == 1:
        return redirect(offered[True][0][1])
    return render_template(
        "question.html", title=title_of(kind.__name__), about=name, offered=offered
    )


def form_for(kind: type[Event], known: Known, typed: Mapping[str, Any]) -> Form:
    replay, name = now(), kind.__name__
    fields = [field for field in own_fields(kind) if field.name not in known]
    if kind is ledger.DisputeRaised:
        fields = [field for field in fields if field.required]
    choices = choices_for(kind, known)
    row = projections.due_row(replay, kind, known)
    asked = [*row.choices, *row.entries[0]] if row else []
    if row:
        fields = [field for field in fields if row.entries[0].get(field.name, "") is not None]
    upfront = {*game_pages().upfront.get(name, ()), *asked}
    optional = [field.name for field in fields if not field.required]
    if not upfront and name not in game_pages().upfront and len(optional) <= _FEW_OPTIONAL_FIELDS:
        upfront.update(optional)
    fields += _envelope(kind)
    shown = [field for field in fields if field.required or field.name in upfront]
    folded = [field for field in fields if not (field.required or field.name in upfront)]
    form = Form(
        form_address(name, known),
        title_of(name),
        *(controls(part, {**known, **typed}, choices) for part in (shown, folded)),
    )
    for made in (*form.controls, *form.more):
        if made.name == "date" and own_name():
            made.help = "Only if it was not today. The organiser is then asked to enter it."
    return form


def choices_for(kind: type[Event], known: Known, *, legal: bool = True) -> dict[str, Sequence[Any]]:
    replay = now()
    choices = {**projections.choices(replay, kind, known, legal=legal)}
    # Where nothing is legal, picking one still leads to the reason, and to asking the organiser.
    if legal and () in choices.values():
        anyhow = projections.choices(replay, kind, known, legal=False)
        choices = {name: values or anyhow.get(name, ()) for name, values in choices.items()}
    if legal and own_name() and "player" in choices and kind.reporter() is Reporter.PLAYER:
        choices["player"] = (own_name(),)
    if kind is ledger.OptionChanged:
        options = ledger.fields_of(replay.ruleset.options)
        choices["option"] = tuple(
            Option(option.name, option.label, option.help) for option in options
        )
    return {**choices, **game_pages().choices(replay, kind.__name__, known)}


def _envelope(kind: type[Event]) -> Iterator[Field]:
    is_dated = issubclass(kind, GameOpening) or signed_in().is_organiser
    wanted = ("date", "note") if is_dated else ("note",)
    return (field for field in ledger.fields_of(kind) if field.name in wanted)


def form_page(form: Form, feedback: Feedback, known: Known, **values: Any) -> str:
    game = projections.game_record(now(), known["game"]) if "game" in known else None
    told = {
        n: value
        for n, value in known.items()
        if n != "game" and (n, value) != ("player", own_name())
    }
    land = (
        projections.map_to_tap(now())
        if any(c.takes_land and c.required for c in form.controls)
        else None
    )
    values = {"remarks": (), "form": form, "feedback": feedback, **values}
    return render_template("record.html", game=game, told=told, land=land, **values)


@routes.route("/upload", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    """A roster file fills in its event's form, where it is checked and corrected."""
    signed_in()
    player, feedback = own_name() or request.form.get("player"), Feedback()
    if file := request.files.get("file"):
        try:
            # The browser's name for the file is never used, not even in a message.
            document, options = (
                Document("The file", file.read()),
                ledger.ReadOptions(player=player or None),
            )
            return _form_of(ledger.read_journal(document, now().ruleset, options))
        except (ledger.MalformedError, ledger.UsageError, ledger.ForbiddenError) as error:
            feedback.fail("file", str(error))
    elif request.method == "POST":
        feedback.fail("file", "Choose a file.")
    page = render_template("upload.html", feedback=feedback, players=outline().players)
    return page, 400 if feedback.has_failed else 200


def _form_of(journal: ledger.Journal) -> str:
    if len(journal.events) != 1 or "player" not in journal.events[0].__struct_fields__:
        raise ledger.UsageError("This is not one player's roster.")
    kind, typed = type(journal.events[0]), ledger.given_fields(journal.events[0])
    if not may_record(kind):
        raise ledger.ForbiddenError(
            "A roster of this game adds a player, so send it to the organiser."
        )
    known = {
        name: typed[name] for name in _unanswered(kind, {}) if typed[name] in outline().players
    }
    return form_page(form_for(kind, known, typed), Feedback(), known, remarks=journal.remarks)


@routes.route("/play/<name>", methods=["GET", "POST"])
def play(name: str) -> ResponseReturnValue:
    """A page that the game supplies."""
    return (game_pages().pages.get(name) or abort(404))()
