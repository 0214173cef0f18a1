"""A club's own campaign in a real browser: its house rules, a week of play, and a ruling."""

import datetime as dt

import pytest

import ledger
from rules.territory.events import MapDrawn
from tests.campaign_web.test_on_phones import serve  # noqa: F401
from tests.support import row, table

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


@pytest.mark.parametrize("script", [True, False])
def test_two_teams_play_for_glory(serve, tmp_path, script):  # noqa: F811
    location = tmp_path / "club.db"
    with ledger.Ledger.open(location, create=True) as book:
        book.append(
            ledger.CampaignStarted(name="The Marches", rules="custom", start=dt.date.today()),
            MapDrawn(grid="hex", columns=5, rows=4, features={"city": ("2", "19")}),
        )
    (umpire,) = serve(location, "Umpire", script=script)
    umpire.open("/desk").tap("House rules").type("accounts.0.name", "glory")
    umpire.type("accounts.0.value", "2").type("rewards.2.amount", "1")
    umpire.page.select_option('[name="rewards.2.account"]', label="The new currency")
    umpire.page.select_option('[name="feature_score.0.name"]', "city")
    umpire.type("feature_score.0.value", "3")
    umpire.tap("Save").reads("Saved")
    umpire.open("/record/PlayerJoined")
    for name, home, team in ("Red", 1, "North"), ("Green", 5, "North"), ("Blue", 20, "South"):
        umpire.type("player", name).pick("home", home).type("team", team).tap("Save")

    _, red, blue = serve(location, "Red", "Blue", script=script)
    red.tap("Report a game").pick("opponent", "Blue").pick("result", "win")
    red.pick("allies[]", "Green").tap("Save")
    red.open("/mine").tap("Claim land", "Take 2").reads("That is all").tap("Claim 2")
    red.open("/record").tap("Buy something").pick("account", "points").type("amount", "1")
    red.type("item", "A banner").tap("Save").reads("Saved")
    red.open("/record").tap("Add a unit").type("unit", "Guard").type("value", "90").tap("Save")
    red.open("/record").tap("Update a unit").pick("unit", "Guard").type("notes", "Bloodied")
    red.tap("Save").open("/index.html").reads("1 glory for a win")
    assert [(t["team"], t["score"]) for t in table(ledger.replay(location), "teams")] == [
        ("North", 14),
        ("South", 1),
    ]
    assert row(ledger.replay(location), "roster")["value"] == 90

    blue.open("/entries/9").pick("new.result", "loss").type("reason", "I won")
    blue.tap("Send to the organiser")
    umpire.open("/desk").tap("Blue: I won").reads("team score 1 → 6")
    umpire.type("reason", "The score card agrees").tap("Keep what is legal", "Grant it")
    assert row(ledger.replay(location), "teams", rank=1)["team"] == "South"


def test_a_rulebooks_many_settings_fit_a_phone(serve, mid_play):  # noqa: F811
    (umpire,) = serve(location := mid_play("bolt-action"), "Umpire")
    umpire.open("/house-rules").type("lp_win", "300").tap("Go to a part", "Claims")
    umpire.tap("Claiming land that does not join up", "Save").reads("Saved")
    options = ledger.replay(location).campaign.options
    assert (options.lp_win, options.rules_off) == (300, ("claim.adjacent",))
