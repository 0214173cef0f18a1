"""What a club adds to any game: rules that are off, its own currencies, rewards and teams."""

import pickle

import pytest

import ledger
import projections
from tests.rules.fallout_factions.support import CREWS
from tests.support import BOARD, ROOT, replayed, row, said, table

WIN = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 4}\n"
FAR = "- TerritoryClaimed: {game: g1, player: Red, territories: [35]}\n"
QUARTER = """
- CampaignStarted: {name: Test, rules: malifaux, start: 2019-05-13, options: {monopolies_to_win: 1}}
- MapDrawn: {grid: square, columns: 6, rows: 1, features: {mine: [2]}}
- PlayerJoined: {player: Red, base: 1, team: Guild}
- PlayerJoined: {player: Blue, base: 6, team: guild}
"""
TURN = "- TurnStarted: {missions: [{loot: 2C}]}\n"


def option(name, value):
    return f"- OptionChanged: {{option: {name}, value: {value}}}\n"


def glory(*rewards, worth=2):
    rows = ", ".join(f"{{account: Glory, {each}}}" for each in rewards)
    return option("accounts", f"{{glory: {worth}}}") + option("rewards", f"[{rows}]")


def adjusted(player, amount, more=""):
    fields = f"player: {player}, account: glory, amount: {amount}, reason: Painted, {more}"
    return f"- BalanceAdjusted: {{{fields}}}\n"


def figures(replay, *columns):
    return [tuple(each[c] for c in ("player", *columns)) for each in table(replay, "standings")]


class TestARuleThatIsOff:
    def test_raises_no_finding_until_it_is_on_again(self):
        off = option("rules_off", "[Claim.Adjacent]")
        assert said(replayed(BOARD, WIN, off, FAR)) == {}
        assert said(replayed(BOARD, WIN, off, option("rules_off", "[]"), FAR)) == {
            "claim.adjacent": "refused"
        }

    def test_is_not_held_to_by_what_is_offered(self):
        replay = replayed(BOARD, WIN, option("rules_off", "[claim.adjacent]"))
        assert "35" in row(replay, "claims", player="Red")["legal"]
        played = WIN.replace(", roll: 4", "")
        replay = replayed(QUARTER, option("rules_off", "[claim.adjacent]"), played)
        assert row(replay, "claims")["legal"] == ["2", "3", "4", "5"]

    def test_may_be_a_warning_or_the_rule_of_funds(self):
        off = option("rules_off", "[balance.funds, account.unknown]")
        assert said(replayed(BOARD, off, adjusted("Red", -5))) == {}

    @pytest.mark.parametrize(
        ("rule", "told"),
        [
            ("claim.own", "cannot be off"),
            ("lp.game", "raises no finding"),
            ("claim.adjacnt", "Did you mean claim.adjacent"),
        ],
    )
    def test_must_be_one_that_can_be_waived(self, rule, told):
        with pytest.raises(ledger.MalformedError, match=told):
            replayed(BOARD, option("rules_off", f"[{rule}]"))


class TestRewards:
    def test_are_paid_past_the_weekly_limit_and_in_the_games_own_currency(self):
        rewards = option("rewards", "[{when: loss, account: LP, amount: 7}]")
        replay = replayed(BOARD, option("games_per_week", 0), rewards, WIN)
        paid = row(replay, "postings", rule="house.reward")
        assert (paid["player"], paid["account"], paid["amount"]) == ("Blue", "lp", 7)
        assert paid["why"] == "loss in g1"

    def test_go_to_a_mercenary_and_not_to_the_sponsor(self):
        hired = WIN.replace("roll: 4", "hired_by: Green")
        replay = replayed(BOARD, glory("when: win, amount: 1"), hired)
        assert row(replay, "postings", account="glory")["player"] == "Red"

    def test_count_only_the_land_that_is_left_after_the_close(self):
        cut_off = "- TerritoryAssigned: {player: Red, territories: [11, 21, 23], reason: R}\n"
        rewards = glory("when: close, amount: 3, feature: Port") + option("cut_off_weeks", 0)
        replay = replayed(BOARD, rewards, cut_off, "- WeekClosed: {week: 1}")
        assert [each["amount"] for each in table(replay, "postings", account="glory")] == [3]

    def test_are_paid_when_a_turn_gives_way_to_the_next_or_to_the_end(self):
        closing = QUARTER + glory("when: close, amount: 1") + TURN
        assert figures(replayed(closing), "score") == [("Red", 1), ("Blue", 1)]
        ended = replayed(closing, TURN, "- CampaignEnded: {date: 2020-01-01}")
        assert figures(ended, "score") == [("Red", 5), ("Blue", 5)]
        assert "share the campaign with a score of 5" in table(ended, "log")[-1]["caused"][-1]

    def test_are_paid_when_a_game_of_many_steps_ends(self):
        started = "- GameStarted: {id: g1, player: Green, opponent: Gold}\n"
        playing = CREWS + glory("when: win, amount: 50") + started
        assert table(replayed(playing), "postings", account="glory") == []
        replay = replayed(playing, "- GameEnded: {game: g1, winner: Gold}")
        assert figures(replay, "rank", "accounts")[0] == ("Gold", 1, {"glory": 50})

    def test_cannot_wait_for_a_close_that_never_comes(self):
        with pytest.raises(ledger.MalformedError, match="no weeks or turns"):
            replayed(CREWS, glory("when: close, amount: 1"))

    @pytest.mark.parametrize(
        ("reward", "rule"),
        [("account: glroy", "account.unknown"), ("account: lp, feature: prot", "map.feature")],
    )
    def test_draw_a_warning_if_misspelt(self, reward, rule):
        rewards = option("rewards", f"[{{when: win, amount: 1, {reward}}}]")
        assert said(replayed(BOARD, glory(), rewards)) == {rule: "warning"}


