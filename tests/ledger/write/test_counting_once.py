"""A battle counts once, however many times and ways it is told."""

import datetime as dt

import pytest

import ledger
import projections
from ledger import Files, Grant, TakeBack
from tests.ledger.write.links import TODAY, draft, game
from tests.rules.fallout_factions.support import CREWS, end, g1, option, prime, red_picks, start
from tests.rules.malifaux.town import TOWN, turn
from tests.support import BOARD

LONG_AGO = dt.date(2019, 5, 13)
MIRROR = {"player": "Blue", "opponent": "Red", "result": "loss"}


@pytest.fixture
def played(sitting):
    club = sitting(BOARD)
    club.store("Red", game(roll=4))
    return club


def test_the_other_sides_report_confirms_the_game_and_its_claim_goes_to_it(played):
    again = game(**MIRROR, roll=4), draft("TerritoryClaimed", player="Blue", territories=[9])
    assert played.asked("Blue", *again) == "duplicate"
    played.store("Blue", *again, duplicate="same")
    assert (played.games, played.last.game, played.to_confirm) == (1, "g1", [])


@pytest.mark.parametrize("first", ["GameConfirmed", "TerritoryClaimed"])
def test_having_agreed_makes_no_difference(played, first):
    land = {"territories": [9]} if first == "TerritoryClaimed" else {}
    played.store("Blue", draft(first, game="g1", player="Blue", **land))
    assert played.asked("Blue", game(**MIRROR | {"result": "win"}, roll=1)) == "duplicate"


def test_the_other_sides_different_report_is_a_dispute_in_the_first_ones_terms(played):
    played.store("Blue", game("Blue", "Red", "win", roll=2, venue="Pub"), duplicate="same")
    assert (played.games, played.last.set) == (1, {"result": "loss", "roll": 2})
    assert (played.last.player, played.to_confirm) == ("Blue", [])


def test_ones_own_second_report_stores_nothing_or_corrects(played):
    known = len(played.book)
    assert not played.store("Red", game(roll=4), duplicate="same").positions
    assert len(played.book) == known
    played.store("Red", game(roll=5), duplicate="same")
    assert played.rows("games", "roll", player="Red") == [(5,)]
    played.store("Blue", draft("GameConfirmed", game="g2", player="Blue"))
    played.store("Red", game(roll=6), duplicate="same")
    assert (type(played.last), played.last.set) == (ledger.DisputeRaised, {"roll": 6})
    played.store(None, game(roll=3), duplicate="same")
    assert played.rows("games", "roll", player="Red") == [(3,)]


def test_a_game_that_may_be_one_of_several_can_be_said_to_be_any(played):
    played.store("Red", game(roll=5), duplicate="another")
    question = played.submit("Blue", game(**MIRROR))
    assert [answer.value for answer in question.answers] == ["same", "second", "another"]
    assert "The first is g2" in question.doubt
    played.store("Blue", game(**MIRROR), duplicate="second")
    assert (played.games, played.to_confirm) == (2, [("Blue", "g2")])


def test_a_sponsor_whom_only_the_second_report_names_is_not_dropped(played):
    played.store("Blue", game(**MIRROR, hired_by="Green"), duplicate="same")
    assert played.last.set == {"opponent_hired_by": "Green"}
    assert played.last.reason == "Reports the game against Red as a loss"


@pytest.mark.parametrize(("answer", "points"), [("keep", 750), ("replace", 500)])
def test_a_game_that_both_players_arrange(sitting, answer, points):
    club = sitting(BOARD)
    club.store("Red", draft("GameArranged", player="Red", opponent="Blue", day=TODAY, points=750))
    again = draft("GameArranged", player="Blue", opponent="Red", day=TODAY, points=500)
    assert club.asked("Blue", again) == "arranged"
    club.store("Blue", again, arranged=answer)
    assert club.last.points == points


def test_a_correction_loses_nothing_that_came_with_the_first_report(sitting):
    club = sitting(BOARD)
    club.store("Red", game(roll=4), draft("TerritoryClaimed", player="Red", territories=[2]))
    club.store("Red", game(roll=5), duplicate="same")
    assert (club.rows("map", "owner", territory="2"), club.last.set) == ([("Red",)], {"roll": 5})


