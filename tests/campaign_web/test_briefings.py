"""Arranging a game, its briefing, and the result that is entered from it."""

import datetime as dt

import pytest

import ledger
import projections
from ledger import Draft
from rules import malifaux
from rules.bolt_action import ArmyFielded, GamePlayed, skills
from tests.support import row

TODAY = dt.date.today()


def arrange(club, player, opponent, day=TODAY, **terms):
    club.book.submit(
        Draft("GameArranged", dict(player=player, opponent=opponent, day=str(day), **terms))
    )
    assert isinstance(club.last, ledger.GameArranged)
    return f"/arranged/{len(club.book)}"


def record(club, event, **fields):
    assert isinstance(club.book.submit(Draft(event, fields)), ledger.Stored)


def ticks(page, *units):
    places = {e["value"]: e["name"] for e in page.html.select("#picking .row > [type=hidden]")}
    return {places[unit].removesuffix("unit").replace(".", "__") + "taken": "yes" for unit in units}


def ticked(page):
    return [box.parent.span.contents[0] for box in page.html.select("[name$=taken][checked]")]


def platoon(club, player):
    """Two squads and an officer."""
    units = [r for r in projections.rows(club.book.replay(), "roster") if r.player == player]
    squads = [r.unit for r in units if r.kind == "squad"]
    taken = next(r.unit for r in units if r.kind == "lieutenant"), *squads[:2]
    return [r.unit for r in units if r.unit in taken]


def test_a_game_is_arranged_listed_and_called_off(bolt):
    baker, wolf = bolt.visitor("Baker"), bolt.visitor("Wolfpack")
    form = baker.open("/mine").tap("Arrange a game")
    assert len(form.html.select("[name=capital] option")[1:]) == len(
        bolt.book.replay().campaign.players
    )
    mine = form.send(opponent="Wolfpack", day=str(TODAY), points="600")
    assert mine.is_saved
    assert "600 points" in mine.tap("You against Wolfpack").text
    assert "600 points" in bolt.visitor("Umpire").open("/desk").tap("Baker against Wolfpack").text
    assert "Arranged games" not in bolt.visitor("Sokol").open("/mine").text

    briefing = wolf.open("/mine").tap("Baker against you")
    assert "Arranged games" not in briefing.send("Call it off").text
    after = baker.open(briefing.address)
    assert "called off" in after.text
    assert not after.html.select("#form")
    arrange(bolt, "Wolfpack", "Baker", points=900)
    assert "900 points" in baker.open(briefing.address).tap("Go to the new briefing").text


@pytest.mark.parametrize("reporter", ["Thistle", "Sokol"])
def test_the_result_has_the_terms_from_either_side(bolt, reporter):
    address = arrange(bolt, "Thistle", "Sokol", points=800, hired_by="Baker")
    sponsors = bolt.visitor("Baker").open("/mine").tap("Thistle against Sokol")
    assert "Hired by Baker" in sponsors.text
    assert not sponsors.html.select("#form")
    data = {"_key": sponsors.visitor.key(), "result": "win"}
    assert sponsors.visitor.post(address, data).status == 403

    assert (
        bolt.visitor(reporter)
        .open(address)
        .send("Save the result", result="win", roll="3")
        .is_saved
    )
    side = row(bolt.book.replay(), "games", game=bolt.last.id, player="Thistle")
    assert (side["claimant"], side["points_limit"]) == ("Baker", 800)
    assert side["result"] == ("win" if reporter == "Thistle" else "loss")


def test_a_list_is_checked_kept_in_secret_and_stored_with_the_result(bolt):
    address, units = arrange(bolt, "Baker", "Sokol", points=500), platoon(bolt, "Baker")
    baker, length = bolt.visitor("Baker"), len(bolt.book)
    page = baker.open(address)
    everyone = [e["value"] for e in page.html.select("#picking .row > [type=hidden]")]
    assert "must field an officer" in page.send("Check", **ticks(page, *units[:2])).text
    assert "over Baker's limit of 500" in page.send("Check", **ticks(page, *everyone)).text
    assert "The list is legal" in page.send("Check", **ticks(page, *units)).text
    assert len(bolt.book) == length

    for other in "Sokol", "Umpire":
        assert ticked(bolt.visitor(other).open(address)) == []
    page = baker.open("/mine").tap("You against Sokol")
    assert ticked(page) == units
    assert page.send("Save the result", result="win", roll="3").is_saved
    game, army = bolt.book.history.events[length:]
    assert (type(game), type(army)) == (GamePlayed, ArmyFielded)
    assert (army.game, list(army.units)) == (game.id, units)
    assert ticked(baker.open(arrange(bolt, "Baker", "Sokol"))) == []


