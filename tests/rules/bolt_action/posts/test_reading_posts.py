"""Whose post is which, and what its words mean."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger
from tests.ledger.files.saving import (
    SAMPLES,
    SHEET_SAVINGS,
    TEXT_SAVINGS,
    damaged,
    each_of,
    sample,
)
from tests.rules.bolt_action.posts.pasting import after, land, reviewed
from tests.support import replayed, table

MEANING = ledger.replay(SAMPLES / "thread-meaning.yaml")
RED = "5/13/19, Corner Games, Blue, Win, 3, Territories: 2, 3, 4"
BLUE = "5/13/19, Corner Games, Red, Loss, 1, Territories: 9"
CHAT = "Good game! Who won on 5/12?"
THREADS = {
    "Facebook": f"Most relevant\nTop fan\nRed Leader\n · 5d\n{RED}\n5d\nLike\nReply\nEdited\n3\n"
    f"View 2 more replies\nA Visitor\n{CHAT}\nLikeReply4d\nBig Blue · 4d\n"
    f"Author\nWell played\n{BLUE}",
    "Discord": f"May 13, 2019\nRed Leader — 05/13/2019 10:10 PM\nGG\n{RED} (edited)\n:tada:\n2\n"
    f"Gold — Yesterday at 9:00 AM\n{CHAT}\nBig Blue\nOP\n — \nToday at 9:14 PM\n[9:15 PM]\n{BLUE}",
    "Discord, compact": f"[10:10 PM]Red#1234: {RED}\n[10:11 PM] Gold: {CHAT}\n"
    f"[10:12 PM] Blue: {BLUE}",
    "WhatsApp, iPhone": f"\u200e[13/05/2019, 22:10:04] ~\u202fRed Leader: {RED}\n"
    f"[13/05/2019, 22:11:00] Gold: \u200eimage omitted\n[22:12, 13/05/2019] Blue 🎲: {BLUE}",
    "WhatsApp, Android": "5/13/19, 9:00\u202fPM - Gold added Blue\n"
    f"5/13/19, 10:10\u202fPM - Red: {RED} <This message was edited>\n"
    f"5/13/19, 10:11 PM - +1 555 0100: {CHAT}\n5/13/19, 10:12 PM - Blue: Here is mine\n{BLUE}",
    "Telegram": f"Red Leader, [13.05.19 22:10]\n{RED}\n\nBig Blue, [13.05.19 22:12]\n{BLUE}",
    "a reply": f"Red Leader {RED}\nLike · Reply\nBig Blue\nRed Leader {BLUE}",
    "colons": f"Red: {RED}\nGold: {CHAT}\nBig Blue: {BLUE}",
    "over lines": f"Red\n{RED.replace(', Terr', chr(10) + 'Terr')}\nBlue\n{BLUE[:-2]}\n9",
    "under headings": f"Name, date, opponent, result, roll\nRed\n{RED}\nBlue\n{BLUE}",
}


def same_tables(one, other):
    return all(table(one, name) == table(other, name) for name in ("standings", "map"))


@each_of(TEXT_SAVINGS)
def test_the_sample_thread_however_it_is_saved(save):
    review = reviewed(save(sample("thread.txt")))
    assert same_tables(after(review.events), MEANING)
    assert [each.rules for each in review.decisions] == [("claim.adjacent",)]
    assert [(each.player, each.game) for each in review.silent] == [("Red", "g3"), ("Gold", "g4")]
    assert (review.posts, review.chatter) == (6, 14)


@each_of(SHEET_SAVINGS)
def test_the_sample_form_however_it_is_saved(save):
    review = reviewed(save(sample("results.csv")))
    assert same_tables(after(review.events), MEANING)
    assert review.decisions == ()


def test_a_forms_totals_are_skipped_and_its_bad_rows_listed():
    review = reviewed(sample("results.csv").replace("Loss,1", "Forfeit,1") + "Total,,,,,,27\n")
    (decision,) = review.decisions
    assert (decision.messages[0].line, review.chatter, len(review.events)) == (7, 1, 8)


@pytest.mark.parametrize("thread", THREADS.values(), ids=THREADS)
def test_each_chats_furniture(thread):
    review = reviewed(thread)
    assert (review.posts, review.decisions, review.silent) == (2, (), ())
    assert land(after(review.events)).items() >= {"Red": [1, 2, 3, 4], "Blue": [9, 10]}.items()


@pytest.mark.parametrize(
    "text",
    [
        "5/13, Blue, W, 3, 2-4",
        "May 13, the garage, big blue, won, rolled a 3, #2, #3 and 4",
        "13th May 2019; The Draw; vs. @Blue; Victory!; roll: 3; claiming 2 3 4",
        "Monday 13/5 - Corner Games - Blue - Win - d10: 3 - Territories 2 to 4",
        "5/13 vs Blue W 3 2 3 4",
        "Game 1: 2019-05-13, Gold's, Blue, a narrow win, three, territories 2, 3 & 4. Great game!",
        "5/13, beat Blue, rolled 3, 2, 3, 4",
        "5/13, won against Blue, rolled 3, taking 2,3,4 (at last), thanks all",
    ],
)
def test_ways_to_word_one_result(text):
    review = reviewed(f"Red: {text}")
    game, claim = review.events
    assert (str(game.date), game.opponent, game.result, game.roll) == (
        "2019-05-13",
        "Blue",
        "win",
        3,
    )
    assert (claim.territories, review.decisions) == (("2", "3", "4"), ())
    assert game.note == claim.note == f"Posted by Red: {text}"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Green: 5/14, Gould, win, 2, 42", "Gould is no player. Did you mean Gold?"),
        ("Green: 5/14, Dark Blue, win, 2, 42", "Did you mean Blue?"),
        ("Grene\n5/14, Gold, win, 2, 42", "Did you mean Green?"),
        ("A Visitor: 5/14, Gold, win, 2, 42", "A Visitor is no player"),
        ("Like · Reply\n5/14, Gold, win, 2, 42", "author is not named"),
        ("Green: 5/14, Green, win, 2, 42", "both its author and the opponent"),
        ("Green: 5/32, Gold, win, 2, 42", "not a date"),
        ("Green: 8/14/19, Gold, win, 2, 42", "not in the campaign"),
        ("Green: yesterday, Gold, win, 2, 42", "has no date"),
        ("Green: 5/14, Gold, wni, 2, 42", "win, draw or loss"),
        ("Green: 5/14, Gold won, 2, 42", "win, draw or loss"),
        ("Green: 5/14, Gold, win, 2, 43-42", "not a range"),
        ("Green: 5/14, Gold, win, 2, 42,… See more", "cut short"),
        ("Green: 5/14, Gold, win, 2, 42, Blue was my mercenary", "as a mercenary for"),
        ("Green: 5/14, Gold, win, 42, 43", "A d10 cannot show 42"),
        ("Green: 5/21, Gold, win, 2, 42", "Close week 1 first"),
        ("[5/20/19, 00:01] Green: 5/19, Gold, win, 2, 42", "were due by"),
        ("Green: 5/14, Gold, win, 2, " + "42, " * 3000, "10,000 characters"),
    ],
)
def test_a_bad_post_is_listed_by_its_line_and_sinks_no_other(lines, cause):
    review = reviewed(f"Red: {RED}\n{lines}\nBlue: {BLUE}")
    (decision,) = review.decisions
    assert cause in decision.problem
    assert decision.messages[0].line == 2 + lines.count("\n")
    assert decision.suggestions
    assert len(review.events) == 3


def test_doubt_about_land_is_not_read_as_land():
    review = reviewed("Red: 5/13, Blue, win, 5, 2, not 3, 11 or 12")
    assert review.events == ()
    assert '"not 3, 11 or 12" may bear on the game' in review.decisions[0].problem


def test_first_names_and_named_territories():
    club = replayed("""
        - CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}
        - MapDrawn: {borders: {A: [Fife, Ross and Skye], B: [A], C: [A], Fife: [New Ayr]}}
        - PlayerJoined: {player: Iron Guard, capital: A}
        - PlayerJoined: {player: Desert Rats, capital: B}
        - PlayerJoined: {player: Desert Foxes, capital: C}
    """)
    review = reviewed("Iron: 5/13, desert rats, W, 3, Ross and Skye, fife and New Ayr", club)
    assert review.events[1].territories == ("Ross and Skye", "Fife", "New Ayr")
    (decision,) = reviewed("Iron: 5/13, Desert, W, 3", club).decisions
    assert "Desert Rats or Desert Foxes" in decision.problem


def test_a_date_that_reads_both_ways():
    closings = [f"- WeekClosed: {{week: {week}}}" for week in range(1, 8)]
    club = replayed(sample("opening.yaml"), *closings)

    def day(text, **options):
        return str(reviewed(text, club, **options).events[0].date)

    assert day("Red: 6/5, Blue, W, 3") == day("Red: 5/6/19, Blue, W, 3") == "2019-06-05"
    doubtful = "Red: 6/7, Blue, W, 3\n"
    assert day(doubtful + "Gold: 6/13, Green, W, 2") == "2019-06-07"
    assert day(doubtful + "Gold: 13/6, Green, W, 2") == day(doubtful, dates="dmy") == "2019-07-06"
    review = reviewed(doubtful, club)
    assert review.events == ()
    assert "--dates" in review.decisions[0].problem


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from([*map(sample, ["thread.txt", "results.csv"]), *THREADS.values()]), st.data())
def test_any_damaged_thread_gives_legal_events_and_only_once(text, data):
    content = data.draw(damaged(text.encode()))
    try:
        stored = after(reviewed(content).events)
    except ledger.MalformedError:
        return
    assert stored.findings == []
    assert reviewed(content, stored).events == ()
