"""A newcomer asks to join through the club's joining link."""

import pytest

import projections
from ledger import Draft
from ledger.hosting import Applications, Pass, applications, bookmarks
from rules.bolt_action import TerritoryAssigned
from tests.rules.importers.rosters.test_printed import LIST


def newcomer(club, token=None):
    token = token or club.book.invitations.issue(Pass("joining"))
    return club.visitor().open(f"/join/{token}").send("Join the campaign")


def free_land(club):
    return next(
        row.territory for row in projections.rows(club.book.replay(), "map") if not row.owner
    )


def test_a_newcomer_is_admitted_with_one_tap_and_is_then_signed_in(bolt):
    form, known = newcomer(bolt), len(bolt.book)
    phone, capital = form.visitor, free_land(bolt)
    sent = form.filled("Ask to join", player="Pink", capital=capital, nation="France")
    phone.post(*sent), phone.post(*sent)
    assert "asked to join as Pink" in phone.open("/index.html").text
    assert (phone.open("/api/tables/log").status, len(bolt.book)) == (401, known)
    desk = bolt.visitor("Umpire").open("/desk")
    assert (desk.text.count("Pink asks to join"), "France" in desk.text) == (1, True)
    assert desk.send("Admit Pink").is_saved
    assert "asks to join" not in desk.send("Admit Pink").text
    assert (bolt.last.capital, bolt.last.by, len(bolt.book)) == (capital, "Umpire", known + 1)
    assert phone.open("/joining").html.select_one("header bdi").text == "Pink"


def test_a_crew_comes_with_its_newcomer(mid_play, serving):
    club = serving(mid_play("malifaux"))
    form = newcomer(club)
    model = {"models__0__name": "Hound", "models__0__cost": "4"}
    form.send("Ask to join", player="Pink", base=free_land(club), **model)
    desk = club.visitor("Umpire").open("/desk")
    assert "Hound" in desk.text
    desk.send("Admit Pink")
    assert [each.name for each in club.last.models] == ["Hound"]


def test_one_who_is_turned_away_gets_nothing(bolt):
    form = newcomer(bolt)
    form.send("Ask to join", player="Pink", capital=free_land(bolt))
    key = Applications(bolt.book).waiting()[0].key
    baker = bolt.visitor("Baker")
    assert baker.post(f"/desk/newcomers/{key}", {"_key": baker.key(), "admit": ""}).status == 403
    bolt.visitor("Umpire").open("/desk").send("Turn Pink away")
    assert form.visitor.open("/mine").address == "/joining"
    assert Applications(bolt.book).waiting() == []


@pytest.mark.parametrize(
    ("more", "status"),
    [({"player": "baker"}, 422), ({"player": ""}, 400), ({"by": "Umpire"}, 403)],
)
def test_what_could_not_be_admitted_comes_back_as_it_was_typed(bolt, more, status):
    form = newcomer(bolt)
    address, data = form.filled(
        "Ask to join", player="Pink", capital=free_land(bolt), nation="Peru"
    )
    back = form.visitor.post(address, data.to_dict() | more)
    assert (back.status, "Peru" in back.response.text) == (status, True)
    assert Applications(bolt.book).waiting() == []


def test_joining_can_be_turned_off_and_only_so_many_may_wait(bolt, monkeypatch):
    form = newcomer(bolt)
    monkeypatch.setattr(applications, "MOST_WAITING", 0)
    assert form.send("Ask to join", player="Pink", capital=free_land(bolt)).status == 429
    bolt.visitor("Umpire").open("/desk/links").send("End links of newcomers")
    assert form.send("Ask to join", player="Pink", capital=free_land(bolt)).status == 403


COMPANY = "+++ Owls +++\n++ Reinforced Platoon [780pts] ++\n" + "".join(
    f"{name} [{points}pts]\n. {men}x Regular {man} [{points}pts]\n"
    for name, points, men, man in [
        ("Captain", 110, 1, "Captain"),
        *[("First Lieutenant", 35, 1, "First Lieutenant")] * 2,
        *[("Rifle Squad", 100, 10, "Soldier")] * 6,
    ]
)