class TestTheScore:
    def test_has_the_last_weeks_rewards_when_the_winner_is_named(self):
        land = """
        - TerritoryAssigned: {player: Red, territories: [2, 3, 4], reason: R}
        - TerritoryAssigned: {player: Green, territories: [31], reason: R}
        """
        rewards = option("weeks", 1) + glory("when: close, amount: 2, feature: airbase")
        ended = replayed(BOARD, rewards, land, "- WeekClosed: {week: 1}")
        assert figures(ended, "score", "winner")[:2] == [("Green", 6, True), ("Red", 4, False)]
        assert sum("the campaign" in told for told in table(ended, "log")[-1]["caused"]) == 1

    def test_names_another_winner_after_a_late_award(self):
        ended = BOARD + option("weeks", 1) + glory() + "- WeekClosed: {week: 1}\n"
        replay = replayed(ended, adjusted("Gold", 1, "waive: [campaign.ended], note: Late"))
        assert [name for name, won in figures(replay, "winner") if won] == ["Gold"]

    def test_does_not_beat_a_monopoly(self):
        mine = "- TerritoryAssigned: {player: Red, territories: [2], reason: R}"
        replay = replayed(QUARTER, glory(), adjusted("Blue", 9), mine)
        assert figures(replay, "score", "winner") == [("Red", 2, True), ("Blue", 19, False)]

    def test_is_not_shown_beside_a_figure_that_it_only_repeats(self, campaign, write):
        plain, rich = (
            write("a.yaml", QUARTER),
            write("b.yaml", QUARTER, glory(), adjusted("Red", 1)),
        )
        assert "score" not in campaign("show", plain).out
        assert "score" in campaign("show", plain, "--format", "csv").out
        assert "score" in campaign("show", rich).out


def test_a_team_is_one_however_it_is_spelt():
    assert table(replayed(QUARTER), "teams") == [
        {"rank": 1, "team": "Guild", "players": ["Red", "Blue"], "score": 2}
    ]


def test_a_correction_says_what_moved(campaign, write):
    teams = BOARD.replace("capital: 1}", "capital: 1, team: Allies}")
    campaign("import", "club.db", write("a.yaml", teams, glory("when: win, amount: 1"), WIN))
    told = campaign("amend", "club.db", "g1", "result=loss", "--reason", "Slip", "--yes").out
    assert "glory 1 -> 0, team score 3 -> 1" in " ".join(told.split())
    assert "Allies: score 3 -> 1" in told


def test_a_new_currency_with_nothing_in_it_moves_no_figure():
    before = replayed(BOARD)
    changes = {"options": {"accounts": {"glory": 1}}}
    after = before.with_events(ledger.EventAmended(target=1, set=changes, reason="A vote"))
    assert not projections.settlement(before, after).net


def test_the_report_shows_teams_and_currencies():
    replay = replayed(QUARTER, glory(), adjusted("Red", 4))
    assert "1. Guild: score 10 (Red and Blue)" in projections.bulletin(replay)
    assert "Red: score 9, 4 glory" in projections.bulletin(replay).replace(" (+8)", "")
    assert 'id="teams"' in projections.pages(replay)["index.html"]
    page = projections.pages(replay)["pages/player-1.html"]
    assert "Score 9 = 1 territory \xd7 1 + 4 glory \xd7 2" in page


@pytest.mark.usefixtures("league")
def test_a_game_from_outside_has_them_all():
    season = (ROOT / "examples/league/season.yaml").read_text()
    options = "accounts: {glory: 5}, rewards: [{when: loss, account: glory, amount: 1}]"
    season = season.replace("start:", f"options: {{{options}, rules_off: [ladder.reach]}}, start:")
    season = season.replace("{player: Hares}", "{player: Hares, team: Field}")
    wins = (
        f"- MatchPlayed: {{id: w{n}, player: Owls, opponent: Hares, result: win}}" for n in "12"
    )
    replay = replayed(season, *wins)
    assert figures(replay, "rank", "score") == [("Hares", 1, 15), ("Foxes", 2, 5), ("Owls", 3, 4)]
    assert row(replay, "teams")["score"] == 15
    rows = projections.rows(replay)
    assert pickle.loads(pickle.dumps(rows[0])) == rows[0]
