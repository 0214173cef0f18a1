"""A Bolt Action Company on the site: forming it, its list and report, and what it buys."""

import pytest

import ledger
from ledger import Draft
from rules.bolt_action import CasualtyRolled, ExperienceEarned, PlayerJoined, WeekClosed
from tests.support import row, table


def record(club, event, **fields):
    assert isinstance(club.book.submit(Draft(event, {"player": "Baker", **fields})), ledger.Stored)


def unit(club, name):
    return row(club.book.replay(), "roster", player="Baker", unit=name)


def lp(club):
    return row(club.book.replay(), "standings", player="Baker")["lp"]


def total(page):
    return page.html.select_one("#points").text


def names(page):
    return [each["value"] for each in page.html.select('.head [name$=".name"]')]


def links(page):
    return [each.select_one("b").text for each in page.html.select("main .list a")]


@pytest.fixture
def hqs(bolt):
    """Volga's table, with a cost for each of the nine units that it starts with."""
    page = bolt.visitor("Volga").open("/record/CompanyFormed")
    costs = {f"units__{at}__cost": "50" for at in (0, 1, 3, 4)}
    return page.send("Make the other squads", **costs, units__1__men="10")


def test_the_table_starts_with_both_hqs_and_its_total_is_the_ledger_s(bolt, hqs):
    assert (total(hqs), len(names(hqs))) == ("750", 9)
    page = hqs.send("+ Tank").send("Copy Tank", units__9__cost="195").send("Copy Squad 1")
    assert (total(page), names(page)[9:]) == ("1,240", ["Tank", "Tank 2", "Squad 7"])
    assert page.send("Save the Company").is_saved
    assert sum(r["price"] for r in table(bolt.book.replay(), "roster", player="Volga")) == 1240
    assert page.visitor.open("/record/CompanyFormed").html.h1.text == "Your Company"


def test_the_table_follows_the_house_s_hqs(bolt):
    bolt.book.append(ledger.OptionChanged(option="platoon_hq_squads", value=1))
    assert len(names(bolt.visitor("Volga").open("/record/CompanyFormed"))) == 6


def test_a_table_that_is_left_comes_back_with_its_last_unit_once(hqs):
    left = hqs.send("+ Mortar")
    for _ in range(2):
        assert names(left.visitor.open("/record/CompanyFormed")) == names(left)


def test_a_fault_is_told_in_plain_words_and_opens_its_unit(hqs):
    page = hqs.send("Add it up", units__2__quality="veteran")
    verdict = page.html.select_one("#verdict").text
    assert "in the Company HQ" in verdict
    assert "marked as Veteran only" in verdict
    assert page.html.select_one('details[open] [name="units.2.painted"]')
    assert "Company HQ must hold" in hqs.send("Remove this unit").text


@pytest.mark.parametrize("size", ["men", "min_men", "max_men"])
def test_no_squad_is_stored_without_its_sizes(bolt, hqs, size):
    recruit = bolt.visitor("Baker").open("/record/RecruitRolled").tap("Squad")
    dice = {"unit__name": "New", "unit__cost": "50", "roll": "6", "quality_roll": "6"}
    for page, place in (
        (hqs.send("Save the Company", **{f"units__2__{size}": ""}), "units.2."),
        (recruit.send("Pay", **dice, **{f"unit__{size}": ""}), "unit."),
    ):
        assert [each["name"] for each in page.html.select("[aria-invalid]")] == [place + size]


def test_what_a_unit_lacks_is_told_beside_its_own_control(bolt, hqs):
    table = hqs.send("Save the Company", units__4__cost="", units__1__weapons__0__name="LMG")
    recruit = (
        bolt.visitor("Baker").open("/record/RecruitRolled").tap("Mortar").send("Pay", roll="6")
    )
    for page, marked in (
        (table, ["units.1.weapons.0.cost", "units.4.cost"]),
        (recruit, ["unit.name", "unit.cost"]),
    ):
        assert [each["name"] for each in page.html.select("[aria-invalid]")] == marked
        assert "This is needed" not in page.html.select_one(".note.bad").text
    too_many = hqs.send("Save the Company", units__2__men="12")
    assert "above its maximum of 10" in too_many.html.find(id="error-units.2").text


