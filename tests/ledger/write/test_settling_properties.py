"""What holds of every ruling, tried on random campaigns of each game with a random correction."""

import os

import pytest

import ledger
import projections
from ledger import EventVoided, Replay
from ledger.engine.history import Origin
from ledger.rulebook import GameOpening
from projections.kit.columns import echoes
from tests.campaigns import stored, tables
from tests.ledger.write.links import draft, game
from tests.simulations import SIMULATIONS, simulated
from tests.support import BOARD

SEEDS = range(int(os.environ.get("CAMPAIGN_SEEDS", "10")))


def followed_by(replay, events):
    return Replay(replay.history.followed_by(events, [Origin()] * len(events)))


def state(replay):
    return {name: rows for name, rows in tables(replay).items() if name != "log"}


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["trim", "stand"])
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", SIMULATIONS)
def test_a_ruling(game, seed, policy):
    events, correction = simulated(game, seed)
    with stored(events) as book:
        before = ledger.replay(book.name)
        proposal = book.propose(correction).as_ruling(policy)
        preview = projections.settlement(proposal.before, proposal.after)
        book.commit(proposal)
        after = ledger.replay(book.name)

        assert after.refused <= before.refused
        void = set(after.void) - {correction.target}
        assert not [at for at in void if isinstance(after.event(at), GameOpening)]
        assert tables(after) == tables(proposal.after)

        (ruling,) = projections.rulings(after, preview.ruling)
        assert ruling.net == preview.net
        check_net_figures(ruling, before, after)
        check_each_remedy_was_needed(before, [e for e in proposal.events if not e.is_play])
        for debt in preview.owed:
            assert not debt.suggestion or not followed_by(after, debt.suggestion.events).refused

        book.append(EventVoided(target=preview.ruling, reason="On appeal"))
        assert state(ledger.replay(book.name)) == state(before)


def check_net_figures(ruling, before, after):
    standings = {row.player: row for row in projections.rows(before)}
    moved = {
        (row.player, column, str(getattr(standings[row.player], column)), str(getattr(row, column)))
        for row in projections.rows(after)
        for column in row.__struct_fields__
        if getattr(row, column) != getattr(standings[row.player], column)
        # Where the score only repeats the game's own figure, it is told once.
        if column not in echoes([row, standings[row.player]])
    }
    told = [row for row in ruling.rows() if row.figure != "land"]
    assert {(r.player, r.figure, str(r.before), str(r.after)) for r in told} == moved
    was, now = (
        {
            (getattr(row, "owner", None), getattr(row, "territory", None))
            for row in projections.rows(r, "map")
        }
        for r in (before, after)
    )
    land = [row for row in ruling.rows() if row.figure == "land"]
    assert {(r.player, t) for r in land for t in r.before} == {
        held for held in was - now if held[0]
    }
    assert {(r.player, t) for r in land for t in r.after} == {held for held in now - was if held[0]}


def check_each_remedy_was_needed(before, events):
    """Without it, its event is refused or, in a game that fell back, the game's end is."""
    for index, remedy in list(enumerate(events))[2:][:5]:
        without = followed_by(before, events[:index])
        target = without.event(remedy.target)
        game = getattr(target, "game", target.id)
        fell_back = any(hasattr(e, "set") and "scenario" in e.set for e in events[: index + 1])
        ends = [at for at in without.refused if getattr(without.event(at), "game", 0) == game]
        assert remedy.target in without.refused or (fell_back and (ends or "winner" in remedy.set))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", SIMULATIONS)
def test_every_suggestion_cures_its_refusal(game, seed):
    events, correction = simulated(game, seed)
    with stored([*events, correction]) as book:
        replay = book.replay()
        for position, suggestions in list(replay.suggestions().items())[:4]:
            for suggestion in suggestions:
                assert position not in book.propose(*suggestion.events).after.refused


@pytest.mark.parametrize("game", SIMULATIONS)
def test_the_random_corrections_make_events_fall(game):
    fallen = 0
    for events, correction in (simulated(game, seed) for seed in range(10)):
        with stored(events) as book:
            assert not book.replay().refused
            fallen += bool(book.propose(correction).fallen)
    assert fallen >= 3


def test_an_event_that_is_chosen_to_be_void_is_so_even_if_it_does_not_fall(sitting):
    club = sitting(BOARD)
    club.store(None, game(roll=4), draft("LogisticsSpent", player="Red", amount=5))
    club.book.amend("g1", {"roll": 5}, "A photo", settle=["trim", "8=void"])
    assert club.book.replay().status(8) is ledger.Status.VOID
