from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    end,
    entry,
    g1,
    in_round,
    pick,
    played,
    prime,
    red_picks,
    side,
    sit_out,
    start,
)
from tests.support import row, table


def test_crews_rank_by_their_total_control_and_equals_share_a_rank():
    gift = "player: Gold, account: 'control:Wasteland', amount: 3, reason: Gift"
    ranks = [
        pick(each, "rank", "player", "control")
        for each in table(played(entry("BalanceAdjusted", gift)), "standings")
    ]
    assert ranks == [(1, "Blue", 5), (2, "Red", 3), (2, "Gold", 3), (4, "Green", 0)]


def test_the_map_and_the_picture_have_every_crew_in_each_of_the_five_locations():
    replay = played()
    assert len(table(replay, "map")) == 4 * 5
    held = [
        (each.place, each.amount, each.home)
        for each in replay.campaign.snapshot().influence
        if each.player == "Blue" and each.amount
    ]
    assert held == [
        ("Diamond City", 1, False),
        ("Goodneighbor", 3, True),
        ("Trinity Tower", 1, False),
    ]


def test_the_card_says_which_step_comes_next():
    steps = [
        (start(), "Step 1: Red and Blue to nominate"),
        (g1("LeaderNominated", "player: Red, model: Boss"), "Step 1: Blue to nominate"),
        (g1("LeaderNominated", "player: Blue, model: Chief"), "Step 2"),
        (red_picks("Combat Zone"), "Step 3: roll"),
        (g1("ScenarioRolled", "roll: 2"), "Step 3: Blue to choose"),
        (g1("ScenarioChosen", "player: Blue, scenario: Kidnap"), "Step 4"),
        (g1("BattlefieldSet"), "Step 5: Blue and Red to sit"),
        (sit_out("Red", ""), "Step 7: Blue and Red"),
        (g1("ChemsPurchased", "player: Blue, rolls: [1]"), "Step 7: Red to"),
        (g1("CrewDeployed", "player: Blue"), "Step 8: Red to deploy"),
        (g1("CrewDeployed", "player: Red, forward: [Ace]"), "Play Round 1 of 4"),
        (in_round(2) + in_round(3) + in_round(4), "Play Round 4 of 4 (then GameEnded)"),
        (end("kidnapped: [Ace]"), "Blue to ransom or interrogate Ace"),
    ]
    journal = ""
    for event, following in steps:
        journal += event
        assert side(played(journal), "Red")["next"].startswith(following)
    done = played(journal, g1("CaptiveResolved", "model: Ace, choice: ransom"))
    assert side(done, "Red")["next"] is None


def test_an_open_game_has_no_result_and_comes_last():
    replay = played(
        SABOTAGE, prime(1, 2), start("", "Green", "Gold", "g2"), entry("GameEnded", "game: g2")
    )
    assert [each["game"] for each in table(replay, "games")] == ["g2", "g2", "g1", "g1"]
    assert pick(side(replay, "Red"), "points", "result") == (None, None)


def test_the_card_fits_a_narrow_terminal(campaign, write, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    shown = campaign("show", write("club.yaml", CREWS, SABOTAGE), "games").out
    assert max(map(len, shown.splitlines())) <= 80
    assert all(words in shown for words in ("attacker", "Trapped!", "323", "LeaderNominated"))


def test_the_crews_table_names_the_free_actions():
    found = row(played(KIDNAP, end()), "crews", player="Blue")
    assert found["free_actions"] == ["Recuperate for Chief", "Recuperate for Doc"]
