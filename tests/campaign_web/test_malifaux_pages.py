"""A Malifaux turn through its pages."""

import pytest

import ledger
from projections import can_record
from rules.malifaux import CrewFormed, CrewHired, Model, ModelsAdded, TerritoryClaimed
from tests.rules.malifaux.town import UNEVEN, claim, game, hire, order, pick, turn
from tests.support import journal, row


@pytest.fixture
def town(tmp_path, serving):
    """Red has 1 section, Green 2, Gold 3 and Blue 4. Red's leader has a cache of 3."""

    def town(*entries):
        opening = tmp_path / "town.yaml"
        text = journal(UNEVEN, *entries).replace("2019-05-13", "2019-05-13, options: {months: 600}")
        opening.write_text(text, "utf-8")
        with ledger.Ledger.open(tmp_path / "town.db", create=True) as book:
            book.import_files(opening)
        return serving(tmp_path / "town.db")

    return town


SEATED = turn("Red Joker", 3), order("Red"), pick("Red", 1), pick("Green", 2), pick("Gold", 2)
PAIRED = (*SEATED, pick("Blue", 1))


def test_cards_are_picked_for_as_many_missions_as_are_wanted(town):
    club = town()
    page = club.visitor("Umpire").open("/record/TurnStarted")
    menus = page.html.select("select")
    assert (len(menus), {len(menu.select("option")) for menu in menus}) == (8, {55})
    assert page.send().status == 400
    cards = {"story": "13 of Rams", "schemes__0": "1 of Crows", "loot": "Red Joker"}
    half = page.send(**{f"missions__0__{name}": card for name, card in cards.items()})
    assert "two cards" in half.text
    short = half.send(missions__0__schemes__1="2 of Crows")
    assert ("it should have 2" in short.text, short.is_saved) == (True, False)
    assert short.send(absent=["Red", "Blue"]).is_saved
    assert club.last.missions[0].schemes == ("1 of Crows", "2 of Crows")


def test_each_order_is_shown_and_the_others_are_told_for_whom_they_wait(town):
    club = town(turn())
    choice = club.visitor("Red").open("/record/PickOrderChosen").text
    assert "First Red, then Green, then Gold, then Blue" in choice
    assert "Last Blue, then Gold, then Green, then Red" in choice
    for event in ("PickOrderChosen", "MissionPicked"):
        waiting = club.visitor("Blue").open(f"/record/{event}")
        assert ("Waiting for Red" in waiting.text, waiting.html.select("#form")) == (True, [])


def test_a_mission_says_whom_it_is_against_and_what_its_loot_does(town):
    page = town(*SEATED).visitor("Blue").open("/record/MissionPicked")
    assert page.options("mission") == ["1"]
    assert "against Red Loot: Red Joker. The winner chooses any loot" in page.text


def test_hiring_shows_the_limit_the_cache_and_the_sponsorship(town):
    page = town(*PAIRED).visitor("Red").open("/record/CrewHired")
    page = page.send("Add it up", models=["Thug", "Thug", "Brute"], cache="1")
    assert "36 of 50 soulstones" in page.text
    assert "Leader's cache 3 The Guild's sponsorship 3 Cache for the game 7" in page.text
    assert page.options("cache") == ["1"]


def test_an_empty_save_hires_nothing_and_a_crew_is_asked_for_once(town):
    club = town(*PAIRED)
    red, blue = club.visitor("Red"), club.visitor("Blue")
    empty = red.open("/mine").tap("Hire a crew").send()
    assert (empty.status, club.book.held()) == (400, [])
    empty.send(models=["Sniper"])
    assert "Hire a crew" not in red.open("/mine").text
    assert "Sniper" not in blue.open("/mine").text + blue.open("/record/CrewHired").text
    assert red.open("/record/CrewHired").html.select_one("[checked]")["value"] == "Sniper"
    blue.open("/record/CrewHired").send(models=["Golem"])
    mine = blue.open("/mine").text
    assert ("Red Sniper Costs 12, with a cache of 6" in mine, "Hire a crew" in mine) == (
        True,
        False,
    )
    assert blue.open("/record/CrewHired").html.select("#form") == []


def test_a_model_that_is_stored_with_a_count_in_its_name_can_be_hired(town):
    club = town(*PAIRED)
    club.book.append(ModelsAdded(player="Blue", models=(Model(name="Thug x2", cost=8),)))
    page = club.visitor("Umpire").open("/record/CrewHired?player=Blue")
    assert page.send(models=page.options("models[]")).is_saved
    assert row(club.book.replay(), "crews")["cost"] == 48


