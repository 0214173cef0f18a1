"""Claiming land by tapping the map. Each tap is a link, so it needs no script."""

from typing import Any
from urllib.parse import urlencode

from flask import render_template, request
from flask.typing import ResponseReturnValue

import projections
from campaign_web.club import now
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import only
from campaign_web.forms.sent_form import shown_at
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import parsed
from ledger import Draft

_CLAIM = "TerritoryClaimed"
_MOST_TO_TAP = 100


def claim_page(known: Known) -> ResponseReturnValue | None:
    """The map to tap. With nothing left to claim, the usual form is shown, to ask the organiser."""
    whose = only(known, ("game", "player"))
    if request.method == "GET" and not _open_claim(whose):
        return None
    if request.method == "POST" and "_tapped" not in request.form:
        return None
    tapped = list(dict.fromkeys(request.values.getlist("take")))[:_MOST_TO_TAP]

    def show(feedback: Feedback) -> str:
        claim, address = _open_claim(whose), form_address(_CLAIM, whose)
        # A rival may have taken what was tapped, or what it was reached through was given back.
        chosen, legal = _still_legal(whose, tapped)
        taps = {name: [*chosen, name] for name in legal}
        taps |= {name: [other for other in chosen if other != name] for name in chosen}
        # A territory may change hands between its tap and the last one.
        since = {"_shown_at": shown_at() or len(now().history)}
        about = {row.territory: row for row in projections.rows(now(), "map")}
        closed = request.args.get("_closed", "")
        is_closed = closed in about and closed not in taps
        return render_template(
            "games/claim.html",
            game=projections.game_record(now(), whose["game"]),
            land=projections.map_to_tap(now()),
            taps={
                name: f"{address}&{urlencode({'take': take, **since}, doseq=True)}"
                for name, take in taps.items()
            },
            why_not=f"{address}&{urlencode({'take': chosen, **since}, doseq=True)}&_closed=",
            reasons=_refusals(whose, [*chosen, closed]) if is_closed else [],
            about=about,
            address=address,
            chosen=chosen,
            asked=tapped if "ask" in feedback.ways_on and not legal and not chosen else [],
            legal=legal,
            dropped=[name for name in tapped if name not in chosen],
            left=claim.left - len(chosen) if claim else 0,
            feedback=feedback,
        )

    return enter(lambda: [Draft(_CLAIM, {**whose, "territories": tapped or None})], show)


def _open_claim(whose: Known) -> Any:
    claims = projections.rows(now(), "claims")
    return next(
        (row for row in claims if (row.game, row.player) == (whose["game"], whose["player"])), None
    )


def _refusals(whose: Known, land: list[str]) -> list[str]:
    claim = parsed(now().ruleset.event_types[_CLAIM], {**whose, "territories": land})
    return [finding.message for finding in now().judge(claim) if finding.refuses]


def _still_legal(whose: Known, tapped: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """As many of these as can stand, in whichever order they join up, and what could be added."""
    kept: list[str] = []
    while True:
        legal = _next_to(whose, kept)
        more = next((name for name in tapped if name in legal and name not in kept), None)
        if more is None:
            return [name for name in tapped if name in kept], legal
        kept.append(more)


def _next_to(whose: Known, chosen: list[str]) -> tuple[str, ...]:
    claim = now().ruleset.event_types[_CLAIM]
    return projections.choices(now(), claim, {**whose, "territories": chosen}).get(
        "territories", ()
    )
