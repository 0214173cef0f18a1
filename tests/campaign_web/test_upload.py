"""Pasting an army list."""

import re

import pytest

from tests.campaign_web.test_joining import COMPANY
from tests.rules.importers.rosters.test_printed import LIST


def test_a_pasted_list_fills_in_the_form(bolt):
    page = bolt.visitor("Volga").open("/upload").send("Read it", text=LIST)
    assert page.html.select_one('[name="units.1.men"]')["value"] == "10"


def test_what_is_no_list_is_kept_and_told_so_in_plain_words(bolt):
    page = bolt.visitor("Volga").open("/upload").send("Read it", text="My army: tanks\n  and: men")
    assert (page.status, "YAML" in page.text, "Easy Army's JSON" in page.text) == (400, False, True)
    assert page.html.select_one("textarea").text == "My army: tanks\n  and: men"


@pytest.mark.parametrize(
    ("game", "is_offered"), [("bolt-action", True), ("fallout-factions", True), ("custom", False)]
)
def test_an_upload_is_offered_only_in_a_game_that_reads_rosters(
    mid_play, serving, game, is_offered
):
    menu = serving(mid_play(game)).visitor("Umpire").open("/record")
    assert ("Upload a roster" in menu.text) == is_offered


def test_one_who_has_a_company_is_offered_no_second(bolt):
    for player, is_offered in (("Volga", True), ("Baker", False)):
        menu = bolt.visitor(player).open("/record").text
        assert ("Form a Company" in menu, "Upload a roster" in menu) == (is_offered, is_offered)


def test_what_was_guessed_is_told_in_the_words_of_the_table(bolt):
    text = COMPANY.replace("Regular Captain", "Veteran Captain")
    page = bolt.visitor("Volga").open("/upload").send("Read it", text=text)
    labels = {each.text for each in page.html.select("label span")}
    named = set(re.findall("“(.*?)”", page.html.select_one(".note.warn").text))
    assert named == {"Men in the base cost", "Most men", "Veteran only"} <= labels
    assert not re.search("[a-z]_[a-z]", page.text)
