"""The questions about when a write happened: on a day yet to come, or in a week or turn gone by."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from ledger.rulebook import Event, GameEvent, GameOpening, name_key, say
from ledger.rulebook.events import CampaignStarted, DisputeRaised, EventAmended
from ledger.rulebook.messages import at_terminal
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.rights import as_request
from ledger.write.terms import Terms
from ledger.write.today import local_time, overdue


def its_date_is_yet_to_come(proposal: Proposal, terms: Terms) -> Question | None:
    if not (proposal.person and proposal.before):
        return None
    # A player's entries are dated by the ledger, so only an organiser's dates can be wrong.
    own = [event.date for event in proposal.events if event.date and proposal.by_organiser]
    last = max([*own, *(day for event in proposal.events for day in _days_in(event))], default=None)
    if last is None or last <= local_time(proposal.before).date():
        return None
    doubt = say("{} is yet to come. Until then, players' own entries would be too late.", last)
    answer = Answer("anyway", "that date is meant", lambda: proposal)
    return Question("date", doubt, (answer,), proposal)


def its_first_week_is_over(proposal: Proposal, terms: Terms) -> Question | None:
    started = next(iter(proposal.events), None)
    if not (isinstance(started, CampaignStarted) and proposal.person) or proposal.imported:
        return None
    if not overdue(proposal.after):
        return None
    options = {name: value for name, value in started.options.items() if name != "auto_close"}
    by_hand = [replace(started, options=options), *proposal.events[1:]]
    answer = Answer("hand", "I will close the weeks myself", lambda: proposal.with_events(by_hand))
    doubt = (
        "The first week is over, so it would close before you could enter its games. "
        "Choose a later first day, or stop weeks closing by themselves."
    )
    return Question("clock", doubt, (answer,), proposal)


def _days_in(event: Event) -> Iterator[dt.date]:
    """The dates that an amendment sets, or that a dispute asks for."""
    asked = event.events if isinstance(event, DisputeRaised) else ()
    changes = [event.set] if isinstance(event, EventAmended | DisputeRaised) else []
    for fields in (*changes, *asked):
        with suppress(ValueError):
            yield dt.date.fromisoformat(str(fields.get("date")))


def it_may_belong_to_the_last_turn(proposal: Proposal, terms: Terms) -> Question | None:
    period = proposal.ruleset.period
    games = [e for _, e in proposal.told_anew if isinstance(e, GameOpening) and e.before is None]
    if not (period and period.marker_opens and games and terms.dispute is None):
        return None
    now = proposal.before
    if not now or period.marker in map(type, proposal.events) or proposal.reaches_back:
        return None
    with now.reading():
        began_at = now.campaign.period_began_at
        late = [game for game in games if period.fits_the_last(now.campaign, game)]
    # A link dates its entries itself, but a date that was typed may settle it.
    began = now.event(began_at).date if began_at else None
    if proposal.by_organiser and began:
        late = [game for game in late if not game.date or game.date <= began]
    if not late:
        return None
    names = {name_key(game.id) for game in late}
    number = now.period_of(began_at) or 0
    this, last = f"{period.name} {number}", f"{period.name} {number - 1}"

    def moved(event: Event) -> Event:
        if isinstance(event, GameOpening) and name_key(event.id) in names:
            return replace(event, before=began_at)
        is_its_own = isinstance(event, GameEvent) and name_key(event.game) in names
        return replace(event, date=None) if is_its_own else event

    def in_the_last() -> Proposal:
        events = list(map(moved, proposal.events))
        if proposal.by_organiser or not proposal.person:
            return proposal.with_events(events)
        return proposal.instead(as_request(now, proposal.person, events, f"Played in {last}."))

    asking = "" if proposal.by_organiser else ", so ask the organiser to enter it"
    answers = (
        Answer("this", f"it was played in {this}", lambda: proposal),
        Answer("last", f"it was played in {last}{asking}", in_the_last),
    )
    which = at_terminal(", ".join(game.id for game in late), "This game")
    return Question("turn", which + f" could be of {this} or of {last}.", answers, proposal)