def test_a_game_that_came_in_a_large_import_is_asked_about_like_any_other(sitting):
    gifts = "- BalanceAdjusted: {player: Red, amount: 1, reason: Prize}\n" * 200
    club = sitting(BOARD, gifts, "- GamePlayed: {id: a, player: Red, opponent: Blue, result: win}")
    assert club.asked("Red", game(roll=5)) == "duplicate"


def test_another_game_is_a_rematch_and_gets_no_warning(played):
    played.store("Red", game(roll=4), duplicate="another")
    assert (played.games, played.last.rematch, played.book.replay().findings) == (2, True, [])


@pytest.mark.parametrize(
    ("second", "is_asked"),
    [
        (game(id="b", roll=4), True),
        (game(id="b", roll=5), False),
        (game(id="b"), True),
        (game(roll=5, result="loss"), True),
        (game(id="b", **MIRROR, roll=5), True),
        (game("Blue", "Red", "win", id="b", roll=5), False),
        (game(opponent="Green", roll=4), False),
        (game(roll=4, rematch=True), False),
    ],
)
def test_when_the_answer_is_plain(played, second, is_asked):
    assert isinstance(played.submit(None, second), ledger.Question) is is_asked


@pytest.mark.parametrize(("days", "is_asked"), [(6, True), (7, False)])
def test_games_of_two_weeks_meet_within_six_days(tmp_path, write, days, is_asked):
    sunday = LONG_AGO + dt.timedelta(6)
    with ledger.Ledger.open(tmp_path / "club.db", create=True) as book:
        book.import_files(tmp_path / write("opening.yaml", BOARD))
        book.submit(game(date=sunday), draft("WeekClosed", week=1))
        outcome = book.submit(game(date=sunday + dt.timedelta(days)))
    assert isinstance(outcome, ledger.Question) is is_asked


@pytest.mark.parametrize(("day", "is_asked"), [(6, True), (7, False), (None, True)])
def test_games_of_a_campaign_that_keeps_no_turns_meet_by_their_dates(sitting, day, is_asked):
    club = sitting(TOWN)
    club.store(None, game(date=TODAY))
    outcome = club.submit(None, game(date=day and TODAY + dt.timedelta(day)))
    assert isinstance(outcome, ledger.Question) is is_asked


def test_a_whole_history_is_asked_nothing_and_a_part_of_one_is(sitting, tmp_path, write):
    twice = "- GamePlayed: {id: ID, player: Red, opponent: Blue, result: win, roll: 3}\n"
    club = sitting(BOARD, twice.replace("ID", "a") + twice.replace("ID", "b"))
    assert [finding.rule for finding in club.book.replay().findings] == ["game.double"]
    claim = "- TerritoryClaimed: {game: c, player: Red, territories: [2]}"
    more = Files([tmp_path / write("more.yaml", twice.replace("ID", "c") + claim)])
    assert club.asked(None, more) == "duplicate"
    club.store(None, more, duplicate="same")
    assert (club.games, club.last.game in ("a", "b")) == (2, True)
    assert not club.store(None, more).positions


def test_two_requests_for_one_game(sitting):
    club = sitting(BOARD)
    one = club.store("Red", game(roll=4, date=TODAY), refused="ask").positions[0]
    other = club.store("Blue", game(**MIRROR, date=TODAY), refused="ask").positions[0]
    assert club.asked("Blue", game(**MIRROR)) == "duplicate"
    assert not club.store("Blue", game(**MIRROR), duplicate="same").positions
    club.store("Umpire", Grant(one, "Fine"))
    assert club.asked("Umpire", Grant(other, "Fine")) == "duplicate"
    club.store("Umpire", Grant(other, "Fine"), duplicate="same")
    assert (club.games, club.to_confirm) == (1, [])
    assert club.rows("disputes", "status") == [("upheld",), ("upheld",)]


def test_the_organisers_entry_closes_the_request_for_it(sitting):
    club = sitting(BOARD)
    club.store("Red", game(roll=4, date=TODAY), refused="ask")
    club.store("Umpire", game(roll=4), duplicate="same")
    assert (club.games, club.rows("disputes", "status")) == (1, [("upheld",)])


