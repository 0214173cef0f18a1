"""On a form, a game's end gives each figure that would otherwise count as 0."""

import pytest

import ledger
from tests.ledger.write.links import draft
from tests.rules.fallout_factions.support import CREWS, KIDNAP, SABOTAGE, down, end, prime

TOKENS, COUNTS = ["primed", "detonated"], ["bodies_home", "champions_out"]


def lacking(outcome):
    assert isinstance(outcome, ledger.Stored) or isinstance(outcome.error, ledger.MalformedError)
    return [problem.field for problem in getattr(outcome, "problems", ())]


@pytest.mark.parametrize(
    ("game", "figures", "left_out"),
    [
        (SABOTAGE, {"retreated": "Red"}, TOKENS),
        (SABOTAGE, {"primed": 1, "winner": "Red"}, ["detonated"]),
        (SABOTAGE, {"primed": 4}, []),
        (SABOTAGE, {"winner": "Red"}, []),
        (SABOTAGE + prime(1), {}, []),
        (KIDNAP, {"kidnapped": ["Doc"]}, COUNTS),
        (KIDNAP, {"kidnapped": ["Doc"], "champions_out": 1}, []),
        (KIDNAP + end("winner: Blue"), {}, COUNTS),
    ],
    ids=lambda value: "" if isinstance(value, str) else str(value),
)
def test_a_player_is_told_each_that_is_left_out(sitting, game, figures, left_out):
    ending = draft("GameEnded", game="g1", **figures)
    assert lacking(sitting(CREWS, game).submit("Red", ending, is_form=True)) == left_out


def test_an_organisers_form_needs_them_and_a_bot_does_not(sitting):
    club, ending = sitting(CREWS, SABOTAGE), draft("GameEnded", game="g1")
    assert (
        lacking(club.submit("Umpire", ending, is_form=True)),
        lacking(club.submit("Red", ending)),
    ) == (
        TOKENS,
        [],
    )


def test_what_comes_in_the_same_write_counts_and_a_request_needs_them_too(sitting):
    club, ending = sitting(CREWS, KIDNAP, down("Doc")), draft("GameEnded", game="g1", winner="Red")
    taken = draft("ChampionKidnapped", game="g1", model="Doc")
    assert lacking(club.submit("Red", taken, ending, is_form=True)) == COUNTS
    raid = {"location": "Goodneighbor", "scenario": "Sabotage"}
    whole = draft("GameStarted", player="Gold", opponent="Blue", **raid), draft("GameEnded")
    assert lacking(club.submit("Gold", *whole, refused="ask", is_form=True)) == TOKENS
