"""A replay folds once and never changes, and an open ledger extends its fold."""

import asyncio
import copy
import datetime as dt
import gc
import pickle
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Event

import pytest
from msgspec import Struct
from msgspec.structs import replace

import ledger
import projections
from ledger import BalanceAdjusted, EventAmended, Ledger
from ledger.engine.fold import Fold
from ledger.rulebook.names import Named
from rules.bolt_action import GamePlayed, LogisticsSpent, TerritoryClaimed, WeekClosed
from tests.campaigns import tables
from tests.rules.malifaux.town import TOWN
from tests.support import BOARD, replayed

GAME = GamePlayed(id="g1", player="Red", opponent="Blue", result="win", roll=3)
GIFT = (
    BalanceAdjusted(player="Red", amount=1, reason="A gift"),
    BalanceAdjusted(player="Blue", amount=1, reason="A gift"),
)


@pytest.fixture
def folds(monkeypatch):
    """A list that gains an item each time a campaign is folded from its start."""
    started, begin = [], Fold.__init__

    def counted(*arguments, **named):
        started.append(None)
        begin(*arguments, **named)

    monkeypatch.setattr(Fold, "__init__", counted)
    return started


@pytest.fixture
def book(club):
    with Ledger.open(club) as opened:
        opened.append(GAME, WeekClosed(week=1))
        yield opened


def lp(replay):
    return {row.player: row.lp for row in projections.rows(replay)}


def demo(name, campaign):
    """The demo's ledger as it is before any correction."""
    folder = ledger.lay_out_demo(ledger.rule_set(name), "demo")
    steps = (step for step in ledger.demo_steps(ledger.rule_set(name)) if step[:1] == ["import"])
    files = [folder / file for file in next(steps)[2:] if not file.startswith("-")]
    assert campaign("import", "demo.db", *files).status == 0
    events = ledger.replay("demo.db").history.events
    with Ledger.open("plain.db", create=True) as plain:
        plain.append(*(e for e in events if not hasattr(e, "target")), keep_refused=True)
    return "plain.db"


@pytest.mark.parametrize("name", ["bolt-action", "fallout-factions", "malifaux"])
def test_all_tables_and_any_number_of_pages_take_one_fold(name, campaign, folds):
    path = demo(name, campaign)
    folds.clear()
    assert all(rows is not None for rows in tables(ledger.replay(path)).values())
    assert len(folds) == 1
    with Ledger.open(path) as book:
        for _ in range(2):
            assert len(projections.pages(book.replay())) > 10
            assert projections.bulletin(book.replay())
            assert projections.map_svg(book.replay())
            assert projections.why(book.replay(), projections.rows(book.replay())[0].player)
            tables(book.replay())
    assert len(folds) == 2


@pytest.mark.parametrize(
    "command",
    [
        "show club.db",
        "show club.db log",
        "show club.db postings",
        "show club.db --format json",
        "audit club.db Red",
        "log club.db",
        "check club.db",
        "report club.db site",
        "record club.db LogisticsSpent player=Red amount=5",
    ],
)
def test_a_command_takes_one_fold(command, campaign, book, folds):
    assert campaign(*command.split()).status == 0
    assert len(folds) == 1


def test_a_statement_of_holdings_takes_one_fold(campaign, write, folds):
    assert campaign("audit", write("town.yaml", TOWN), "Red").status == 0
    assert len(folds) == 1


def test_writes_at_the_end_extend_the_fold_and_what_was_believed_is_kept(book, folds):
    book.append(EventAmended(target="g1", set={"result": "loss"}, reason="Photo"))
    assert projections.audit(book.replay(), "Red").closing == 150
    folds.clear()
    for round_ in range(1, 4):
        book.append(*GIFT)
        book.append(GIFT[0])
        with Ledger.open(book.name) as other:
            other.append(GIFT[0])
        folds.pop()
        statement = projections.audit(book.replay(), "Red")
        assert lp(book.replay())["Red"] == statement.closing == 150 + 3 * round_
        assert statement.lines[0].believed == 250
        assert projections.rows(book.replay(), "log")[-1].caused == ("Red gets 1 LP: A gift",)
    assert folds == []


