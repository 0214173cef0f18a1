"""What has to be folded again after a correction, and that a shorter way gives the same replay."""

import random

import pytest
from msgspec.structs import replace

import ledger
import projections
from ledger import EventAmended, EventVoided, PlayerRenamed, Replay, TakeBack
from ledger.engine.fold import Fold
from ledger.engine.recording import Recording
from ledger.engine.timeline import Timeline
from ledger.rulebook.weeks import WeekExtended
from projections.disputes.figures import figures_of
from rules.bolt_action import WeekClosed
from tests.campaigns import stored, tables
from tests.ledger.write.links import Table, draft, game
from tests.simulations import SIMULATIONS, correction_of, simulated
from tests.support import BOARD, replayed

SLIP = draft("LogisticsSpent", player="Red", amount=1)


@pytest.fixture
def work(monkeypatch):
    """How many folds are begun, and the events whose effects are recorded."""

    class Work:
        folds, recorded = 0, set()

    begin, record = Fold.__init__, Recording.effect

    def begun(*arguments, **named):
        Work.folds += 1
        begin(*arguments, **named)

    def recorded(recording, position, effect):
        Work.recorded.add(position)
        record(recording, position, effect)

    def from_now():
        monkeypatch.setattr(Fold, "__init__", begun)
        monkeypatch.setattr(Recording, "effect", recorded)
        return Work

    return from_now


@pytest.fixture
def table(tmp_path):
    """Red has won a game, and every table has been read."""
    table = Table(tmp_path / "table.db", BOARD)
    table.store("Red", game(roll=3))
    tables(table.book.replay())
    with table.book:
        yield table


def take_back_a_slip(table):
    table.store("Red", TakeBack(table.store("Red", SLIP).positions[0]))


def test_a_take_back_is_one_fold_that_words_nothing_again(table, work):
    slip = table.store("Red", SLIP).positions[0]
    tables(table.book.replay())
    done = work()
    table.store("Red", TakeBack(slip))
    assert table.rows("standings", "lp", player="Red") == [(250,)]
    tables(table.book.replay())
    assert (done.folds, done.recorded) == (1, set())


def test_a_question_and_its_answer_word_only_the_new_game(table, work):
    done, new = work(), len(table.book) + 1
    assert table.asked("Red", game(roll=3)) == "duplicate"
    assert table.games == 1
    table.store("Red", game(roll=3), duplicate="another")
    assert set(table.rows("games", "game")) == {("g1",), ("g2",)}
    assert done.recorded == {new}
    assert done.folds <= 3


def test_a_net_costs_a_fold_for_each_ruling_and_none_for_a_take_back(table, work):
    for roll in (4, 5, 6):
        take_back_a_slip(table)
        table.book.append(EventAmended(target="g1", set={"roll": roll}, reason=f"A {roll}"))
    take_back_a_slip(table)
    replay, done = ledger.replay(table.book.name), work()
    assert projections.audit(replay, "Red").closing == 250
    assert len(projections.rulings(replay)) == 3
    # The present, the campaign before any ruling, and the campaign after each.
    assert done.folds == 5


def recording_of(replay):
    told = replay.trail, replay.snapshots, replay.postings, replay.findings
    return told, list(replay.trail), tables(replay)


def figures(replay):
    found = figures_of(replay)
    return found.postings, found.standings, found.owners, found.refused


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SIMULATIONS)
def test_an_open_ledger_reads_as_a_fresh_one_after_each_correction(name, seed):
    dice = random.Random(seed)
    events = SIMULATIONS[name](dice)
    joined = next(event.player for event in events if type(event).__name__ == "PlayerJoined")
    writes = [correction_of(events, dice) for _ in range(2)]
    writes += [PlayerRenamed(player=joined, name="Scarlet"), draft("PlayerLeft", player=joined)]
    dice.shuffle(writes)
    # Each is undone again, the last first.
    writes += [EventVoided(target=len(events) + n, reason="On appeal") for n in (4, 3, 2, 1)]
    with stored(events) as book:
        believed = {}
        for write in writes:
            assert book.replay().trail
            book.append(write, keep_refused=True)
            fresh = Replay(book.history)
            assert recording_of(book.replay()) == recording_of(fresh)
            believed[len(book)] = figures(fresh)
        for known in list(believed)[seed::2]:
            assert book.replay().cached_at(known, figures) == believed[known]


def test_timelines_part_at_the_close_that_an_extension_moves():
    opening = replayed(BOARD)
    events = [*opening.history.events, WeekClosed(week=2), WeekExtended(week=1, days=7)]
    closed, moved = (Timeline(opening.ruleset, each) for each in (events[:-1], events))
    assert closed.alike(closed) == len(closed)
    assert closed.alike(moved) == moved.alike(closed) == len(opening.history)


def test_a_ruling_that_can_move_nothing_costs_no_fold(table, work):
    table.book.amend("g1", {"venue": "The hall", "note": "A close one"}, "Left out")
    table.store("Red", draft("DisputeRaised", player="Red", reason="May I use proxies?"))
    table.book.append(ledger.RulingMade(dispute=len(table.book), reason="Yes"))
    replay = table.book.replay()
    tables(replay)
    done = work()

    assert [ruling.net for ruling in projections.rulings(replay)] == [(), ()]
    assert projections.audit(replay, "Red").rulings == ()
    assert done.folds == 0


@pytest.mark.parametrize("game", SIMULATIONS)
def test_no_figure_depends_on_a_remark(game):
    events = simulated(game, seed=1)[0]
    remarked = [replace(e, **dict.fromkeys(e.remarks, "Remarked")) for e in events]
    plain, other = (figures_of(ledger.replay(each)) for each in (events, remarked))
    assert (other.net_since(plain), other.refused) == ((), plain.refused)
