"""What a report's author may get wrong, or meet, and must not be misled by."""

import pandas
import pytest

import ledger
import projections
from rules.bolt_action import LogisticsSpent
from tests.rules.malifaux.town import TOWN
from tests.support import BOARD, replayed

PLAYED = (
    BOARD,
    "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}",
    "- TerritoryClaimed: {game: g1, player: Red, territories: [2]}",
)


@pytest.mark.parametrize(("stated", "wrong"), [(1, []), (3, ["the ledger has 1: 2 too many."])])
def test_stated_sections_are_compared_with_the_land(stated, wrong):
    replay = replayed(
        TOWN, f"- BalanceStated: {{player: Red, account: sections, amount: {stated}}}"
    )
    audit = projections.club_audit(replay)
    assert [each.message.partition(" and ")[2] for each in audit.misstatements] == wrong
    assert audit.lines[0].balance == 1


def test_a_family_of_accounts_has_no_statement_of_nothing():
    replay = replayed(
        BOARD, "- BalanceAdjusted: {player: Red, account: 'xp:A', amount: 1, reason: R}"
    )
    with pytest.raises(ledger.UsageError, match="xp:A"):
        projections.audit(replay, "Red", "xp")


def test_a_renamed_player_is_one_player_in_a_difference():
    before = replayed(*PLAYED)
    renaming = ledger.PlayerRenamed(player="Red", name="Crimson")
    after = before.with_events(renaming, LogisticsSpent(player="Crimson", amount=50))
    changes = [
        (c.row, c.column, c.before, c.after) for c in projections.compare(before, after).changes
    ]
    assert changes == [
        ("Crimson", "player", "Red", "Crimson"),
        ("Crimson", "lp", 250, 200),
        ("Crimson lp", "balance", 250, 200),
    ]


def test_a_what_if_that_is_refused_says_so():
    before = replayed(*PLAYED)
    after = before.with_events(ledger.EventAmended(target="g99", set={"roll": 1}, reason="If"))
    assert "A new event is refused" in repr(projections.compare(before, after))


def test_numbers_may_come_from_a_frame():
    amount, position = pandas.Series([5, 7])[0], pandas.Series([5, 7])[1]
    after = replayed(*PLAYED).with_events(
        LogisticsSpent(player="Red", amount=amount),
        ledger.EventAmended(target=position, set={"roll": amount}, reason="If"),
    )
    assert (after.refused, after.event(7).roll, after.event(9).amount) == (set(), 5, 5)


def test_some_of_a_tables_rows_are_still_rows():
    rows = projections.rows(replayed(*PLAYED))
    assert (rows[:2].columns, rows[:2]) == (rows.columns, [rows[0], rows[1]])
