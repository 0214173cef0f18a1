"""A Fallout or Malifaux crew, pasted or entered in its table."""

import io

import pytest

import ledger
from rules import bolt_action
from tests.rules.importers.rosters.test_printed import LIST
from tests.support import row, table

BUILDERS = "Owls (Guild)\nLeader:\n Boss\nTotem(s):\n Pup\nHires:\n Rat\n Cat\nReferences:\n Imp"


@pytest.fixture
def malifaux(mid_play, serving):
    club = serving(mid_play("malifaux"))
    free = next(each.name for each in club.book.replay().campaign.territories if not each.owner)
    assert (
        club.visitor("Umpire").open("/record/PlayerJoined").send(player="Pink", base=free).is_saved
    )
    return club


@pytest.fixture
def fallout(mid_play, serving):
    club = serving(mid_play("fallout-factions"))
    assert club.visitor("Umpire").open("/record/PlayerJoined").send(player="Pink").is_saved
    return club


def names(page):
    return [box["value"] for box in page.html.select('.model [name$=".name"]') if box["value"]]


def total(page):
    return " ".join(page.html.select_one(".tally").text.split()).removesuffix(" Add it up")


def model(at, **fields):
    return {f"models__{at}__{name}": value for name, value in fields.items()}


def test_a_player_with_no_company_is_asked_for_one(bolt):
    free = table(bolt.book.replay(), "map", owner=None)[0]["territory"]
    bolt.book.append(bolt_action.PlayerJoined(player="Pink", capital=free))
    assert "/record/CompanyFormed" in bolt.visitor("Pink").open("/mine").response.text
    assert "/record/CompanyFormed" not in bolt.visitor("Baker").open("/mine").response.text


def test_rows_are_copied_and_removed_and_the_total_follows(malifaux):
    page = malifaux.visitor("Pink").open("/mine").tap("Give your leader and list")
    page = page.send(
        "Copy model 4", **model(1, name="Rat", cost="2"), **model(3, name="Thug", cost="6")
    )
    assert (names(page), total(page)) == (["Rat", "Thug", "Thug"], "14 of 50 soulstones")
    page = page.send("Remove model 1", leader="Ma", leader_cache="4", faction="Bayou")
    assert (names(page), total(page)) == (["Thug", "Thug"], "12 of 50 soulstones")
    mine = page.send().visitor.open("/mine")
    assert "Give your leader and list" not in mine.text
    assert row(malifaux.book.replay(), "syndicates", player="Pink") == {
        "player": "Pink", "faction": "Bayou", "leader": "Ma", "leader_cache": 4, "models": 2,
    }  # fmt: skip


def test_a_count_after_a_name_is_so_many_rows(malifaux):
    page = malifaux.visitor("Pink").open("/record/CrewFormed")
    over = page.send(**model(0, name="Thug x3", cost="20"))
    assert (over.status, names(over), total(over)) == (422, ["Thug"] * 3, "60 of 50 soulstones")
    assert over.send("Remove model 1").send().is_saved
    assert [each.name for each in malifaux.last.models] == ["Thug", "Thug"]


@pytest.mark.parametrize("button", ["Read it", "Save"])
def test_a_pasted_list_is_seen_before_it_is_saved_and_asks_for_its_costs(malifaux, button):
    known, pink = len(malifaux.book), malifaux.visitor("Pink")
    page = pink.open("/upload").send(button, text=BUILDERS)
    assert (names(page), len(malifaux.book)) == (["Pup", "Rat", "Cat"], known)
    page = pink.open("/record/CrewFormed").send(**model(1, cost="3"))
    assert page.html.select_one("[aria-invalid]")["name"] == "models.2.cost"
    assert page.send(**model(2, cost="4")).is_saved
    assert (malifaux.last.leader, malifaux.last.faction) == ("Boss", "Guild")


def test_what_is_no_list_is_kept_with_the_rows(malifaux):
    page = malifaux.visitor("Pink").open("/record/CrewFormed")
    page = page.send(text="My lot\n  and: more", **model(0, name="Rat", cost="2"))
    assert (names(page), page.html.select_one("[aria-invalid]").text) == (
        ["Rat"],
        "My lot\n  and: more",
    )


@pytest.mark.parametrize("event", ["CrewFormed", "ModelsAdded"])
@pytest.mark.parametrize("player", ["Pink", "Ash Court"])
def test_an_empty_save_stores_nothing(malifaux, player, event):
    known = len(malifaux.book)
    page = malifaux.visitor(player).open(f"/record/{event}").send()
    assert (page.status, len(malifaux.book)) == (400, known)


def test_additions_count_with_the_pool(malifaux):
    pool = row(malifaux.book.replay(), "standings", player="Ash Court")["pool"]
    page = (
        malifaux.visitor("Ash Court")
        .open("/upload")
        .send("Add it up", **model(0, name="Ogre", cost="9"))
    )
    assert total(page) == f"{pool + 9} of 50 soulstones in the pool"


def test_a_fallout_copy_gets_a_name_of_its_own(fallout):
    page = fallout.visitor("Pink").open("/mine").tap("Give your roster")
    page = page.send("Copy model 1", **model(0, name="Raider x2", role="grunt", rating="20"))
    assert (names(page), total(page)) == (["Raider", "Raider 2", "Raider 3"], "60 Reputation")
    assert page.send(home_turf="Goodneighbor").is_saved
    crew = fallout.book.replay().campaign.player("Pink")
    assert (crew.reputation, crew.home_turf) == (60, "Goodneighbor")


def test_a_player_may_upload_a_file_of_over_a_megabyte(fallout):
    page = fallout.visitor("Pink").open("/record/CrewFormed")
    address, data = page.filled("Read it")
    data["file"] = io.BytesIO(LIST.encode() + b" " * 1_100_000), "crew.txt"
    read = page.visitor.post(address, data)
    assert read.send().is_saved
    assert [each.name for each in fallout.last.models] == names(read) != []
    assert ledger.verify(fallout.location).replay.refused == set()
