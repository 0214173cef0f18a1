"""The question whether a game that comes through a link is one that the other side has reported."""

from ledger.engine.confirmations import confirmations_due
from ledger.rulebook import GameOpening, say
from ledger.rulebook.events import GameConfirmed
from ledger.rulebook.messages import entry_at
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.terms import Terms


def it_may_be_a_game_that_is_in(proposal: Proposal, terms: Terms) -> Question | None:
    """It may be, if a game between the same two still waits for this player's word."""
    person, game = proposal.person, next(iter(proposal.events), None)
    if not (person and isinstance(game, GameOpening)) or person.is_organiser:
        return None
    now = proposal.before
    assert now
    with now.reading():
        player, opponent = map(now.campaign.find_player, (game.player, game.opponent))
        waiting = (due.game for due in confirmations_due(now, player) if due.game)
        twins = [each.name for each in waiting if {*each.parties[:2]} == {player, opponent}]
    if not twins:
        return None
    confirmation = GameConfirmed(game=twins[-1], player=person.name)
    answers = (
        Answer("same", "it is that game, so confirm it", lambda: proposal.instead(confirmation)),
        Answer("another", "it is another game", lambda: proposal),
    )
    doubt = say("Is it this game? {}.", entry_at(now.holder_of(twins[-1]) or 0))
    return Question("game", doubt, answers, proposal)
