import datetime as dt
from collections import Counter

import ledger
from rules.malifaux import GamePlayed, PlayerJoined, Result
from tests.rules.malifaux.town import (
    TOWN,
    UNEVEN,
    claim,
    entry,
    game,
    give,
    leave,
    order,
    pick,
    turn,
)
from tests.rules.rounds import play
from tests.support import replayed, row, table

TURN = UNEVEN + turn(3, "Red Joker")
SEATED = TURN + order("Red") + pick("Red", 1) + pick("Green", 1)
PICKED = SEATED + pick("Gold", 2) + pick("Blue", 2)
PLAYED = PICKED + game("g1", "Red", "Green", result="draw") + game("g2", "Gold", "Blue")


def due(*parts):
    rows = table(replayed(*parts), "due")
    return [(each["player"], each["event"]) for each in rows if each["event"] != "GameConfirmed"]


def test_a_round_from_one_turn_to_the_next():
    assert due(UNEVEN) == [(None, "TurnStarted")]
    assert due(TURN) == [("Red", "PickOrderChosen")]
    assert due(TURN, order("Red", "last")) == [("Blue", "MissionPicked")]
    assert due(SEATED) == [
        ("Gold", "MissionPicked"),
        ("Red", "GamePlayed"),
        ("Green", "GamePlayed"),
    ]
    assert due(PICKED, game("g1", "Red", "Green", result="draw")) == [
        ("Gold", "GamePlayed"), ("Blue", "GamePlayed"),
    ]  # fmt: skip
    assert due(PLAYED) == [
        ("Gold", "TerritoryClaimed"),
        ("Gold", "LootChosen"),
        (None, "TurnStarted"),
    ]


def test_a_row_has_what_is_known_and_what_may_be_chosen():
    seated, played = replayed(SEATED), replayed(PLAYED)
    assert row(seated, "due", player="Gold")["choices"] == {"mission": [2]}
    result = row(seated, "due", player="Green")
    assert result["entries"] == [{"id": "g1", "player": "Green", "opponent": "Red", "mission": 1}]
    assert result["choices"] == {"result": ["win", "draw", "loss"]}
    sections = row(played, "due", event="TerritoryClaimed")["choices"]["territories"]
    assert sorted(sections) == ["16", "17", "18", "21"]
    assert row(played, "due", event="LootChosen")["choices"]["loot"][7] == "Fated"
    assert row(played, "due", player=None)["what"] == (
        "Turn 2 is to be started, with 2 missions if nobody is absent. Gold must claim before that."
    )


def test_any_of_those_who_are_level_may_go():
    assert due(TOWN, turn(absent=["Red", "Gold"])) == [
        ("Blue", "PickOrderChosen"), ("Green", "PickOrderChosen"),
    ]  # fmt: skip


def test_a_bye_and_a_player_with_no_seat_hold_nothing_up():
    played = game("g1", "Red", "Green", result="draw")
    assert due(PICKED, leave("Blue"), played) == [(None, "TurnStarted")]
    one_mission = UNEVEN + turn(1) + order("Red") + pick("Red", 1) + pick("Green", 1)
    assert due(one_mission, played) == [(None, "TurnStarted")]


def test_a_club_that_records_no_picks_is_asked_for_its_other_games():
    replay = replayed(TURN, game("g1", "Red", "Blue", 1, "draw"))
    choices = row(replay, "due", player="Gold")["choices"]
    assert (choices["opponent"], choices["mission"]) == (["Green"], [2])


def test_a_club_that_records_bare_results_is_asked_for_no_turn():
    assert due(TOWN, game("g1", "Red", "Blue"), claim("g1", "Red", 2)) == []


def test_a_claim_with_nothing_in_reach_says_so():
    replay = replayed(TOWN, give("Green", 2, 7), game("g1", "Red", "Blue"))
    found = row(replay, "due", event="TerritoryClaimed")
    assert found["choices"] == {}
    assert found["what"].endswith("but none is open.")


def test_the_end_is_due_in_place_of_a_turn_once_the_last_day_has_come():
    def stated(date):
        return entry("BalanceStated", player="Red", account="scrip", amount=0, date=date)

    assert due(TOWN, stated("2019-08-11")) == [(None, "TurnStarted")]
    assert due(TOWN, stated("2019-08-12")) == [(None, "CampaignEnded")]


def flips(due_row, rng):
    """The cards of a new turn, now and then too few or too many, and who is absent."""
    if due_row.event != "TurnStarted":
        return {}
    cards = ["Red Joker", "Red Joker", "Black Joker", "King of Rams", "7"]
    missions = [{"loot": rng.choice(cards)} for _ in range(rng.choice([1, 2, 2, 2, 3]))]
    return {"missions": missions, "absent": ["Blue"] * (rng.random() < 0.2)}


def surprises(replay, rng):
    """Now and then someone joins or leaves, or two play without picking."""
    campaign, roll = replay.campaign, rng.random()
    turn, names = campaign.turn, [player.name for player in campaign.remaining]
    if campaign.ended or not turn:
        return
    if roll < 0.03 and "Grey" not in campaign.players and not campaign.territory("16").owner:
        yield PlayerJoined(player="Grey", base="16")
    elif roll < 0.04 and "Green" in names:
        yield ledger.PlayerLeft(player="Green")
    elif roll < 0.05:
        last_day = dt.date(2019, 8, 12)
        yield ledger.BalanceStated(player="Red", account="scrip", amount=0, date=last_day)
    elif roll < 0.2 and not turn.games and not turn.missions[0].seated and len(turn.waiting) > 1:
        player, opponent = rng.sample([player.name for player in turn.waiting], 2)
        name = next(replay.history.free_ids())
        yield GamePlayed(id=name, player=player, opponent=opponent, result=Result.WIN, mission=1)


def test_a_campaign_played_by_doing_only_what_is_due_is_never_refused(tmp_path):
    done, opening = Counter(), replayed(TOWN).history.events
    for seed in range(4):
        with ledger.Ledger.open(tmp_path / f"{seed}.db", create=True) as book:
            book.append(*opening)
            done += play(book, seed, 45, surprises, flips)
            replay = book.replay()
            assert replay.campaign.ended or table(replay, "due"), "nobody knows what comes next"
    assert set(done) == {
        "TurnStarted", "PickOrderChosen", "MissionPicked", "GamePlayed", "GameConfirmed",
        "TerritoryClaimed", "LootChosen", "CampaignEnded",
    }  # fmt: skip
