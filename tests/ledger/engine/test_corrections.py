import pytest

from tests.support import BOARD, journal, replayed, row, said

PLAYED = journal(BOARD, "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}")
AGAIN = "- GamePlayed: {id: g1, player: Green, opponent: Gold, result: win, roll: 3}"


def void(target, more=""):
    return f"- EventVoided: {{target: {target}, reason: Because{more}}}"


def amend(target, changes, more=""):
    return f"- EventAmended: {{target: {target}, set: {{{changes}}}, reason: Because{more}}}"


@pytest.mark.parametrize(("voids", "status"), [(1, "void"), (2, "applied"), (1501, "void")])
def test_each_void_of_a_void_turns_the_first_event_over(voids, status):
    assert replayed(PLAYED, *(void(7 + n) for n in range(voids))).status(7) == status


def test_an_event_voided_twice_needs_both_undone():
    assert replayed(PLAYED, void(7), void(7), void(8)).status(7) == "void"
    assert replayed(PLAYED, void(7), void(7), void(8), void(9)).status(7) == "applied"


def test_an_id_means_the_bearer_that_stood_when_the_ref_was_written():
    replay = replayed(PLAYED, amend("g1", "roll: 4"), void("g1"), AGAIN, amend("g1", "roll: 5"))
    assert (replay.event(7).roll, replay.event(10).roll) == (4, 5)


def test_an_id_with_only_void_bearers_means_the_last():
    replay = replayed(PLAYED, void("g1"), AGAIN, void("g1"), amend("g1", "roll: 5"))
    assert (replay.event(7).roll, replay.event(9).roll) == (3, 5)


def test_bringing_back_the_first_bearer_refuses_the_second():
    replay = replayed(PLAYED, void("g1"), AGAIN, void(8))
    assert said(replay, 9) == {"id.duplicate": "refused"}


def test_a_correction_with_a_taken_id_does_nothing():
    replay = replayed(PLAYED, void(7, ", id: g1"))
    assert said(replay) == {"id.duplicate": "refused"}
    assert replay.status(7) == "applied"


@pytest.mark.parametrize(
    "correction",
    [
        void(1),
        void(0),
        void("g9"),
        amend(1, "rules: malifaux"),
        amend(1, "options: {weeks: none}"),
        amend(8, "reason: Another"),
        amend("g1", "id: g2"),
        amend("g1", "rol: 2"),
        amend("g1", "venu: null"),
        amend(1, "options.weks: null"),
        void("g1", ", before: 99"),
        amend("g1", "player: null"),
        amend("g1", "roll: null, reroll: 2"),
        amend("g1", "before: g1"),
        amend("g1", "before: 10"),
    ],
)
def test_a_correction_that_cannot_be_made_changes_nothing(correction):
    replay = replayed(PLAYED, amend("g1", "roll: 4"), correction)
    assert said(replay) == {"correction.target": "refused"}
    assert row(replay, "games", player="Red")["allowance"] == 4


def test_an_amended_before_may_name_a_later_event_unless_it_leads_back():
    entries = PLAYED, AGAIN.replace("g1", "g2"), AGAIN.replace("g1", "g3")
    assert replayed(*entries, amend("g1", "before: g3")).positions[6:9] == [8, 7, 9]
    loop = replayed(*entries, amend("g1", "before: g3"), amend("g3", "before: g1"))
    assert said(loop) == {"correction.target": "refused"}


def test_amending_mends_a_bad_before():
    bad = "- BalanceAdjusted: {player: Red, amount: 5, reason: Prize, before: g9}"
    assert replayed(PLAYED, bad).refused == {8}
    assert replayed(PLAYED, bad, amend(8, "before: null")).refused == set()
    assert replayed(PLAYED, bad, amend(8, "before: g1")).positions[6:8] == [8, 7]


def test_an_amendment_that_leaned_on_a_void_one_is_refused():
    no_roll = amend("g1", "roll: null")
    replay = replayed(PLAYED, no_roll, amend("g1", "roll: 2"), amend("g1", "reroll: 4"), void(9))
    assert said(replay, 10) == {"correction.target": "refused"}


def test_a_dotted_name_changes_one_key():
    replay = replayed(PLAYED, amend(1, "options.lp_win: 300"), amend(1, "options.LP Loss: 10"))
    assert replay.event(1).options == {"lp_win": 300, "lp_loss": 10}


def test_an_amendments_reason_is_its_waivers_and_no_note_on_the_event():
    claim = "- TerritoryClaimed: {game: g1, player: Red, territories: [25]}"
    replay = replayed(PLAYED, claim, amend(8, "waive: claim.adjacent"))
    assert said(replay, 8) == {"claim.adjacent": "waived"}
    assert (replay.event(8).note, replay.waiver_reason(8)) == (None, "Because")


def test_an_events_own_note_is_kept_beside_the_reason_for_its_waiver():
    claim = "- TerritoryClaimed: {game: g1, player: Red, territories: [25], note: Paratroops}"
    replay = replayed(PLAYED, claim, amend(8, "waive: claim.adjacent"))
    assert (replay.event(8).note, replay.waiver_reason(8)) == ("Paratroops", "Because")
