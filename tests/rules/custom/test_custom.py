"""A campaign with no rulebook."""

import datetime as dt
from pathlib import Path

import pytest
import time_machine

import ledger
import projections
from ledger.hosting import close_what_is_over
from rules import custom
from tests.support import Edge, journal, replayed, row, said, table, without_an_edge

START = "- CampaignStarted: {name: Test, rules: custom, start: 2019-05-13}\n"
LEAGUE = START + "".join(f"- PlayerJoined: {{player: {n}}}\n" for n in ("Red", "Blue", "Green"))
# 1 .. 5    Red's home is 1, Blue's 5 and Gold's 10. Green has none.
# 6 .. 10
MAP = journal(
    START,
    """
    - MapDrawn: {grid: square, columns: 5, rows: 2, features: {city: [2], port: [2, 7]}}
    - PlayerJoined: {player: Red, home: 1}
    - PlayerJoined: {player: Blue, home: 5}
    - PlayerJoined: {player: Green}
    - PlayerJoined: {player: Gold, home: 10}
    - TerritoryAssigned: {player: Blue, territories: [4], reason: To start with}
    """,
)


def game(name="g1", player="Red", opponent="Blue", result="win", more=""):
    sides = f"player: {player}, opponent: {opponent}, result: {result}"
    return f"- GamePlayed: {{id: {name}, {sides}, {more}}}\n"


def claim(*land, player="Red", name="g1"):
    return f"- TerritoryClaimed: {{game: {name}, player: {player}, territories: {list(land)}}}\n"


def option(name, value):
    return f"- OptionChanged: {{option: {name}, value: {value}}}\n"


CLOSE = "- WeekClosed: {week: 1}\n"
GUARD = "- UnitAdded: {player: Red, unit: Guard, value: 50, notes: Spears}\n"
LANDLESS = MAP + game(player="Green")
EDGES = [
    Edge("claim.allowance", MAP + game(), claim(2), claim(2, 3)),
    Edge("claim.adjacent", MAP + game(), claim(6), claim(7)),
    Edge("claim.own", MAP + game(), claim(2), claim(1)),
    Edge("claim.expired", MAP + game(), claim(2), CLOSE + claim(2)),
    Edge("claim.home", LANDLESS, claim(4, player="Green"), claim(5, player="Green")),
    Edge(
        "claim.defeated",
        MAP + game(player="Green", opponent="Red"),
        claim(3, player="Green"),
        claim(4, player="Green"),
    ),
    Edge(
        "week.open",
        LEAGUE + CLOSE,
        game(more="date: 2019-05-26"),
        game(more="date: 2019-05-27"),
    ),
    Edge("week.length", LEAGUE, option("auto_close", "yes"), option("week_days", 14)),
    Edge("unit.duplicate", LEAGUE + GUARD, GUARD.replace("Red", "Blue"), GUARD.lower()),
    Edge(
        "unit.unknown",
        LEAGUE + GUARD,
        "- UnitRemoved: {player: Red, unit: guard}",
        "- UnitRemoved: {player: Blue, unit: Guard}",
    ),
    Edge("game.player", LEAGUE, game(more="allies: [Green]"), game(more="allies: [Blue]")),
    Edge("game.double", LEAGUE + game(), game("g2", more="allies: [Green]"), game("g2")),
    Edge("map.drawn", LEAGUE, "", "- MapDrawn: {grid: hex, columns: 2, rows: 2}"),
    Edge(
        "map.feature",
        MAP,
        option("feature_score", "{City: 2}"),
        option("feature_score", "{cty: 2}"),
    ),
]


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_edge(edge):
    edge.check()


def test_each_rule_has_an_edge():
    assert without_an_edge(custom.RULES.sections[1:], EDGES) == set()


def test_the_starter_passes(campaign):
    campaign("new", "ours.yaml", "--rules", "custom")
    assert ledger.replay("ours.yaml").findings == []
    assert campaign("show", "ours.yaml", "teams", "--format", "json").json[0]["score"] == 9


def test_an_ally_has_their_sides_result_rewards_and_allowance():
    played = game(more="allies: [Green], opponent_allies: [Gold]")
    replay = replayed(MAP, played, claim(4, player="Green"))
    assert replay.refused == set()
    figures = {
        r["player"]: (r["score"], r["wins"], r["losses"]) for r in table(replay, "standings")
    }
    assert figures == {"Red": (4, 1, 0), "Green": (4, 1, 0), "Blue": (1, 0, 1), "Gold": (1, 0, 1)}
    green = row(replay, "games", player="Green")
    assert (green["allies"], green["opponent"], green["opponent_allies"]) == (
        ["Red"],
        "Blue",
        ["Gold"],
    )
    assert table(replay, "log")[-2]["summary"] == "Red and Green beat Blue and Gold"


def test_an_ally_is_told_of_their_own_game():
    replay = replayed(MAP, game(more="allies: [Green], opponent_allies: [Gold]"))
    what = next(r.what for r in projections.due.with_references(replay) if r.player == "Green")
    assert "your game against Blue and Gold" in projections.Wording(replay, "Red")(what)
    assert projections.Wording(replay, "Gold")(what).endswith("to claim from your game.")
    assert "game of Red and Green against Blue and Gold" in projections.Wording(replay)(what)


def test_a_territory_scores_the_highest_that_applies():
    scores = option("territory_score", 2) + option("feature_score", "{city: 3, Port: 5}")
    assert row(replayed(MAP, scores, game(), claim(2)), "standings", player="Red")["score"] == 10


def test_spending_in_a_misspelt_currency_names_the_right_one():
    spent = "- BalanceSpent: {player: Red, account: pionts, amount: 1, item: Dice}"
    assert "Did you mean points?" in replayed(LEAGUE, game(), spent).findings[0].message