def test_the_second_report_confirms_and_the_red_jokers_choices_say_what_they_do(town):
    club = town(*PAIRED)
    red, blue = (club.visitor(name).open("/mine").tap("Report a game") for name in ("Red", "Blue"))
    red.send(result="win")
    blue.send(result="loss").send("It is that game, so confirm it")
    assert type(club.last) is ledger.GameConfirmed
    choice = red.visitor.open("/mine").tap("Choose your loot")
    assert (len(choice.html.select(".options small")), "Fast The leader can" in choice.text) == (
        13,
        True,
    )
    assert choice.send().status == 400
    assert choice.send(loot="Fast").is_saved


def test_a_model_is_renamed_by_picking_it(town):
    club = town()
    page = club.visitor("Red").open("/record/ModelRenamed")
    assert page.options("model") == ["Thug", "Brute", "Sniper", "Charm"]
    assert page.send(model="Thug", name="Tough").is_saved


def test_the_second_of_two_requests_is_asked_about_and_not_refused(town):
    club = town(*PAIRED)
    for name, result in (("Red", "win"), ("Blue", "loss")):
        page = club.visitor(name).open("/mine").tap("Report a game")
        page.send(result=result, date="2019-05-14")
    umpire, second = club.visitor("Umpire"), len(club.book)
    umpire.open(f"/desk/disputes/{second - 1}").send("Grant it", reason="Yes")
    asked = umpire.open(f"/desk/disputes/{second}")
    assert "Allow it" not in asked.text
    asked.send("It is that game").send("Grant it", reason="Yes")
    assert row(club.book.replay(), "disputes", position=second)["status"] == "upheld"
    assert len(club.book.replay().campaign.games) == 1


def test_a_report_offers_only_the_opponent_and_mission_that_were_picked(town):
    page = town(*PAIRED).visitor("Green").open("/record/GamePlayed")
    assert (page.options("opponent"), page.options("mission")) == (["Gold"], ["2"])


def test_loot_is_offered_only_for_a_red_joker(town):
    page = town(*PAIRED).visitor("Green").open("/record/LootChosen")
    assert ("You have none to choose" in page.text, page.options("loot")) == (True, [])


def test_a_crew_and_a_turn_are_corrected_by_picking(town):
    club = town(turn(), hire("Red", "Blue", "Thug"))
    umpire, last = club.visitor("Umpire"), len(club.book)
    assert umpire.open(f"/entries/{last}").options("new.models[]")[:3] == ["Thug", "Thug", "Brute"]
    assert umpire.open(f"/entries/{last - 1}").html.select('select[name="new.missions.0.loot"]')


def test_only_a_player_who_lacks_a_leader_or_a_list_is_offered_to_give_them(town):
    club = town()
    replay = club.book.replay()
    offered = [name for name in ("Red", "Blue", "Green") if can_record(replay, CrewFormed, name)]
    assert offered == ["Blue", "Green"]
    assert (
        club.visitor("Blue").open("/record/CrewFormed").send(leader="Ma", leader_cache="2").is_saved
    )
    assert row(club.book.replay(), "caches", player="Blue", opponent="Red")["cache"] == 2


def test_no_crew_is_hired_once_the_game_is_in(town):
    club = town(*PAIRED)
    red, blue = (club.visitor(name).open("/record/CrewHired") for name in ("Red", "Blue"))
    red.send(models=["Sniper"])
    blue.send(models=["Golem"])
    assert not can_record(club.book.replay(), CrewHired, "Blue")
    red.visitor.open("/mine").tap("Report a game").send(result="win")
    assert not can_record(club.book.replay(), CrewHired, "Blue")
    assert blue.visitor.open("/record/CrewHired").html.select("#form") == []
    again = club.bot(
        "Blue", [{"event": "CrewHired", "player": "Blue", "opponent": "Red", "models": []}]
    )
    assert (again.status_code, len(club.book.replay().campaign.crews)) == (403, 2)


AGAIN = (*PAIRED, game("g1", "Red", "Blue"), turn(), order("Red"))
AGAIN += pick("Red", 1), pick("Green", 2), pick("Gold", 2), pick("Blue", 1)


@pytest.mark.parametrize("reporter", ["Red", "Blue"])
def test_a_report_that_spends_an_unchosen_red_joker_says_so_first(town, reporter):
    club = town(*AGAIN)
    red = club.visitor("Red")
    red.open("/record/CrewHired").send(models=["Sniper"])
    asked = club.visitor(reporter).open("/mine").tap("Report a game").send(result="draw")
    assert "loot for the Red Joker, which this game spends" in asked.text
    assert asked.send("o on").is_saved
    assert "Ask the organiser" in red.open("/record/LootChosen").send(loot="Fast").text


