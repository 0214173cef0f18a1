"""The desk begins the next season, at the same address and with the same links."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import ledger
import projections
from ledger import hosting
from tests.campaign_web.visiting import Visitor


def begun(umpire, carry="yes", **typed):
    return umpire.open("/desk").tap("The next season").send("Begin", carry=carry, **typed)


def whom(club, token):
    visitor = Visitor(club.app.test_client())
    signed = visitor.sign_in(token)
    return visitor.open("/index.html").status == 200 and signed.html.select_one("header bdi").text


@pytest.fixture(params=["file", "postgres"])
def club(request, bolt, serving, tmp_path):
    if request.param == "file":
        return bolt
    address = request.getfixturevalue("direct").location
    hosting.restore(bolt.location, address)
    return serving(address, backups=tmp_path / "backups")


def test_each_link_is_still_its_own_players_and_a_leavers_is_nobodys(club):
    names = [player.name for player in club.book.replay().campaign.players]
    tokens = {name: club.token(name) for name in names}
    spectator = club.book.invitations.issue(hosting.Pass("spectator"))
    club.book.append(ledger.PlayerLeft(player=names[0]), settle="leave")
    assert "The new season has begun" in begun(club.visitor("Umpire")).text
    assert [whom(club, tokens[name]) for name in names] == [False, *names[1:]]
    with ledger.Ledger.open(club.location) as book:
        assert [book.invitations.holder(tokens[name]) for name in names[1:]] == [
            ledger.Person.player(book.replay(), name) for name in names[1:]
        ]
    assert club.visitor().sign_in(spectator).visitor.open("/seasons/1/index.html").status == 200


def test_the_old_season_can_still_be_read_and_its_receipts_hold(bolt):
    baker, umpire, last = (
        bolt.visitor("Baker"),
        bolt.visitor("Umpire"),
        ledger.replay(bolt.location),
    )
    name, receipt, pages = last.campaign.name, last.history.receipt, projections.pages(last)
    begun(umpire, name="Second")
    begun(umpire, "no", name="Third")
    old = baker.open("/index.html").tap("Earlier seasons").tap(name)
    assert (old.address, str(receipt) in old.text) == ("/seasons/1/index.html", True)
    for path in [*pages, "map.png", "map.svg", "bulletin.txt", "pages/slider.js"]:
        assert baker.client.get(f"/seasons/1/{path}").status_code == 200, path
    game = baker.open("/seasons/1/" + next(path for path in pages if "game-" in path))
    assert all(a["href"].startswith("/seasons/1/") for a in game.html.select("header a"))
    assert not game.html.select("form, a[href*=entries]")
    assert baker.open("/seasons/3/index.html").status == 404
    assert baker.open("/seasons/1/ledger.db").status == 403
    assert bolt.visitor().open("/seasons/1/index.html").status == 401
    assert ledger.verify(bolt.location, receipt).replay.campaign.name == "Third"
    file = bolt.location.with_name("first.db")
    file.write_bytes(umpire.client.get("/seasons/1/ledger.db").data)
    assert ledger.verify(file).receipt == receipt


def test_forces_are_carried_only_if_that_is_chosen(bolt):
    umpire, last = bolt.visitor("Umpire"), ledger.replay(bolt.location)
    units, receipt = len(projections.rows(last, "roster")), str(last.history.receipt)
    form = umpire.open("/desk/next-season")
    assert "It has not ended" in form.text
    unchosen = form.send("Begin", name="Spring")
    assert (unchosen.status, unchosen.options("name")) == (400, ["Spring"])
    assert form.send("Begin", carry="yes", start="soon").status == 400
    unchosen.send("Begin", carry="yes", start="2031-03-03")
    new = ledger.replay(bolt.location)
    assert (new.campaign.name, str(new.campaign.start)) == ("Spring", "2031-03-03")
    assert (new.event(1).after, len(projections.rows(new, "roster"))) == (receipt, units)
    assert "carried" not in umpire.open("/record").text.lower()
    begun(umpire, "no")
    assert projections.rows(ledger.replay(bolt.location), "roster") == []


def test_a_form_that_is_sent_twice_begins_one_season_and_a_player_begins_none(bolt):
    umpire, baker = bolt.visitor("Umpire"), bolt.visitor("Baker")
    address, data = umpire.open("/desk/next-season").filled("Begin", carry="yes")
    assert baker.post(address, {**data, "_key": baker.key()}).status == 403
    for _ in range(2):
        page = umpire.post(address, data)
    assert page.text.count("An earlier season") == 1


def test_backups_have_both_seasons_and_the_old_one_can_be_put_back(bolt):
    umpire, token, receipt = bolt.visitor("Umpire"), bolt.token("Baker"), bolt.book.history.receipt
    begun(umpire)
    old, new = hosting.Backups(bolt.book).all()
    assert (old.occasion, ledger.verify(old.path).receipt) == ("season", receipt)
    assert ledger.verify(new.path, receipt).replay.event(1).after == str(receipt)
    hosting.restore(old.path, bolt.location)
    assert (ledger.verify(bolt.location).receipt, whom(bolt, token)) == (receipt, "Baker")
    assert "holds no earlier season" in umpire.open("/seasons").text


def test_nothing_that_was_begun_in_the_old_season_reaches_the_new(bolt):
    baker = ledger.Person.player(bolt.book.replay(), "Baker")
    hosting.Bookmarks(bolt.book, baker).keep(
        "/record/ArmyFielded?", "key", "units=Secret", dt.timedelta(1)
    )
    hosting.Channels(bolt.book).add("https://ntfy.sh/ours")
    begun(bolt.visitor("Umpire"))
    with ledger.Ledger.open(bolt.location) as book:
        assert hosting.Bookmarks(book, baker).form("/record/ArmyFielded?") is None
        assert [each.position for each in hosting.Channels(book).all().values()] == [len(book)]


def test_an_entry_that_comes_just_then_is_not_lost(bolt, monkeypatch):
    late = ledger.BalanceAdjusted(player="Baker", amount=5, reason="Late")
    sealed = hosting.Seasons._sealed

    def meanwhile(*arguments):
        with ledger.Ledger.open(bolt.location) as other:
            other.append(late)
        return sealed(*arguments)

    monkeypatch.setattr(hosting.Seasons, "_sealed", meanwhile)
    assert "Try again" in begun(bolt.visitor("Umpire")).text
    assert bolt.last.reason == "Late"


def test_verify_finds_an_earlier_season_that_was_changed(bolt):
    begun(bolt.visitor("Umpire"))
    with closing(sqlite3.connect(bolt.location)) as database, database:
        database.execute(
            """UPDATE seasons SET value = replace(value, '"receipt":"', '"receipt":"1')"""
        )
    with pytest.raises(ledger.StoreError, match="earlier season"):
        ledger.verify(bolt.location)


def test_a_stale_form_says_that_it_changed_nothing(bolt):
    umpire = bolt.visitor("Umpire")
    stale = umpire.open("/desk/next-season")
    begun(umpire)
    told = stale.send("Begin", carry="no").text
    assert ("That form changed nothing" in told, "has begun" in told) == (True, False)


def test_a_copy_that_leaves_earlier_seasons_out_says_so(bolt, tmp_path):
    first = ledger.replay(bolt.location)
    assert "left out" not in projections.export(first, tmp_path / "first.yaml")
    begun(bolt.visitor("Umpire"))
    told = f"Earlier seasons are left out: {first.campaign.name}."
    assert told in projections.export(ledger.replay(bolt.location), tmp_path / "second.yaml")
    with ledger.Ledger.open(tmp_path / "new.db", create=True) as copy:
        assert told in copy.submit(ledger.Files([bolt.location])).proposal.remarks[0]


def test_no_season_begins_with_weeks_that_the_clock_would_close_at_once(bolt):
    bolt.book.append(ledger.OptionChanged(option="auto_close", value=True))
    assert "The first week is over" in begun(bolt.visitor("Umpire"), start="2020-01-06").text
    assert not hosting.Seasons(bolt.book).past()
