"""Many processes writing at once, on both stores."""

import errno
import sys
from functools import partial

import pytest

import cli
from ledger import ConflictError, Ledger, RefusedError, StoreError
from ledger.store.locations import store_at
from rules.bolt_action.events import TerritoryClaimed
from tests.ledger.store.places import gift, gifts
from tests.ledger.store.processes import FORK, PATIENCE, together
from tests.support import BOARD

WRITERS = 8
# Red and Blue have each won a game, and each borders territory 2.
RIVALS = """
- TerritoryAssigned: {player: Blue, territories: [3], reason: A neighbour}
- GamePlayed: {id: Red, player: Red, opponent: Green, result: win, roll: 3}
- GamePlayed: {id: Blue, player: Blue, opponent: Gold, result: win, roll: 3}
"""


def claim(player):
    return TerritoryClaimed(game=player, player=player, territories=("2",))


def running(*arguments):
    return lambda: sys.exit(cli.run(list(map(str, arguments))))


def test_eight_writers_lose_nothing_and_each_receipt_holds(held):
    def writer(number):
        with Ledger.open(held.location) as book:
            for turn in range(10):
                print(book.append(gift(f"{number}.{turn}")))

    ended = together([partial(writer, number) for number in range(WRITERS)])

    assert [each.status for each in ended] == [0] * WRITERS
    with Ledger.open(held.location) as book:
        history = book.history
        assert len(history) == 6 + WRITERS * 10
        for number, each in enumerate(ended):
            for turn, receipt in enumerate(each.out.split()):
                position = int(receipt.partition(":")[0])
                assert history.events[position - 1].reason == f"{number}.{turn}"
                assert str(history.records.receipt(position)) == receipt


def test_of_eight_claims_on_one_territory_exactly_one_stands(place, fill):
    fill(place, RIVALS)
    all_have_judged = FORK.Barrier(WRITERS)

    def claimant(player):
        def agree(proposal):
            if proposal.positions.start == 10:
                assert not proposal.refusals
                all_have_judged.wait(PATIENCE)
            return True

        with Ledger.open(place.location) as book:
            try:
                book.write(lambda: book.propose(claim(player)), agree)
            except RefusedError:
                sys.exit(1)

    players = ["Red", "Blue"] * (WRITERS // 2)
    statuses = [each.status for each in together([partial(claimant, each) for each in players])]

    assert sorted(statuses) == [0] + [1] * (WRITERS - 1)
    assert place.events()[9:] == [claim(players[statuses.index(0)])]


def test_a_previewed_write_is_not_stored_on_a_history_that_has_changed(place, fill):
    with Ledger.open(fill(place, RIVALS).location) as book, Ledger.open(place.location) as other:
        previewed = book.propose(claim("Red"))
        other.append(claim("Blue"))
        with pytest.raises(ConflictError):
            book.commit(previewed)
    assert place.events()[9:] == [claim("Blue")]


def test_the_command_shows_and_asks_again_if_the_history_changes_as_it_asks(
    place, fill, campaign, monkeypatch
):
    def someone_writes_and_then_yes(_):
        monkeypatch.setattr(cli, "confirmed", lambda _: False)
        with Ledger.open(place.location) as other:
            return other.append(claim("Red"))

    monkeypatch.setattr(cli, "confirmed", someone_writes_and_then_yes)
    run = campaign("void", fill(place, RIVALS), 8, "--reason", "Never played")
    assert run.status == 1
    assert "game.unknown" in run.out
    assert place.events()[9:] == [claim("Red")]


def test_a_batch_that_meets_another_s_row_stores_none_of_its_own(held):
    store = store_at(held.location)
    with pytest.raises(ConflictError):
        store.insert(lambda: [(7, "New", b"{}"), (6, "Taken", b"{}")])
    store.close()
    assert len(held.events()) == 6


def test_a_long_write_that_fails_near_its_end_stores_nothing_and_spoils_no_later_one(held):
    rows = [(position, "New", b"{}") for position in range(7, 1_200)]

    def failing():
        yield from rows
        raise OSError(errno.EIO, "Input/output error")

    store = store_at(held.location)
    with pytest.raises(ConflictError):
        store.insert(lambda: [*rows, (6, "Taken", b"{}")])
    with pytest.raises((StoreError, OSError)):
        store.insert(failing)
    assert store.last_position() == 6
    store.insert(lambda: rows)
    store.close()
    assert store.last_position() == 1_199
    store.close()


def test_eight_imports_of_one_file_create_the_ledger_and_store_it_once(place, campaign, write):
    journal = write("opening.yaml", BOARD, gifts(40))
    ended = together([running("import", place, journal)] * WRITERS)
    assert [each.status for each in ended] == [0] * WRITERS, [each.err for each in ended]
    assert len(place.events()) == 46


def test_eight_campaigns_are_created_at_once_in_an_empty_database(schema, campaign, write):
    journal = write("opening.yaml", BOARD)
    places = [schema.another(f"club{number}") for number in range(WRITERS)]
    ended = together([running("import", each, journal) for each in places])
    assert [each.status for each in ended] == [0] * WRITERS, [each.err for each in ended]
    assert [len(each.events()) for each in places] == [6] * WRITERS


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_reader_sees_only_whole_writes_while_the_file_grows(file, fill, mode):
    fill(file).sql(f"PRAGMA journal_mode = {mode}")

    def writer():
        for _ in range(20):
            with Ledger.open(file.location) as book:
                book.append(*[gift()] * 20)

    def reader():
        size = 0
        while size < 406:
            assert store_at(file.location).is_ledger()
            size = len(file.events())
            assert size % 20 == 6

    assert [each.status for each in together([writer, reader])] == [0, 0]
