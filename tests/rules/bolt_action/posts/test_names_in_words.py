"""Threads of a club whose territories have names, and whose players have accents."""

import unicodedata
from functools import cache

import pytest

from tests.rules.bolt_action.posts.pasting import after, reviewed
from tests.support import replayed

OPENING = """
- CampaignStarted: {name: Bocage, rules: bolt-action, start: 2019-05-13}
- MapDrawn: {borders: {Keep: [Forêt, Pré], Pré: [Bern], Bern: [Mill], Mill: [Ulm], Ulm: [Ford]}}
- PlayerJoined: {player: Zoë, capital: Keep}
- PlayerJoined: {player: René, capital: Bern}
- PlayerJoined: {player: Zoe, capital: Mill}
- PlayerJoined: {player: राजू, capital: Ford}
"""
POST = "Zoë\n5/14/19, René, win, 3, Territories: Forêt"


@cache
def club():
    return replayed(OPENING)


def read(thread):
    """Each game's sides and each claim, and the decisions."""
    review = reviewed(thread, club())
    events = [(e.player, getattr(e, "territories", None) or e.opponent) for e in review.events]
    return events, [decision.problem for decision in review.decisions]


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    "line",
    [
        "Like · Reply · 5d", "Like\nReply", "Most relevant", "Fun game", "Rematch next week?",
        "Cheers mate, see you Thursday", "Dave Smith\nLooks fun", "Zoe · 2d",
    ],
)  # fmt: skip
def test_what_stands_under_a_list_of_names_is_no_more_of_it(line):
    assert read(f"{POST}\n{line}") == ([("Zoë", "René"), ("Zoë", ("Forêt",))], [])


@pytest.mark.parametrize("stranger", ["Dave Smith", "Bernd", "Tom Ford", "Dave Land"])
def test_a_strangers_post_is_not_given_to_the_author_above(stranger):
    events, (problem,) = read(f"{POST}\n{stranger}\n5/15/19, Zoe, draw, 2")
    assert events == [("Zoë", "René"), ("Zoë", ("Forêt",))]
    assert problem.startswith(f"{stranger} is no player.")


@pytest.mark.parametrize("more", ["\nPré", "\n- Pré", "\nand Pré please"])
def test_a_list_of_names_may_run_on(more):
    assert read(POST + more) == ([("Zoë", "René"), ("Zoë", ("Forêt", "Pré"))], [])


@pytest.mark.parametrize(
    "more", ["\nPree", ",\nXanadu", "\n- Xanadu", "\nand Xanadu", ", Great Wood"]
)
def test_a_misspelt_name_on_a_line_of_its_own_is_asked_about(more):
    _, (problem,) = read(POST + more)
    assert f"{more.split()[-1]} is not on the map" in problem


@pytest.mark.parametrize("save", [str, decomposed])
@pytest.mark.parametrize("trimmed", ["~ {}", "{} [ABC]", "{} \N{GAME DIE}", "{}#1234"])
@pytest.mark.parametrize("name", ["Zoë", "राजू"])
def test_a_name_keeps_its_last_accent_or_vowel_sign(name, trimmed, save):
    thread = f"[14/05/2019, 22:20:01] {trimmed.format(name)}: 14/05/2019, @René, win, 3"
    assert read(save(thread)) == ([(name, "René")], [])


def test_a_forms_opponent_keeps_their_accent():
    form = "Name,Date,Opponent,Result,Roll\nRené,5/14/2019,@Zoë,Loss,3\n"
    assert read(decomposed(form)) == ([("René", "Zoë")], [])


def test_a_decision_is_the_same_however_its_accents_are_encoded():
    thread = f"{POST}, Xanadu"
    review = reviewed(thread, club())
    settled = after([*review.events, *review.decisions[0].suggestions[-1].events], club())
    again = reviewed(decomposed(thread), settled)
    assert (list(again.events), list(again.decisions)) == ([], [])


def test_a_forms_row_with_no_name_says_so():
    form = "Name,Date,Opponent,Result,Roll\n,5/14/2019,Zoë,Loss,3\n"
    assert read(form) == ([], ["Its author is not named in its row."])