def test_a_recruit_is_priced_by_its_men_and_can_grow(bolt):
    page, had = bolt.visitor("Baker").open("/record/RecruitRolled").tap("Squad"), lp(bolt)
    page = page.send("Add it up", unit__name="Sixth", unit__cost="50", unit__men="8")
    assert (total(page), "arrives on a 5 or more" in page.text) == ("80", True)
    page = page.send("Add it up", unit__painted="true", using=page.options("using[]")[:1])
    assert "arrives on a 3 or more" in page.text
    assert page.send("Pay", roll="3", quality_roll="2").is_saved
    assert (unit(bolt, "Sixth")["men"], had - lp(bolt), bolt.last.unit.max_men) == (8, 80, 10)


def test_a_recruit_is_offered_only_where_there_is_room_and_gets_its_slot(bolt):
    sorts = bolt.visitor("Baker").open("/record/RecruitRolled")
    offered = [each.text for each in sorts.html.select(".choices a")]
    assert {"Machine gun", "Browning"} <= set(offered)
    assert {"Tank", "Sherman", "Commander"}.isdisjoint(offered)
    gun = sorts.tap("Browning")
    assert (total(gun), gun.html.select_one('[name="unit.painted"][checked]')) == ("50", None)
    assert gun.send("Pay", unit__name="MMG", roll="6", quality_roll="6").is_saved
    assert bolt.last.unit.slot == "machine-gun"
    assert sorts.tap("Artillery").options("using[]") == []


@pytest.fixture
def picking(bolt):
    """Baker's list for a game of 750 points. First Squad, the sixth, has one upgrade."""
    return bolt.visitor("Baker").open("/mine").tap("After-action report")


PLATOON = {f"unit__{at}__taken": "yes" for at in (0, 1, 5)}


@pytest.mark.parametrize(
    ("left", "entry", "saving"),
    [
        ({"men": "7"}, {"men": 7}, 30),
        ({"weapons SMG": "0"}, {"weapons": {"BAR": 2, "SMG": 0}}, 3),
        ({"upgrades Anti-tank grenades": "0"}, {"upgrades": []}, 20),
    ],
)
def test_only_what_is_left_at_base_comes_off_the_total(bolt, picking, left, entry, saving):
    whole = sum(unit(bolt, name)["price"] for name in ("Captain", "HQ Squad", "First Squad"))
    page = picking.send("Check it", **PLATOON, **{f"unit__5__{n}": v for n, v in left.items()})
    assert total(page) == str(whole - saving)
    assert page.send("Save the list").is_saved
    assert ledger.given_fields(bolt.last)["units"][2] == {"unit": "First Squad", **entry}
    side = row(bolt.book.replay(), "games", game="g4", player="Baker")
    assert side["points_fielded"] == whole - saving


def test_a_huge_unit_is_typed_and_not_picked(bolt):
    horde = {"name": "Horde", "kind": "squad", "quality": "regular", "cost": 50, "men": 10**6}
    record(
        bolt, "CompanyFormed", player="Wolfpack", units=[horde], waive=["company.hq"], note="Big"
    )
    page = bolt.visitor("Wolfpack").open("/record/ArmyFielded?game=g4")
    assert page.options("unit.0.men") == ["1000000"]
    assert page.send("Save the list", unit__0__taken="yes", unit__0__men="40").is_saved
    assert bolt.last.units[0].men == 40


def test_an_untouched_list_stores_nothing_and_a_later_recruit_is_not_on_it(bolt):
    fresh = {"name": "Fresh", "kind": "medic", "quality": "inexperienced", "cost": 20}
    record(bolt, "RecruitRolled", unit=fresh, roll=6)
    page = bolt.visitor("Baker").open("/mine").tap("After-action report")
    assert ("Fresh" in page.text, page.send("Save the list").is_saved) == (False, False)
    assert len(page.tap("the whole Company played").html.select("section.unit")) == 21


@pytest.fixture
def report(picking):
    return picking.send("Save the list", **PLATOON)


def test_the_report_is_one_write_and_is_taken_back_as_one(bolt, report):
    known = len(bolt.book)
    saved = report.send("Save the report", unit__1__shooting_kills="2", unit__2__rolls="146")
    new = bolt.book.history.events[known:]
    assert [type(event) for event in new] == [CasualtyRolled] + [ExperienceEarned] * 3
    assert (new[2].shooting_kills, new[0].rolls) == (2, (1, 4, 6))
    assert "After-action report" not in saved.visitor.open("/mine").text
    saved.send("Take it back").send("Take back 4 entries")
    assert "After-action report" in saved.visitor.open("/mine").text


