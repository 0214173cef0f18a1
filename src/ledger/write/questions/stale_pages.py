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
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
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
