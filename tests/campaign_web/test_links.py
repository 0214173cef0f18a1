"""Signing in with a link, and what guards a signed-in browser."""

import re
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import ledger
from ledger.hosting import Pass
from ledger.store.tokens import new_token
from tests.campaign_web.phones import Served

SPEND, LINKS = "/record/LogisticsSpent", "/desk/links"


def link_on(page):
    return urlsplit(page.html.select_one(".codes code").text).path


def who(visitor):
    name = visitor.open("/mine").html.select_one("header bdi")
    return name and name.text


def test_a_link_from_the_command_line_signs_in_until_it_is_revoked(bolt, campaign):
    link = campaign(
        "invite", bolt.location, "baker company", "--url", "https://club.example.org"
    ).out
    assert link.startswith("https://club.example.org/join/")
    preview, phone, path = bolt.visitor(), bolt.visitor(), urlsplit(link.strip()).path
    seen = preview.open(path)
    assert (seen.address, who(preview)) == (path, None)
    assert "Autumn" not in seen.response.text
    phone.open(path).send("Sign in as Baker")
    assert who(phone) == "Baker"
    assert "Ended 1 link of Baker" in campaign("invite", bolt.location, "Baker", "--revoke").err
    assert who(phone) is None


def test_a_link_belongs_to_the_player_and_not_to_the_name(bolt):
    baker = bolt.visitor("Baker")
    renaming = {"event": "PlayerRenamed", "player": "Baker", "name": "Able"}
    assert bolt.bot("Umpire", [renaming]).status_code == 201
    assert who(baker) == "Able"


def test_no_token_is_kept_or_exported(bolt, campaign):
    token = bolt.token("Baker")
    baker = bolt.visitor()
    baker.sign_in(token)
    assert baker.open(SPEND).send(amount="1").is_saved
    for name in ("events.jsonl", "copy.db", "tables.sqlite"):
        assert campaign("export", bolt.location, name).status == 0
    campaign("report", bolt.location, "site")
    files = [file for file in Path().rglob("*") if file.is_file()]
    assert Path(bolt.location).name in [file.name for file in files]
    assert [file for file in files if token.encode() in file.read_bytes()] == []


def test_the_desk_makes_links_with_codes_and_ends_them(bolt):
    made = bolt.visitor("Umpire").open("/desk/links").send("New link for Volga")
    assert made.html.select_one(".codes svg path")
    volga = bolt.visitor()
    volga.open(link_on(made)).send("Sign in as Volga")
    assert who(volga) == "Volga"
    made.send("End links of Volga")
    assert who(volga) is None


@pytest.mark.parametrize(("url", "is_secure"), [(None, False), ("https://club.example.org", True)])
def test_the_cookie_is_kept_from_scripts_and_other_sites(bolt, serving, url, is_secure):
    answer = serving(bolt.location, url=url).visitor().client.post(f"/join/{bolt.token('Baker')}")
    cookie = answer.headers["Set-Cookie"]
    assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        is_secure,
    )
    assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


def test_a_form_of_another_site_or_another_person_stores_nothing(bolt):
    baker, known = bolt.visitor("Baker"), len(bolt.book)
    address, form = baker.open(SPEND).filled(amount="1")
    assert baker.post(address, form, headers={"Origin": "https://other.example"}).status == 403
    assert baker.post(address, {"amount": "1", "_key": bolt.visitor("Volga").key()}).status == 403
    assert baker.post(address, {"amount": "1"}).status == 403
    tokenless = bolt.visitor().post(address, form).html.select_one("[name=_key]")["value"]
    assert baker.post(address, {"amount": "1", "_key": tokenless}).status == 403
    spending = [{"event": "LogisticsSpent", "player": "Baker", "amount": 1}]
    assert baker.client.post("/api/events", json=spending).status_code == 401
    baker.open(f"{address}?amount=1&_key={form['_key']}")
    assert len(bolt.book) == known


@pytest.mark.parametrize(
    "page", ["/", "/pages/games.html", "/map.png", "/bulletin.txt", "/api/tables/log"]
)
def test_a_campaign_is_read_only_with_a_link_unless_it_is_public(bolt, serving, page):
    def status(visitor):
        return visitor.client.get(page, follow_redirects=True).status_code

    spectator = bolt.visitor()
    spectator.sign_in(bolt.book.invitations.issue(Pass("spectator")))
    assert list(map(status, [bolt.visitor(), bolt.visitor("Baker"), spectator])) == [401, 200, 200]
    assert status(serving(bolt.location, private=False).visitor()) == 200


@pytest.mark.parametrize("page", ["/", "/nowhere", "/join/wrong", "/joining", "/desk/links"])
def test_a_stranger_is_not_even_told_the_campaign_s_name(bolt, page):
    assert "Autumn" not in bolt.visitor().open(page).response.text


