"""Posts into games, the decisions that remain, and pasting again."""

import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cli
import ledger
import projections
from rules.bolt_action import PlayerJoined
from rules.bolt_action.posts import add_posts
from tests.ledger.files.saving import SAMPLES, sample
from tests.rules.bolt_action.posts.pasting import after, answered, command, land, opening, reviewed
from tests.support import replayed

WON = "Red: 5/13, Blue, win, 6, 2, 3\n"
THREAD = sample("thread.txt")


@pytest.fixture
def paste(campaign, tmp_path):
    campaign("import", "club.db", SAMPLES / "opening.yaml")

    def paste(text):
        (tmp_path / "thread.txt").write_text(text, "utf-8")
        return campaign("posts", "club.db", "thread.txt", "--yes")

    return paste


def now():
    return ledger.replay("club.db")


def games(replay):
    return [(game.report.player, game.report.result, game.roll) for game in replay.campaign.games]


@pytest.mark.parametrize(
    ("thread", "expected"),
    [
        (WON + "Blue: 5/13, Red, loss, 6", [("Red", "win", 6)]),
        (WON + "Blue: 5/13, Red, loss, 3", [("Red", "win", 6)]),
        (WON + "Blue: 5/13, Red, loss", [("Red", "win", 6)]),
        ("Blue: 5/13, Red, loss, 3\nRed: 5/13, Blue, win, 7", [("Blue", "loss", 7)]),
        (WON + "Blue: 5/14, Red, loss, 4", [("Red", "win", 6), ("Blue", "loss", 4)]),
        (WON + "Red: 5/13, Blue, win, 6, 11", [("Red", "win", 6)]),
        ("Red: 5/13, Blue, loss, 1, none\n" * 2, [("Red", "loss", 1)]),
        (WON * 2, [("Red", "win", 6)]),
        (
            WON + "Red: 5/13, Blue, loss, 4\nBlue: 5/13, Red, win, 4\nBlue: 5/13, Red, loss, 3",
            [("Red", "win", 6), ("Red", "loss", 4)],
        ),
    ],
)
def test_which_posts_are_one_game(thread, expected):
    review = reviewed(thread)
    assert (games(after(review.events)), review.decisions) == (expected, ())


def test_a_disputed_post_that_is_sent_twice_stores_no_game():
    review = reviewed(f"{WON}Red: 5/13, Blue, win, 6, none\nBlue: 5/13, Red, win, 6")
    assert (review.events, len(review.decisions)) == ((), 1)


def test_a_dispute_beside_a_stored_game_is_the_same_in_the_next_paste():
    thread = "Red: 5/13, Blue, loss, 6\nBlue: 5/13, Red, loss, 6\nBlue: 5/13, Red, loss, 4"
    first = reviewed(thread)
    again = reviewed(thread, after(first.events))
    assert (again.events, again.decisions[0].key) == ((), first.decisions[0].key)


def test_a_side_is_chased_though_the_other_has_posted_twice():
    assert [side.player for side in reviewed(f"{WON}Red: 5/13, Blue, win, 6").silent] == ["Blue"]


def test_two_retellings_that_differ_in_a_sponsor_are_read():
    thread = """Blue: 5/13, Red, loss, 3, none
        Red: 5/14, Blue, win, 6, 2, as a mercenary for Green
        Red: 5/13, Blue, win, 6, 2
        Blue: 5/13, Red, loss, 6, 9
        Blue: 5/13, Red, loss, 6, 9, as a mercenary for Green"""
    assert games(after(reviewed(thread).events))[0] == ("Blue", "loss", 6)


def test_land_goes_by_the_place_in_the_thread_and_not_by_date():
    review = reviewed("Red: 5/18, Blue, win, 2, 11, 21\nGreen: 5/13, Gold, win, 3, 31, 21")
    assert land(after(review.events)).items() >= {"Red": [1, 11, 21], "Green": [31, 41]}.items()
    (decision,) = review.decisions
    assert "Red holds 21" in decision.problem
    assert "Green could take 32 or 42" in decision.problem


def test_a_claim_has_one_turn():
    thread = "Red: 5/13, Blue, win, 1, 3\nRed: 5/14, Gold, win, 1, 2"
    stored = after(reviewed(thread).events)
    assert land(stored)["Red"] == [1, 2]
    assert reviewed(thread, stored).events == ()


