"""Both sides send the end of one game: the second confirms the first, or disputes it."""

import pytest

import ledger
from tests.ledger.write.links import draft
from tests.rules.fallout_factions.support import CREWS, KIDNAP

DOC = {"kidnapped": ["Doc"], "champions_out": 1}


def ending(**figures):
    return draft("GameEnded", game="g1", **figures)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (DOC, DOC),
        (DOC, {"kidnapped": ["doc"], "champions_out": 1, "bodies_home": 0}),
        (DOC, {"winner": "Red"}),
        ({"kidnapped": ["Doc", "Chief"]}, {"kidnapped": ["Chief", "Doc"]}),
    ],
)
def test_the_same_figures_confirm_it(sitting, first, second):
    club = sitting(CREWS, KIDNAP)
    club.store("Red", ending(**first))
    club.store("Blue", ending(**second), shown_at=len(club.book) - 1)
    assert (type(club.last), club.to_confirm) == (ledger.GameConfirmed, [])


@pytest.mark.parametrize(
    ("second", "changes"),
    [
        ({"kidnapped": ["Chief"], "champions_out": 1}, {"kidnapped": ["Chief"]}),
        ({"kidnapped": ["Doc"]}, {"champions_out": None}),
        ({"winner": "Blue"}, {"winner": "Blue", "kidnapped": None, "champions_out": None}),
    ],
)
def test_other_figures_dispute_it(sitting, second, changes):
    club = sitting(CREWS, KIDNAP)
    first = club.store("Red", ending(**DOC)).receipt.position
    assert club.asked("Blue", ending(**second)) == "ending"
    club.store("Blue", ending(**second), ending="dispute")
    assert (club.last.player, club.last.target, club.last.set) == ("Blue", first, changes)
    assert club.rows("games", "points") == [(5,), (3,)]


def test_whoever_sends_other_figures_is_shown_both_and_may_agree(sitting):
    club, other = sitting(CREWS, KIDNAP), ending(kidnapped=[], champions_out=2)
    club.store("Red", ending(**DOC))
    assert club.submit("Blue", other).doubt == (
        "This game was ended meanwhile. "
        "As it is entered, Red won 5 to 3 (Kidnapped: Doc, Champions out: 1). "
        "As you have it, Blue won 6 to 0 (Kidnapped: none, Champions out: 2)."
    )
    assert not club.store("Red", other, ending="agree").positions
    club.store("Blue", other, ending="agree")
    assert (type(club.last), club.to_confirm) == (ledger.GameConfirmed, [])


def test_its_own_side_adds_nothing_and_nobody_else_may_send_it(sitting):
    club = sitting(CREWS, KIDNAP)
    club.store("Red", ending(**DOC))
    assert not club.store("Red", ending(**DOC)).positions
    for name, figures in ("Gold", DOC), ("Umpire", DOC), ("Blue", {"champions_out": 9}):
        assert isinstance(club.submit(name, ending(**figures)), ledger.Refused)
    assert club.to_confirm == [("Blue", "g1")]
