"""The audit of the whole club."""

import pytest

import ledger
import projections
from tests.support import BOARD, ROOT, replayed

SEASON = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
- BalanceStated: {player: Red, amount: 260}
- BalanceStated: {player: Blue, amount: 150}
- PlayerRenamed: {player: Red, name: Pink}
- LogisticsSpent: {player: Pink, amount: 100}
- BalanceStated: {player: Pink, amount: 0}
"""


def test_a_line_for_each_player_marks_each_figure_that_differs(campaign, write):
    run = campaign("audit", write("season.yaml", BOARD, SEASON))
    lines = [" ".join(line.split()) for line in run.out.splitlines()]
    assert run.status == 0
    assert lines[2] == "player lp.game lp.spent balance stated"
    assert lines[4:9] == [
        "Pink 250 -100 150 260*, 0*", "Blue 150 0 150", "Green 0 0 0", "Gold 0 0 0",
        "All 400 -100 300",
    ]  # fmt: skip
    assert "* Event 8: Red states 260 LP and the ledger has 250: 10 too many." in run.out
    assert campaign("audit", "season.yaml", "--format", "json").json[0] == {
        "player": "Pink", "lp.game": 250, "lp.spent": -100, "balance": 150, "stated": [260, 0],
    }  # fmt: skip
    as_csv = campaign("audit", "season.yaml", "--format", "csv").out
    assert as_csv.splitlines()[1] == 'Pink,250,-100,150,"260, 0"'


@pytest.mark.parametrize(
    ("game", "account", "column"),
    [
        ("bolt-action", None, "lp"),
        ("fallout-factions", None, "caps"),
        ("fallout-factions", "Control", "control"),
        ("malifaux", None, "territories"),
    ],
)
def test_the_balances_are_those_of_the_standings(game, account, column):
    replay = ledger.replay(ROOT / f"tests/compatibility/stored/{game}-1.yaml")
    audited = {line.player: line.balance for line in projections.club_audit(replay, account).lines}
    assert audited == {row.player: row[column] for row in projections.rows(replay)}


def test_a_misspelt_account_or_a_sheet_with_no_player_is_refused(campaign, club):
    assert "Did you mean lp" in campaign("audit", club, "--account", "lpp").err
    run = campaign("audit", club, "--against", "red.csv")
    assert (run.status, "name the player" in run.err) == (2, True)


def test_the_site_has_the_totals_and_each_leads_to_its_statement():
    pages = projections.pages(replayed(BOARD, SEASON))
    assert 'href="pages/totals.html"' in pages["index.html"]
    assert '<a href="player-1.html#account-1">-100</a>' in pages["pages/totals.html"]
    assert "10 too many" in pages["pages/totals.html"]
