"""The page of an event that lists a crew's models, in Fallout and Malifaux alike."""

from flask import render_template
from flask.typing import ResponseReturnValue

import projections
from campaign_web.addresses import this_page
from campaign_web.club import now
from campaign_web.forms.crew_table import MODELS, CrewTable
from campaign_web.forms.event_form import form_for
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known
from campaign_web.forms.submission import enter
from campaign_web.visitors import own_name
from ledger import Draft, UsageError
from ledger.rulebook import Event, Joining


def crew_page(kind: type[Event], known: Known, given: Known | None = None) -> ResponseReturnValue:
    """The event's form, with its models in a table. `given` is what it holds at first."""
    table, is_joining = CrewTable(kind, known.get("player"), given), issubclass(kind, Joining)

    def drafts() -> list[Draft]:
        if not (is_joining or MODELS in table.typed):
            raise UsageError("Paste the list, or enter its models in the table.")
        return [Draft(kind.__name__, known | table.typed)]

    def show(feedback: Feedback) -> str:
        form = form_for(kind, known, table.typed)
        shown, more = ([c for c in cs if c.name != MODELS] for cs in (form.controls, form.more))
        return render_template(
            "games/crew.html",
            form=form._replace(controls=shown, more=more),
            whose=None if own_name() else known.get("player"),
            is_joining=is_joining,
            has_crew=bool(MODELS in table.typed or feedback.concerns(MODELS)),
            land=projections.map_to_tap(now()) if form.has_a_map else None,
            crew=table.html(feedback),
            feedback=feedback,
        )

    return enter(drafts, show, then=this_page(query=False) if is_joining else "", form=table.form)
