"""Hiring a Malifaux crew, with its cost and its cache worked out as it is picked."""

from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import now, outline
from campaign_web.forms.controls import Option, control
from campaign_web.forms.event_form import own_fields
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested, only
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import parsed_or_none, require
from campaign_web.visitors import own_name, own_sealed
from ledger import Draft
from projections.malifaux import crews, hiring, loot, picks
from rules.malifaux import CrewHired

_HIRING = CrewHired.__name__
_FIELDS = own_fields(CrewHired)


def hiring_address(opponent: str) -> str | None:
    """Where the visitor hires their crew against this opponent, unless that is done or past."""
    known = {"player": own_name(), "opponent": opponent}
    if own_sealed(CrewHired) or projections.is_too_late_to_choose(now(), known):
        return None
    is_hired = any(row.player == own_name() for row in crews_between(own_name() or "", opponent))
    return None if is_hired else form_address(_HIRING, {"opponent": opponent})


def crews_between(*players: str) -> list[Any]:
    """The last crew that each has hired against the other in this turn."""
    turn = next((seat.turn for seat in picks(now())), 0)
    theirs = (r for r in crews(now()) if r.turn == turn and {r.player, r.opponent} == {*players})
    return list({row.player: row for row in theirs}.values())


def hire_page(known: Known) -> ResponseReturnValue | None:
    player, others = known["player"], [n for n in outline().players if n != known["player"]]
    if "opponent" not in known:
        return _against_whom(player, others) if request.method == "GET" else None
    opponent = projections.player_named(now(), str(known["opponent"]))
    pair = {"player": player, "opponent": opponent}
    if player not in outline().players or opponent not in others:
        return None
    if request.method == "POST":
        sent = nested(request.form)
    else:
        sent = next(map(ledger.given_fields, own_sealed(CrewHired)), {})
    typed = only(sent, ("models", "cache"))

    def drafts() -> list[Draft]:
        if "models" not in typed:
            require("models", why="Hire at least one model.")
        return [Draft(_HIRING, typed | pair)]

    def show(feedback: Feedback) -> str:
        # What cannot be read counts for nothing here, and is told of when it is saved.
        crew = parsed_or_none(CrewHired, {"models": [], **typed, **pair})
        crew = crew or CrewHired(player=player, opponent=opponent, models=())
        terms = hiring(now(), crew)
        pool = [Option(value, name, f"costs {cost}") for value, name, cost in terms.pool]
        models = control(_FIELDS["models"], typed.get("models"), pool)
        stones = control(_FIELDS["cache"], typed.get("cache"), range(1, terms.may_buy + 1))
        models.help = (
            "" if pool else "There is no starting list, so name them, with commas between."
        )
        stones.help = "Each counts towards the crew's limit."
        return render_template(
            "games/malifaux/hire.html",
            **pair,
            address=form_address(_HIRING, pair),
            terms=terms,
            models=models,
            stones=stones if terms.may_buy or stones.value else None,
            loot=next((row for row in loot(now()) if row.loot == terms.loot), None),
            faults=[finding.message for finding in now().judge(crew) if finding.refuses],
            is_past=own_name() and projections.is_too_late_to_choose(now(), pair),
            crews=crews_between(player, opponent),
            feedback=feedback,
        )

    return enter(drafts, show)


def _against_whom(player: str, others: list[str]) -> ResponseReturnValue:
    seated = [seat.opponent for seat in picks(now()) if seat.player == player and seat.opponent]
    addresses = {
        name: form_address(_HIRING, {"player": player, "opponent": name})
        for name in seated or others
    }
    if len(addresses) == 1:
        return redirect(addresses.popitem()[1])
    return render_template("games/malifaux/against_whom.html", addresses=addresses)
