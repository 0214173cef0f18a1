from projections import audit
from projections.text import statement_text
from tests.rules.malifaux.town import TOWN, claim, entry, game, give, leave, option, turn
from tests.support import replayed

MINES = TOWN + give("Red", 2, 3) + turn() + game("g1", "Red", "Blue", 1) + claim("g1", "Red", 8)


def paid(account):
    return entry("BalanceAdjusted", player="Red", account=account, amount=5, reason="A prize")


def lines(replay, player):
    return [(line.why, line.amount, line.balance) for line in audit(replay, player).lines]


def test_sections_monopolies_and_the_pool_limit_line_by_line():
    replay = replayed(MINES, give("Blue", 8, 9, 11), option("pool_limits", [60]))
    assert lines(replay, "Red") == [
        ("Red takes 1", 1, 1),
        ("Red starts with a pool limit of 50", 0, 1),
        ("Red takes 2 and 3", 2, 3),
        ("Red takes 8", 1, 4),
        ("Red gains the mine monopoly", 0, 4),
        ("Red has a pool limit of 75 with the mine monopoly", 0, 4),
        ("Blue takes 8 from Red, and 9 and 11", -1, 3),
        ("Red loses the mine monopoly", 0, 3),
        ("Red has a pool limit of 50 without the mine monopoly", 0, 3),
        ("Red has a pool limit of 60 under the option pool_limits", 0, 3),
    ]
    taken = audit(replay, "Red").lines[3]
    assert (taken.position, taken.period, taken.game, taken.rule) == (10, 1, "g1", "claim.land")
    assert audit(replay, "Blue").closing == 4


def test_a_player_who_left_closes_on_nothing():
    assert audit(replayed(MINES, leave("Red")), "Red").closing == 0


def test_the_statement_carries_on_under_a_new_name():
    renamed = entry("PlayerRenamed", player="Red", name="Crimson")
    found = lines(replayed(MINES, renamed, give("Blue", 8)), "Crimson")
    assert [balance for _, _, balance in found] == [1, 1, 3, 4, 4, 4, 3, 3, 3]


def test_the_command_needs_no_account(campaign, write):
    out = campaign("audit", write("club.yaml", MINES), "Red").out
    assert "= turn 1: gained 1, lost 0" in out
    assert "Red has 4 sections, 1 monopoly (mine) and a pool limit of 75." in out
    assert campaign("audit", "club.yaml", "Red", "--format", "json").json[-1]["balance"] == 4


def test_a_players_only_account_is_still_the_default_as_in_release_1_0():
    replay = replayed(MINES, paid("scrip"))
    statement = audit(replay, "Red")
    assert (statement.account, statement.closing) == ("scrip", 5)
    assert "Red has 4 sections" in statement_text(statement)
    assert audit(replay, "Red", "Sections").closing == 4


def test_with_several_accounts_it_is_the_sections_and_names_them():
    text = statement_text(audit(replayed(MINES, paid("scrip"), paid("favours")), "Red"))
    assert "= closing 4" in text
    assert text.endswith("Their accounts are scrip and favours.")


def test_an_account_that_is_called_sections_keeps_its_statement():
    replay = replayed(MINES, paid("sections"))
    assert audit(replay, "Red").closing == audit(replay, "Red", "sections").closing == 5