@pytest.mark.parametrize(
    ("typed", "fate", "men", "xp"),
    [
        ({"unit__1__rolls": "1 6", "unit__1__inflicted": "true"}, "has 9. Earns 2 XP", 9, 2),
        ({"unit__1__rolls": "1" * 9 + "6"}, "Loses 1 SMG. It was removed whole", 1, 0),
        ({"unit__1__removed": "10", "unit__1__saved": "0"}, "Wiped out", None, None),
    ],
)
def test_a_unit_s_fate_is_told_before_it_is_saved(bolt, report, typed, fate, men, xp):
    had = unit(bolt, "HQ Squad")["xp"]
    page = report.send("Check it", **typed)
    assert [fate in each.text for each in page.html.select(".fate")] == [False, True, False]
    assert page.send("Save the report").is_saved
    left = table(bolt.book.replay(), "roster", player="Baker", unit="HQ Squad")
    assert [(each["men"], each["xp"] - had) for each in left] == ([(men, xp)] if men else [])


@pytest.mark.parametrize("dice", ["1, 4, 9", "1, four, 6", "1" * 11])
def test_one_bad_die_leaves_the_rest_of_the_report_as_it_was(bolt, report, dice):
    known = len(bolt.book)
    again = report.send("Save the report", unit__1__shooting_kills="2", unit__2__rolls=dice)
    assert len(bolt.book) == known
    assert again.html.select_one('[aria-invalid][name="unit.2.rolls"]')["value"] == dice
    assert again.send("Save the report", unit__2__rolls="1, 4, 6").is_saved
    assert bolt.book.history.events[known + 2].shooting_kills == 2


def test_the_report_is_still_due_and_one_page_weeks_later(bolt):
    bolt.book.append(
        *(ledger.parse_event(bolt.book.replay().ruleset, "WeekClosed", {"week": n}) for n in (2, 3))
    )
    listing = bolt.visitor("Baker").open("/mine").tap("After-action report")
    assert listing.send("Save the list", **PLATOON).send("Save the report").is_saved
    assert "After-action report" not in listing.visitor.open("/mine").text


def test_casualties_that_were_forgotten_are_added_on_the_same_page(bolt, report):
    report.send("Save the report", unit__1__rolls="1")
    page, known = report.visitor.open("/record/CasualtyRolled?game=g4"), len(bolt.book)
    assert [each.text for each in page.html.select("section.unit bdi")] == [
        "Captain",
        "First Squad",
    ]
    assert page.send("Save the report", unit__1__rolls="11").is_saved
    assert (len(bolt.book), unit(bolt, "First Squad")["men"]) == (known + 1, 8)


def test_replacements_show_strength_price_and_when_a_roll_is_needed(bolt):
    record(bolt, "CasualtyRolled", game="g4", unit="Browning", rolls=[1, 1])
    choosing, had = bolt.visitor("Baker").open("/record/ModelsReplaced"), lp(bolt)
    assert "Browning Regular team, 1 man, painted. Up to 3 men." in choosing.text
    assert {"Sherman", "Bazooka"}.isdisjoint(links(choosing))
    page = choosing.tap("Browning")
    assert "1 man: 10 LP 2 men: 20 LP Needs the roll" in page.text
    assert page.send("Pay", men="2").html.select_one("#error-roll")
    assert page.send("Pay", men="2", roll="3").is_saved
    assert (had - lp(bolt), unit(bolt, "Browning")["quality"]) == (20, "inexperienced")


def test_when_no_unit_is_eligible_none_is_offered_but_to_the_organiser(bolt):
    bolt.book.append(ledger.OptionChanged(option="promotion_cost", value=900))
    page = bolt.visitor("Baker").open("/record/UnitPromoted")
    assert (links(page), "It takes 900 XP" in page.text) == ([], True)
    assert len(links(bolt.visitor("Umpire").open("/record/UnitPromoted?player=Baker"))) == 21


def deeds_of(page, name):
    card = next(each for each in page.html.select("details") if each.bdi and each.bdi.text == name)
    return {each.text: each["href"] for each in card.select("a")}


def test_a_unit_offers_what_can_be_done_to_it_now(bolt):
    baker = bolt.visitor("Baker")
    company = baker.open("/mine").tap("Your Company")
    assert [*deeds_of(company, "Hellcat")] == [
        "Buy equipment",
        "It is painted now",
        "Rename",
        "Disband",
    ]
    record(bolt, "BalanceAdjusted", account="xp:Captain", amount=20, reason="Drill")

    def do(deed, name="Captain"):
        return baker.open(deeds_of(baker.open("/play/company"), name)[deed])

    assert do("Promote").send("Promote it").is_saved
    chart = do("Roll for a skill")
    assert chart.options("rolls") == ["1", "2", "3", "5", "6"], "an American rolls a 4 again"
    assert chart.send("Save the skill", rolls="5").is_saved
    assert do("Rename").send("Rename it", name="Skipper").is_saved
    assert (unit(bolt, "Skipper")["quality"], unit(bolt, "Skipper")["skills"]) == (
        "veteran",
        ["Resolve"],
    )
    assert "for good" in do("Disband", "Skipper").text