def test_a_late_post_takes_no_land_from_a_stored_claim():
    club = replayed(
        sample("opening.yaml"),
        """
        - WeekClosed: {week: 1}
        - GamePlayed: {id: g1, player: Green, opponent: Gold, result: win, roll: 2}
        - TerritoryClaimed: {game: g1, player: Green, territories: [31, 21]}
        """,
    )
    review = reviewed("Red: 5/13, Blue, win, 2, 11, 21", club)
    stored = after(review.events, club)
    assert (stored.findings, land(stored)["Red"], len(review.decisions)) == ([], [1, 11], 1)


def test_the_command_asks_and_reads_standard_input(campaign, paste, monkeypatch):
    def run(*options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(WON.encode())))
        return campaign("posts", "club.db", "-", *options).status, len(now().history)

    assert [run(), run("--dry-run"), run("--yes"), run()] == [(1, 6), (0, 6), (0, 8), (0, 8)]


def test_the_library_function(paste):
    with ledger.Ledger.open("club.db") as book:
        assert len(add_posts(book, SAMPLES / "thread.txt", by="Bot").events) == 9
        assert add_posts(book, SAMPLES / "results.csv").events == ()
        assert (len(book), book.history.events[-1].by) == (15, "Bot")


def test_another_game_has_no_posts(campaign):
    campaign("new", "other.yaml", "--rules", "malifaux")
    campaign("import", "other.db", "other.yaml")
    run = campaign("posts", "other.db", SAMPLES / "thread.txt")
    assert (run.status, "for Bolt Action" in run.err) == (2, True)


BOTH_WON = WON + "Blue: 5/13, Red, win, 6, 9"
LATE = "[5/20/19, 09:00] " + WON


@pytest.mark.parametrize(
    ("earlier", "thread", "purpose", "player", "holds"),
    [
        ("", THREAD, "To give 11", "Green", [11, 21, 22, 31, 32, 33, 41]),
        ("", THREAD, "To allow it", "Green", [21, 22, 31, 32, 33, 38, 41]),
        ("", THREAD, "To leave it", "Green", [21, 22, 31, 32, 33, 41]),
        ("", "Red: 5/13, Blue, win, 1, 2, 3", "To leave it", "Red", [1, 2]),
        ("", "Red: 5/13, Blue, win, 1, 45", "To turn it down", "Red", [1]),
        ("", BOTH_WON, "If Blue is right", "Blue", [9, 10]),
        ("", WON + "Blue: 5/13, Red, loss, 5, 9", "If Red is right", "Red", [1, 2, 3]),
        (WON, BOTH_WON, "If Blue is right", "Blue", [9, 10]),
        (WON, BOTH_WON, "If the ledger is", "Blue", [9, 10]),
        (WON, BOTH_WON, "If it is another game", "Blue", [9, 10]),
        ("", WON.replace("Blue", "Bleu"), "If it is Blue", "Red", [1, 2, 3]),
        ("", WON.replace("5/13", "5/21"), "If week 1 is over", "Red", [1, 2, 3]),
        ("", LATE, "To allow it", "Red", [1, 2, 3]),
        ("", LATE, "To turn it down", "Red", [1]),
    ],
)
def test_each_command_settles_its_decision(
    campaign, paste, earlier, thread, purpose, player, holds
):
    paste(earlier)
    run = paste(thread)
    assert run.status == 1
    assert campaign(*command(run.out, purpose), "--yes").status == 0
    assert paste(thread).status == 0
    assert land(now())[player] == holds


def test_a_dispute_stores_neither_side(paste):
    assert "both say that they won" in paste(BOTH_WON).out
    assert games(now()) == []


def test_an_unreadable_post_is_settled_by_recording_it(campaign, paste):
    thread = "Red: the other day, Blue, win, 6, none"
    words = ["player=Red", "opponent=Blue", "result=win", "roll=6", f"note=Posted by {thread}"]
    campaign("record", "club.db", "GamePlayed", *words)
    assert (paste(thread).status, games(now())) == (0, [("Red", "win", 6)])


