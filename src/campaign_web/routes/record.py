"""The form of any event. Whose it is, and of which game, is asked first."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms.event_form import form_for, form_page, may_record, own_fields, unanswered
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known, game_pages, title_of
from campaign_web.forms.sent_fields import empty_lists, nested, only
from campaign_web.forms.submission import enter
from campaign_web.visitors import own_name, own_sealed, signed_in
from ledger import Draft
from ledger.rulebook import Carried, Event, Joining, Reporter

routes = Blueprint("record", __name__)

_RUN, _PLAY, _MUSTER, _MEND = "Run the campaign", "Play", "Muster", "Put right"
_NOT_IN_THE_MENU = (
    "CampaignStarted",
    "MapDrawn",
    "EventVoided",
    "EventAmended",
    "RulingMade",
    "GameConfirmed",
    "GameCalledOff",
    "PostSettled",
)


@routes.get("/record")
def menu() -> ResponseReturnValue:
    ruleset = now().ruleset
    not_now: list[str] = []
    verbs: dict[str, list[str]] = {_RUN: [], _PLAY: [], _MUSTER: [], _MEND: []}
    for kind in dict.fromkeys([*ruleset.events, *ruleset.event_types]):
        if (
            may_record(kind)
            and kind.__name__ not in (*_NOT_IN_THE_MENU, *now().unused)
            and not issubclass(kind, Carried)
        ):
            if projections.can_record(now(), kind, own_name()):
                verbs[_verb_of(kind)].append(kind.__name__)
            elif projections.can_record(now(), kind, own_name(), legal=False):
                not_now.append(kind.__name__)
    pages = game_pages()
    reads_rosters = ruleset.readers or pages.list_builders
    takes_files = pages.players_upload or (reads_rosters and signed_in().is_organiser)
    if pages.uploads.keys() & not_now:
        # They have their force, and a second is nothing to ask the organiser for.
        takes_files, not_now = False, [name for name in not_now if name not in pages.uploads]
    values = {"takes_files": takes_files, "files_under": _MUSTER}
    return render_template("menu.html", verbs=verbs, not_now=not_now, **values)


def _verb_of(kind: type[Event]) -> str:
    if kind.reporter() is Reporter.ORGANISER:
        return _RUN
    if kind in (ledger.BalanceStated, ledger.PlayerRenamed, ledger.DisputeRaised):
        return _MEND
    return _MUSTER if {"game", "opponent"}.isdisjoint(kind.__struct_fields__) else _PLAY


@routes.route("/record/<event>", methods=["GET", "POST"])
def record(event: str) -> ResponseReturnValue:
    kind = now().ruleset.event_types.get(event) or abort(404)
    known, name = _known(kind), kind.__name__
    if request.method == "GET" and (whose := _whose_page(kind, known)):
        return whose
    if kind is ledger.GameConfirmed:
        return redirect(url_for("game.game", game=known.get("game", "")), 307)
    if kind is ledger.OptionChanged:
        return redirect(url_for("settings.settings"), 303)
    asked = _asked_for()
    own_form = None if asked else game_pages().forms.get(name)
    if own_form and not any(unanswered(kind, known)) and (page := own_form(known)):
        return page
    typed = nested(request.form) if request.method == "POST" else (asked or _sealed(kind))

    def drafts() -> list[Draft]:
        return [Draft(name, empty_lists(request.form) | known | typed)]

    def show(feedback: Feedback) -> str:
        form = form_for(kind, known, typed)
        return form_page(form._replace(address=this_page()) if asked else form, feedback, known)

    return enter(drafts, show, then=this_page(query=False) if issubclass(kind, Joining) else "")


def _asked_for() -> Known:
    """The fields of the request that an organiser is changing, if `?dispute=` names one."""
    position = request.args.get("dispute", 0, type=int)
    if signed_in().is_organiser and 0 < position <= len(now().history):
        dispute = now().event(position)
        if isinstance(dispute, ledger.DisputeRaised) and dispute.events:
            return dispute.events[0]
    return {}


def _sealed(kind: type[Event]) -> Known:
    """The fields of the player's own secret choice, which they may change until it is shown."""
    fields = next(map(ledger.given_fields, own_sealed(kind)), {})
    return only(fields, ["note", *own_fields(kind)])


def _known(kind: type[Event]) -> Known:
    """The fields in the address. A player's own events are theirs without asking."""
    if not may_record(kind):
        raise ledger.ForbiddenError("Only an organiser may record that.")
    names = set(own_fields(kind))
    if "rematch" in kind.__struct_fields__:
        names.add("rematch")
    known = {name: value for name, value in nested(request.args).items() if name in names}
    if any(not isinstance(known.get(name, ""), str) for name in ("player", "game")):
        abort(400, "Give one player, and one game.")
    if "player" in known:
        known["player"] = projections.player_named(now(), known["player"])
    own = own_name() if kind.reporter() is Reporter.PLAYER else None
    if own and "player" in unanswered(kind, {}) and known.setdefault("player", own) != own:
        raise ledger.ForbiddenError(f"That is {known['player']}'s to record, and you are {own}.")
    return known


def _whose_page(kind: type[Event], known: Known) -> ResponseReturnValue | None:
    replay, name = now(), next(unanswered(kind, known), None)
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
    return render_template("whose.html", title=title_of(kind.__name__), about=name, offered=offered)


@routes.route("/play/<name>", methods=["GET", "POST"])
def play(name: str) -> ResponseReturnValue:
    """A page that the game supplies."""
    return (game_pages().pages.get(name) or abort(404))()
