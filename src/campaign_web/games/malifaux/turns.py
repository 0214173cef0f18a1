"""A Malifaux turn: flipping its cards, picking its missions, and how it stands."""

from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.briefing_form import briefing_page, own_side
from campaign_web.forms.controls import Control, Option, control
from campaign_web.forms.event_form import form_for
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested, rows_in
from campaign_web.forms.submission import enter
from campaign_web.forms.typed_events import require
from campaign_web.games.malifaux.hire_page import crews_between, hiring_address
from campaign_web.visitors import own_due, own_name, signed_in
from ledger import Draft, Replay
from ledger.rulebook import Event, listing
from projections.malifaux import briefing_in_words, caches, missions_wanted, picking_order, picks
from rules.malifaux import Flips, Picks, TurnStarted

_FLIPS = {field.name: field for field in ledger.fields_of(Flips)}


def mission_options(replay: Replay[Any], known: Known) -> list[Option]:
    def about(row: Any) -> str:
        story = row.story and f"Story: {row.story}."
        schemes = row.schemes and f"Schemes: {listing(row.schemes)}."
        loot = f"Loot: {row.loot}. {row.loot_effect}" if row.loot else "No loot."
        return " ".join(filter(None, [story, schemes, loot]))

    def title(row: Any) -> str:
        others = [player for player in row.players if player != known.get("player")]
        return f"Mission {row.mission}" + (f", against {listing(others)}" if others else "")

    return [Option(str(row.mission), title(row), about(row)) for row in briefing_in_words(replay)]


def order_options(replay: Replay[Any], known: Known) -> list[Option]:
    def order(choice: Picks) -> str:
        places = picking_order(replay, known.get("player", ""), choice)
        return ", then ".join(listing(level) for level in places)

    return [Option(choice.value, choice.title(), order(choice)) for choice in Picks]


def panel() -> str:
    seats, own = picks(now()), own_name()
    opponent = next((s.opponent for s in seats if s.player == own and s.status == "picked"), None)
    next_up = [seat.player for seat in seats if seat.status in ("chooses the order", "picks now")]
    is_waiting = own and next_up and own not in next_up and not opponent
    return render_template(
        "games/malifaux/turn_panel.html",
        missions=briefing_in_words(now()),
        seats=seats,
        awaited=is_waiting and f"Waiting for {listing(next_up, 'or')}.",
        crews=crews_between(own, opponent) if own and opponent else [],
    )


def turn_page() -> ResponseReturnValue:
    signed_in()
    return render_template("games/malifaux/turn_page.html", due=own_due())


def pick_page(kind: type[Event], known: Known) -> ResponseReturnValue | None:
    """The usual form serves the player whose pick it is. Any other is shown the turn."""
    is_theirs = kind.__name__ in (row.event for row in own_due())
    if request.method == "GET" and own_name() and not is_theirs:
        return redirect(url_for("record.play", name="turn"))
    return None


def flips_page(known: Known) -> ResponseReturnValue:
    typed = nested(request.form) if request.method == "POST" else known
    sent, absent = (typed.get(name) for name in ("missions", "absent"))
    flipped = rows_in(sent)

    def drafts() -> list[Draft]:
        if not sent:
            raise ledger.UsageError("Pick the cards that were flipped.")
        for at, flips in enumerate(flipped):
            if isinstance(schemes := flips.get("schemes"), list) and len(schemes) == 1:
                why = f"Mission {at + 1} needs two cards for its schemes, or none."
                require(f"missions.{at}.schemes.1", why=why)
        return [Draft(TurnStarted.__name__, typed)]

    def show(feedback: Feedback) -> str:
        form = form_for(TurnStarted, {}, typed)
        rows: list[Known] = [*flipped, *[{}] * (missions_wanted(now(), ()) - len(flipped))]
        return render_template(
            "games/malifaux/flips.html",
            form=form._replace(controls=[c for c in form.controls if c.name != "missions"]),
            missions=[_cards(f"missions.{at}.", row) for at, row in enumerate(rows)],
            wanted=missions_wanted(now(), [*map(str, absent)] if isinstance(absent, list) else ()),
            feedback=feedback,
        )

    return enter(drafts, show)


def _cards(place: str, flips: Known) -> list[Control]:
    schemes = flips["schemes"] if isinstance(flips.get("schemes"), list) else []
    cards = [control(_FLIPS[name], flips.get(name), (), place) for name in ("story", "loot")]
    for at, card in enumerate([*schemes, None, None][:2]):
        scheme = replace(_FLIPS["story"], name=f"schemes.{at}", label=f"Scheme card {at + 1}")
        cards.append(control(scheme, card, (), place))
    cards.append(
        control(replace(_FLIPS["name"], label="Name, if any"), flips.get("name"), (), place)
    )
    for each in cards:
        each.help = ""
    return cards


def briefing_of(arranged: projections.Arrangement) -> ResponseReturnValue:
    own, pair = own_side(arranged), set(arranged.sides)

    def values() -> dict[str, Any]:
        missions = briefing_in_words(now())
        return {
            "missions": [row for row in missions if pair == set(row.players)] or missions,
            "caches": [row for row in caches(now()) if pair == {row.player, row.opponent}],
            "hiring": own and hiring_address(arranged.against(own)),
            "crews": crews_between(*pair),
        }

    return briefing_page(arranged, "games/malifaux/mission_briefing.html", values)
