"""Ending a game, and telling of one whole. Nothing that decides a result is left to a default."""

from collections.abc import Iterable

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import projections
from campaign_web.addresses import this_page
from campaign_web.club import now, outline
from campaign_web.forms.controls import Control, Option, control
from campaign_web.forms.event_form import DATE_HELP, PLAYERS_DATE_HELP, Form, date_field, own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested, only
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import parsed, require
from campaign_web.games.fallout_factions.steps import Step, buttons, own_stakes
from campaign_web.visitors import own_name, signed_in
from ledger import Draft, MalformedError
from ledger.rulebook import Event
from projections.fallout_factions import Ending, ending
from rules.fallout_factions import GameEnded, GameStarted, Location, Scenario

RESULT = "Report a finished game"
_FIRST_GAME = "A first game is in the Wasteland."
_FIELDS = own_fields(GameEnded)


def _asked(end: Ending, typed: Known) -> list[Control]:
    made = []
    for name, values in end.choices.items():
        each = control(_FIELDS[name], typed.get(name), values)
        each.help, each.unpicked = end.worth.get(name, ""), "As played"
        each.required = name in end.needed
        made.append(each)
    made[-1].unpicked = "Nobody"
    winners = [Option(side) for side in end.sides]
    if not end.is_scored:
        made[0] = buttons("winner", "Who won?", [*winners, Option("", "A draw")], typed)
    elif not end.settled:
        each = control(_FIELDS["winner"], typed.get("winner"), winners)
        each.help, each.unpicked = "Only if you do not know the figures.", "By the points"
        made.append(each)
    return [each for each in made if each.options or each.name != "kidnapped"]


def _figures(end: Ending, typed: Known) -> Known:
    """The ending's fields. A draw has none, so only the form can tell it from a missing winner."""
    if not end.is_scored and "winner" not in request.form:
        require("winner", why="Say who won, or that it was a draw.")
    return only(typed, _FIELDS)


class EndStep(Step):
    button = "End the game"

    @classmethod
    def page(cls, kind: type[Event], known: Known) -> ResponseReturnValue:
        game = projections.game_record(now(), known["game"])
        if game and game.result and request.method == "GET":
            return redirect(url_for("game.game", game=game.name))
        # What the play has settled is not sent, since more may be recorded while the form is open.
        return super().page(kind, {"game": known["game"]})

    def fields(self) -> Known:
        return super().fields() | _figures(ending(now(), self.known["game"]), self.typed)

    def tailored(self, controls: list[Control]) -> list[Control]:
        return _asked(ending(now(), self.known["game"]), self.typed)

    def remarks(self) -> Iterable[str]:
        settled = ending(now(), self.known["game"]).settled
        return filter(None, ["This ends the game for both crews, and scores it.", settled])


def whole_game() -> ResponseReturnValue:
    """For players who did not follow a game's steps: what was played, and then how it ended."""
    signed_in()
    own, typed = own_name(), nested(request.form)
    names = ("player", "opponent", "location", "scenario", "defends")
    played = {name: value for name in names if (value := request.args.get(name))}
    if own:
        played["player"] = own
    feedback = Feedback()
    try:
        start = _start(played)
    except MalformedError as error:
        feedback.add_problems(error.problems if request.args else ())
        return _what_was_played(played, feedback)
    end = ending(now(), start)

    def drafts() -> list[Draft]:
        opening = {**played, "defends": start.defends, "date": typed.get("date")}
        return [Draft("GameStarted", opening), Draft("GameEnded", _figures(end, typed))]

    def show(feedback: Feedback) -> str:
        day = control(date_field(GameStarted), typed.get("date"), ())
        day.label = "Played on"
        day.help = PLAYERS_DATE_HELP if own else DATE_HELP
        form = Form(this_page(), RESULT, [*_asked(end, typed), day], [])
        (told,) = projections.summaries(now(), [start])
        values = {"told": told, "form": form, "at_stake": own_stakes()}
        return render_template("games/fallout/result.html", feedback=feedback, **values)

    return enter(drafts, show)


def _start(played: Known) -> GameStarted:
    require(*(n for n in ("player", "opponent", "location", "scenario") if n not in played))
    is_skirmish = played["scenario"] == Scenario.SKIRMISH
    if not is_skirmish and "defends" not in played:
        require("defends", why="Say who attacked.")
    require(*(side for side in ("player", "opponent") if played[side] not in outline().players))
    if played["player"] == played["opponent"]:
        require("opponent", why="Pick another crew.")
    fields = {**played, "id": "new", "defends": not is_skirmish and played["defends"]}
    return parsed(GameStarted, fields)


def _what_was_played(played: Known, feedback: Feedback) -> str:
    own = own_name()
    crews = [Option(name) for name in outline().players if name != own]
    roles = [Option("no", "I did" if own else "The player"), Option("yes", "The opponent")]
    legal = projections.choices(now(), GameStarted, {"player": own}) if own else {}
    places = [*map(Option, legal.get("location") or Location)]
    scenarios = [*map(Option, legal.get("scenario") or Scenario)]
    controls = [
        *([] if own else [buttons("player", "Player", crews, played)]),
        buttons("opponent", "Opponent", crews, played),
        buttons("location", "Location", places, played, _FIRST_GAME),
        buttons("scenario", "Scenario", scenarios, played),
        buttons("defends", "Who attacked?", roles, played, "It does not matter in a Skirmish."),
    ]
    form = Form(this_page(query=False), RESULT, controls, [])
    return render_template("games/fallout/result.html", feedback=feedback, form=form, told=None)