def test_equipment_is_added_up_and_an_empty_order_is_not_stored(bolt):
    page = bolt.visitor("Baker").open("/record/EquipmentRequisitioned").tap("Hellcat")
    assert not page.send("Pay for it").is_saved
    order = {"weapons__0__name": "SMG", "weapons__0__count": "2", "weapons__0__cost": "3"}
    page, had = page.send("Add it up", **order), lp(bolt)
    assert (total(page), page.send("Pay for it").is_saved, had - lp(bolt)) == ("6", True, 6)


def test_no_report_is_due_of_a_game_from_before_the_company_and_its_losses_are_asked_about(bolt):
    squad = {"name": "Wolves", "kind": "squad", "quality": "regular", "cost": 50, "men": 5}
    record(bolt, "CompanyFormed", player="Wolfpack", units=[squad], waive=["company.hq"], note="x")
    wolfpack, known = bolt.visitor("Wolfpack"), len(bolt.book)
    assert "After-action report" not in wolfpack.open("/mine").text
    assert "Report your casualties" not in wolfpack.open("/play/company").text
    report = wolfpack.open("/record/ExperienceEarned?game=g4&_whole=yes")
    asked = report.send("Save the report", unit__0__rolls="11111")
    assert "formed after your game against Baker" in asked.html.select_one("[role=alert]").text
    assert len(bolt.book) == known
    assert asked.send("That is right").is_saved
    gone = wolfpack.open("/record/UnitPainted?unit=Wolves").send("Save")
    assert "Wolves was wiped out in your game against Baker" in gone.text


def test_what_is_lost_at_base_is_told_and_asked_about_before_it_is_saved(bolt, picking):
    record(bolt, "BalanceAdjusted", account="xp:First Squad", amount=5, reason="Drill")
    few = {"unit__5__men": "3", "unit__5__weapons BAR": "0"}
    report = picking.send("Save the list", **PLATOON, **few)
    lost = "what it left at base is lost too: 7 men and 2 BAR"
    assert lost in report.send("Check it", unit__2__rolls="111").html.select(".fate")[2].text
    asked = report.send("Save the report", unit__2__rolls="111")
    assert (asked.is_saved, lost in asked.html.select_one("[role=alert]").text) == (False, True)
    saved = asked.send("That is right")
    assert (saved.is_saved, "You lose" in saved.text, "You pay" in saved.text) == (
        True,
        True,
        False,
    )


def test_a_recruit_with_no_cost_yet_shows_what_there_is_to_spend(bolt):
    page = bolt.visitor("Baker").open("/record/RecruitRolled").tap("Squad")
    assert page.html.select_one("#sum").text == f"{lp(bolt)} LP to spend"


def test_nothing_is_to_be_spent_after_the_end(bolt):
    bolt.book.append(ledger.OptionChanged(option="weeks", value=2), WeekClosed(week=2))
    baker = bolt.visitor("Baker")
    for page in (baker.open("/mine"), baker.open("/play/company")):
        assert ("Recruit" in page.text, "spend" in page.text) == (False, False)


def die_of(page, unit):
    place = page.html.select_one(f'[name$=".unit"][value="{unit}"]')["name"].removesuffix("unit")
    return page.html.find(attrs={"name": place + "rolls"})["value"]


@pytest.fixture
def left_report(picking):
    """Dice for First Squad and for the Company's third unit, typed with no list given."""
    whole = picking.tap("Give no list")
    return whole.send("Check it", unit__5__rolls="1125", unit__2__rolls="3").visitor


@pytest.mark.parametrize(
    "link", ["ExperienceEarned?game=g4", "CasualtyRolled?game=g4", "CasualtyRolled?game=g4&unit=X"]
)
def test_a_report_that_is_left_comes_back_by_any_link(left_report, link):
    page = left_report.open(f"/record/{link}")
    assert ("as you left it" in page.text, die_of(page, "First Squad")) == (True, "1125")


