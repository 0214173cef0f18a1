"""A newcomer asks to join through the club's joining link."""

import pytest

import projections
from ledger.hosting import Applications, Pass, applications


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
