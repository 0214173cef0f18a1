"""The questions of a write, in the order in which they are asked.

Each is a function that gives a Question if the write could give a wrong result. To add one, write
it and list it in QUESTIONS: the library, the command, the forms and the API then all ask it.
"""

from collections.abc import Callable, Iterator
from functools import partial

from ledger.rulebook import GameOpening, count, listing, say
from ledger.rulebook.events import Correction, DisputeRaised, GameConfirmed, game_of
from ledger.rulebook.messages import entry_at, joined
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.same_game import it_may_be_a_game_that_is_in
from ledger.write.terms import LEAVE, Terms


def it_changed_since_it_was_shown(proposal: Proposal, terms: Terms) -> Question | None:
    if terms.shown_at is None or terms.shown_at >= proposal.positions.start - 1:
        return None
    changed = dict.fromkeys(_changed_subjects(proposal, terms.shown_at))
    if not changed:
        return None
    doubt = say("This has changed since it was shown: {}.", listing(map(entry_at, changed)))
    answer = Answer("anyway", "go on, with the entry as it now reads", lambda: proposal)
    return Question("changed", doubt, (answer,), proposal)


def _changed_subjects(proposal: Proposal, shown_at: int) -> Iterator[int]:
    """The events that the write corrects, disputes or confirms, and that were touched since."""
    now = proposal.before
    assert now
    since = range(max(shown_at, 0) + 1, proposal.positions.start)
    touched = {now.target_of(at) or at for at in since}
    touched |= {now.target_of(at) or at for at in touched}
    for event in proposal.events:
        if isinstance(event, Correction | DisputeRaised) and event.target is not None:
            target = now.history.find(event.target)
            yield from [target] if target in touched else ()
        elif isinstance(event, GameConfirmed):
            game, decisive = now.holder_of(event.game), (GameOpening, now.ruleset.game_end)
            for at in sorted(touched):
                other = now.event(at)
                if isinstance(other, decisive) and now.holder_of(game_of(other) or "") == game:
                    yield at


def its_rows_repeat_another_files(proposal: Proposal, terms: Terms) -> Question | None:
    if not proposal.repeats:
        return None
    answers = (
        Answer("skip", "they are the same happenings, so leave them out", proposal.without_repeats),
        Answer("add", "they happened again, so store them too", lambda: proposal),
    )
    return Question("repeats", joined("\n", proposal.repeats), answers, proposal)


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


QUESTIONS: tuple[Callable[[Proposal, Terms], Question | None], ...] = (
    it_changed_since_it_was_shown,
    its_rows_repeat_another_files,
    it_may_be_a_game_that_is_in,
    later_events_would_fall,
)