def test_a_form_that_is_sent_again(sitting):
    club, form = sitting(BOARD), {"key": "form", "is_form": True}
    first = club.store("Red", game(roll=4), **form)
    assert club.asked("Red", game(roll=5), **form) == "resent"
    club.store("Red", game(roll=5), **form, resent="replace")
    assert club.store("Red", game(roll=5), **form).is_repeat
    assert (club.rows("games", "roll", player="Red"), club.rows("disputes")) == ([(5,)], [])
    club.store("Red", TakeBack(first.positions.stop))
    assert (club.games, club.asked("Red", game(roll=5), **form)) == (0, "resent")
    assert not club.store("Red", game(roll=5), **form, resent="add").is_repeat
    assert club.games == 1


def fallout_result(player, opponent, winner):
    place = {"location": "Wasteland", "scenario": "Skirmish"}
    opening = draft("GameStarted", player=player, opponent=opponent, **place)
    return opening, draft("GameEnded", winner=winner)


@pytest.mark.parametrize(
    ("winner", "stored"), [("Red", ledger.GameConfirmed), ("Blue", ledger.DisputeRaised)]
)
def test_a_fallout_result_from_both_sides(sitting, winner, stored):
    club = sitting(CREWS)
    club.store("Red", *fallout_result("Red", "Blue", "Red"))
    assert club.asked("Blue", *fallout_result("Blue", "Red", winner)) == "duplicate"
    outcome = club.store("Blue", *fallout_result("Blue", "Red", winner), duplicate="same")
    assert (club.games, len(outcome.positions), type(club.last)) == (1, 1, stored)


def told(player, opponent, location, scenario, defends=False, **figures):
    place = {"location": location, "scenario": scenario, "defends": defends}
    opening = draft("GameStarted", player=player, opponent=opponent, **place)
    return opening, draft("GameEnded", **figures)


STEP_BY_STEP = (
    start(),
    red_picks("Goodneighbor"),
    g1("ScenarioRolled", "roll: 10"),
    g1("ScenarioChosen", "player: Red, scenario: Sabotage"),
    prime(1),
    prime(2),
    end(),
)


def test_fallout_games_are_told_apart_and_the_likeliest_comes_first(sitting):
    club = sitting(CREWS)
    club.store("Red", *told("Red", "Blue", "Goodneighbor", "Kidnap", winner="Red"))
    red_won = fallout_result("Red", "Blue", "Red")
    skirmish = (draft(d.event, **d.fields, date=TODAY) for d in red_won)
    club.store(None, *skirmish, duplicate="another")
    again = told("Blue", "Red", "Goodneighbor", "Kidnap", defends=True, winner="Red")
    question = club.submit("Blue", *again, opponent="anyway")
    first, second = question.doubt.splitlines()[1:]
    assert "(Kidnap, Goodneighbor; Red won)" in first
    assert "(Skirmish, Wasteland; Red won)" in second
    assert [answer.meaning for answer in question.answers[:2]] == [
        "it is the first, so confirm it",
        "it is the second, so ask the organiser to put it right",
    ]


@pytest.mark.parametrize(
    ("location", "defends", "primed", "asked"),
    [
        ("Goodneighbor", True, 2, []),
        ("Goodneighbor", True, 3, [{"primed": 3, "detonated": 0}]),
        (
            "Diamond City",
            True,
            2,
            [{"scenario": "Sabotage", "location": "Diamond City", "defends": False}],
        ),
    ],
)
def test_what_a_second_telling_says_otherwise_is_not_dropped(
    sitting, location, defends, primed, asked
):
    club = sitting(CREWS, *STEP_BY_STEP, option("rules_off", "[scenario.location]"))
    again = told("Blue", "Red", location, "Sabotage", defends, primed=primed, detonated=0)
    stored = club.store("Blue", *again, duplicate="same").proposal.events
    assert [e.set for e in stored if isinstance(e, ledger.DisputeRaised)] == asked
    assert club.games == 1


def test_a_fallout_game_that_begins_now_meets_none(sitting):
    club = sitting(CREWS)
    club.store(None, *fallout_result("Red", "Blue", "Red"))
    club.store(None, draft("GameStarted", player="Red", opponent="Blue"))
    assert club.games == 2


