"""What a newcomer gives: their own details and, where the game has one, their force."""

from collections.abc import Sequence
from typing import Any

from flask import render_template, request
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

import ledger
import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms.controls import Control, control, controls
from campaign_web.forms.crew_table import MODELS, CrewTable
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import ForceTable, Known, game_pages
from campaign_web.forms.pasted_lists import UNREADABLE, list_to_read, read_list
from campaign_web.forms.sent_fields import as_sent, nested, only
from ledger import Draft, Field
from ledger.hosting import Application, Applications
from ledger.rulebook import Event, Joining, Reporter

FORCE = "force."


class JoiningForm:
    """A newcomer's form. A crew is a field of the joining event, and another force follows it."""

    def __init__(self, applications: Applications, own: Application | None) -> None:
        """`own` is this newcomer's earlier application, if they are changing it."""
        self._kind = kind = applications.event
        self._spoken_for = applications.land_asked_for(but=own)
        self._remarks: Sequence[str] = ()
        self._unread, self._was_read = "", False
        self.force: Draft | None = None
        self._force_table: ForceTable | None = None
        is_sent = request.method == "POST"
        if is_sent:
            self.typed = nested(request.form)
        else:
            self.typed = dict(own.fields) if own else {}
        force = self.typed.pop("force", None)
        self.typed.pop("text", None)
        self._table = None
        self.as_sent: MultiDict[str, str] = request.form
        """The form to keep, with what was read into it, even from a file."""
        if kind.__name__ in game_pages().crews:
            self._table = CrewTable(kind, None, self.typed)
            self.typed, self._was_read = self._table.typed, self._table.was_read
            self.as_sent = self._table.form
        elif game_pages().players_upload:
            self._take_force(force if is_sent else own and own.force)

    @property
    def is_to_be_checked(self) -> bool:
        """Whether it is only to be shown again. A list that was just read is looked over first."""
        return request.method != "POST" or "_refresh" in request.form or self._was_read

    def require_whole(self) -> None:
        if self._force_table:
            try:
                self._force_table.require_whole()
            except ledger.MalformedError as error:
                problems = [replace(problem, entry=1) for problem in error.problems]
                raise ledger.MalformedError(problems) from None

    def _take_force(self, sent: Any) -> None:
        if isinstance(sent, dict) and "without" not in request.form.getlist("_refresh"):
            self._keep(Draft(str(sent.get("event")), sent), is_typed=request.method == "POST")
        if document := list_to_read():
            self._was_read = True
            try:
                draft = read_list(document, "You")
                self._keep(draft, is_typed=False)
                self._remarks = draft.remarks
                force = self.force and {"event": self.force.event, **self.force.fields}
                self.as_sent = as_sent(request.form, {**self.typed, "force": force})
            except UNREADABLE as error:
                self._unread = error.message

    def _keep(self, force: Draft, *, is_typed: bool) -> None:
        kind = now().ruleset.event_types.get(force.event)
        if kind and kind.reporter() is Reporter.PLAYER:
            fields = only(force.fields, (field.name for field in _force_fields(kind)))
            if table := game_pages().forces.get(kind.__name__):
                make = table if is_typed else table.of_a_list
                self._force_table = make(fields, FORCE)
                fields = self._force_table.fields
            self.force = Draft(kind.__name__, fields)

    def page(self, feedback: Feedback, turned_away: Application | None = None) -> str:
        if self._unread:
            feedback.fail("text", self._unread)
        shown, more = self._details()
        return render_template(
            "joining.html",
            address=this_page(),
            shown=shown,
            more=more,
            land=projections.map_to_tap(now()) if any(each.takes_land for each in shown) else None,
            crew=self._table and self._table.html(feedback),
            takes_a_list=game_pages().players_upload,
            force=self.force,
            force_table=self._force_table and self._force_table.html(feedback),
            force_controls=[] if self._force_table else self._force_controls(),
            was_read=self._was_read and not self._unread,
            remarks=self._remarks,
            turned_away=turned_away and not_admitted(turned_away),
            feedback=feedback,
        )

    def _details(self) -> tuple[list[Control], list[Control]]:
        """The controls in plain view, and those that are folded away."""
        choices: Known = projections.choices(now(), self._kind, {})
        fields = own_fields(self._kind)
        if self._table:
            del fields[MODELS]
        for field in [field for field in fields.values() if field.refers_to == "territory"]:
            choices[field.name] = [
                n for n in choices.get(field.name, ()) if n not in self._spoken_for
            ]
            if not (choices[field.name] or field.required):
                del fields[field.name]
        table = projections.tables(now()).get("teams")
        teams = [row.team for row in table(now())] if table else []
        team = fields.pop("team") if teams else None
        own = fields.keys() - set(Joining.__struct_fields__)
        upfront = game_pages().upfront.get(self._kind.__name__, own)
        first = [field for field in fields.values() if field.required or field.name in upfront]
        shown = controls(first, self.typed, choices)
        more = controls((f for f in fields.values() if f not in first), self.typed, choices)
        for each in shown:
            each.help = each.help.replace(" they ", " you ").replace(" their ", " your ")
        shown[0].label = "Your name"
        if team:
            # A team is picked, and only one that is new is typed.
            shown.append(control(team, self.typed.get("team"), teams))
            more.append(control(replace(team, label="A new team"), None, ()))
        return shown, more

    def _force_controls(self) -> list[Control]:
        if not self.force:
            return []
        kind = now().ruleset.event_types[self.force.event]
        return controls(_force_fields(kind), self.force.fields, {}, FORCE)


def _force_fields(kind: type[Event]) -> list[Field]:
    return list(own_fields(kind, but=("player",)).values())


def not_admitted(application: Application) -> str:
    return f"The organiser did not admit you as {application.player}. Ask them why."
