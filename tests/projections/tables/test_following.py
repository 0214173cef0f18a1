"""Following a ledger, in a program and over the API."""

import shutil

import pytest

import ledger
import projections
from campaign_web import create_app
from campaign_web.routes import api
from rules.bolt_action import GamePlayed


def game(result):
    return GamePlayed(id="g1", player="Red", opponent="Blue", result=result)


@pytest.fixture
def book(club):
    shutil.copyfile(club, "backup.db")
    with ledger.Ledger.open(club) as opened:
        opened.append(game("win"))
        yield opened


def test_each_event_has_a_sentence_and_a_receipt_to_resume_by(book):
    followed = projections.follow(book, after=6, poll=0.01)
    first = next(followed)
    assert (first.position, first.event, first.receipt) == (7, game("win"), book.history.receipt)
    assert (first.sentence, type(first.sentence)) == ("Red beats Blue", str)
    receipt = book.void("g1", "Never played")
    second = next(followed)
    assert (second.receipt, "Never played" in second.sentence) == (receipt, True)
    assert list(projections.follow(book, str(first.receipt))) == [second]
    assert list(book.follow(receipt)) == []


@pytest.mark.parametrize("since", [[], [game("loss")]], ids=["shorter", "as long"])
def test_a_follower_notices_a_restored_ledger(book, since):
    receipt = book.history.receipt
    with ledger.Ledger.open("backup.db") as restored:
        for event in since:
            restored.append(event)
        with pytest.raises(ledger.BrokenChainError, match="restored"):
            next(projections.follow(restored, receipt))
        response = (
            create_app(restored, private=False).test_client().get(f"/api/events?after={receipt}")
        )
    assert (response.status_code, "restored" in response.json["error"]) == (409, True)


def test_the_api_gives_the_log_a_page_at_a_time(book, monkeypatch):
    monkeypatch.setattr(api, "_EVENTS_ON_A_PAGE", 3)
    client, address, pages = create_app(book, private=False).test_client(), "/api/events", []
    for _ in range(4):
        response = client.get(address)
        pages.append(response.json)
        address = response.headers["Link"][1:].partition(">")[0]
    log = projections.records(book.replay(), "log")
    assert pages == [log[:3], log[3:6], log[6:], []]
    assert address == f"/api/events?after={book.history.receipt}"
    assert client.get("/api/events?after=5").json == log[5:]
    assert client.get("/api/events?after=99").json == []


@pytest.mark.parametrize("after", ["-1", "g1", "1.5", "9" * 30, "1:zz", "²"])
def test_the_api_refuses_what_is_neither_a_position_nor_a_receipt(book, after):
    response = (
        create_app(book, private=False)
        .test_client()
        .get("/api/events", query_string={"after": after})
    )
    assert (response.status_code, "receipt" in response.json["error"]) == (400, True)


def test_a_private_site_tells_its_events_only_to_a_token(book):
    client, token = (
        create_app(book).test_client(),
        book.invitations.invite(ledger.Person.player(book.replay(), "Red")),
    )
    assert client.get("/api/events").status_code == 401
    assert len(client.get("/api/events", headers={"Authorization": f"Bearer {token}"}).json) == 7
