"""Secret choices are sealed, shown together, and then fixed."""

import pytest

import ledger
from ledger import Held, Release, TakeBack
from tests.ledger.write.links import draft, game
from tests.rules.fallout_factions.support import CREWS, playing
from tests.rules.malifaux.town import TOWN, turn


def chems(player, **more):
    rolls = [6, 6] if player == "Red" else [6]
    return draft("ChemsPurchased", game="g1", player=player, rolls=rolls, **more)


def crew(player, opponent, *models):
    return draft("CrewHired", player=player, opponent=opponent, models=list(models))


def kinds(club, outcome):
    return [type(club.book.replay().event(at)).__name__ for at in outcome.positions]


@pytest.fixture
def fallout(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    club.seal = club.submit("Red", chems("Red", chems={"Jet": 1}))
    assert (type(club.seal), club.seal.is_sealed, len(club.book)) == (Held, True, 6)
    return club


@pytest.fixture
def malifaux(sitting):
    club = sitting(TOWN, turn())
    assert club.submit("Red", crew("Red", "Blue", "Brute")).waits_for == ("Blue",)
    return club


def test_only_its_player_is_shown_a_seal_and_may_change_it(fallout):
    fallout.submit("Red", chems("Red", chems={"Psycho": 1}))
    seen = {name: fallout.book.held(fallout.person(name)) for name in ("Red", "Blue", "Umpire")}
    assert [event.chems for event in seen["Red"][0].events] == [{"Psycho": 1}]
    assert [held.events for name in ("Blue", "Umpire") for held in seen[name]] == [(), ()]
    assert fallout.book.held(fallout.person("Gold")) == []
    with pytest.raises(ledger.ForbiddenError):
        fallout.book.withdraw(seen["Blue"][0].key, by=fallout.person("Blue"))


@pytest.mark.parametrize("writer", ["Blue", None])
def test_both_are_stored_in_one_write_and_are_fixed(fallout, writer):
    both = fallout.store(writer, chems("Blue"))
    assert (kinds(fallout, both), fallout.book.held()) == (["ChemsPurchased"] * 2, [])
    assert fallout.forbids("Red", TakeBack(both.positions[0]))
    assert fallout.forbids("Blue", TakeBack(both.positions[1]))


def test_whoever_says_that_they_have_none_cannot_choose_after_looking(fallout):
    assert fallout.forbids("Gold", Release(fallout.seal.key))
    assert fallout.forbids("Red", Release(fallout.seal.key))
    fallout.store("Blue", Release(fallout.seal.key))
    assert (fallout.last.chems, fallout.forbids("Blue", chems("Blue"))) == ({"Jet": 1}, True)


@pytest.mark.parametrize("writer", ["Red", "Blue", None])
def test_a_seal_opens_just_ahead_of_the_result(fallout, writer):
    ended = fallout.store(writer, draft("GameEnded", game="g1", winner="Red"))
    assert kinds(fallout, ended) == ["ChemsPurchased", "GameEnded"]


def test_taking_back_the_step_that_opened_it_seals_nothing_again(fallout):
    step = fallout.store("Blue", draft("CrewDeployed", game="g1", player="Blue"))
    assert len(fallout.store("Blue", TakeBack(step.positions[-1])).positions) == 1
    assert fallout.rows("due", event="ChemsPurchased") == []
    assert fallout.forbids("Blue", chems("Blue"))


def test_a_step_may_use_what_its_own_player_has_sealed(fallout):
    used = fallout.store(
        "Red", draft("ChemUsed", game="g1", player="Red", chem="Jet"), opponent="anyway"
    )
    assert kinds(fallout, used) == ["ChemsPurchased", "ChemUsed"]


def test_a_refusal_tells_nothing_of_the_other_sides_seal(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    club.submit("Red", chems("Red", legends=[{"name": "Stranger", "cost": 5}]))
    probe = club.submit(
        "Blue", draft("ModelIncapacitated", game="g1", player="Red", model="Strang")
    )
    assert "Stranger" not in probe.error.message


def test_a_seal_that_is_no_longer_legal_holds_nothing_up_and_its_player_is_told(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    club.submit("Red", chems("Red", legends=[{"name": "Stranger", "cost": 40}]))
    club.store(None, draft("BalanceAdjusted", player="Red", amount=-30, reason="Fine"))
    assert isinstance(club.submit("Blue", chems("Blue")), Held)
    ended = club.store("Blue", draft("GameEnded", game="g1", winner="Red"))
    assert kinds(club, ended) == ["ChemsPurchased", "GameEnded"]
    (word,) = club.book.held()
    assert (word.player, word.waits_for, "no longer allowed" in word.why) == ("Red", (), True)


@pytest.mark.parametrize("has_none", [True, False])
def test_such_a_seal_is_not_shown_and_its_player_is_told_in_time_to_choose_again(sitting, has_none):
    club = sitting(CREWS, playing("Skirmish"))
    seal = club.submit("Red", chems("Red", legends=[{"name": "Stranger", "cost": 40}]))
    club.store(None, draft("BalanceAdjusted", player="Red", amount=-30, reason="Fine"))
    outcome = club.submit("Blue", Release(seal.key) if has_none else chems("Blue"))
    assert (outcome.error.message if has_none else outcome.why).count("Caps") == 0
    (word,) = (each for each in club.book.held(club.person("Red")) if each.player == "Red")
    assert (word.is_sealed, "no longer allowed" in word.why) == (False, True)
    again = club.submit("Red", chems("Red"))
    assert isinstance(again, Held) if has_none else kinds(club, again) == ["ChemsPurchased"] * 2


def test_a_choice_is_not_sealed_once_the_organiser_has_typed_the_others(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    club.store("Umpire", chems("Red"))
    club.store("Blue", chems("Blue"))


def test_crews_are_shown_together_and_cannot_be_hired_again(malifaux):
    assert isinstance(malifaux.submit("Green", crew("Green", "Red")), Held)
    both = malifaux.store("Blue", crew("Blue", "Red", "Golem"))
    assert len(both.positions) == 2
    assert malifaux.forbids("Red", crew("Red", "Blue", "Sniper"))


@pytest.mark.parametrize(
    "next_step", [game(mission=1), draft("TurnStarted", missions=[{"loot": 1}, {"loot": 2}])]
)
def test_a_crew_is_stored_in_the_turn_for_which_it_was_hired(malifaux, next_step):
    malifaux.store(None, game("Green", "Gold", mission=2))
    assert malifaux.rows("crews") == []
    malifaux.store(None, next_step)
    assert (malifaux.rows("crews", "turn", "player"), malifaux.book.held()) == ([(1, "Red")], [])


def test_a_program_that_commits_a_players_proposal_seals_it_too(sitting):
    club = sitting(TOWN, turn())
    before = club.book.history.receipt
    proposal = club.book.propose(crew("Red", "Blue", "Brute"), by=club.person("Red"))
    assert (club.book.commit(proposal), len(club.book.held())) == (before, 1)