def offered(form, name):
    menu = [each["value"] for each in form.html.select(f'[name="{name}"] option') if each["value"]]
    return menu or form.options(name)


def test_only_land_that_nobody_holds_or_has_asked_for_is_offered(bolt):
    land = projections.rows(bolt.book.replay(), "map")
    first, *others = [row.territory for row in land if not row.owner]
    pink, grey = newcomer(bolt), newcomer(bolt)
    assert offered(pink, "capital") == [first, *others]
    pink.send("Ask to join", player="Pink", capital=first)
    back = grey.send("Ask to join", player="Grey", capital=first)
    assert f"has asked for {first}" in back.text
    assert offered(newcomer(bolt), "capital") == others


def test_one_whose_land_is_taken_while_they_wait_picks_again(bolt):
    capital = free_land(bolt)
    phone = (
        newcomer(bolt).send("Ask to join", player="Pink", capital=capital, nation="Peru").visitor
    )
    bolt.book.append(TerritoryAssigned(player="Baker", territories=(capital,), reason="Gift"))
    desk, waiting = bolt.visitor("Umpire").open("/desk"), phone.open("/joining")
    assert ["is held by Baker" in page.text for page in (desk, waiting)] == [True, True]
    waiting.tap("Change what you gave").send("Ask to join", capital=free_land(bolt))
    desk.visitor.open("/desk").send("Admit Pink")
    assert (bolt.last.nation, phone.open("/joining").address) == ("Peru", "/mine")


def test_a_pasted_company_is_admitted_with_its_player(bolt):
    read = newcomer(bolt).send("Ask to join", player="Pink", capital=free_land(bolt), text=COMPANY)
    assert ("9 units" in read.text, Applications(bolt.book).waiting()) == (True, [])
    assert ("Men in the base cost” 5" in read.text, "min_men" in read.text) == (True, False)
    phone = read.send("Ask to join").visitor
    desk = bolt.visitor("Umpire").open("/desk")
    assert "Units: 9" in desk.text
    desk.send("Admit Pink")
    assert (bolt.last.player, len(bolt.last.units)) == ("Pink", 9)
    assert phone.open("/mine").html.select_one("header bdi").text == "Pink"


def test_a_company_that_is_not_legal_can_be_left_for_later(bolt):
    read = newcomer(bolt).send("Read it", player="Pink", capital=free_land(bolt), text=LIST)
    refused = read.send("Ask to join")
    assert (refused.status, "The Company lacks" in refused.text) == (422, True)
    phone = refused.send("Leave it out").send("Ask to join").visitor
    bolt.visitor("Umpire").open("/desk").send("Admit Pink")
    assert "Form a Company" in phone.open("/mine").text


def test_nothing_but_a_force_comes_with_a_newcomer(bolt):
    form = newcomer(bolt)
    address, data = form.filled("Ask to join", player="Pink", capital=free_land(bolt))
    game = {"force.event": "GamePlayed", "force.opponent": "Baker", "force.result": "win"}
    assert form.visitor.post(address, data.to_dict() | game).status == 403


def test_a_fallout_newcomer_needs_only_a_name(mid_play, serving):
    club = serving(mid_play("fallout-factions"))
    phone = newcomer(club).send("Ask to join", player="Pink").visitor
    club.visitor("Umpire").open("/desk").send("Admit Pink")
    assert "Give your roster" in phone.open("/mine").text


@pytest.mark.parametrize("has_a_map", [True, False])
def test_a_game_of_the_clubs_own_takes_a_home_a_team_and_a_faction(tmp_path, serving, has_a_map):
    club = serving(tmp_path / "club.db")
    club.book.submit(
        Draft("CampaignStarted", {"name": "Ours", "rules": "custom", "start": "2019-05-13"}),
        *[Draft("MapDrawn", {"grid": "hex", "columns": 2, "rows": 2})] * has_a_map,
        Draft("PlayerJoined", {"player": "Red", "team": "Allies"}),
    )
    form, home = newcomer(club), {"home": "3"} if has_a_map else {}
    assert (form.options("team"), bool(form.options("home"))) == (["Allies"], has_a_map)
    form.send("Ask to join", player="Pink", team="Allies", faction="Orks", **home)
    club.visitor("Umpire").open("/desk").send("Admit Pink")
    assert (club.last.team, club.last.faction, club.last.home) == (
        "Allies",
        "Orks",
        home.get("home"),
    )