def test_points_may_be_given_another_worth():
    replay = replayed(LEAGUE, option("accounts", "{Points: 2}"), game())
    assert row(replay, "standings", player="Red")["score"] == 6


def test_a_player_with_no_land_may_begin_anywhere_but_in_one_place():
    two = MAP + option("claim_win", 2) + game(player="Green")
    assert row(replayed(two), "claims")["legal"] == ["2", "3", "4", "6", "7", "8", "9"]
    assert said(replayed(two, claim(7, 8, player="Green"))) == {}
    assert said(replayed(two, claim(7, 9, player="Green"))) == {"claim.adjacent": "refused"}


def test_a_draw_or_a_loss_may_take_only_unclaimed_land():
    lost = MAP + option("claim_loss", 1) + game(player="Green", result="loss")
    assert "4" not in row(replayed(lost), "claims", player="Green")["legal"]
    assert said(replayed(lost, claim(3, player="Green"))) == {}


def test_a_league_awaits_no_claim_and_no_close():
    assert {r["event"] for r in table(replayed(LEAGUE, game()), "due")} == {"GameConfirmed"}


def test_a_league_that_closes_no_week_is_told_by_its_games():
    replay = replayed(LEAGUE, game(more="date: 2019-07-02"), game("g2", more="date: 2019-08-06"))
    assert {each["period"] for each in table(replay, "postings")} == {None}
    assert projections.bulletin(replay).startswith("Test: After game 2")


def test_the_end_makes_no_week_of_its_own():
    ended = replayed(LEAGUE, game(), CLOSE, "- CampaignEnded: {}")
    assert projections.bulletin(ended).startswith("Test: Week 1, final")
    assert "Red beats Blue" in projections.bulletin(ended)
    assert len(replayed(LEAGUE, CLOSE, game(), "- CampaignEnded: {}").periods) == 2


def test_the_demo_overturns_a_game_and_all_the_glory_that_came_of_it(campaign, monkeypatch):
    monkeypatch.chdir(ledger.lay_out_demo(custom.RULES, Path()))
    for step in ledger.demo_steps(custom.RULES):
        if isinstance(step, list) and step[0] != "report":
            assert campaign(*step).status == 0, step
    replay = ledger.replay("club.db")
    assert replay.findings == []
    assert row(replay, "standings", player="Stags")["accounts"]["glory"] == 0
    assert row(replay, "standings", winner=True)["player"] == "Boars"


def test_a_change_to_a_unit_keeps_what_it_leaves_out():
    replay = replayed(LEAGUE, GUARD, "- UnitChanged: {player: Red, unit: Guard, value: 0}")
    assert table(replay, "roster") == [
        {"player": "Red", "unit": "Guard", "value": 0, "notes": "Spears"}
    ]


def test_a_ruling_leaves_the_true_winner_owed_their_land():
    before = replayed(MAP, game(), CLOSE)
    after = before.with_events(ledger.EventAmended(target="g1", set={"result": "loss"}, reason="R"))
    (owed,) = custom.RULES.owed(before.campaign, after.campaign)
    assert (owed.event.player, owed.event.territories) == ("Blue", ("3",))


@pytest.fixture
def book(write):
    def opened(*parts):
        books.append(
            ledger.Ledger.open(Path(write("a.yaml", *parts)).with_suffix(".db"), create=True)
        )
        books[-1].import_files("a.yaml")
        return books[-1]

    books = []
    yield opened
    books[0].close()


@pytest.mark.usefixtures("campaign")
class TestOnALedger:
    def test_the_clock_catches_up_with_a_club_that_had_closed_no_week(self, book):
        club = book(LEAGUE, game(more="date: 2019-06-04"), option("auto_close", "yes"))
        with time_machine.travel(dt.datetime(2019, 6, 5, 12)):
            close_what_is_over(club)
        assert club.replay().refused == set()
        assert row(club.replay(), "games", player="Red")["week"] == 4

    @pytest.mark.parametrize(
        ("told", "becomes"),
        [
            (
                {"player": "Green", "allies": ("Red",), "opponent": "Blue", "result": "win"},
                "GameConfirmed",
            ),
            (
                {"player": "Gold", "allies": ("Blue",), "opponent": "Green", "result": "loss"},
                "GameConfirmed",
            ),
            (
                {"player": "Gold", "allies": ("Blue",), "opponent": "Green", "result": "win"},
                "DisputeRaised",
            ),
        ],
    )
    def test_an_allys_report_of_the_same_game_counts_once(self, book, told, becomes):
        club = book(MAP, game(more="allies: [Green], opponent_allies: [Gold]"))
        if told["player"] == "Gold":
            told = told | {"opponent_allies": ("Red",)}
        again = custom.GamePlayed(id="g2", **told)
        question = club.submit(again)
        assert isinstance(question, ledger.Question)
        club.submit(again, answers={question.name: ["same"]})
        assert type(club.history.events[-1]).__name__ == becomes
        assert len(projections.rows(club.replay(), "games")) == 4


def test_a_club_that_gives_up_weeks_has_none_due_and_takes_any_date():
    played = replayed(LEAGUE + CLOSE + option("in_weeks", "no") + game(more="date: 2019-09-03"))
    assert not played.findings
    assert "WeekClosed" not in [due["event"] for due in table(played, "due")]


def test_a_claim_that_cannot_lapse_stays_due_with_no_last_day():
    played = replayed(MAP + option("rules_off", "[claim.expired]") + game() + CLOSE)
    assert row(played, "due", event="TerritoryClaimed")["until"] is None
