"""The questions about what has changed since the writer's page was shown."""

from collections.abc import Iterator
from typing import Any

from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import Event, GameEvent, GameOpening, listing, name_key, say
from ledger.rulebook.events import (
    CampaignStarted,
    Correction,
    DisputeRaised,
    GameConfirmed,
    OptionChanged,
    game_of,
)
from ledger.rulebook.messages import entry_at
from ledger.store.people import Person
from ledger.values.event_fields import mentions
from ledger.write.held_writes import held_under, why_now
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.questions.duplicates import result_of
from ledger.write.terms import Terms


def it_changed_since_it_was_shown(proposal: Proposal, terms: Terms) -> Question | None:
    if terms.shown_at is None or terms.shown_at >= proposal.positions.start - 1:
        return None
    now = proposal.before
    rewrites = any(isinstance(e, Correction) and _sets_options(now, e) for e in proposal.events)
    if rewrites and any(_sets_options(now, e) for e in now.history.events[terms.shown_at :]):
        # The correction holds the whole option as it was shown, and would undo the other change.
        doubt = "The house rules have changed since this was shown. Make your change again."
        return Question("changed", doubt, (), proposal)
    changed = dict.fromkeys(_changed_subjects(proposal, terms.shown_at))
    if not changed:
        return None
    doubt = say("This has changed since it was shown: {}.", listing(map(entry_at, changed)))
    answer = Answer("anyway", "go on, with the entry as it now reads", lambda: proposal)
    return Question("changed", doubt, (answer,), proposal)


def _sets_options(now: Replay[Any], event: Event) -> bool:
    """Whether it sets options, or corrects an event that does."""
    if isinstance(event, Correction):
        event = now.history.event_named(event.target) or event
    return isinstance(event, CampaignStarted | OptionChanged)


def _changed_subjects(proposal: Proposal, shown_at: int) -> Iterator[int]:
    """The events that the write corrects, disputes or confirms, and that were touched since."""
    now = proposal.before
    since = range(max(shown_at, 0) + 1, proposal.positions.start)
    touched = {now.target_of(at) or at for at in since}
    touched |= {now.target_of(at) or at for at in touched}
    for event in proposal.events:
        if isinstance(event, Correction | DisputeRaised) and event.target is not None:
            target = now.history.find(event.target)
            # An entry that is newer than the page was not shown on it, as when a form is replaced.
            if target in touched and target not in since:
                yield target
        elif isinstance(event, GameConfirmed):
            game = now.holder_of(event.game)
            if game in since:
                continue
            decisive = GameOpening, now.ruleset.game_end
            for at in sorted(touched):
                other = now.event(at)
                if isinstance(other, decisive) and now.holder_of(game_of(other) or "") == game:
                    yield at


def its_game_has_moved_on(proposal: Proposal, terms: Terms) -> Question | None:
    """What the other side has recorded of a game in play may change what a step comes to."""
    person, shown_at = proposal.person, _stale_form(proposal, terms)
    named = dict.fromkeys(event.game for event in proposal.events if isinstance(event, GameEvent))
    if not (person and shown_at and named):
        return None
    now = proposal.before
    with now.reading():
        games = filter(None, map(now.campaign.games.get, named))
        in_play = {game.opened_at: game.name for game in games if game.awaits_result}

    def is_news(at: int) -> bool:
        entry = now.event(now.target_of(at) or at)
        is_a_step = isinstance(entry, GameEvent | GameOpening) and now.stands(at)
        return is_a_step and now.holder_of(game_of(entry) or "") in in_play

    since = range(shown_at + 1, proposal.positions.start)
    news = [at for at in since if not person.wrote(now, at) and is_news(at)]
    if not news:
        return None
    doubt = say("Since this was shown: {}.", listing(map(entry_at, news), most=6))
    for event in proposal.events:
        if isinstance(event, GameEvent) and isinstance(event, now.ruleset.game_end):
            doubt += say(" Ending it now means that {}.", result_of(proposal.after, event.game))
    return Question("moved", doubt, (_go_on(proposal, news[-1]),), proposal)


def its_cost_has_changed(proposal: Proposal, terms: Terms) -> Question | None:
    """Whoever lets in a held write has agreed only to what their page said of it."""
    if not (terms.releases and (shown_at := _stale_form(proposal, terms))):
        return None
    now, write = proposal.before, held_under(proposal._head.held(), terms.releases)
    why = why_now(now, write)
    if shown_at < write.known or why == why_now(now.known_at(shown_at).brief(), write):
        return None
    doubt = f"This has changed since it was shown. {why}"
    return Question("cost", doubt, (_go_on(proposal, len(now.history)),), proposal)


def _stale_form(proposal: Proposal, terms: Terms) -> int | None:
    """How long the ledger was when the form was shown, if it has grown since."""
    is_stale = terms.is_form and 0 < (terms.shown_at or 0) < proposal.positions.start - 1
    return terms.shown_at if is_stale else None


def _go_on(proposal: Proposal, last_told: int) -> Answer:
    """It holds only for what has been told, so whatever comes later is asked about again."""
    return Answer(f"after-{last_told}", "go on, as it now stands", lambda: proposal)


def its_land_has_changed_hands(proposal: Proposal, terms: Terms) -> Question | None:
    if terms.shown_at is None or not 0 < terms.shown_at < proposal.positions.start - 1:
        return None
    claims = (event for event in proposal.events if isinstance(event, GameEvent))
    named = {name_key(s.name) for claim in claims for s in mentions(claim) if s.kind == "territory"}
    if not named:
        return None
    now = proposal.before
    held = {land: owner for land, owner in _owners(now).items() if name_key(land) in named}
    if not held:
        return None
    was = _owners(now.known_at(terms.shown_at).brief())
    taken = [
        land for land in held if land not in was or was[land].joined_at != held[land].joined_at
    ]
    if not taken:
        return None
    news = listing(f"{held[land].name} has taken {land}" for land in taken)
    answer = Answer("anyway", "capture it from them", lambda: proposal)
    return Question("taken", f"Since the map was shown, {news}.", (answer,), proposal)


@query
def _owners(replay: Replay[Any]) -> dict[str, Person]:
    """Who holds each territory. The position of their joining outlasts a change of name."""
    campaign = replay.campaign
    owners = campaign.snapshot().owners
    return {land: Person(name, campaign.players[name].joined_at) for land, name in owners.items()}
