"""Pasting an army list."""

from tests.rules.importers.rosters.test_printed import LIST


def test_a_pasted_list_fills_in_the_form(bolt):
    page = bolt.visitor("Volga").open("/upload").send("Read it", text=LIST)
    assert page.html.select_one('[name="units.1.men"]')["value"] == "10"


def test_what_is_no_list_is_kept_and_told_so_in_plain_words(bolt):
    page = bolt.visitor("Volga").open("/upload").send("Read it", text="My army: tanks\n  and: men")
    assert (page.status, "YAML" in page.text, "Easy Army's JSON" in page.text) == (400, False, True)
    assert page.html.select_one("textarea").text == "My army: tanks\n  and: men"


def test_a_crew_with_no_costs_is_asked_for_them(mid_play, serving):
    site = serving(mid_play("malifaux"))
    player = next(iter(site.book.replay().campaign.players)).name
    crew = "Owls (Guild)\nLeader:\n Boss\nTotem(s):\n Pup\nHires:\n Rat\n Cat\nReferences:\n Imp"
    page = site.visitor(player).open("/upload").send("Read it", text=crew)
    asked = page.html.select('[name^="models."]')
    assert [box["value"] for box in asked] == ["Pup", "0", "Rat", "", "Cat", "", "", ""]
    assert not any(box.find_parent("details") for box in asked)
    assert page.send(models__1__cost="0", models__2__cost="0").is_saved
    assert [model.name for model in site.last.models] == ["Pup", "Rat", "Cat"]
