import codecs
import datetime as dt

import pytest

import ledger
import projections
from rules import custom
from tests.campaigns import stored
from tests.projections.samples import ESCAPE_SHOWN, NAMES, RULING, TWO_WEEKS, Page, hostile
from tests.simulations import simulated
from tests.support import BOARD, JARGON, replayed, table


def news(*parts, **points):
    return projections.bulletin(replayed(*parts, **points))


def bulletin(folder):
    return (folder / "bulletin.txt").read_text("utf-8-sig")


def test_it_tells_this_week_and_not_the_last():
    text = news(TWO_WEEKS)
    title, results, land, standings, rulings, due, chase, _ = text.split("\n\n")
    assert title == "Test: Week 2"
    assert results == "RESULTS\n- Blue beats Green"
    assert land == "LAND\n- Blue takes 3 from Red; 8 and 9\n- Gold loses 49, now unclaimed"
    assert "\n1. Blue: score 4 (+3), 400 LP, 1W 0D 1L\n2. Red: score 2 (-1)," in standings
    assert "A landing" in rulings
    assert "A head start" not in rulings
    assert due.startswith(
        "STILL DUE\n- Green has 2 territories still to claim from the game between"
    )
    assert chase == "WORTH KNOWING\n- No game yet in week 2: Red and Gold."


def test_the_chase_list_is_the_table_due():
    parts = TWO_WEEKS, "- DisputeRaised: {player: Red, reason: Unfair}"
    rows = table(replayed(*parts), "due")
    assert {row["event"] for row in rows} == {"TerritoryClaimed", "WeekClosed", "RulingMade"}
    replay = replayed(*parts)
    worded = projections.Wording(replay)
    lines = "".join(f"- {worded(row.what)}\n" for row in projections.due.with_references(replay))
    assert f"STILL DUE\n{lines}\n" in news(*parts)


LEAVES = "- PlayerLeft: {player: Gold}"
TAKES = "- TerritoryAssigned: {player: %s, territories: [49], reason: A march}"


@pytest.mark.parametrize(
    ("entries", "told"),
    [
        ([LEAVES, TAKES % "Red"], "- Red takes 49\n- Gold, who has left, loses 49; 50, now uncl"),
        ([TAKES % "Red", LEAVES], "- Red takes 49 from Gold\n- Gold, who has left, loses 50, now"),
        ([TAKES % "Blue", TAKES % "Red"], "- Red takes 49\n- Gold loses 49\n"),
    ],
    ids=["after they left", "before they left", "by way of a third player"],
)
def test_land_is_taken_from_a_player_only_if_they_held_it_then(entries, told):
    week_2 = BOARD, TAKES % "Gold", "- WeekClosed: {week: 1}"
    assert f"LAND\n{told}" in projections.bulletin(replayed(*week_2, *entries))


def test_the_standings_mark_who_has_left_and_the_end_says_who_won_and_why():
    end = "- OptionChanged: {option: weeks, value: 1}", TAKES % "Red", "- WeekClosed: {week: 1}"
    text = projections.bulletin(replayed(BOARD, LEAVES, *end))
    assert text.startswith("Test: Week 1, final\nRed wins the campaign with a score of 2.\n\n")
    assert "4. Gold (left): score 0" in text


def test_the_file_has_a_byte_order_mark_only_where_it_could_be_garbled(report):
    assert (report(BOARD) / "bulletin.txt").read_bytes().startswith(b"Test")
    folder = report(BOARD.replace("Gold", "Zoë"))
    assert (folder / "bulletin.txt").read_bytes().startswith(codecs.BOM_UTF8 + b"Test")


def test_until_gives_an_earlier_week():
    text = news(TWO_WEEKS, until="week:1")
    assert text.startswith("Test: Week 1\n\nRESULTS\n- Red beats Blue\n\nLAND\n- Red takes 2")


