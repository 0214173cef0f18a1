import pytest

import ledger
from tests.projections.samples import ESCAPE_SHOWN, NAMES, RULING, TWO_WEEKS, Page, hostile
from tests.support import BOARD


def bulletin(folder):
    return (folder / "bulletin.txt").read_text("utf-8")


def test_it_tells_this_week_and_not_the_last(report):
    title, results, land, standings, rulings, chase, _ = bulletin(report(TWO_WEEKS)).split("\n\n")
    assert title == "Test: Week 2"
    assert results == "RESULTS\n- Blue beats Green (g2)"
    assert land == "LAND\n- Blue takes 3 from Red; 8 and 9\n- Gold loses 49, now unclaimed"
    assert "\n1. Blue: score 4 (+3), 400 LP, 1W 0D 1L\n2. Red: score 2 (-1)," in standings
    assert "A landing" in rulings
    assert "A head start" not in rulings
    assert chase.startswith("WORTH KNOWING\n")
    assert "Blue has 2 still to claim from g2" in chase
    assert "Red and Gold" in chase


def test_until_gives_an_earlier_week(report):
    text = bulletin(report(TWO_WEEKS, until="week:1"))
    assert text.startswith("Test: Week 1\n\nRESULTS\n- Red beats Blue (g1)\n\nLAND\n- Red takes 2")


def test_a_ruling_on_an_old_week_is_this_weeks_news(report):
    text = bulletin(report(TWO_WEEKS, RULING))
    assert "The photo shows a 1 (event 15, by Organiser). " in text
    assert "Red: score 2 -> 1, territories 2 -> 1, loses 2." in text
    assert "1 event stands refused and uncounted: 8." in text


def test_a_late_game_and_its_land_are_told_once(report):
    late = """
    - GamePlayed: {id: g3, date: 2019-05-15, player: Gold, opponent: Red, result: win, roll: 2}
    - TerritoryClaimed: {game: g3, player: Gold, territories: [40]}
    """
    told = "ENTERED LATE\n- Week 1: Gold beats Red (g3)\n- Week 1: Gold claims 40 with g3\n\n"
    assert told in bulletin(report(TWO_WEEKS, late))
    next_week = "- WeekClosed: {week: 2}\n- LogisticsSpent: {player: Red, amount: 5}"
    assert "ENTERED LATE" not in bulletin(report(TWO_WEEKS, late, next_week))


SWAP = "- EventAmended: {target: g1, set: {result: loss}, reason: Swapped}"
STRIKE = "- EventVoided: {target: g1, reason: Not played}"
APPEAL = "- EventVoided: {target: 15, reason: Appeal}"
WON = '"Red beats Blue, and the roll is 3"'


@pytest.mark.parametrize(
    ("rulings", "told"),
    [
        ([SWAP], 'now reads "Red loses to Blue, and the roll is 3". Reason: Swapped'),
        ([STRIKE], f"Event 7 (g1) is struck out: {WON}. Reason: Not played"),
        ([SWAP, APPEAL], f'15 ("Swapped") is undone, and event 7 (g1) now reads {WON}. Reason: Ap'),
        ([STRIKE, APPEAL], f"was struck out for a time, and now reads {WON}"),
    ],
)
def test_a_ruling_says_who_won(report, rulings, told):
    folder = report(TWO_WEEKS, *rulings)
    assert told in bulletin(folder)
    assert told in Page(folder / "pages" / "rulings.html").text


def test_a_correction_that_moved_no_figure_is_on_the_site_but_not_in_the_bulletin(report):
    folder = report(TWO_WEEKS, SWAP.replace("result: loss", "waive: [balance.funds]"))
    assert "had balance.funds waived, and" in Page(folder / "pages" / "rulings.html").text
    assert "Swapped" not in bulletin(folder)


def test_a_waiver_gives_its_rule_and_reason(report):
    debt = "- LogisticsSpent: {player: Red, amount: 5, waive: [balance.funds], note: On trust}"
    assert "(event 7). balance.funds is waived: On trust." in bulletin(report(BOARD, debt))


def test_a_ledger_gives_a_receipt_that_verifies(campaign, club, tmp_path):
    assert campaign("report", club, "out").status == 0
    receipt = ledger.replay(club).history.receipt
    assert f"Receipt: {receipt}\n" in bulletin(tmp_path / "out")
    assert campaign("verify", club, "--receipt", receipt).status == 0


def test_names_show_as_typed_and_escapes_do_nothing(report):
    text = bulletin(report(hostile()))
    assert all(name in text for name in [*NAMES, ESCAPE_SHOWN])
    assert "\x1b" not in text