def test_the_sheet_has_a_unit_as_it_is_fielded(bolt):
    units, page = (
        platoon(bolt, "Baker"),
        bolt.visitor("Baker").open(arrange(bolt, "Baker", "Sokol")),
    )
    taken, whole = (
        ticks(page, *units),
        row(bolt.book.replay(), "roster", player="Baker", unit=units[0]),
    )
    fewer = next(iter(taken)).replace("taken", "men")
    line = page.send("Check", **taken, **{fewer: "2"}).html.select_one("#sheet p").text
    assert "2 men" in line
    assert int(line.split(" points")[0].split()[-1]) < whole["price"]


def test_a_result_can_be_put_right_from_the_same_form(bolt):
    page = bolt.visitor("Baker").open(arrange(bolt, "Baker", "Sokol", points=500))
    taken = ticks(page, *platoon(bolt, "Baker"))
    page.send("Save the result", result="win", roll="3", **taken)
    question = page.send("Save the result", result="draw", roll="3", **taken)
    assert question.send(question.html.select_one(".note.warn button").text).is_saved
    side = row(bolt.book.replay(), "games", player="Baker", opponent="Sokol", points_limit=500)
    assert side["result"] == "draw"
    assert side["points_fielded"]


@pytest.mark.parametrize("answer", ["It is that game", "It is another game"])
def test_the_second_players_form_still_works(bolt, answer):
    terms = {"hired_by": "Thistle"} if answer == "It is that game" else {}
    address, units = arrange(bolt, "Sokol", "Baker", points=500, **terms), platoon(bolt, "Baker")
    page = bolt.visitor("Baker").open(address)
    bolt.visitor("Sokol").open(address).send("Save the result", result="win", roll="3")
    first = bolt.last.id
    question = page.send("Save the result", result="loss", roll="3", **ticks(page, *units))
    assert question.send(answer).is_saved
    assert list(bolt.last.units) == units
    assert (bolt.last.game == first) == (answer == "It is that game")
    confirmed = projections.game_record(bolt.book.replay(), first).confirmed_by
    assert ("Baker" in confirmed) == (answer == "It is that game")


def test_a_kept_list_goes_to_the_game_that_the_opponent_reported(bolt):
    address, units = arrange(bolt, "Sokol", "Baker", points=500), platoon(bolt, "Baker")
    baker = bolt.visitor("Baker")
    page = baker.open(address)
    page.send("Check", **ticks(page, *units))
    bolt.visitor("Sokol").open(address).send("Save the result", result="win", roll="3")
    game = bolt.last.id
    assert baker.open(address).tap("Go to the game").status == 200
    assert baker.open(address).tap("Add your list").send("Save the list").is_saved
    assert (bolt.last.game, list(bolt.last.units)) == (game, units)


def test_a_capital_brings_its_mission_and_its_loss_a_penalty(bolt):
    seat = row(bolt.book.replay(), "map", capital_of="Baker")["territory"]
    units = platoon(bolt, "Baker")
    points = sum(row(bolt.book.replay(), "roster", player="Baker", unit=u)["price"] for u in units)
    address = arrange(bolt, "Sokol", "Baker", points=points, capital=seat)
    page = bolt.visitor("Baker").open(address)
    attacker, defender = (side.text for side in page.html.select(".sides section"))
    assert "Point Defense" in page.text
    assert "Attacker. Always bombarded, as Turn 2 begins" in attacker
    assert "Defender. Bombarded before the game on a 2+" in defender

    bolt.visitor("Sokol").open(address).send("Save the result", result="win", roll="3")
    record(bolt, "TerritoryAssigned", player="Sokol", territories=[seat], reason="It fell")
    question = page.send("Save the result", result="loss", roll="3", **ticks(page, *units))
    assert question.send("It is that game").is_saved

    page = page.visitor.open(arrange(bolt, "Thistle", "Baker", points=800))
    assert "720 points 90% of the points, as Sokol holds Baker's capital" in page.text
    assert "of 720 points" in page.text


def test_terms_that_the_rules_would_refuse_are_pointed_out(bolt):
    seat = row(bolt.book.replay(), "map", capital_of="Thistle")["territory"]
    page = bolt.visitor("Baker").open(arrange(bolt, "Sokol", "Baker", capital=seat))
    assert "neither Baker nor Sokol can defend it" in page.text