def test_a_ruling_on_an_old_week_is_this_weeks_news():
    text = news(TWO_WEEKS, RULING)
    assert "The photo shows a 1. By Organiser. " in text
    assert "Red: score 2 -> 1, territories 2 -> 1, loses 2." in text
    assert (
        "1 entry stands refused and uncounted: “Red claims 2 and 3 after the game between" in text
    )


def test_a_late_game_and_its_land_are_told_once():
    late = """
    - GamePlayed: {id: g3, date: 2019-05-15, player: Gold, opponent: Red, result: win, roll: 2}
    - TerritoryClaimed: {game: g3, player: Gold, territories: [40]}
    """
    claim = "Gold claims 40 after the game between Gold and Red"
    told = f"ENTERED LATE\n- Week 1: Gold beats Red\n- Week 1: {claim}\n\n"
    assert told in news(TWO_WEEKS, late)
    next_week = "- WeekClosed: {week: 2}\n- LogisticsSpent: {player: Red, amount: 5}"
    assert "ENTERED LATE" not in news(TWO_WEEKS, late, next_week)


SWAP = "- EventAmended: {target: g1, set: {result: loss}, reason: Swapped}"
STRIKE = "- EventVoided: {target: g1, reason: Not played}"
APPEAL = "- EventVoided: {target: 15, reason: Appeal}"
WON = '"Red beats Blue, and the roll is 3"'


@pytest.mark.parametrize(
    ("rulings", "told"),
    [
        ([SWAP], 'now reads "Red loses to Blue, and the roll is 3". Reason: Swapped'),
        ([STRIKE], f"An entry is struck out: {WON}. Reason: Not played"),
        ([SWAP, APPEAL], f'("Swapped") is undone, and an entry now reads {WON}. Reason: Ap'),
        ([STRIKE, APPEAL], f"was struck out for a time, and now reads {WON}"),
    ],
)
def test_a_ruling_says_who_won(report, rulings, told):
    folder = report(TWO_WEEKS, *rulings)
    assert told in bulletin(folder)
    assert told in Page(folder / "pages" / "rulings.html").text


def test_a_correction_that_moved_no_figure_is_on_the_site_but_not_in_the_bulletin(report):
    folder = report(TWO_WEEKS, SWAP.replace("result: loss", "waive: [balance.funds]"))
    told = "had the rule “A debit that leaves the account below zero. Waived, it is a debt” waived"
    assert told in Page(folder / "pages" / "rulings.html").text
    assert "Swapped" not in bulletin(folder)


def test_a_waiver_gives_its_rule_and_reason():
    debt = "- LogisticsSpent: {player: Red, amount: 5, waive: [balance.funds], note: On trust}"
    assert "Waived, it is a debt” is waived: On trust." in news(BOARD, debt)


def test_a_ledger_gives_a_receipt_that_verifies(campaign, club, tmp_path):
    assert campaign("report", club, "out").status == 0
    receipt = ledger.replay(club).history.receipt
    assert f"Receipt: {receipt}\n" in bulletin(tmp_path / "out")
    assert campaign("verify", club, "--receipt", receipt).status == 0


def test_names_show_as_typed_and_escapes_do_nothing():
    text = news(hostile())
    assert all(name in text for name in [*NAMES, ESCAPE_SHOWN])
    assert "\x1b" not in text


@pytest.mark.parametrize("game", ["bolt_action", "fallout_factions", "malifaux"])
def test_it_has_no_id_and_no_position(game):
    events, correction = simulated(game, seed=1)
    with stored([*events, correction]) as book:
        assert not JARGON.findall(projections.bulletin(book.replay()))


def test_one_point_is_not_points(tmp_path):
    events = [
        ledger.CampaignStarted(name="Club", rules="custom", start=dt.date(2026, 1, 5)),
        *(custom.PlayerJoined(player=name) for name in ("Red", "Blue")),
        custom.GamePlayed(id="g1", player="Red", opponent="Blue", result="draw"),
    ]
    with ledger.Ledger.open(tmp_path / "club.db", create=True) as book:
        book.append(*events)
        assert ", 1 point, " in projections.bulletin(book.replay())
