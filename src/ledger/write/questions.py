"""The questions of a write, in the order in which they are asked.

Each is a function that gives a Question if the write could give a wrong result. To add one, write
it and list it in QUESTIONS: the library, the command, the forms and the API then all ask it.
Look at the terms and the events first: `before` and `after` each cost a pass over the ledger.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.errors import ForbiddenError
from ledger.rulebook import Event, GameEvent, GameOpening, count, listing, name_key, say
from ledger.rulebook.events import (
    CampaignStarted,
    Correction,
    DisputeRaised,
    GameArranged,
    GameConfirmed,
    OptionChanged,
    game_of,
)
from ledger.rulebook.fair_play import ShutsOut
from ledger.rulebook.messages import entry_at, joined
from ledger.values.event_fields import given_fields, mentions
from ledger.write.corrections import it_undoes_half_a_ruling, later_entries_use_the_old_name
from ledger.write.duplicates import it_may_be_in_already
from ledger.write.late_entries import (
    it_may_belong_to_the_last_turn,
    its_date_is_yet_to_come,
    its_first_week_is_over,
)
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.reaching_back import replacing
from ledger.write.take_backs import TIME_TO_UNDO, taken_back_with
from ledger.write.terms import LEAVE, Terms

Ask = Callable[[Proposal, Terms], Question | Proposal | None]
"""Where only one answer can be meant, it gives that answer's proposal."""

_MOST_EVENTS_BETWEEN = 200


def its_form_was_sent_before(sent: int | None, proposal: Proposal, _: Terms) -> Question | None:
    """It comes before the rules are asked, since they may allow it only in the other's place."""
    if not (sent and proposal.positions and (now := proposal.before)):
        return None
    standing = list(filter(now.stands, taken_back_with(now, sent)))
    answers = []
    with suppress(ForbiddenError):
        if standing and not proposal.has_corrections:
            instead = replacing(proposal, sent)
            if not instead.refusals:
                answers.append(Answer("replace", "put this in its place", lambda: instead))
    if not proposal.refusals:
        meaning = "keep that, and add this too" if standing else "enter it again"
        meaning = "send this as a new entry" if standing and not answers else meaning
        answers.append(Answer("add", meaning, lambda: proposal))
    doubt = "This form was saved before, and that has been struck out since."
    if standing:
        saved = listing(map(entry_at, standing), most=3)
        doubt = say("This form was saved before, with other values: {}.", saved)
        if not any(answer.value == "replace" for answer in answers):
            doubt += " This cannot take its place. To have it changed, open it."
    return Question("resent", doubt, tuple(answers), proposal) if answers else None


def it_was_saved_just_now(proposal: Proposal, terms: Terms) -> Question | None:
    """A browser may load a form afresh on Back, so its key does not show that it is the same."""
    first = next(iter(proposal.events), None)
    if not (terms.is_form and proposal.person and first and first.is_play) or terms.given("resent"):
        return None
    if isinstance(first, GameOpening) or getattr(first, "is_usually_single", False):
        return None
    known, now = proposal.positions.start - 1, proposal.before
    recent = range(known, max(known - _MOST_EVENTS_BETWEEN, 0), -1)
    last = next((at for at in recent if now.history.events[at - 1].by == terms.name), None)
    if not last or type(now.event(last)) is not type(proposal.events[-1]):
        return None
    saved = taken_back_with(now, last)
    is_fresh = now.history.origin(last).is_within(TIME_TO_UNDO)
    if not is_fresh or [*map(_said, map(now.event, saved))] != [*map(_said, proposal.events)]:
        return None
    answers = (
        Answer("once", "it is the same, so count it once", partial(proposal.with_events, [])),
        Answer("twice", "it has happened again, so add it", lambda: proposal),
    )
    doubt = say("The same was saved a moment ago: {}.", listing(map(entry_at, saved), most=3))
    return Question("again", doubt, answers, proposal)


def _said(event: Event) -> tuple[type[Event], dict[str, Any]]:
    return type(event), {n: v for n, v in given_fields(event).items() if n != "posted"}


def it_changed_since_it_was_shown(proposal: Proposal, terms: Terms) -> Question | None:
    if terms.shown_at is None or terms.shown_at >= proposal.positions.start - 1:
        return None
    now = proposal.before
    rewrites = any(isinstance(e, Correction) and _sets_options(now, e) for e in proposal.events)
    if rewrites and any(_sets_options(now, e) for e in now.history.events[terms.shown_at :]):
        # It holds all of an option as it was, so to go on would undo the other change.
        doubt = "The house rules have changed since this was shown. Make your change again."
        return Question("changed", doubt, (), proposal)
    changed = dict.fromkeys(_changed_subjects(proposal, terms.shown_at))
    if not changed:
        return None
    doubt = say("This has changed since it was shown: {}.", listing(map(entry_at, changed)))
    answer = Answer("anyway", "go on, with the entry as it now reads", lambda: proposal)
    return Question("changed", doubt, (answer,), proposal)


