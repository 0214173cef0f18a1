"""Chatter that may be a result or a correction is never passed over in silence."""

import pytest

from rules.bolt_action.events import WeekClosed
from tests.rules.bolt_action.posts.pasting import after, land, reviewed

SLANG = [
    "wiped the floor with Blue last night",
    "got rekt by Big Blue",
    "big dub vs Blue",
    "Blue absolutely ran me over",
    "steamrolled blue",
    "We fought Blue to a standstill",
    "stalemate with Blue",
    "great game, steamrolled Blue",
    "nice dub vs Blue",
    # No list of words tells these from a result.
    "Blue painted a lovely Tiger",
    "Loved Blue's table",
]
POST = "Blue: 5/13, Red, Loss, 4"


@pytest.mark.parametrize("slang", [*SLANG, "Gold walked all over Blue"])
def test_talk_of_a_pair_with_no_game_is_a_decision_that_holds_up_no_post(slang):
    review = reviewed(f"Red: 5/13, Gold, Win, 3\nRed: {slang}")
    assert [decision.quotes for decision in review.decisions] == [[f"Red: {slang}"]]
    assert (len(review.events), review.posts, review.chatter) == (1, 2, 0)


@pytest.mark.parametrize("slang", SLANG)
def test_it_is_chatter_once_their_game_is_posted_or_stored(slang):
    pasted = reviewed(f"Red: {slang}\n{POST}")
    stored = reviewed(f"Red: {slang}", after(pasted.events))
    for review in (pasted, stored):
        assert (review.decisions, review.remarks, review.chatter) == ((), (), 1)


@pytest.mark.parametrize(
    "slang",
    ["Blue ran me over in the rematch", "steamrolled Blue again", "2nd game, got rekt by Blue"],
)
def test_one_more_game_of_the_same_pair_is_a_decision(slang):
    pasted = reviewed(f"{POST}\nRed: {slang}")
    stored = reviewed(f"Red: {slang}", after(pasted.events))
    for review in (pasted, stored):
        assert [decision.quotes for decision in review.decisions] == [[f"Red: {slang}"]]


def test_a_rematch_that_is_to_come_is_no_decision():
    assert reviewed(f"{POST}\nRed: rematch vs Blue tomorrow").decisions == ()


@pytest.mark.parametrize(
    "words",
    [
        "Good luck against Blue",
        "Blue, are you free?",
        "Somebody please stop Blue",
        "Nice win Blue, thanks for the photos",
        "asked Blue for a game",
    ],
)
def test_plans_and_praise_about_such_a_pair_have_their_line_named(words):
    review = reviewed(f"Gold: gg\nRed: {words}\nRed: my red tanks look good")
    assert (review.decisions, review.chatter) == ((), 3)
    (remark,) = review.remarks
    assert "took line 2 for chatter" in remark


def test_it_can_be_retyped_or_dismissed():
    thread = "Red: steamrolled Blue"
    (decision,) = reviewed(thread).decisions
    assert reviewed(thread, after(decision.suggestions[-1].events)).decisions == ()
    club = after(decision.retyped("5/13, Blue, Win, 3, Territories: 2, 35").events)
    club = after(reviewed(thread, club).events, club)
    assert land(club)["Red"] == [1, 2]
    (about_land,) = reviewed(thread, club).decisions
    assert "35" in about_land.problem


def test_in_a_whole_chat_only_the_open_weeks_messages_count():
    old = f"[14/05/2019, 21:00:00] {POST}\n[14/05/2019, 21:05:00] Red: Gold ran me over"
    club = after([*reviewed(old).events, WeekClosed(week=1)])
    (decision,) = reviewed(f"{old}\n[21/05/2019, 21:05:00] Red: steamrolled Blue", club).decisions
    assert decision.messages[0].line == 3


@pytest.mark.parametrize(
    ("later", "is_named"),
    [
        ("Red: hold fire on that", True),
        ("Red: good game, but keep it off the books", True),
        ("Red: Great game, thanks!", False),
        ("Gold: hold fire on that", False),
        ("Gold: lunch?\nRed: hold fire on that", False),
    ],
)
def test_words_straight_after_their_authors_post_have_their_line_named(later, is_named):
    review = reviewed(f"Red: 5/13, Blue, Win, 3\n{later}")
    assert (len(review.events), review.decisions) == (1, ())
    assert ["took line 2 " in remark for remark in review.remarks] == [True] * is_named


@pytest.mark.parametrize(
    ("later", "named"),
    [
        ("Blue: thats wrong", "line 2 "),
        ("Gold: nice\nBlue: in your dreams\nBlue: lunch?", "line 3 "),
        ("Blue: gg\nBlue: thats wrong though", "line 3 "),
        ("Blue: Good game, thanks Red!", None),
    ],
)
def test_an_opponents_answer_has_its_line_named(later, named):
    review = reviewed(f"Red: 5/13, Blue, Win, 3\n{later}")
    assert (len(review.events), review.decisions) == (1, ())
    assert [named in remark for remark in review.remarks] == [True] * bool(named)