@pytest.mark.parametrize(
    "ruling",
    [
        ("void", "g1"),
        ("void", "8"),
        ("amend", "g1", "result=loss"),
        ("amend", "g2", "date=2019-05-15", "opponent=Blue", "note=Moved"),
        ("amend", "g4", "roll=2"),
        ("amend", "8", "territories=2,11"),
    ],
)
def test_pasting_again_undoes_no_ruling(campaign, paste, ruling):
    paste(THREAD)
    assert campaign(ruling[0], "club.db", *ruling[1:], "--reason", "Ruled", "--yes").status == 0
    paste(THREAD)
    assert len(now().history) == 16


def test_the_winners_later_post_makes_the_losers_half_whole(paste):
    lost = "Blue: 5/13, Red, loss, 3, 7-9\n"
    assert paste(lost).status == 1
    assert paste(lost + WON).status == 0
    assert (games(now()), land(now())["Blue"]) == ([("Blue", "loss", 6)], [7, 8, 9, 10])


def test_the_organiser_may_make_the_losers_half_whole(campaign, paste):
    for purpose in ("If 2 was their half", "To give it now"):
        campaign(*command(paste("Blue: 5/13, Red, loss, 2, 8, 9").out, purpose), "--yes")
    assert (games(now()), land(now())["Blue"]) == ([("Blue", "loss", 4)], [8, 9, 10])


def test_an_edited_post_is_not_a_second_game(paste):
    paste(THREAD)
    assert paste(THREAD.replace("33, 38", "33, 34")).status == 0
    assert 34 in land(now())["Green"]
    assert (
        "on 2019-05-15, but g3"
        in paste(THREAD.replace("5/14/2019", "5/15/19").replace(", 38", "")).out
    )
    assert len(games(now())) == 4


def test_a_second_game_that_is_pasted_alone_is_asked_about(paste, campaign):
    paste(WON)
    run = paste(second := "Red: 5/13, Blue, win, 5, 11, 12")
    assert (run.status, len(games(now()))) == (1, 1)
    assert campaign(*command(run.out, "If it is another game"), "--yes").status == 0
    assert (paste(second).status, len(games(now())), now().findings) == (0, 2, [])
    assert land(now())["Red"] == [1, 2, 3, 11, 12]


@pytest.mark.parametrize("together", [True, False])
def test_the_land_of_a_second_post_of_one_game_goes_to_that_game(paste, together):
    if not together:
        paste(WON)
    for _ in range(2):
        assert paste(WON + "Red: 5/13, Blue, win, 6, 11").status == 0
        assert (len(games(now())), land(now())["Red"]) == (1, [1, 2, 3, 11])


def test_a_post_that_may_be_of_either_of_two_games_can_be_read_as_each():
    both = {"player": "Red", "opponent": "Blue", "result": "win", "roll": 6, "rematch": True}
    days = {"early": "2019-05-14", "late": "2019-05-16"}
    played = [both | {"id": name, "date": day} for name, day in days.items()]
    club = after([ledger.parse_event(opening().ruleset, "GamePlayed", game) for game in played])
    post, answers = "Blue: 5/15, Red, loss, 6", ("If it is that game", "If it is the second")
    assert {answered(post, answer, club)[0].game for answer in answers} == set(days)


def test_a_post_of_a_game_that_waits_in_a_request(paste, campaign):
    game = {"event": "GamePlayed", "id": "late", "date": "2019-05-14", "player": "Blue"}
    game |= {"opponent": "Red", "result": "loss"}
    with ledger.Ledger.open("club.db") as book:
        book.append(ledger.DisputeRaised(player="Blue", reason="Late", events=(game,)))
    run = paste(WON)
    assert (run.status, games(now())) == (1, [])
    with ledger.Ledger.open("club.db") as book:
        book.append(*answered(WON, "If it is that game", book.replay()))
    assert (paste(WON).status, games(now())) == (0, [("Red", "win", 6)])
    assert [row.status for row in projections.rows(now(), "disputes")] == ["upheld"]


def test_a_game_that_was_recorded_by_hand_is_not_doubled(campaign, paste):
    words = ["id=first", "player=Blue", "opponent=Red", "result=loss", "roll=6"]
    campaign("record", "club.db", "GamePlayed", *words)
    assert paste(WON).status == 0
    assert (len(games(now())), land(now())["Red"]) == (1, [1, 2, 3])