@pytest.mark.parametrize("writer", ["Red", None])
@pytest.mark.parametrize(("answer", "caps"), [("same", 55), ("another", 75)])
def test_a_second_income(sitting, writer, answer, caps):
    club = sitting(CREWS)
    club.store(None, *fallout_result("Red", "Blue", "Red"))
    club.store("Red", draft("IncomeCollected", game="g1", player="Red", caps=20, xp=1))
    again = draft("IncomeCollected", game="g1", player="Red", caps=25)
    assert club.asked(writer, again) == "duplicate"
    club.store(writer, again, duplicate=answer)
    assert club.rows("balances", "balance", player="Red", account="caps") == [(caps,)]


def test_a_late_malifaux_result_is_offered_and_placed_though_this_turn_is_played(sitting):
    club = sitting(TOWN, turn(), turn())
    club.store(None, game("Red", "Green", mission=1), game("Blue", "Gold", mission=2), turn="this")
    now = club.book.replay()
    offered = projections.choices(now, now.ruleset.event_types["GamePlayed"], {"player": "Red"})
    assert (offered["mission"], "Blue" in offered["opponent"]) == ((1, 2), True)
    assert club.asked("Red", game(mission=1)) == "turn"
    assert isinstance(club.submit("Red", game(mission=1), turn="this"), ledger.Refused)
    request = club.store("Red", game(mission=1), turn="last").positions[0]
    club.store("Umpire", Grant(request, "Fine"), duplicate="another")
    assert club.rows("games", "turn", player="Red", opponent="Blue") == [(1,)]


def test_the_second_side_to_report_a_malifaux_game_confirms_it(sitting):
    club = sitting(TOWN, turn())
    club.store("Red", game(mission=1))
    assert club.asked("Blue", game("Blue", "Red", "loss")) == "duplicate"
    club.store("Blue", game("Blue", "Red", "loss"), duplicate="same")
    assert (type(club.last), club.games) == (ledger.GameConfirmed, 1)


def test_a_malifaux_result_that_could_be_of_either_turn(sitting):
    club = sitting(TOWN, turn(), turn())
    assert club.asked("Red", game(mission=1)) == "turn"
    request = club.store("Red", game(mission=1), turn="last").positions[0]
    assert club.games == 0
    club.store("Umpire", Grant(request, "Late"))
    club.store(None, game("Green", "Gold", mission=2), turn="last")
    club.store("Red", game(mission=1, rematch=True))
    assert club.rows("games", "turn", result="win") == [(1,), (1,), (2,)]


def test_a_date_in_the_future_is_asked_about_through_a_link(sitting):
    club, ahead = sitting(BOARD), TODAY + dt.timedelta(1)
    gift = draft("BalanceAdjusted", player="Red", amount=1, reason="Prize", date=ahead)
    assert club.asked("Umpire", gift) == "date"
    assert club.asked("Red", game(date=ahead), refused="ask") == "date"


def test_land_that_has_changed_hands_is_not_captured_unawares(played):
    shown_at = len(played.book)
    played.store(None, draft("TerritoryAssigned", player="Blue", territories=[2], reason="Gift"))
    claim = draft("TerritoryClaimed", game="g1", player="Red", territories=[2])
    assert played.asked("Red", claim, shown_at=shown_at) == "taken"
    played.store("Red", claim, shown_at=shown_at + 1)


def test_a_sheet_repeats_another_under_a_players_new_name(sitting, tmp_path, write):
    club, heading = sitting(BOARD), "event,player,amount,reason\n"
    rows = "BalanceAdjusted,NAME,60,Prize\nBalanceAdjusted,Blue,20,Paint\n"
    club.store(None, Files([tmp_path / write("a.csv", heading + rows.replace("NAME", "Red"))]))
    club.store(None, draft("PlayerRenamed", player="Red", name="Crimson"))
    again = Files([tmp_path / write("b.csv", heading + rows.replace("NAME", "Crimson"))])
    club.store(None, again, repeats="skip")
    assert club.rows("standings", "lp", player="Crimson") == [(60,)]
