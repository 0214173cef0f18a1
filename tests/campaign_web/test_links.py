"""Signing in with a link, and what guards a signed-in browser."""

import sys
from pathlib import Path

import pytest

import ledger
from tests.campaign_web.phones import Served

SPEND = "/record/LogisticsSpent"


def who(visitor):
    name = visitor.open("/mine").html.select_one("header bdi")
    return name and name.text


def test_a_link_from_the_command_line_signs_in_until_it_is_revoked(bolt, campaign):
    link = campaign(
        "invite", bolt.location, "baker company", "--url", "https://club.example.org"
    ).out
    assert link.startswith("https://club.example.org/join/")
    preview, phone = bolt.visitor(), bolt.visitor()
    for visitor in (preview, phone):
        visitor.open(link.strip().removeprefix("https://club.example.org"))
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
    baker.open(f"/join/{token}")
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
    volga.open(made.html.select_one(".codes code").text)
    assert who(volga) == "Volga"
    made.send("End links of Volga")
    assert who(volga) is None


@pytest.mark.parametrize(("url", "is_secure"), [(None, False), ("https://club.example.org", True)])
def test_the_cookie_is_kept_from_scripts_and_other_sites(bolt, serving, url, is_secure):
    answer = serving(bolt.location, url=url).visitor().client.get(f"/join/{bolt.token('Baker')}")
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
def test_a_private_campaign_is_read_only_with_a_link(bolt, serving, page):
    private = serving(bolt.location, private=True)
    assert bolt.visitor().client.get(page, follow_redirects=True).status_code == 200
    assert private.visitor().client.get(page, follow_redirects=True).status_code == 401
    assert private.visitor("Baker").client.get(page, follow_redirects=True).status_code == 200


def test_serve_prints_an_organiser_s_link_only_while_there_is_none(bolt):
    for has_link in (True, False):
        served = Served(bolt.location)
        served.stop()
        assert ("/join/" in served.printed) == has_link
    assert bolt.book.invitations.people() == [ledger.Person.organiser("Organiser")]


def test_serve_says_how_to_get_its_extra(campaign, club, monkeypatch):
    monkeypatch.setitem(sys.modules, "campaign_web", None)
    run = campaign("serve", club)
    assert (run.status, 'pip install ".[web]"' in run.err) == (2, True)