def test_every_skill_says_what_it_does(bolt):
    charts = [each for each in vars(skills).values() if isinstance(each, skills.Chart)]
    assert {skill for chart in charts for skill in chart.skills} == set(skills._EFFECTS)
    unit = platoon(bolt, "Baker")[1]
    record(bolt, "BalanceAdjusted", player="Baker", amount=20, account=f"xp:{unit}", reason="Drill")
    record(bolt, "SkillRolled", player="Baker", unit=unit, rolls=[5])
    page = bolt.visitor("Baker").open(arrange(bolt, "Sokol", "Baker"))
    assert "Resolve: As each turn ends, it sheds one pin on a 5+." in page.text


def test_malifaux_has_its_missions_and_the_crew_to_hire(mid_play, serving):
    club = serving(mid_play("malifaux"))
    one, other = [player.name for player in club.book.replay().campaign.players][:2]
    page = club.visitor(other).open(arrange(club, one, other))
    assert "Mission 3" in page.text
    assert one in page.tap("Hire your crew").text
    assert page.send("Save the result", result="win", mission="2").is_saved
    assert (club.last.player, club.last.opponent, club.last.mission) == (other, one, 2)


def test_a_fallout_game_begins_from_its_briefing(mid_play, serving):
    club = serving(mid_play("fallout-factions"))
    record(
        club, "PlayerJoined", player="New", models=[{"name": "A", "role": "champion", "rating": 50}]
    )
    page = club.visitor("Tower Mob").open(arrange(club, "Tower Mob", "Lamplight"))
    assert "still playing" in page.text
    assert "first clash" not in page.text
    page = page.visitor.open(arrange(club, "New", "Tower Mob"))
    assert all(words in page.text for words in ("first clash", "Reputation 50", "Reputation 175"))
    assert page.send("Start the game").address.startswith(f"/game?game={club.last.id}")


def test_what_can_no_longer_be_played_is_not_listed(mid_play, serving):
    club = serving(mid_play("fallout-factions"))
    latest = club.book.replay().campaign.latest_date

    def listed():
        return [each.sides for each in projections.arrangements(club.book.replay())]

    arrange(club, "Lamplight", "Rust Gang", latest - dt.timedelta(days=7))
    arrange(club, "Lamplight", "Tower Mob", latest)
    arrange(club, "Rust Gang", "Tower Mob", latest - dt.timedelta(days=6))
    assert listed() == [("Rust Gang", "Tower Mob"), ("Lamplight", "Tower Mob")]
    record(club, "PlayerLeft", player="Tower Mob")
    assert listed() == []


@pytest.mark.parametrize("position", [0, 1, 10**9])
def test_only_an_arrangement_has_a_briefing(bolt, position):
    assert bolt.visitor("Baker").open(f"/arranged/{position}").status == 404


def test_a_sponsor_is_asked_once(bolt):
    thistle, baker = bolt.visitor("Thistle"), bolt.visitor("Baker")
    form = thistle.open("/mine").tap("Arrange a game")
    assert (
        "Arranged games" not in form.send(opponent="Sokol", day=str(TODAY), hired_by="Baker").text
    )
    assert "sponsored by Baker" in baker.open("/mine").send("I agree").text
    briefing = thistle.open("/mine").tap("You against Sokol")
    assert briefing.send("Save the result", result="win", roll="3").is_saved


def test_the_organiser_can_call_it_off_or_enter_its_result(bolt):
    umpire = bolt.visitor("Umpire")
    assert "Arranged games" not in umpire.open(arrange(bolt, "Sokol", "Baker")).send("Call it").text
    page = umpire.open(arrange(bolt, "Sokol", "Baker", points=600))
    assert page.send("Save the result", result="win", roll="3").is_saved
    assert (bolt.last.player, bolt.last.points) == ("Sokol", 600)


@pytest.mark.parametrize("game", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_a_briefing_lapses_when_a_player_leaves(mid_play, serving, game):
    club = serving(mid_play(game))
    *_, one, other = (player.name for player in club.book.replay().campaign.players)
    address, stays = arrange(club, one, other), club.visitor(one)
    record(club, "PlayerLeft", player=other)
    assert "has lapsed" in stays.open(address).text


def test_nothing_is_arranged_once_the_campaign_has_ended(mid_play, serving):
    club = serving(mid_play("malifaux"))
    one, other, *_ = (player.name for player in club.book.replay().campaign.players)
    address = arrange(club, one, other)
    club.book.append(malifaux.CampaignEnded())
    assert "Arrange" not in club.visitor(one).open("/mine").text
    assert "has lapsed" in club.visitor(one).open(address).text
