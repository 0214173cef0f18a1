"""A correction does no more harm than its writer means."""

import datetime as dt

import pytest

import ledger
from ledger import EventAmended, EventVoided
from tests.ledger.write.links import TODAY, draft
from tests.rules.bolt_action.setups import COMPANY, rifles
from tests.rules.fallout_factions.support import CREWS, change
from tests.rules.malifaux.town import TOWN, add, hire
from tests.support import BOARD, journal

PLAYED = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 2}
- TerritoryClaimed: {id: c1, game: g1, player: Red, territories: [2, 3]}
"""
CUSTOM = """
- CampaignStarted: {name: Test, rules: custom, start: 2019-05-13}
- PlayerJoined: {player: Red}
- UnitAdded: {player: Red, unit: Rats}
- UnitChanged: {player: Red, unit: rats, value: 5}
"""


@pytest.mark.parametrize(("answer", "result"), [("whole", "win"), ("part", "loss")])
def test_a_part_of_a_ruling_is_not_struck_out_without_a_word(sitting, answer, result):
    club = sitting(BOARD, PLAYED)
    club.book.amend("g1", {"result": "loss"}, "The wrong way round", settle="trim")
    remedy = EventVoided(target=len(club.book), reason="An appeal")

    assert club.asked("Umpire", remedy, settle="leave") == "undo"
    club.store("Umpire", remedy, undo=answer, settle="leave")
    assert club.book.history.event_named("g1").result == result


def test_the_command_strikes_out_just_the_part_that_it_is_given(campaign, club, write):
    campaign("import", club, write("played.yaml", PLAYED))
    campaign("amend", club, "g1", "result=loss", "--reason", "Photo", "--settle", "trim", "--yes")
    void = "void", club, "10", "--reason", "An appeal", "--yes"

    assert campaign(*void).status == 0
    assert set(ledger.replay(club).void) == {10}


@pytest.mark.parametrize(
    ("opening", "old", "field"),
    [
        (
            journal(COMPANY, rifles("UnitPainted"), rifles("UnitDisbanded")),
            "Rifles",
            "units.{}.name",
        ),
        (journal(CREWS, change("Ace", "rating: 5", "Red")), "Ace", "models.{}.name"),
        (journal(TOWN, add("Red", Ogre=1), hire("Red", "Blue", "Ogre")), "Ogre", "models.{}.name"),
        (CUSTOM, "Rats", "unit"),
    ],
    ids=["bolt-action", "fallout-factions", "malifaux", "custom"],
)
@pytest.mark.parametrize("more", [{}, {"note": "Seen to"}], ids=["alone", "with more"])
def test_a_corrected_name_keeps_its_later_entries(sitting, opening, old, field, more):
    club = sitting(opening)
    events = enumerate(club.book.history.events, 1)
    formed = next(at for at, event in events if old in (s.name for s in event.introduces()))
    slip = EventAmended(target=formed, set={field.format(old): "Tigers", **more}, reason="A slip")

    if more or opening is CUSTOM:
        assert club.asked(None, slip, settle="trim") == "rename"
        club.store(None, slip, rename="yes")
    else:
        club.store(None, slip, settle="trim")

    replay = club.book.replay()
    assert not {*replay.refused, *replay.void}
    assert replay.event(formed).note == more.get("note", replay.history.events[formed - 1].note)
    assert "Tigers" in str(ledger.given_fields(club.last))


def test_house_rules_that_have_changed_since_they_were_shown_are_not_overwritten(sitting):
    club = sitting(BOARD)
    shown_at, stale = len(club.book), EventAmended(target=1, set={"options": {}}, reason="Back")
    club.book.append(ledger.OptionChanged(option="lp_win", value=300))

    assert club.asked("Umpire", stale, shown_at=shown_at, changed="anyway") == "changed"
    club.store("Umpire", stale, shown_at=len(club.book))


def test_a_start_that_the_clock_would_overtake_is_asked_about(tmp_path):
    fields = {"name": "Late", "rules": "bolt-action", "start": TODAY - dt.timedelta(30)}
    late = draft("CampaignStarted", **fields, options={"auto_close": True})
    umpire = ledger.Person.organiser("Umpire")
    with ledger.Ledger.open(tmp_path / "new.db", create=True) as book:
        assert book.submit(late, by=umpire).name == "clock"
        book.submit(late, by=umpire, answers={"clock": "hand"})
        assert book.history.events[0].options == {}


def test_a_week_is_not_extended_twice_by_a_form_that_was_loaded_afresh(sitting):
    club, holiday = sitting(BOARD), draft("WeekExtended", week=1, days=7)
    club.store("Umpire", holiday, key="first", is_form=True)
    assert club.asked("Umpire", holiday, key="second", is_form=True) == "again"
