"""The question for a player who sends the end of a game that the other side has ended."""

from functools import partial
from typing import Any

from ledger.engine.confirmations import agreements
from ledger.engine.replay import Replay
from ledger.rulebook import GameEvent, say
from ledger.rulebook.english import in_words
from ledger.rulebook.events import DisputeRaised, EventAmended, GameConfirmed, game_of
from ledger.values.descriptions import fields_of
from ledger.values.event_fields import given_fields
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.questions.duplicates import result_of
from ledger.write.questions.merger import NOT_COMPARED, Merger
from ledger.write.terms import Terms


def as_a_second_ending(proposal: Proposal) -> Proposal | None:
    """Both sides may send the end of one game. The second confirms the first, or disputes it."""
    event, *more = proposal.events
    if more or not (isinstance(event, GameEvent) and type(event) is proposal.ruleset.game_end):
        return None
    now = proposal.before
    with now.reading():
        game = now.campaign.games.get(event.game)
        if not game or now.campaign.find_player(event.by or "") not in game.parties:
            return None
        agreement = agreements(now, game.opened_at).get(game.name)
    if not agreement:
        return None
    twins = {proposal.positions.start: agreement.result}
    return Merger(proposal, twins, keeps_places=False).proposal


def it_ends_otherwise(merged: Proposal, terms: Terms) -> Question | None:
    """Whoever sends a second ending has not seen the first, and may well agree with it."""
    dispute = next(iter(merged.events), None)
    if not (isinstance(dispute, DisputeRaised) and isinstance(dispute.target, int)):
        return None
    now, end = merged.before, dispute.target
    retold = now.with_events(EventAmended(target=end, set=dispute.set, reason="Retold"))
    game = game_of(now.event(end)) or ""
    words = "This game was ended meanwhile. As it is entered, {}. As you have it, {}."
    doubt = say(words, _ending_in_words(now, game, end), _ending_in_words(retold, game, end))
    with now.reading():
        is_asked = dispute.player in agreements(now, end)[game].awaited
    word = GameConfirmed(game=game, player=dispute.player, by=dispute.by, date=dispute.date)
    agreed = partial(merged.with_events, [word] if is_asked else [])
    answers = (
        Answer("agree", "what is entered is right", agreed),
        Answer("dispute", "mine is right, so ask the organiser to put it right", lambda: merged),
    )
    return Question("ending", doubt, answers, merged)


def _ending_in_words(replay: Replay[Any], game: str, position: int) -> str:
    result, ending = result_of(replay, game), replay.event(position)
    given = given_fields(ending)
    fields = (field for field in fields_of(type(ending)) if field.name not in NOT_COMPARED)
    told = {field.label: in_words(given[field.name]) for field in fields if field.name in given}
    figures = ", ".join(f"{label}: {value or 'none'}" for label, value in told.items())
    return f"{result} ({figures})" if figures else result