def test_one_refused_event_costs_no_fold(book, folds):
    tables(book.replay())
    folds.clear()
    with pytest.raises(ledger.RefusedError):
        book.append(LogisticsSpent(player="Red", amount=999))
    book.append(*GIFT)
    assert lp(book.replay())["Red"] == 251
    assert folds == []


def test_a_refused_batch_leaves_the_ledger_as_it_was(book):
    before = book.replay()
    with pytest.raises(ledger.RefusedError):
        book.append(*GIFT, LogisticsSpent(player="Red", amount=999))
    assert tables(before) == tables(book.replay()) == tables(ledger.replay(book.name))
    book.append(*GIFT)
    assert lp(book.replay())["Red"] == 251


def test_another_point_is_folded_once_and_kept(book, folds):
    replay = book.replay()
    tables(replay)
    folds.clear()
    for _ in range(3):
        tables(replay.until("week:1").until("g1"))
        tables(replay.known_at(6))
    assert len(folds) == 2


def test_no_write_changes_an_aggregate_that_a_program_has_kept(book):
    red = book.replay().campaign.players["Red"]
    book.append(*GIFT)
    assert lp(book.replay())["Red"] == 251
    assert red.balance("lp") == 250


def test_a_replay_that_is_first_read_after_later_writes_is_as_it_was(book):
    earlier = book.replay()
    assert earlier.findings == []
    book.append(*GIFT)
    assert lp(book.replay())["Red"] == 251
    assert lp(earlier)["Red"] == earlier.campaign.players["Red"].balance("lp") == 250
    assert len(earlier.positions) == len(earlier.history) == 8


def test_a_write_inside_a_reading_block_leaves_what_was_borrowed(book):
    replay = book.replay()
    with replay.reading():
        red = replay.campaign.players["Red"]
        book.append(*GIFT)
        assert red.balance("lp") == 250


@pytest.mark.parametrize("latest", [False, True], ids=["one replay", "each latest replay"])
def test_eight_threads_see_a_whole_state_while_another_writes(book, latest, frequent_switches):
    first, done, seen = book.replay(), Event(), Queue()

    def read():
        while not done.is_set():
            replay = book.replay() if latest else first
            gifts = (len(replay.history) - 8) // 2
            with replay.reading():
                balances = [replay.campaign.players[name].balance("lp") for name in ("Red", "Blue")]
            assert balances == [250 + gifts, 150 + gifts]
            assert projections.audit(replay, "Blue").closing == lp(replay)["Blue"] == 150 + gifts
            assert replay.judge(LogisticsSpent(player="Red", amount=251 + gifts))[0].refuses
            assert replay.history.origin(2).file == "opening.yaml"
            seen.put(gifts)

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(read) for _ in range(8)]
        try:
            for gifts in range(1, 26):
                book.append(*GIFT)
                # The writer goes on once a reader has seen its state, so that they do overlap.
                while seen.get(timeout=60) != gifts * latest:
                    pass
        finally:
            done.set()
            for reader in readers:
                reader.result()
    assert lp(book.replay())["Red"] == 275


def test_threads_that_write_through_one_ledger_lose_nothing(book, frequent_switches):
    with ThreadPoolExecutor(6) as pool:
        receipts = list(pool.map(lambda _: book.append(*GIFT), range(30)))
    assert ledger.verify(book.name, *receipts).receipt.position == 68
    assert lp(book.replay())["Red"] == 280


def test_the_library_leaves_the_garbage_collector_alone(campaign, book, monkeypatch):
    monkeypatch.setattr(gc, "disable", pytest.fail)
    assert campaign("report", "club.db", "site").status == 0
    assert campaign("import", "other.db", "opening.yaml").status == 0