def _sets_options(now: Replay[Any], event: Event) -> bool:
    target = isinstance(event, Correction) and now.history.event_named(event.target)
    return isinstance(target or event, CampaignStarted | OptionChanged)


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
            # An entry that is newer than the page was not shown on it, as when a form is replaced.
            yield from [target] if target in touched and target not in since else ()
        elif isinstance(event, GameConfirmed):
            game, decisive = now.holder_of(event.game), (GameOpening, now.ruleset.game_end)
            for at in sorted(touched) if game not in since else ():
                other = now.event(at)
                if isinstance(other, decisive) and now.holder_of(game_of(other) or "") == game:
                    yield at


def its_game_is_arranged_already(proposal: Proposal, terms: Terms) -> Question | None:
    arranging = [event for event in proposal.events if isinstance(event, GameArranged)]
    if not (arranging and proposal.person and (now := proposal.before)) or terms.releases:
        return None
    with now.reading():
        pairs = (now.campaign.pair(event.player, event.opponent) for event in arranging)
        standing = [now.campaign.arranged[p][0] for p in pairs if p in now.campaign.arranged]
    if not standing or proposal.has_corrections:
        return None
    others = {at: event for at, event in proposal.told_anew if event not in arranging}
    answers = (
        Answer("keep", "keep that one", partial(proposal.with_events, others.values(), [*others])),
        Answer("replace", "put these terms in its place", lambda: proposal),
    )
    doubt = say("This game is arranged already: {}.", listing(map(entry_at, standing)))
    return Question("arranged", doubt, answers, proposal)


def its_land_has_changed_hands(proposal: Proposal, terms: Terms) -> Question | None:
    if terms.shown_at is None or not 0 < terms.shown_at < proposal.positions.start - 1:
        return None
    claims = (event for event in proposal.events if isinstance(event, GameEvent))
    named = {name_key(s.name) for claim in claims for s in mentions(claim) if s.kind == "territory"}
    if not (named and (now := proposal.before)):
        return None
    held = {land: owner for land, owner in _owners(now).items() if name_key(land) in named}
    was = _owners(now.known_at(terms.shown_at).brief()) if held else {}
    taken = {land: owner for land, owner in held.items() if was.get(land, (0,))[0] != owner[0]}
    if not taken:
        return None
    news = listing(f"{name} has taken {land}" for land, (_, name) in taken.items())
    answer = Answer("anyway", "capture it from them", lambda: proposal)
    return Question("taken", f"Since the map was shown, {news}.", (answer,), proposal)


@query
def _owners(replay: Replay[Any]) -> dict[str, tuple[int, str]]:
    """Each as the position of their joining, which outlasts a new name, and their name."""
    campaign = replay.campaign
    owners = campaign.snapshot().owners
    return {land: (campaign.players[name].joined_at, name) for land, name in owners.items()}


def it_shuts_out_the_opponent(proposal: Proposal, terms: Terms) -> Question | None:
    # Whoever has sealed a choice is through the steps before it, and loses nothing.
    is_a_step = not any(isinstance(event, GameOpening) for event in proposal.events)
    shut_out = [concern for concern in proposal.concerns if concern.kind is ShutsOut]
    ready = {seal.author for seal in proposal._head.seals()} if shut_out and is_a_step else ()
    losses = [concern.why for concern in shut_out if concern.player not in ready]
    if not losses:
        return None
    meaning = "they have nothing to enter, so go on" if is_a_step else "that is known, so go on"
    answer = Answer("anyway", meaning, lambda: proposal)
    return Question("opponent", joined(" ", dict.fromkeys(losses)), (answer,), proposal)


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


QUESTIONS: tuple[Ask, ...] = (
    it_changed_since_it_was_shown,
    it_was_saved_just_now,
    its_date_is_yet_to_come,
    its_first_week_is_over,
    its_rows_repeat_another_files,
    it_may_be_in_already,
    it_may_belong_to_the_last_turn,
    its_game_is_arranged_already,
    its_land_has_changed_hands,
    it_shuts_out_the_opponent,
    it_undoes_half_a_ruling,
    later_entries_use_the_old_name,
    later_events_would_fall,
)
