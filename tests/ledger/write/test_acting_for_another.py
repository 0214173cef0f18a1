"""No player's write takes anything from another."""

import pytest

import ledger
import projections
from ledger import EventVoided, Held, Release, TakeBack
from rules.fallout_factions import CaptiveResolved
from tests.ledger.write.links import TODAY, draft, game
from tests.rules.fallout_factions.support import CREWS, down, end, g1, playing, red_picks, start
from tests.support import BOARD

COMPANY = """
- CompanyFormed:
    player: Red
    waive: [company.hq]
    note: A test
    units: [{name: Rifles, kind: squad, quality: regular, cost: 50, men: 2, max_men: 12}]
- BalanceAdjusted: {player: Red, amount: 5000, reason: Test}
- BalanceAdjusted: {player: Red, account: "xp:Rifles", amount: 500, reason: Test}
"""
SPEND = draft("LogisticsSpent", player="Red", amount=0)


def test_no_right_comes_from_a_signature(sitting):
    club = sitting(BOARD)
    signed = club.book.submit(SPEND, by="Red").positions[0]
    assert club.forbids("Red", TakeBack(signed))
    assert not ledger.may_undo(club.book.replay(), club.person("Red"), signed)
    assert club.submit("Red", TakeBack(signed)).answers == ()
    own = club.store("Red", SPEND).positions[0]
    club.store("Red", draft("PlayerRenamed", player="Red", name="Crimson"))
    assert club.forbids("Blue", TakeBack(own))
    club.store("Crimson", TakeBack(own))


def test_a_take_back_is_of_a_whole_form_and_is_no_ruling(sitting):
    club = sitting(BOARD)
    first, _ = club.store("Red", game(roll=4), SPEND).positions
    assert club.forbids("Red", EventVoided(target=first, reason="Half of it"))
    assert len(club.store("Red", TakeBack(first)).positions) == 2
    assert (club.games, projections.rulings(club.book.replay())) == (0, [])


def test_a_granted_request_is_not_the_players_to_take_back(sitting):
    club = sitting(BOARD)
    request = club.store("Red", game(date=TODAY), refused="ask").positions[0]
    granted = club.store("Umpire", ledger.Grant(request, "Fine")).positions[-1]
    assert club.forbids("Red", TakeBack(granted))


@pytest.mark.parametrize(
    "name",
    ["John", "umpire", "Ump1re", "Ümpire", "J\u043ehn Smith", "Gr\u200deen", "Warden", "GOLD."],
)
def test_a_new_name_takes_no_word_that_means_another(sitting, name):
    club = sitting(BOARD, "- PlayerRenamed: {player: Blue, name: John Smith, by: Warden}")
    club.book.invitations.invite(club.person("Umpire"))
    for fields in ({"name": name}, {"aliases": [name]}):
        outcome = club.submit("Red", draft("PlayerRenamed", player="Red", **fields))
        assert isinstance(outcome, ledger.Refused)


def test_the_organiser_may_set_such_a_name_and_a_player_any_other(sitting):
    club = sitting(BOARD, "- PlayerRenamed: {player: Blue, name: John Smith}")
    club.store("Red", draft("PlayerRenamed", player="Red", name="John Doe", aliases=["Иван"]))
    club.store("Umpire", draft("PlayerRenamed", player="Green", aliases=["John"]))


def test_the_captives_fate_is_the_attackers_and_is_offered_to_nobody_else(sitting):
    club = sitting(
        CREWS, playing("Kidnap"), down("Doc"), g1("ChampionKidnapped", "model: Doc"), end()
    )
    offered = [
        projections.open_games(club.book.replay(), CaptiveResolved, n) for n in ("Red", "Blue")
    ]
    assert offered == [{"g1": True}, {"g1": False}]
    fate = draft("CaptiveResolved", game="g1", model="Doc", choice="interrogate")
    assert club.forbids("Blue", fate)
    with pytest.raises(ledger.ForbiddenError):
        club.book.propose(fate, by=club.person("Blue"))
    club.store("Red", fate)


def test_the_location_is_for_whoever_has_more_hits_even_within_a_longer_write(sitting):
    club = sitting(CREWS)
    chosen = draft("LocationChosen", hits={"Red": 1, "Blue": 2}, location="Goodneighbor")
    assert club.forbids("Red", draft("GameStarted", player="Red", opponent="Blue"), chosen)


def test_a_price_below_the_ledgers_own_is_a_request(sitting):
    club = sitting(BOARD, COMPANY)
    cheap = draft("ModelsReplaced", player="Red", unit="Rifles", men=1, cost=0)
    assert (club.forbids("Red", cheap), club.submit("Red", cheap).answers) == (True, ("ask",))
    club.store("Red", draft("ModelsReplaced", player="Red", unit="Rifles", men=1, cost=99))
    club.store("Umpire", cheap)


def test_a_sponsor_is_asked_first(sitting):
    club = sitting(BOARD)
    hired = game(roll=4, hired_by="Green", opponent_hired_by="Gold")
    held = club.submit("Red", hired, key="k")
    assert (type(held), set(held.waits_for), club.games) == (Held, {"Green", "Gold"}, 0)
    assert [len(club.book.held(club.person(n))) for n in ("Red", "Blue", "Green")] == [1, 0, 1]
    assert club.forbids("Red", Release(held.key))
    assert club.submit("Green", Release(held.key)).waits_for == ("Gold",)
    club.store("Blue", game("Blue", "Gold"))
    club.store("Gold", Release(held.key))
    assert (club.last.id, club.last.by, club.book.held()) == ("g2", "Red", [])
    assert club.store("Gold", Release(held.key)).is_repeat
    assert club.store("Red", hired, key="k").is_repeat