@settings(max_examples=15)
@given(st.lists(st.integers(0, THREAD.count("\n")), max_size=3).map(sorted))
def test_a_thread_that_grows_comes_to_the_same_as_one_pasted_whole(cuts):
    replay = None
    for cut in [*cuts, None]:
        replay = after(reviewed("\n".join(THREAD.split("\n")[:cut]), replay).events, replay)
    whole = after(reviewed(THREAD).events)
    assert (games(replay), land(replay)) == (games(whole), land(whole))


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("first", "second", "blue"),
    [
        (WON, "Blue: 5/14, Red, loss, 6, 9\n", [9, 10]),
        ("Blue: 5/15, Red, loss, 3, 9\n", WON, [9, 10]),
    ],
)
def test_two_games_that_look_like_one(paste, campaign, first, second, blue, together):
    if not together:
        paste(first)
    run = paste(first + second)
    assert (run.status, len(games(now()))) == (1, 1)
    assert "This may be g1 again" in run.out
    with ledger.Ledger.open("club.db") as book:
        book.append(*answered(first + second, "If it is that game", book.replay()))
    assert paste(first + second).status == 0
    kept = ("Red", "win", 6) if first == WON else ("Blue", "loss", 6)
    assert (games(now()), now().findings) == ([kept], [])
    assert land(now()).items() >= {"Red": [1, 2, 3], "Blue": blue}.items()
    assert reviewed(first + second, now()).events == ()


@pytest.mark.parametrize(
    "more",
    [
        "Blue: 5/16, Red, loss, 5",
        "Blue: 5/14, Red, win, 6",
        "Red: 5/14, Blue, win, 6",
        "Red: 5/13, Blue, win, 5",
    ],
)
def test_two_games_of_a_thread_that_plainly_differ_need_no_decision(more):
    review = reviewed(WON + more)
    assert (len(games(after(review.events))), review.decisions) == (2, ())


def test_a_draws_share_may_be_posted_under_a_house_minimum(campaign, paste):
    campaign("record", "club.db", "OptionChanged", "option=draw_minimum", "value=2")
    assert paste("Red: 5/13, Blue, draw, 3, none\nBlue: 5/13, Red, draw, 2, none\n").status == 0
    assert games(now()) == [("Red", "draw", 3)]


def test_a_sitting_at_a_terminal(campaign, paste, tmp_path, monkeypatch):
    thread = (
        WON.replace("Blue", "Bleu") + "Gold: Green thrashed me, 49\nGreen: 31 is mine\nBlue: I lost"
    )
    (tmp_path / "thread.txt").write_text(thread)
    monkeypatch.setattr(cli, "has_terminal", lambda: True)

    def sit(*answers):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(answers)))
        return campaign("posts", "club.db", "thread.txt")

    run = sit("9", "1", "r", "5/14, Green, loss, 2, 49", "", "q")
    assert (run.status, "1. If it is Blue, from now on" in run.out) == (1, True)
    assert land(now()).items() >= {"Red": [1, 2, 3], "Gold": [49, 50], "Green": [41]}.items()
    assert (sit("1", "1").status, land(now())["Green"]) == (0, [31, 41])
    assert (sit().status, len(games(now()))) == (0, 2)


@pytest.mark.parametrize("label", ["LP: 250", "Score: 5-2", "Total: 3 VP"])
def test_a_label_and_a_figure_under_a_post_begin_no_new_author(label):
    review = reviewed(f"{WON}{label}\n5/14, Green, win, 2, 11\n")
    assert games(after(review.events)) == [("Red", "win", 6), ("Red", "win", 2)]


def test_after_a_label_and_a_word_the_next_post_may_be_either_ones():
    thread = "Red\n5/13, Blue, win, 6, 2, 3\nMVP: Sniper\n5/14, Green, win, 2, 11\n"
    (decision,) = reviewed(thread).decisions
    assert "Red's or MVP's" in decision.problem
    assert "Red" in decision.suggestions[0].sentence


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "Zoe"),
        ("Zoë", "Zoes army"),
        ("Søren", "Soeren"),
        ("Łukasz", "Lukasz"),
        ("Pat O'Neil", "O\u2019Neil"),
        ("Zoë", "Bleu"),
    ],
)
def test_slang_about_a_name_that_is_nearly_right_is_not_passed_over(name, typed):
    club = after([PlayerJoined(player=name, capital="25")])
    assert len(reviewed(f"Red: steamrolled {typed}", club).decisions) == 1
    assert not reviewed("Red: painted my Sherman on Sunday", club).decisions
