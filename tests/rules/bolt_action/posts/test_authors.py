"""A post never goes to the wrong author."""

import pytest

from ledger import PlayerRenamed
from tests.rules.bolt_action.posts.pasting import after, reviewed

POST = "May 13, Crown, Blue, win, 2, Territories: none"
OTHER = "May 14, Crown, Gold, win, 2, Territories: 2"
STAMP = "\u2014 05/14/2019 22:20"
RED, FOOTER = f"Red {STAMP}", "Like \u00b7 Reply \u00b7 2d"


def read(lines):
    review = reviewed("\n".join(lines))
    return [each.player for each in review.events if hasattr(each, "result")], review.decisions


@pytest.mark.parametrize(
    "lines",
    [
        [RED, "@Green", POST],
        [RED, "Green", POST],
        [RED, f"@Green {POST}"],
        [RED, f"@Green: {POST}"],
        [RED, "[10:21 PM]@Green", POST],
        [RED, "Good game", "@Blue", POST],
        ["Red", "@Green", POST],
        ["Red", "Green!", POST],
        ["Red", "Blue", POST],
        ["Red", "Green", POST, FOOTER],
        ["Top fan", "Red", "Author", "Green", POST, FOOTER],
        ["Gold", "Green", FOOTER, "Red", POST],
        [f"Gold {STAMP}", "Red", "OP", STAMP, POST],
        [f"Red [BOLT],  {STAMP}", POST],
        [f"Red Leader [BOLT], Role icon, Admin {STAMP}", POST],
        [f"Gold {STAMP}", "Hello", "Red", "[BOLT],", STAMP, POST],
        [RED, POST, f"Gold {STAMP}", f"> {POST}", "Well done"],
        [RED, POST, f"Gold {STAMP}", "Hello", "@Red", POST, f"Green {STAMP}", "Well done"],
    ],
)
def test_mentions_badges_tags_and_quotations_leave_the_author(lines):
    assert read(lines) == (["Red"], ())


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Red", "Green", POST], "Red's or Green's"),
        ([RED, "Hello", "Green", POST], "Red's or Green's"),
        ([RED, "Hello", "@Green", POST], "Red's or Green's"),
        ([RED, f"Green: {POST}"], "Red's or Green's"),
        ([FOOTER, "Red", "Well played!", "Green", POST], "Red's or Green's"),
        ([FOOTER, "A Visitor", "Green", POST], "A Visitor is no player"),
        (["@Green", POST], "author is not named"),
        ([f"@Green {POST}"], "author is not named"),
        ([RED, f"> {POST}"], "quotation"),
    ],
)
def test_an_unclear_author_is_a_decision(lines, cause):
    authors, (decision,) = read(lines)
    assert authors == []
    assert cause in decision.problem


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([RED, OTHER, "A Visitor", STAMP, POST], "A Visitor is no player"),
        ([RED, OTHER, f"A Visitor [BOLT], {STAMP}", POST], "A Visitor is no player"),
        (["Red", OTHER, "The Man With No Name", POST], "Red's or The Man With No Name's"),
        (["Red", OTHER, "Table 3", "Dave 1987", POST], "Red's or Dave 1987's"),
        ([RED, OTHER, f"Green {STAMP}", OTHER], "repeats line 2"),
    ],
)
def test_a_second_post_is_not_given_to_whoever_is_nearest(lines, cause):
    authors, (decision,) = read(lines)
    assert authors == ["Red"]
    assert cause in decision.problem


@pytest.mark.parametrize(
    "labels", [["Table 3"], ["Turn 6"], ["Table: 3"], ["VP 5"], ["Table #3", "LP 250", "Round 2"]]
)
def test_a_label_and_a_figure_under_a_post_leave_the_author(labels):
    assert read(["Red", OTHER, *labels, POST]) == (["Red", "Red"], ())


def test_players_may_be_called_by_a_label_and_a_figure():
    club = after([PlayerRenamed(player="Green", name="Force 1")])
    review = reviewed(f"Red\n{OTHER}\nForce 1\n{POST}", club)
    assert (review.events[-1].player, review.decisions) == ("Force 1", ())
    review = reviewed(f"Red\n{OTHER}\nForce 9\n{POST}", club)
    assert "Red's or Force 9's" in review.decisions[-1].problem