@pytest.mark.parametrize(("who", "may"), [("Red", True), ("Green", True), ("Blue", False)])
def test_who_may_drop_what_is_held(sitting, who, may):
    club = sitting(BOARD)
    held = club.submit("Red", game(hired_by="Green"))
    if may:
        club.book.withdraw(held.key, by=club.person(who))
        assert isinstance(club.submit("Green", Release(held.key)), ledger.Refused)
    else:
        with pytest.raises(ledger.ForbiddenError):
            club.book.withdraw(held.key, by=club.person(who))
        club.store("Umpire", Release(held.key))
    assert club.games == (not may)


def test_its_author_is_told_that_it_was_turned_down(sitting):
    club = sitting(BOARD)
    key = club.submit("Red", game(hired_by="Green")).key
    club.book.withdraw(key, by=club.person("Green"))
    assert [held.why for held in club.book.held(club.person("Red"))] == [
        "Green has turned it down."
    ]
    assert club.book.held(club.person("Green")) == []
    club.book.withdraw(key, by=club.person("Red"))
    assert club.book.held() == []


def test_a_player_can_keep_only_so_many_waiting(sitting):
    club = sitting(BOARD)
    outcomes = [type(club.submit("Red", game(hired_by="Green"))) for _ in range(11)]
    assert outcomes == [Held] * 10 + [ledger.Refused]


def test_a_sponsor_who_agreed_to_the_arrangement_is_not_asked_again(sitting):
    club = sitting(BOARD)
    terms = {"player": "Red", "opponent": "Blue", "day": TODAY, "hired_by": "Green"}
    club.store("Green", Release(club.submit("Red", draft("GameArranged", **terms)).key))
    assert isinstance(club.submit("Red", game(opponent_hired_by="Green")), Held)
    club.store("Blue", game("Blue", "Red", opponent_hired_by="Green"))
    assert isinstance(club.submit("Red", game(hired_by="Green", rematch=True)), Held)


def test_anothers_scouting_points_are_spent_only_with_their_tap(sitting):
    club = sitting(CREWS, start(), red_picks("Diamond City"))
    held = club.submit("Red", draft("ScenarioRolled", game="g1", roll=3, scouting={"Blue": 1}))
    assert held.waits_for == ("Blue",)
    club.store("Red", draft("ScenarioRolled", game="g1", roll=3, scouting={"Red": 1}))
    assert isinstance(club.submit("Blue", Release(held.key)), ledger.Refused)


def test_a_game_that_begins_now_waits_for_the_story_phase_and_a_result_does_not(sitting):
    club = sitting(CREWS, playing("Skirmish"), end("winner: Red"))
    held = club.submit("Gold", draft("GameStarted", player="Gold", opponent="Blue"))
    assert "collect the last game's income" in held.why
    club.store("Blue", draft("IncomeCollected", game="g1", player="Blue", caps=5))
    club.store("Blue", Release(held.key))
    place = {"location": "Wasteland", "scenario": "Skirmish"}
    result = draft("GameStarted", player="Green", opponent="Red", **place)
    assert club.asked("Green", result, draft("GameEnded", winner="Green")) == "opponent"
    club.store("Green", result, draft("GameEnded", winner="Green"), opponent="anyway")


def test_a_step_that_shuts_out_the_opponent_is_a_question(sitting):
    club = sitting(CREWS, playing("Skirmish"))
    deploy = draft("CrewDeployed", game="g1", player="Red")
    assert "Blue can no longer sit models out or buy Chems" in club.submit("Red", deploy).doubt
    club.store("Red", deploy, opponent="anyway")
    club.store("Blue", draft("CrewDeployed", game="g1", player="Blue"))


@pytest.mark.parametrize(
    "entry",
    [
        draft("SkillRolled", player="Red", unit="Rifles"),
        draft("ModelsReplaced", player="Red", unit="Rifles", men=3),
        draft(
            "RecruitRolled",
            player="Red",
            unit={"name": "New", "kind": "squad", "quality": "regular", "cost": 50, "men": 5},
        ),
    ],
    ids=lambda entry: entry.event,
)
def test_the_ledger_rolls_and_the_entry_is_then_fixed(sitting, entry):
    club, dice = sitting(BOARD, COMPANY), set()
    while len(dice) < 2:
        (position,) = club.store("Red", entry, roll=True).positions
        dice.add(getattr(club.last, "roll", None) or club.last.rolls[-1])
        assert "rolled by the ledger" in projections.entry(club.book.replay(), position).summary
        assert club.forbids("Red", TakeBack(position))
        assert len(club.book) < 100
        club.book.void(position, "To roll again")


def test_nobody_passes_their_own_dice_off_as_the_ledgers(sitting):
    club = sitting(BOARD, COMPANY)
    forged = draft("SkillRolled", player="Red", unit="Rifles", rolls=[6], rolled_by="the ledger")
    assert club.forbids("Red", forged)
    assert club.forbids("Red", forged, refused="ask")
    assert club.forbids(
        "Red", draft("SkillRolled", player="Red", unit="Rifles"), roll=True, refused="ask"
    )
    assert "rolled at the table" in club.submit("Red", game(), roll=True).error.message
