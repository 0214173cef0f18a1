import datetime as dt

import pytest

import ledger
from ledger import Ledger
from rules.bolt_action import GamePlayed, LogisticsSpent, TerritoryClaimed
from tests.support import row

GAME = GamePlayed(id="g1", player="Red", opponent="Blue", result="win", roll=3)
CLAIM = TerritoryClaimed(game="g1", player="Red", territories=("2",))


@pytest.fixture
def book(club):
    with Ledger.open(club) as opened:
        yield opened


def test_a_ledger_is_created_once(tmp_path):
    started = ledger.CampaignStarted(name="T", rules="Bolt Action", start=dt.date(2019, 5, 13))
    with Ledger.create(tmp_path / "new.db", started) as book:
        assert (len(book), book.ruleset.name) == (1, "bolt-action")
    with pytest.raises(ledger.UsageError, match="already"):
        Ledger.create(tmp_path / "new.db", started)


def test_opening_a_missing_ledger_does_not_make_it(tmp_path):
    with pytest.raises(ledger.UsageError, match="no ledger"):
        Ledger.open(tmp_path / "typo.db")
    assert list(tmp_path.iterdir()) == []


def test_malformed_and_refused_are_different_errors_and_store_nothing(book):
    with pytest.raises(ledger.MalformedError, match="amount"):
        book.append(GAME, LogisticsSpent(player="Red", amount=-1))
    with pytest.raises(ledger.RefusedError) as refused:
        book.append(GAME, LogisticsSpent(player="Red", amount=251))
    assert [each.rule for each in refused.value.findings] == ["balance.funds"]
    assert len(book) == 6


def test_a_proposal_stores_nothing_until_it_is_committed(book):
    proposal = book.propose(GAME, by="Umpire")
    assert (len(book), row(proposal.after, "standings", player="Red")["lp"]) == (6, 250)
    assert book.commit(proposal) == ledger.verify(book.name).receipt
    assert book.history.events[-1].by == "Umpire"


def test_a_proposal_goes_stale_when_another_writer_comes_first(book):
    book.append(GAME)
    proposal = book.propose(CLAIM)
    with Ledger.open(book.name) as other:
        other.append(CLAIM)
    with pytest.raises(ledger.ConflictError):
        book.commit(proposal)
    assert [each.rule for each in book.propose(CLAIM).refusals] == ["claim.own"]


def test_a_replay_is_not_changed_by_later_writes(book):
    replay = book.replay()
    book.append(GAME)
    book.append(CLAIM)
    assert row(replay, "standings", player="Red")["lp"] == 0


def test_an_amendment_is_stored_in_the_types_of_its_target(book):
    book.append(GAME, CLAIM)
    book.amend("g1", {"Roll": "04", "venue": 7, "points": None}, "Photo")
    book.amend(8, {"territories": "2, 3-4"}, "More")
    book.amend(1, {"options.weeks": "10"}, "Vote")
    assert [each.set for each in ledger.replay(book.name).history.events[8:]] == [
        {"roll": 4, "venue": "7", "points": None},
        {"territories": ["2", "3", "4"]},
        {"options": {"weeks": 10}},
    ]


def test_following_gives_each_new_event_once(book):
    followed = book.follow(after=5, poll=0.01)
    assert next(followed)[0] == 6
    with Ledger.open(book.name) as other:
        other.append(GAME, CLAIM)
    assert [next(followed), next(followed)] == [(7, GAME), (8, CLAIM)]
    assert list(book.follow(after=8)) == []


def test_a_proposal_is_bound_to_the_head_that_it_was_judged_against(book, campaign):
    assert campaign("import", "twin.db", "opening.yaml").status == 0
    assert campaign("export", "club.db", "copy.db").status == 0
    proposal = book.propose(GAME)
    with Ledger.open("twin.db") as twin, Ledger.open("copy.db") as same:
        assert len(twin) == len(book)
        with pytest.raises(ledger.ConflictError):
            twin.commit(proposal)
        assert same.commit(proposal).position == 7
    assert ledger.verify("twin.db").receipt.position == 6
    assert book.replay().campaign.games.get("g1") is None


def test_the_next_free_id_passes_over_any_that_was_ever_used(book):
    assert next(book.history.free_ids()) == "g1"
    book.append(GAME, LogisticsSpent(id="G2", player="Red", amount=0))
    book.void("g1", "Never played")
    assert next(book.history.free_ids()) == "g3"
