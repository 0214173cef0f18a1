from tests.rules.fallout_factions.support import (
    SABOTAGE,
    against_last,
    entry,
    played,
    start,
    waiving,
)
from tests.support import said, table

THE_END = entry("CampaignEnded", "")


def gift(amount, fields=""):
    given = f"player: Red, account: 'control:Wasteland', amount: {amount}, reason: Gift, {fields}"
    return entry("BalanceAdjusted", given)


def winners(*entries):
    return [each["player"] for each in table(played(*entries), "standings", winner=True)]


def test_the_most_control_wins_at_the_end_and_a_tie_is_shared():
    assert winners() == []
    assert winners(gift(1), THE_END) == ["Blue"]
    assert winners(gift(2), THE_END) == ["Red", "Blue"]


def test_a_crew_that_has_left_cannot_win():
    assert winners(entry("PlayerLeft", "player: Blue"), THE_END) == ["Red"]


def test_nothing_follows_the_end_and_nothing_waived_changes_the_winner():
    assert against_last(THE_END, start()) == {"campaign.ended"}
    waiver = waiving("campaign.ended")
    assert winners(THE_END, gift(9, waiver), entry("CampaignEnded", waiver)) == ["Blue"]


def test_an_entry_that_is_dated_before_the_end_still_counts():
    ended = entry("CampaignEnded", "date: 2024-12-01")
    assert winners(ended, gift(9, "date: 2024-11-01")) == ["Red"]


def test_a_game_that_is_left_open_draws_a_warning():
    assert said(played(SABOTAGE, THE_END)) == {"game.open": "warning"}
