"""A ruling's net costs a fold, so only the pages that show it work it out."""

from importlib import import_module
from unittest.mock import patch

import ledger
from ledger.engine.fold import Fold
from ledger.engine.timeline import Timeline
from projections.history.narrator import Narrator
from tests.ledger.write.links import Table, draft, game
from tests.support import BOARD


def test_only_a_page_that_shows_a_net_works_it_out(bolt):
    bolt.book.append(ledger.EventAmended(target="g4", set={"points": 800}, reason="Left out"))
    rulings, volga = import_module("projections.disputes.rulings"), bolt.visitor("Volga")
    with patch.object(rulings, "figures_around", wraps=rulings.figures_around) as worked_out:
        assert volga.open("/pages/games.html").status == 200
        assert worked_out.call_count == 0
        assert "Left out" in volga.open(f"/pages/ruling-{len(bolt.book)}.html").text
        assert worked_out.call_count == 1


def made(kind):
    return patch.object(kind, "__init__", autospec=True, side_effect=kind.__init__)


def work_of_the_first_page(path, serving, times):
    """Red has beaten Blue so many times, and taken back as many entries."""
    table = Table(path, BOARD)
    with table.book:
        for _ in range(times):
            table.store("Red", game(rematch=True, roll=3))
            slip = table.store("Red", draft("LogisticsSpent", player="Red", amount=1))
            table.store("Red", ledger.TakeBack(slip.positions[0]))
    with made(Fold) as folds, made(Timeline) as timelines, made(Narrator) as narrators:
        assert "You lost to Red" in serving(path).visitor("Blue").open("/mine").text
    return folds.call_count, timelines.call_count, narrators.call_count


def test_the_first_page_is_one_fold_however_much_was_taken_back(tmp_path, serving):
    few, many = (work_of_the_first_page(tmp_path / f"{n}.db", serving, n) for n in (1, 3))
    assert few == many
    assert many[:2] == (1, 1)


def test_the_page_after_a_write_goes_over_no_history_again(bolt):
    baker = bolt.visitor("Baker")
    form = baker.open("/record/LogisticsSpent")
    with made(Fold) as folds, made(Timeline) as timelines:
        assert form.send(amount="1").is_saved
    assert (folds.call_count, timelines.call_count) == (0, 0)
