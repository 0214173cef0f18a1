"""Each side agrees with the result, by its own word and after the result."""

import projections
from tests.ledger.write.links import draft, game
from tests.rules.fallout_factions.support import CREWS, playing
from tests.support import BOARD


def test_nothing_before_a_fallout_result_counts_and_nothing_is_asked(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    club.store("Blue", draft("LeaderNominated", game="g1", player="Blue", model="Chief"))
    club.store("Blue", draft("GameConfirmed", game="g1", player="Blue"))
    assert club.to_confirm == []
    club.store("Red", draft("GameEnded", game="g1", winner="Red"))
    assert club.to_confirm == [("Blue", "g1")]
    club.store("Blue", draft("IncomeCollected", game="g1", player="Blue", caps=5))
    assert club.to_confirm == []
    assert projections.game_record(club.book.replay(), "g1").confirmed_by == ("Blue",)


def test_whoever_did_not_enter_the_result_is_asked(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    club.store("Blue", draft("GameEnded", game="g1", winner="Blue"))
    club.store("Blue", draft("GameConfirmed", game="g1", player="Blue"))
    assert club.to_confirm == [("Red", "g1")]
    assert projections.game_record(club.book.replay(), "g1").confirmed_by == ()


def test_an_entry_in_the_other_sides_name_is_not_their_word(sitting):
    club = sitting(BOARD)
    club.store("Red", game(roll=4))
    claim = draft("TerritoryClaimed", game="g1", player="Blue", territories=[9])
    club.book.submit(claim, by="Red")
    assert club.to_confirm == [("Blue", "g1")]
    club.store("Umpire", draft("TerritoryClaimed", game="g1", player="Blue", territories=[8]))
    assert club.to_confirm == []


def test_a_changed_result_is_put_again_unless_it_was_disputed(sitting):
    club = sitting(BOARD)
    club.store("Red", game(roll=4), game(opponent="Green", roll=4))
    club.store("Blue", draft("TerritoryClaimed", game="g1", player="Blue", territories=[9]))
    club.store("Green", draft("DisputeRaised", player="Green", target="g2", reason="It was 5"))
    for name in ("g1", "g2"):
        club.book.amend(name, {"roll": 5}, "A photo")
    assert club.to_confirm == [("Blue", "g1")]