def test_the_report_that_a_turn_asks_for_is_not_taken_for_the_last_turns(town, tmp_path):
    club = town(*PAIRED)
    red = club.visitor("Red")
    assert red.open("/mine").tap("Report a game").send(result="win").is_saved
    red.open("/mine").tap("Choose your loot").send(loot="Fast")
    (tmp_path / "next.yaml").write_text("".join(AGAIN[-6:]), "utf-8")
    club.book.import_files(tmp_path / "next.yaml")
    blue = club.visitor("Blue")
    stale = blue.open("/mine").tap("Report a game")
    assert red.open("/mine").tap("Report a game").send(result="win").is_saved
    assert stale.send(result="loss").send("so confirm it").is_saved
    assert (len(club.book.replay().campaign.games), club.last.game) == (2, "g2")
    # The last turn's game is still put to Blue.
    assert blue.open("/mine").tap("Confirm or dispute").address == "/game?game=g1"
    assert "Blue has yet to confirm" in club.visitor("Umpire").open("/desk").text


def test_a_claim_that_is_used_is_not_offered_and_no_base_can_be_asked_for(town):
    club = town(*PAIRED, game("g1", "Red", "Blue"), claim("g1", "Red", 2))
    assert not can_record(club.book.replay(), TerritoryClaimed, "Red")
    land = club.visitor("Red").open("/record/TerritoryClaimed?game=g1").options("territories[]")
    assert {"1", "2", "3", "6"} & set(land) == {"3"}


def test_a_card_has_its_face_and_a_missing_one_is_asked_for_plainly(town):
    club = town()
    cards = {"story": "12 of Rams", "schemes__0": "13 of Rams", "loot": "2 of Rams"}
    form = club.visitor("Umpire").open("/record/TurnStarted")
    half = form.send(absent=["Gold", "Blue"], **{f"missions__0__{n}": c for n, c in cards.items()})
    assert ("Mission 1 needs two cards" in half.text, "item" in half.text) == (True, False)
    half.send(missions__0__schemes__1="1 of Rams")
    mine = club.visitor("Red").open("/mine").text
    assert "Story Queen of Rams, schemes King of Rams and Ace of Rams" in mine


def test_a_new_turn_says_that_the_picks_of_this_one_lapse(town):
    form = town(*SEATED).visitor("Umpire").open("/record/TurnStarted")
    asked = form.send(missions__0__loot="2 of Rams", missions__1__loot="3 of Rams").text
    assert "This ends the turn now being played. What is open in it lapses" in asked
    assert "Blue is next to pick" in asked


@pytest.mark.parametrize(
    ("more", "lapses"),
    [
        ((), True),
        ((turn(), "- ClaimReopened: {game: g1, player: Red, amount: 1}\n"), False),
        (("- OptionChanged: {option: rules_off, value: [claim.expired]}\n",), False),
    ],
)
def test_a_new_turn_warns_only_of_what_it_ends(town, more, lapses):
    won = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, mission: 1}\n"
    form = town(turn("Red Joker", 2), won, *more).visitor("Umpire").open("/record/TurnStarted")
    asked = form.send(missions__0__loot="2 of Rams", missions__1__loot="3 of Rams")
    warning = " ".join(note.text for note in asked.html.select(".note"))
    assert "What is open in it lapses" in warning
    assert ("to claim" in warning, "to choose loot" in warning) == (lapses, False)


def test_a_players_crews_are_not_headed_by_the_opponent(town):
    club = town("- CrewHired: {player: Red, opponent: Blue, models: [Thug]}\n")
    crews = club.visitor("Red").open("/mine").tap("Your statement").html.select_one("#table-crews")
    assert (crews.select(".lead"), "Position" in crews.text) == ([], False)


def test_land_is_counted_in_sections(town):
    red = town().visitor("Red")
    for page in red.open("/mine"), red.open("/mine").tap("Campaign"):
        assert ("Sections" in page.text, "Territories" in page.text) == (True, False)


def test_anyone_may_pick_where_the_club_has_no_picking_order(town):
    club = town("- OptionChanged: {option: rules_off, value: [pick.order]}\n", turn())
    assert club.visitor("Gold").open("/mine").tap("Pick a mission").send(mission="1").is_saved
