"""Bolt Action in real browsers: forming a Company, and a whole round between two players."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

import ledger
from rules.bolt_action import CompanyFormed, TerritoryAssigned
from tests.campaign_web import test_on_phones
from tests.campaign_web.test_on_phones import grant
from tests.support import row, table

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
serve = test_on_phones.serve
both_ways = pytest.mark.parametrize("script", [True, False], ids=["script", "no-script"])

# After the HQs, the demo's Company of Baker: the button, the name, the base cost and the taps.
ADDITIONAL = [
    ("+ Medic", "Doc", 30, "Veteran", "Veteran only"),
    ("+ Machine gun", "Browning", 50, "Painted"),
    ("+ Mortar", "Stovepipe", 50),
    ("+ Sniper", "Sharpshooter", 50),
    ("+ Anti-tank team", "Bazooka", 60, "Painted"),
    ("+ Artillery", "Pack Howitzer", 50),
    ("+ Armoured car", "Greyhound", 110, "Armour 7+"),
    ("+ Tank", "Hellcat", 155),
    ("+ Armoured transport", "Half-track", 99),
    ("+ Transport", "Deuce", 39, "Only one weapon"),
    ("+ Tank", "Sherman", 195, "Painted"),
]


def test_a_company_of_22_units_by_hand(serve, mid_play, record_property):
    location = mid_play("bolt-action")
    (volga,), typed = serve(location, "Volga"), []

    def fill(at, **fields):
        for name, value in fields.items():
            typed.append(name)
            volga.type(f"units.{at}.{name.replace('__', '.')}", str(value))

    def tick(at, *names):
        unit = f".enlisted:has([name='units.{at}.name'])"
        is_open = volga.page.locator(f"{unit} details[open]").count()
        volga.tap(*([] if is_open else [""]), *names, within=f"{unit} details")

    volga.tap("Add", "Form a Company")
    fill(0, cost=110), tick(0, "Painted")
    fill(1, cost=60, men=10, min_men=6, max_men=12, weapons__0__name="BAR", weapons__0__cost=5)
    fill(1, weapons__1__name="SMG", weapons__1__cost=3)
    volga.tap("Make the other squads")
    fill(3, cost=75), fill(4, cost=50)
    for at in 1, 3, 5, 6:
        tick(at, "Painted")
    for at, (sort, name, cost, *ticks) in enumerate(ADDITIONAL, 9):
        volga.tap(sort), fill(at, name=name, cost=cost)
        if ticks:
            tick(at, *ticks)
    fill(19, weapons__0__name="Pintle HMG", weapons__0__cost=25)
    volga.tap("+ Squad"), tick(20, "Inexperienced")
    fill(20, name="Green Squad", cost=42, men=10, min_men=6, max_men=12)
    fill(20, weapons__0__name="SMG", weapons__0__count=2, weapons__0__cost=1)
    volga.tap("Copy Squad 7")
    fill(21, name="Paratroopers", cost=84, men=9, man_cost=14, weapons__0__cost=3)
    tick(21, "Veteran", "Veteran only")

    baker = next(e for e in ledger.replay(location).history.events if isinstance(e, CompanyFormed))
    shows(volga, "#points", "2,000")
    volga.reads("The Company is legal").tap("Save the Company").reads("Saved")
    record_property("taps and typed fields", (volga.taps, len(typed)))
    assert volga.taps < 80
    assert len(typed) < 50
    assert profiles(ledger.replay(location).history.events[-1]) == profiles(baker)


def profiles(company):
    units = (ledger.given_fields(unit) | {"name": "", "slot": ""} for unit in company.units)
    return sorted(str(sorted(unit.items())) for unit in units)


def test_a_company_of_22_units_from_a_pasted_list(serve, mid_play, record_property):
    location = mid_play("bolt-action")
    (volga,) = serve(location, "Volga")
    units = [
        "Captain [110pts]: Regular",
        *["Lieutenant [50pts]: Regular"] * 2,
        *["Rifle Squad [100pts]: 10x Regular Soldier"] * 8,
        *["Mortar Team [50pts]: Regular"] * 9,
        *["Sniper Team [65pts]: Veteran"] * 2,
    ]
    title = ["+++ Guards (Bolt Action) [1,590pts] +++", "++ Platoon [1,590pts] ++", "+ Units +"]
    volga.tap("Add", "Form a Company", "Paste or upload").type(
        "text", "\n\n".join([*title, *units])
    )
    volga.tap("Read it").reads("must be painted")
    for at in 20, 21:
        volga.pick(f"units.{at}.painted", "true")
    volga.reads("The Company is legal").tap("Save the Company").reads("Saved")
    record_property("taps", volga.taps)
    assert volga.taps < 10
    roster = table(ledger.replay(location), "roster", player="Volga")
    assert (len(roster), sum(unit["price"] for unit in roster)) == (22, 1590)


def shows(phone, place, words):
    expect(phone.page.locator(place)).to_contain_text(words, timeout=10_000)


def to_do(phone):
    """What Mine asks of this player about their games."""
    things = "Confirm or dispute", "Claim land", "After-action report"
    offered = phone.open("/mine").page.locator("main a b").all_inner_texts()
    return [thing for thing in things if thing in offered]


def claim(phone, territories):
    phone.open("/mine").tap("Claim land")
    for left in range(territories, 0, -1):
        phone.reads(f"{left} left").page.locator("svg a .lit").first.click()
    phone.reads("That is all that you may take").tap("Claim ").reads("Saved")


@both_ways
def test_a_round_between_two_players(serve, mid_play, script):
    location = mid_play("bolt-action")
    with ledger.Ledger.open(location) as book:
        book.void("g4", "To begin with nothing due", settle="trim")
    thistle, baker, umpire = serve(location, "Thistle", "Baker", "Umpire", script=script)
    check = [] if script else ["Check it"]

    def standing(player):
        return row(ledger.replay(location), "standings", player=player)

    had = {player: standing(player) for player in ("Thistle", "Baker")}
    assert (to_do(thistle), to_do(baker)) == ([], [])

    # They arrange it, and each picks a list that the other cannot see.
    baker.tap("Arrange a game").pick("opponent", "Thistle").type("day", str(dt.date.today()))
    baker.type("points", "500").tap("Save").open("/mine").tap("You against Thistle")
    baker.tap("HQ Squad", "Reserve Squad", *check)
    shows(baker, "#verdict", "must field an officer")
    baker.tap("First Lieutenant", *check).reads("The list is legal")
    assert len(re.findall(rb"/Type\s*/Page\b", baker.page.pdf(format="A4"))) == 1
    thistle.open("/mine").tap("Baker against you").reads("500 points")
    assert "HQ Squad" not in thistle.page.content()
    thistle.tap("Major", "One Section", "Two Section", "Commandos", *check)
    shows(thistle, "#verdict", "over Thistle's limit")
    thistle.tap("Leave some at base", within=".row:has-text('Commandos')")
    thistle.pick(name_of(thistle, "Commandos", "men"), "5").tap(*check).reads("The list is legal")
    shows(thistle, "#points", "493")

    # Thistle enters the result, with the list. Baker is asked to agree, and has less to claim.
    thistle.pick("result", "win").pick("roll", "4").tap("Save the result").reads("Saved")
    assert to_do(thistle) == ["Claim land", "After-action report"]
    assert to_do(baker) == ["Confirm or dispute", "Claim land", "After-action report"]
    claim(thistle, 4)
    baker.tap("Confirm or dispute", "That is right").reads("Saved")
    claim(baker, 2)
    assert (to_do(thistle), to_do(baker)) == (["After-action report"], ["After-action report"])

    thistle.tap("After-action report").type("unit.1.rolls", "1116").type("unit.0.rolls", "1")
    thistle.tap("Inflicted casualties", *check, within="form:has(.fate)")
    shows(thistle, ".unit:has-text('Major')", "Wiped out")
    shows(thistle, ".unit:has-text('One Section')", "Loses 3 men, and has 7")
    thistle.tap("Save the report").reads("Saved")
    assert (to_do(thistle), to_do(baker)) == ([], ["After-action report"])

    # Thistle makes good the losses, and finds the Company HQ open to a new commander.
    thistle.tap("Your Company", "One Section", "Add men", "3 men: 30 LP", "Pay").reads("Saved")
    thistle.open("/play/company").tap("Recruit a unit", "Commander").type("unit.name", "Colonel")
    thistle.type("unit.cost", "110").pick("roll", "2").tap("Pay").reads("Saved")
    shows(thistle, "main", "does not arrive")

    # The week closes over Baker's report, which is still there, with the list from the briefing.
    umpire.open("/desk").tap("Close the week", "Save", "That is right")
    assert (to_do(thistle), to_do(baker)) == ([], ["After-action report"])
    baker.tap("After-action report").reads("The list is legal").tap("Save the list")
    assert baker.page.locator("section.unit").count() == 3
    baker.tap("Save the report").reads("Saved")
    assert to_do(baker) == []

    for player, land, points in ("Thistle", 4, 250 - 30 - 110), ("Baker", 2, 150):
        ports = table(ledger.replay(location), "postings", player=player, rule="lp.ports")
        paid = sum(each["amount"] for each in ports if "week 2" in each["why"])
        assert standing(player)["territories"] - had[player]["territories"] == land
        assert standing(player)["lp"] - had[player]["lp"] == points + paid


def name_of(phone, unit, control):
    place = phone.page.locator(f'[type=hidden][value="{unit}"]').get_attribute("name")
    return place.removesuffix("unit") + control


def test_a_false_win_is_disputed_and_put_right(serve, mid_play):
    location = mid_play("bolt-action")
    thistle, sokol, umpire = serve(location, "Thistle", "Sokol", "Umpire")
    held = row(ledger.replay(location), "standings", player="Thistle")["territories"]

    thistle.tap("Report a game").pick("opponent", "Sokol").pick("result", "win").pick("roll", "4")
    thistle.tap("Save").reads("Saved")
    claim(thistle, 4)
    assert thistle.taps + 4 <= 12
    all_lp = str(row(ledger.replay(location), "standings", player="Thistle")["lp"])
    thistle.open("/record/LogisticsSpent").type("amount", all_lp).tap("Save").reads("Saved")

    sokol.open("/mine").tap("Confirm or dispute", "That is wrong").pick("new.result", "loss")
    sokol.type("reason", "I won that").tap("Send to the organiser")
    sokol.reads("Waiting for the organiser")
    grant(umpire, "Sokol: I won that", "The photo", "Let play stand")

    after = ledger.replay(location)
    now = row(after, "standings", player="Thistle")
    assert (after.refused, now["territories"], now["lp"]) == (set(), held + 2, -100)
    sokol.open("/mine").reads("The photo")


def test_the_capitals_follow_the_opponent_who_is_picked(serve, mid_play):
    (volga,) = serve(mid_play("bolt-action"), "Volga")
    volga.open("/record/GamePlayed")
    for opponent in ("Maple", "Baker"):
        volga.pick("opponent", opponent)
        expect(volga.page.locator('[name="capital"] option')).to_have_count(3)
        expect(volga.page.locator('[name="capital"]')).to_contain_text(f"{opponent}'s")


def test_a_lost_race_s_question_goes_when_the_claim_is_changed(serve, mid_play):
    location = mid_play("bolt-action")
    (baker,) = serve(location, "Baker")
    with ledger.Ledger.open(location) as book:
        first, second, *_ = row(book.replay(), "claims", game="g4", player="Baker")["legal"]
        baker.open(f"/record/TerritoryClaimed?game=g4&take={first}")
        baker.tap(f"Take {second}").reads(f"Claim {first} and {second}")
        book.append(TerritoryAssigned(player="Wolfpack", territories=(first,), reason="First"))
    baker.tap(f"Claim {first}").reads("Capture it").tap(f"Give back {first}")
    expect(baker.page.get_by_role("alert")).to_have_count(0)
    baker.tap(f"Claim {second}").reads("Saved")
