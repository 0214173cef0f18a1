"""Income, injuries and Story Actions: as reported, entered late, struck out and settled."""

import pytest

import ledger
import projections
from ledger.engine.history import Origin
from ledger.rulebook import Reporter
from rules.fallout_factions import CampaignEnded, IncomeCollected, ModelInjured
from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    against_last,
    change,
    control,
    crew,
    end,
    entry,
    g1,
    pick,
    played,
    side,
    start,
)
from tests.support import replayed, row, said, suggested, table

WON = SABOTAGE + end("id: e1, primed: 3")


def income(fields, player="Red"):
    return g1("IncomeCollected", f"player: {player}, {fields}")


def injury(model, fields, player="Blue"):
    return g1("ModelInjured", f"player: {player}, model: {model}, {fields}")


def story(fields, player="Blue"):
    return entry("StoryActionTaken", f"player: {player}, action: Train, {fields}")


def skirmish(game, fields="", player="Red", opponent="Blue"):
    opening = start(f"location: Wasteland, scenario: Skirmish, {fields}", player, opponent, game)
    return opening + entry("GameEnded", f"game: {game}")


def absence(model, *entries):
    return pick(row(played(*entries), "roster", model=model), "absent", "absent_for")


def settled(before, correction, policy):
    after = ledger.Replay(before.history.followed_by([correction], [Origin()]))
    after = ledger.with_ruling(before, after, policy)
    assert after.refused == set()
    return after


def test_income_is_posted_at_the_games_location_and_summed_for_its_page():
    replay = played(
        WON, income("caps: 9, parts: 2, xp: 1, control: 2, scouting: 3"), income("caps: -4")
    )
    postings = table(replay, "postings", rule="story.income")
    assert [pick(each, "account", "amount") for each in postings] == [
        ("caps", 9), ("parts", 2), ("xp", 1), ("control:Goodneighbor", 2),
        ("scouting:Goodneighbor", 3), ("caps", -4),
    ]  # fmt: skip
    assert pick(row(replay, "income", game="g1"), "player", "caps", "control") == ("Red", 5, 2)


@pytest.mark.parametrize("event", [income("caps: 1"), injury("R1", "", "Red")])
def test_they_come_after_their_game_and_before_the_crews_next(event):
    assert against_last(SABOTAGE, event) == {"game.open"}
    assert against_last(WON, start("", "Blue", "Gold", "g2"), event) == set()
    late = replayed(CREWS, WON, start("", "Red", "Gold", "g2"), event)
    assert said(late) == {"game.open": "refused"}
    assert "before=8" in suggested(late)
    assert against_last(WON, event.replace("Red", "Gold")) == {"game.player"}


def test_an_overdraft_is_put_down_to_the_field_of_its_account():
    (finding,) = replayed(CREWS, WON, income("caps: 5, scouting: -1")).findings
    assert (finding.rule, finding.field) == ("balance.funds", "scouting")


def test_an_injury_lasts_for_the_games_that_its_own_crew_ends():
    hurt = WON + injury("B1", "absent_for: 2")
    assert absence("B1", hurt, skirmish("g2", opponent="Gold")) == (True, 2)
    assert absence("B1", hurt, skirmish("g2"), start(game="g3")) == (True, 1)
    assert absence("B1", hurt, skirmish("g2"), skirmish("g3")) == (False, None)


def test_the_longer_of_two_injuries_holds_and_one_with_no_absence_keeps_the_model_in():
    assert absence("B1", WON, injury("B1", "absent_for: 2"), injury("B1", "absent_for: 1")) == (
        True,
        2,
    )
    replay = played(WON, injury("B1", "injury: Limp, rating: 30"))
    assert crew(replay, "Blue")["reputation"] == 273 - 11
    assert pick(row(replay, "injuries", game="g1"), "model", "injury") == ("B1", "Limp")


def test_saying_whether_a_model_is_absent_ends_the_count():
    hurt = WON + injury("B1", "absent_for: 1")
    assert absence("B1", hurt, story("model: B1, absent: false")) == (False, None)
    assert absence("B1", hurt, change("B1", "absent: true"), skirmish("g2")) == (True, None)
    assert absence("B1", hurt, story("model: B1, rating: 5")) == (True, 1)


def test_a_dead_captive_loses_its_free_action_and_can_still_be_ransomed():
    replay = played(
        KIDNAP,
        end("kidnapped: [Doc]"),
        injury("Doc", "dead: true"),
        g1("CaptiveResolved", "model: Doc, choice: ransom"),
    )
    assert row(replay, "crews", player="Blue")["free_actions"] == ["Recuperate for Chief"]
    assert table(replay, "roster", model="Doc") == []


def test_a_late_game_brings_them_along_and_later_games_feel_the_injury():
    replay = played(
        skirmish("g2", "date: 2024-09-20"),
        skirmish("g1", "date: 2024-09-10"),
        income("caps: 5"),
        injury("B1", "absent_for: 1"),
    )
    assert side(replay, "Blue", "g2")["reputation"] == 273 - 41
    assert crew(replay, "Blue")["reputation"] == 273
    assert crew(replay, "Red")["caps"] == 35


@pytest.mark.parametrize("policy", ["trim", "stand"])
def test_striking_out_a_game_takes_its_income_and_its_dead_with_it(policy):
    before = played(WON, income("caps: 25, control: 1"), injury("B1", "dead: true"))
    after = settled(before, ledger.EventVoided(target="g1", reason="Practice"), policy)
    assert table(after, "standings") == table(played(), "standings")


def test_settling_cuts_down_a_loss_in_an_income_but_never_a_price():
    before = played(
        WON,
        income("id: first, control: 1, parts: 2"),
        income("id: second, caps: 25, control: -2"),
        story("id: gun, model: R1, rating: 60, parts: -2", "Red"),
    )
    poorer = ledger.EventAmended(target="first", set={"control": 0, "parts": 1}, reason="Misread")
    trimmed = settled(before, poorer, "trim")
    assert (control(trimmed, "Red"), *pick(crew(trimmed, "Red"), "caps", "parts")) == (0, 55, 1)
    assert row(trimmed, "roster", model="R1")["rating"] == 49
    stood = settled(before, poorer, "stand")
    assert (crew(stood, "Red")["parts"], row(stood, "roster", model="R1")["rating"]) == (-1, 60)


def test_a_ruling_points_out_income_that_was_collected_for_another_result():
    before = played(skirmish("g1").replace("{game: g1}", "{game: g1, id: e1}"), income("caps: 5"))
    win = ledger.EventAmended(target="e1", set={"winner": "Red"}, reason="The photo")
    (owed,) = projections.settlement(before, settled(before, win, "trim")).owed
    assert owed.suggestion.sentence.startswith(
        "Red collected income from g1 for a draw, and now has a win."
    )


def test_a_story_action_changes_only_a_model_that_it_names():
    with pytest.raises(ledger.MalformedError, match="need the model"):
        replayed(CREWS, story("health: 2"))


def test_free_actions_do_not_count_towards_the_limit_and_a_game_starts_it_afresh():
    free = entry("StoryActionTaken", "player: Blue, action: Recuperate, model: Doc, free: true")
    lost = KIDNAP + end("kidnapped: []")
    assert played(story("") * 2, lost, story(""), free, story("")).findings == []
    assert against_last(lost, story("") * 2, free) == set()


def test_who_may_report_them():
    reporters = [event.reporter() for event in (IncomeCollected, ModelInjured, CampaignEnded)]
    assert reporters == [Reporter.PLAYER, Reporter.PLAYER, Reporter.ORGANISER]
