"""The form of one of Fallout's events, on a page of its own or on its game's card."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.event_form import Form, form_for
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known, title_of
from campaign_web.forms.sent_fields import empty_lists, nested
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import parsed
from campaign_web.visitors import own_name, speak_of
from ledger import Draft, MalformedError
from ledger.rulebook import Event, GameOpening
from projections.fallout_factions import notes, repeats_the_other_side, story_phase


class Step:
    """The form that an event's fields make, all in view, with a note on each thing to pick."""

    template = "games/fallout/step.html"
    fits_on_the_card = True
    button = "Save"
    hints: ClassVar[dict[str, str]] = {}
    """Help for a field, in place of its own."""
    open_ended = ""
    """The field that `or_another` asks for, if any."""

    def __init__(self, kind: type[Event], known: Known, typed: Known) -> None:
        self.kind, self.known, self.typed = kind, known, typed

    @classmethod
    def page(cls, kind: type[Event], known: Known) -> ResponseReturnValue:
        step = cls(kind, known, nested(request.form))
        if request.method == "POST" and step._is_in_already():
            return redirect(url_for("game.game", game=known["game"], said="nothing"), 303)
        return enter(lambda: [Draft(kind.__name__, step.fields())], step.show, then=step.then())

    def _is_in_already(self) -> bool:
        """Whether the other player has entered this step, as both may tap it at the table."""
        if not (own := own_name()) or "game" not in self.known or "_refresh" in request.form:
            return False
        try:
            event = parsed(self.kind, self.fields())
        except MalformedError:
            return False
        return repeats_the_other_side(now(), event, own)

    @staticmethod
    def title(kind: type[Event], known: Known) -> str:
        if "round" in known:
            return f"Start Round {known['round']}"
        return str(known.get("ploy") or title_of(kind.__name__))

    def fields(self) -> Known:
        fields = empty_lists(request.form) | self.known | self.typed
        if self.open_ended and "other" in fields:
            fields[self.open_ended] = fields.pop("other")
        return fields

    def form(self) -> Form:
        form = form_for(self.kind, self.known, self.typed)
        every = [*form.controls, *form.more]
        more = [each for each in every if each.name in Event.__struct_fields__]
        shown = self.tailored([each for each in every if each not in more])
        for each in shown:
            each.help = self.hints.get(each.name, each.help)
            if each.options and (said := notes(now(), each.name, self.known, own_name())):
                each.options = [
                    (Option(o.value, o.label, said.get(o.value, "")), is_picked)
                    for o, is_picked in each.options
                ]
        return form._replace(title=self.title(self.kind, self.known), controls=shown, more=more)

    def tailored(self, controls: list[Control]) -> list[Control]:
        return controls

    def remarks(self) -> Iterable[str]:
        """The sentences that are shown above the form."""
        row = projections.due_row(now(), self.kind, self.known)
        due = projections.due.with_references(now()) if row else ()
        return [*self._leader_awaited(), *[each.what for each in due if each == row][:1]]

    def _leader_awaited(self) -> list[str]:
        """A warning if the other crew has yet to name a Leader, which a later step would bar."""
        game, own = self.known.get("game"), own_name()
        rows = projections.due.with_references(now()) if game and own else ()
        leaders = (r for r in rows if r.game == game and r.event == "LeaderNominated")
        is_later = self.kind.__name__ != "LeaderNominated"
        return [
            row.what + " That comes first." for row in leaders if is_later and row.player != own
        ]

    def show(self, feedback: Feedback) -> str:
        game = projections.game_record(now(), self.known.get("game", ""))
        speak_of(now(), here=game.name if game else None)
        values = {"step": self, "form": self.form(), "game": game}
        return render_template(self.template, feedback=feedback, **values)

    def then(self) -> str:
        """Where saving leads. An entry of the Story Phase leads back to the rest of that phase."""
        player = self.known.get("player")
        is_of_a_game = "game" in self.known or issubclass(self.kind, GameOpening)
        is_between_games = not is_of_a_game and player and player == own_name()
        phase = story_phase(now(), str(player)) if is_between_games else None
        return url_for("game.game", game=phase.game) if phase else ""


def buttons(
    name: str, label: str, options: Sequence[Option], typed: Known, help: str = ""
) -> Control:
    """A choice that has to be made, so none is picked at first."""
    picked = (request.form or typed).get(name)
    marked = [(option, option.value == str(picked) and picked is not None) for option in options]
    return Control(kind="buttons", name=name, label=label, help=help, required=True, options=marked)


def or_another(named: Control, names: Iterable[str], typed: Known) -> list[Control]:
    """The names that are known, to pick from, and a box for one that is not."""
    if not (options := [Option(name) for name in names]):
        return [named]
    other = request.form.get("other", "")
    box = Control(kind="text", name="other", label="Or another", value=other)
    return [buttons(named.name, named.label, options, typed), box]


def own_stakes() -> list[str]:
    """What a new game would cost the visitor's Story Phase."""
    phase = story_phase(now(), own) if (own := own_name()) else None
    return [phase.at_stake] if phase and phase.at_stake else []