def test_cutting_a_replay_short_never_widens_it(book):
    short = book.replay().until("g1")
    assert short.until("week:1").positions == short.positions == [1, 2, 3, 4, 5, 6, 7]
    assert short.until("week:1").known_at(8).positions == short.positions
    assert short.until(4).positions == [1, 2, 3, 4]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_of_named_things_looks_up_its_own(copied):
    original = Named([("Red", [])])
    twin, empty = copied(original), copied(Named())
    twin["Blue"] = empty["Blue"] = [2]
    twin.get("red").append(1)
    assert (original.get("Red"), original.get("Blue")) == ([], None)
    assert (twin["Red"], twin.get("blue"), empty.get("blue")) == ([1], [2], [2])


def test_a_copy_of_a_campaign_has_its_own_players():
    campaign = replayed(BOARD).campaign
    twin = copy.deepcopy(campaign)
    assert twin.player("red") is twin.territory("1").owner is not campaign.player("red")


def take_land(book):
    game = GamePlayed(id="g2", player="Red", opponent="Blue", result="win", roll=3)
    book.append(game, TerritoryClaimed(game="g2", player="Red", territories=("2",)))
    assert projections.rows(book.replay())[0].territories == 2


@pytest.mark.parametrize(
    ("cell", "land"),
    [(lambda red: red.land, lambda land: land), (lambda red: red, lambda red: red.land)],
)
def test_a_row_that_holds_part_of_the_campaign_never_changes(book, cell, land):
    class Row(Struct, frozen=True):
        held: object

    @projections.table_of(Row)
    def mine(replay):
        yield Row(cell(replay.campaign.players["Red"]))

    (row,) = mine(book.replay())
    take_land(book)
    assert len(land(row.held)) == 1


def test_a_task_may_keep_an_aggregate_while_another_task_borrows(book):
    replay = book.replay()

    async def borrow():
        with replay.reading():
            await asyncio.sleep(0)

    async def keep():
        return replay.campaign.players["Red"]

    async def both():
        return await asyncio.gather(borrow(), keep())

    _, red = asyncio.run(both())
    take_land(book)
    assert len(red.land) == 1


def test_changing_what_a_replay_gave_changes_no_replay(book):
    position = book.append(LogisticsSpent(player="Red", amount=999), keep_refused=True).position
    book.replay().refused.clear()
    book.replay().findings.clear()
    book.append(*GIFT)
    assert book.replay().refused == {finding.position for finding in book.replay().findings}
    assert book.replay().status(position) == "refused"


def test_other_threads_go_on_while_a_write_waits_for_its_answer(book):
    asked = []

    def agree(proposal):
        asked.append(proposal.positions.start)
        with ThreadPoolExecutor(1) as pool:
            return len(asked) > 1 or pool.submit(book.append, GIFT[1]).result(timeout=30)

    assert book.write(lambda: book.propose(GIFT[0]), agree).position == 10
    assert asked == [9, 10]


def test_until_nothing_is_the_whole_replay(book):
    assert book.replay().until(None).positions == book.replay().positions


@pytest.mark.parametrize("hired_by", [None, "Green"])
def test_a_players_form_of_several_events_is_guarded_and_dated_with_no_fold(
    tmp_path, folds, hired_by
):
    started, *others = replayed(BOARD).history.events
    with Ledger.open(tmp_path / "now.db", create=True) as book:
        monday = dt.date.today() - dt.timedelta(dt.date.today().weekday())
        book.append(replace(started, start=monday), *others)
        red = ledger.Person.player(book.replay(), "Red")
        game = replace(GAME, hired_by=hired_by)
        folds.clear()
        outcome = book.submit(LogisticsSpent(player="Red", amount=0), game, by=red)
        assert type(outcome) is (ledger.Held if hired_by else ledger.Stored)
        assert hired_by or not folds
