"""The questions about what a write would do to an opponent, a ruling or later events."""

from functools import partial

from msgspec.structs import replace

from ledger.rulebook import Event, GameOpening, count, listing, say
from ledger.rulebook.events import EventVoided
from ledger.rulebook.fair_play import ShutsOut
from ledger.rulebook.messages import entry_at, joined
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.terms import LEAVE, Terms


def it_shuts_out_the_opponent(proposal: Proposal, terms: Terms) -> Question | None:
    shut_out = [concern for concern in proposal.concerns if concern.kind is ShutsOut]
    if not shut_out:
        return None
    is_a_step = not any(isinstance(event, GameOpening) for event in proposal.events)
    # Whoever has sealed a choice is through the steps before it, and loses nothing.
    ready = {seal.author for seal in proposal._head.seals()} if is_a_step else ()
    losses = [concern.why for concern in shut_out if concern.player not in ready]
    if not losses:
        return None
    meaning = "they have nothing to enter, so go on" if is_a_step else "that is known, so go on"
    answer = Answer("anyway", meaning, lambda: proposal)
    return Question("opponent", joined(" ", dict.fromkeys(losses)), (answer,), proposal)


def it_undoes_half_a_ruling(proposal: Proposal, terms: Terms) -> Question | None:
    """Striking out one part would leave the remedies without their cause, or the other way."""
    voids = [event for event in proposal.events if isinstance(event, EventVoided)]
    if not (voids and proposal.person and proposal.before):
        return None
    now = proposal.before
    struck = {now.history.find(event.target) or 0: event for event in voids}
    ruling_of = {at: now.ruling_of(at) for at in struck if at not in now.void}
    halved = {
        ruling: struck[at]
        for at, ruling in ruling_of.items()
        if ruling and ruling not in struck
        if any(part not in struck and part not in now.void for part in now.parts_of(ruling))
    }
    if not halved:
        return None
    parts = [struck[at] for at, ruling in ruling_of.items() if ruling in halved]
    whole: list[Event] = [replace(void, target=ruling) for ruling, void in halved.items()]
    whole += (event for event in proposal.events if event not in parts)
    answers = (
        Answer("whole", "undo the whole ruling", partial(proposal.with_events, whole)),
        Answer("part", "strike out only this, and keep the rest", lambda: proposal),
    )
    doubt = say("That is only one part of a ruling: {}.", listing(map(entry_at, halved)))
    return Question("undo", doubt, answers, proposal)


def later_events_would_fall(proposal: Proposal, terms: Terms) -> Question | None:
    if terms.policy or terms.keeps_refused or not proposal.fallen:
        return None
    answers = [
        Answer("trim", "keep what is legal of each", partial(terms.ruling, proposal, "trim")),
        Answer("stand", "let play in good faith stand", partial(terms.ruling, proposal, "stand")),
    ]
    # A ruling that is stored leaves nothing newly refused.
    if terms.dispute is None and not proposal.has_parts:
        answers.append(Answer(LEAVE, "leave them refused", lambda: proposal))
    fallen = sorted(proposal.fallen)
    events = count(len(fallen), "later event")
    doubt = say("{} would become refused: {}.", events, listing(map(entry_at, fallen), most=6))
    return Question("settle", doubt, tuple(answers), proposal)
