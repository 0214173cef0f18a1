"""What a ruling or an organiser's entry does is shown first, and told to those whom it concerns."""

import datetime as dt

import pytest

import ledger
import projections
from ledger.values.changes import change_in_words
from rules.bolt_action.events import CompanyFormed

ARMY = ["First Lieutenant", {"unit": "First Squad", "men": 7}, "Second Squad"]


def news(club, player):
    return club.visitor(player).open("/mine").text.partition("Since you last looked")[2]


def by_baker(club, event, **fields):
    club.book.append(
        ledger.parse_event(club.book.replay().ruleset, event, {"player": "Baker", **fields})
    )
    return len(club.book)


def correct_the_company(club, **typed):
    events = enumerate(club.book.history.events, 1)
    formed = next(at for at, event in events if isinstance(event, CompanyFormed))
    page = club.visitor("Umpire").open(f"/entries/{formed}")
    return page.send("See what it changes", reason="A slip", **typed)


def test_a_ruling_shows_the_experience_that_it_takes(bolt):
    listed = by_baker(bolt, "ArmyFielded", game="g4", units=ARMY, patrol=True)
    by_baker(bolt, "ExperienceEarned", game="g4", unit="Second Squad", inflicted=True)
    had = bolt.book.replay().campaign.players["Baker"].balance("xp:Second Squad")
    asked = {"units": ["First Lieutenant", "First Squad", "Third Squad"]}
    bolt.book.append(
        ledger.DisputeRaised(player="Wolfpack", target=listed, set=asked, reason="It was Third")
    )

    preview = bolt.visitor("Umpire").open("/desk").tap("It was Third")
    assert "First Squad: men in full, was 7" in preview.text
    assert preview.send("Grant it", reason="Photo").is_saved

    replay = bolt.book.replay()
    moved = (
        f"XP (Second Squad) {had} → {replay.campaign.players['Baker'].balance('xp:Second Squad')}"
    )
    assert moved in preview.text
    assert moved in bolt.visitor("Volga").open("/pages/rulings.html").text
    assert moved in news(bolt, "Baker")
    assert "A ruling: “Photo”" in news(bolt, "Wolfpack")
    assert "A ruling" not in news(bolt, "Sokol")
    assert projections.rulings(replay)[-1].rows() == []


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ({"men": 7}, {}, "men in full, was 7"),
        ({}, {"men": 7}, "men 7, was in full"),
        ({"upgrades": ["Grenades"]}, {}, "upgrades in full, was Grenades"),
    ],
)
def test_a_field_that_a_list_leaves_out_is_not_dropped(old, new, told):
    old, new = (["Major", {"unit": "Rifles", **each} if each else "Rifles"] for each in (old, new))
    assert change_in_words("units", old, new) == f"units (Rifles: {told})"


def test_a_correction_quotes_what_it_found_and_its_undoing_is_news(bolt):
    bolt.book.amend("g4", {"result": "win"}, "Photo", settle="trim")
    assert "“Wolfpack loses to Baker" in news(bolt, "Baker")

    ruling = projections.rulings(bolt.book.replay())[-1].position
    bolt.book.append(ledger.EventVoided(target=ruling, reason="An appeal"))
    assert "A ruling: “An appeal”" in news(bolt, "Baker")


@pytest.mark.parametrize("correction", ["amend", "void"])
def test_a_ruling_that_moves_nothing_reaches_both_sides(bolt, correction):
    listed = by_baker(bolt, "ArmyFielded", game="g4", units=ARMY, patrol=True)
    changes = [{"note": "Seen"}] if correction == "amend" else []
    getattr(bolt.book, correction)(listed, *changes, "Checked")
    told = [name for name in ("Baker", "Wolfpack", "Sokol") if "Checked" in news(bolt, name)]
    assert told == ["Baker", "Wolfpack"]


def test_an_organisers_entry_in_a_players_name_is_news(bolt):
    form = bolt.visitor("Umpire").open("/record/UnitRenamed?player=Baker&unit=First+Squad")
    assert form.send("Rename it", name="Tigers").is_saved
    assert "Tigers" in news(bolt, "Baker")
    assert "Umpire entered this." in news(bolt, "Baker")
    assert "Tigers" not in news(bolt, "Wolfpack")


def test_a_corrected_name_is_the_rosters_though_the_unit_was_renamed_since(bolt):
    by_baker(bolt, "UnitRenamed", unit="First Squad", name="Heroes")
    for name in ("Able Squad", "Abel Squad"):
        preview = correct_the_company(bolt, new__units__5__name=name).send("only has a new name")
        assert "The standings do not move" in preview.text
        assert preview.send("Store the ruling").is_saved

        replay = bolt.book.replay()
        assert replay.campaign.players["Baker"].company.units.get(name).name == name
        assert not replay.refused
        assert name in news(bolt, "Baker")


@pytest.mark.parametrize("page", ["sheet", "thread", "form"])
def test_a_late_game_that_an_organiser_enters_can_be_claimed_from(bolt, page):
    umpire, day = bolt.visitor("Umpire"), bolt.book.history.events[0].start + dt.timedelta(2)
    sheet = f"Date,Player 1,Player 2,Winner,Roll\n{day},Sokol,Baker,Sokol,3\n"
    if page == "sheet":
        umpire.open("/results").send("Read it", text=sheet).send("That is right")
        length = len(bolt.book)
        umpire.open("/results").send("Read it", text=sheet)
        assert len(bolt.book) == length
    elif page == "thread":
        thread = f"Sokol\n{day:%m/%d/%y}, Baker, Win, 3\n"
        umpire.open("/play/thread").send("Read it", thread=thread).send("Store")
    else:
        game = {"opponent": "Baker", "result": "win", "roll": "3"}
        assert umpire.open("/record/GamePlayed?player=Sokol").send(**game, date=str(day)).is_saved

    mine = bolt.visitor("Sokol").open("/mine")
    assert "You have 3 territories still to claim from" in mine.text
    assert "No game can take this" not in mine.tap("3 territories still").text
    assert "1 territory still to claim" in bolt.visitor("Baker").open("/mine").text