def test_a_newcomer_is_told_that_a_list_was_only_read_and_corrects_it_in_the_table(bolt):
    form = newcomer(bolt)
    assert ("Easy Army" in form.text, "Malifaux" in form.text) == (True, False)
    read = form.send("Ask to join", player="Pink", capital=free_land(bolt), text=COMPANY)
    assert ("Nothing is sent yet" in read.text, "_men" in read.text) == (True, False)
    assert read.html.select_one("#points").text == "780"
    assert "company-hq" in offered(read, "force.units.0.slot")
    longer = read.send("Copy Rifle Squad 1", force__units__0__cost="100")
    assert longer.html.select_one("#points").text == "870"
    gap = longer.send("Ask to join", force__units__3__max_men="")
    assert gap.html.select_one("[aria-invalid]")["name"] == "force.units.3.max_men"
    gap.send("Ask to join", force__units__3__max_men="12")
    desk = bolt.visitor("Umpire").open("/desk")
    assert "men in the base cost 5" in desk.text
    desk.send("Admit Pink")
    assert (len(bolt.last.units), bolt.last.units[3].max_men) == (10, 12)


def test_a_newcomers_form_is_kept_for_their_browser_alone(bolt):
    token = bolt.book.invitations.issue(Pass("joining"))
    form = newcomer(bolt, token)
    form.send("Read it", player="Pink", capital=free_land(bolt), text=COMPANY).send("+ Medic")
    assert "Pink" not in newcomer(bolt, token).response.text
    for _ in range(2):
        back = form.visitor.open("/joining")
        assert len(back.html.select('.head [name$=".name"]')) == 10
    assert "asked to join as Pink" in back.send("Ask to join", force__units__9__cost="23").text
    assert "as you left it" not in form.visitor.open("/joining").text


def test_a_newcomer_can_start_afresh_and_only_so_many_forms_are_kept(bolt, monkeypatch):
    monkeypatch.setattr(bookmarks, "MOST_NEWCOMERS", 2)
    phones = [newcomer(bolt).send("Read it", text=COMPANY).visitor for _ in range(3)]
    pages = [phone.open("/joining") for phone in phones]
    assert ["Rifle Squad" in page.response.text for page in pages] == [False, True, True]
    assert "Rifle Squad" not in pages[1].send("Start afresh").response.text


def test_one_who_is_turned_away_is_told_and_can_ask_again(bolt):
    form = newcomer(bolt)
    waiting = form.send("Ask to join", player="Pink", capital=free_land(bolt), nation="Peru")
    own_link = waiting.html.select_one("code").text
    bolt.visitor("Umpire").open("/desk").send("Turn Pink away")
    assert "did not admit you as Pink" in bolt.visitor().open(own_link).text
    told = form.visitor.open("/mine")
    assert "did not admit you as Pink" in told.text
    assert "asked to join as Rose" in told.send("Ask to join", player="Rose").text
    bolt.visitor("Umpire").open("/desk").send("Admit Rose")
    assert (bolt.last.nation, form.visitor.open("/joining").address) == ("Peru", "/mine")


def test_one_who_is_turned_away_is_told_after_joining_has_closed(bolt):
    phone = newcomer(bolt).send("Ask to join", player="Pink", capital=free_land(bolt)).visitor
    umpire = bolt.visitor("Umpire")
    umpire.open("/desk").send("Turn Pink away")
    umpire.open("/desk/links").send("End links of newcomers")
    assert "did not admit you as Pink" in phone.open("/mine").text