def test_a_spectator_writes_nothing_and_can_be_shut_out(bolt):
    made, known = bolt.visitor("Umpire").open(LINKS).send("New link for spectators"), len(bolt.book)
    spectator, token = bolt.visitor(), link_on(made).rpartition("/")[2]
    assert "Autumn" in spectator.open(link_on(made)).send("Follow the campaign").text
    assert spectator.post(SPEND, {"amount": "1", "_key": spectator.key()}).status == 401
    spending = [{"event": "LogisticsSpent", "player": "Baker", "amount": 1}]
    assert bolt.bot(None, spending, Authorization=f"Bearer {token}").status_code == 401
    assert (spectator.open("/desk").status, len(bolt.book)) == (401, known)
    made.send("End links of spectators")
    assert spectator.open("/").status == 401


def test_a_link_ends_when_its_player_leaves(bolt, campaign):
    baker = bolt.visitor("Baker")
    assert bolt.bot("Umpire", [{"event": "PlayerLeft", "player": "Baker"}]).status_code == 201
    assert baker.open("/index.html").status == 401
    assert campaign("invite", bolt.location, "Baker").status == 2


def test_a_token_is_of_letters_and_digits():
    assert all(new_token().isalnum() for _ in range(500))


def test_signing_in_leads_to_the_page_that_was_asked_for(bolt):
    phone = bolt.visitor()
    assert phone.open("/game?game=g4").status == 401
    assert phone.sign_in(bolt.token("Baker")).address == "/game?game=g4"
    assert phone.sign_in(bolt.token("Volga")).address == "/mine"


def test_one_browser_holds_several_people_and_switches(bolt):
    phone = bolt.visitor("Umpire")
    for name in ["Baker", "Volga"] * 7:
        phone.sign_in(bolt.token(name))
    assert who(phone) == "Volga"
    assert phone.open(LINKS).send("Switch to Umpire").address == LINKS
    phone.open("/desk").tap("Switch").send("Switch to Baker").send("Sign out")
    assert who(phone) == "Umpire"
    assert "Baker" not in phone.open("/people").text


@pytest.mark.parametrize("then", ["//localhost:1/", "/\\localhost:1", "http://localhost:1/"])
def test_switching_never_leads_to_another_site(bolt, then):
    phone = bolt.visitor("Umpire")
    phone.sign_in(bolt.token("Baker"))
    address, form = phone.open("/people").filled("Switch to Umpire", then=then)
    assert phone.client.post(address, data=form).location == "/"


def test_an_organiser_cannot_end_the_link_that_they_are_using(bolt):
    lost, laptop = bolt.visitor("Umpire"), bolt.visitor("Umpire")
    laptop.open(LINKS).send("New link for Umpire").send("End my other links")
    assert (who(lost), who(laptop)) == (None, "Umpire")


def test_a_new_link_ends_the_old_and_a_reload_changes_nothing(bolt):
    lost, umpire, new = bolt.visitor("Baker"), bolt.visitor("Umpire"), bolt.visitor()
    page = umpire.open(LINKS)
    ending, making = page.filled("End links of Baker"), page.filled("New link for Baker")
    link = link_on(umpire.post(*making))
    new.open(link).send("Sign in as Baker")
    assert link_on(umpire.post(*making)) == link
    assert "No link of Baker was ended" in umpire.post(*ending).text
    assert (who(lost), who(new)) == (None, "Baker")
    umpire.open(LINKS).send("End links of Baker")
    assert not umpire.post(*making).html.select(".codes")
    assert who(new) is None


def test_the_sheet_for_every_player_ends_no_link(bolt):
    baker = bolt.visitor("Baker")
    sheet = bolt.visitor("Umpire").open(LINKS).send("A new link for every player")
    assert (len(sheet.html.select(".codes svg")), who(baker)) == (6, "Baker")


def test_a_link_that_goes_to_a_log_works_once(bolt):
    def first_link():
        served = Served(bolt.location)
        served.stop()
        return "".join(re.findall(r"/join/\w+", served.printed))

    stale, link, phone = first_link(), first_link(), bolt.visitor()
    bearer = {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
    assert phone.client.get("/api/tables/log", headers=bearer).status_code == 401
    assert phone.open(stale).status == 404
    phone.open(link).send("Sign in as Organiser")
    assert (who(phone), bolt.visitor().post(link, {}).status) == ("Organiser", 404)
    assert first_link() == ""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HTTPS://Club.Test:443/", "https://club.test"),
        ("club.test/Spring/", "https://club.test/Spring"),
        ("192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://[::1]:80", "http://[::1]"),
        ("würfel.test", "https://xn--wrfel-kva.test"),
    ],
)
def test_the_address_may_be_spelt_in_any_way(typed, meant):
    assert ledger.link_to(typed, "t") == f"{meant}/join/t"


@pytest.mark.parametrize("typed", ["", "ftp://club.test", "a@club.test", "club.test:99999", "a..b"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ledger.UsageError, match="not a site's address"):
        ledger.link_to(typed, "t")


def test_serve_says_how_to_get_its_extra(campaign, club, monkeypatch):
    monkeypatch.setitem(sys.modules, "campaign_web", None)
    run = campaign("serve", club)
    assert (run.status, 'pip install ".[web]"' in run.err) == (2, True)