def test_picking_the_army_keeps_a_typed_report(bolt, left_report):
    listing = left_report.open("/mine").tap("After-action report").tap("pick who played")
    assert die_of(listing.tap("Give no list"), "First Squad") == "1125"
    page = listing.send("Save the list", **PLATOON)
    assert (page.is_saved, die_of(page, "First Squad")) == (True, "1125")
    assert page.html.select_one(".note.warn").text.startswith("What you typed for ")
    assert page.send("Save the report").is_saved
    rolled = [e for e in bolt.book.history.events if type(e) is CasualtyRolled and e.game == "g4"]
    assert [(each.unit, each.rolls) for each in rolled] == [("First Squad", (1, 1, 2, 5))]


def test_a_list_is_corrected_by_ticks_on_the_roster_of_its_day(bolt, picking):
    picking.send("Save the list", **PLATOON, unit__5__men="7")
    address, squad = f"/entries/{len(bolt.book)}", {"unit": "First Squad", "men": 7}
    record(bolt, "UnitDisbanded", unit="HQ Squad")
    page = bolt.visitor("Wolfpack").open(address)
    ticked = [each["name"] for each in page.html.select('[name$=".taken"][checked]')]
    assert (ticked, page.html.select('[name^="new.units"]')) == (
        [f"unit.{n}.taken" for n in "015"],
        [],
    )
    assert total(page) == str(
        row(bolt.book.replay(), "games", game="g4", player="Baker")["points_fielded"]
    )
    sent = page.send("Send", reason="He had one more", unit__6__taken="yes", unit__1__men="9")
    assert "asking for units (HQ Squad: men 9, was in full; adds Second Squad)" in sent.text
    assert bolt.last.set == {
        "units": ["Captain", {"unit": "HQ Squad", "men": 9}, squad, "Second Squad"]
    }

    page = bolt.visitor("Umpire").open(address)
    assert "nothing to save" in page.send("See what", reason="Untouched").text
    page.send("See what", reason="Eight", unit__5__men="8").send("Store the ruling")
    corrected = ledger.given_fields(bolt.book.replay().event(bolt.last.target))
    assert corrected["units"] == ["Captain", "HQ Squad", squad | {"men": 8}]


def test_a_dispute_of_casualties_lists_the_weapons_that_the_unit_had(bolt, report):
    known = len(bolt.book)
    report.send("Save the report", unit__2__rolls="1" * 10)
    page = bolt.visitor("Wolfpack").open(f"/entries/{known + 1}")
    names = page.html.select('[name^="new.keep."][name$="$key"]')
    assert {(each["type"], each["value"]) for each in names} == {
        ("hidden", "BAR"),
        ("hidden", "SMG"),
    }


def test_an_entry_that_others_rest_on_does_not_offer_to_be_taken_back(bolt, hqs):
    volga = hqs.send("Save the Company").visitor
    address = f"/entries/{len(bolt.book)}"
    assert "take it back" in volga.open(address).text
    volga.open("/record/UnitPainted?unit=Squad+1").send("It is painted")
    assert "take it back" not in volga.open(address).text


def test_a_missing_die_is_nothing_to_ask_the_organiser_for(bolt, report):
    report.send("Save the report", unit__2__rolls="111111")
    page = report.visitor.open("/record/ModelsReplaced?unit=First+Squad").send("Pay", men="5")
    assert ("roll a d6" in page.text, "Ask the organiser" in page.text) == (True, False)


def test_a_player_with_no_company_is_offered_nothing_that_needs_one(bolt):
    def offered(player):
        return set(links(bolt.visitor(player).open("/record")))

    needing = {"Promote a unit", "Rename a unit", "Recruit a unit", "Roll for casualties"}
    assert needing <= offered("Baker")
    assert offered("Volga") & {*needing, "Form a Company"} == {"Form a Company"}


def test_a_roster_on_paper_is_not_asked_for(bolt):
    free = table(bolt.book.replay(), "map", owner=None)[0]["territory"]
    bolt.book.append(PlayerJoined(player="Pink", capital=free))
    record(bolt, "BalanceAdjusted", player="Pink", amount=20, reason="A start")
    record(bolt, "BalanceAdjusted", player="Pink", amount=-5, reason="A fine")
    player = bolt.visitor("Pink")
    assert "Form a Company" in player.open("/mine").text
    assert player.open("/play/company").tap("It is on paper").send(amount="5").is_saved
    assert "Form a Company" not in player.open("/mine").text
    assert "Form a Company" in player.open("/record").text


def test_a_saved_list_does_not_lead_away_from_the_report_that_it_opens(bolt):
    picking = bolt.visitor("Baker").open("/mine").tap("After-action report")
    report = picking.send("Save the list", **PLATOON)
    assert ("Save the report" in report.text, "Next:" in report.text) == (True, False)
    assert "Claim land" in report.visitor.open("/mine").text
