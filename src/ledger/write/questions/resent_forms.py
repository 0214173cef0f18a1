"""The questions about a form that is sent a second time."""

from functools import partial
from typing import Any

from ledger.rulebook import Event, GameOpening, listing, say
from ledger.rulebook.messages import entry_at
from ledger.values.event_fields import given_fields
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.take_backs import TIME_TO_UNDO, in_place_of, taken_back_with
from ledger.write.terms import Terms

_MOST_EVENTS_BETWEEN = 200


def its_form_was_sent_before(sent: int | None, proposal: Proposal, _: Terms) -> Question | None:
    """`sent` is the last position of what the same form stored before, if it did.

    This is asked of a refused write too, since the rules may allow it in the other's place.
    """
    if not (sent and proposal.positions and proposal.before):
        return None
    now = proposal.before
    standing = list(filter(now.stands, taken_back_with(now, sent)))
    answers = []
    if not standing:
        doubt = "This form was saved before, and that has been struck out since."
        adding = "enter it again"
    else:
        saved = listing(map(entry_at, standing), most=3)
        doubt = say("This form was saved before, with other values: {}.", saved)
        instead = None if proposal.has_corrections else in_place_of(proposal, sent)
        if instead:
            answers.append(Answer("replace", "put this in its place", lambda: instead))
            adding = "keep that, and add this too"
        else:
            doubt += " This cannot take its place. To have it changed, open it."
            adding = "send this as a new entry"
    if not proposal.refusals:
        answers.append(Answer("add", adding, lambda: proposal))
    return Question("resent", doubt, tuple(answers), proposal) if answers else None


def it_was_saved_just_now(proposal: Proposal, terms: Terms) -> Question | None:
    """A browser may load a form afresh on Back, so its key does not show that it is the same."""
    first = next(iter(proposal.events), None)
    if not (terms.is_form and proposal.person and first and first.is_play) or terms.given("resent"):
        return None
    if isinstance(first, GameOpening) or getattr(first, "is_usually_single", False):
        return None
    now = proposal.before
    known = len(now.history)
    recent = range(known, max(known - _MOST_EVENTS_BETWEEN, 0), -1)
    last = next((at for at in recent if now.history.events[at - 1].by == terms.name), None)
    if not last or type(now.event(last)) is not type(proposal.events[-1]):
        return None
    saved = taken_back_with(now, last)
    if not now.history.origin(last).is_within(TIME_TO_UNDO):
        return None
    if [_said(now.event(at)) for at in saved] != [_said(event) for event in proposal.events]:
        return None
    answers = (
        Answer("once", "it is the same, so count it once", partial(proposal.with_events, [])),
        Answer("twice", "it has happened again, so add it", lambda: proposal),
    )
    doubt = say("The same was saved a moment ago: {}.", listing(map(entry_at, saved), most=3))
    return Question("again", doubt, answers, proposal)


def _said(event: Event) -> tuple[type[Event], dict[str, Any]]:
    return type(event), {n: v for n, v in given_fields(event).items() if n != "posted"}
