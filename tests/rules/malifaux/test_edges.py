import pytest

from rules import territory
from rules.malifaux import RULES
from tests.rules.malifaux.town import (
    TOWN,
    UNEVEN,
    add,
    choose,
    claim,
    end,
    entry,
    form,
    game,
    give,
    hire,
    models,
    order,
    pick,
    rename,
    turn,
)
from tests.support import Edge, journal, replayed, said, without_an_edge

TURN = journal(UNEVEN, turn(3, "Red Joker"))
FIRST, LAST = TURN + order("Red"), TURN + order("Red", "last")
SEATED = FIRST + pick("Red", 1) + pick("Green", 1)
HIRED = TURN + hire("Red", "Blue")
PLAYED = TURN + game("g1", "Red", "Blue", 1)
WON = journal(TOWN, give("Red", 2, 3, 4, 5), give("Green", 7, 13), give("Blue", 11))
WON += game("g1", "Red", "Blue")
SEVERED = journal(TOWN, give("Red", 3, 4), game("g1", "Red", "Blue"))
CREW = "Thug", "Thug", "Brute", "Sniper", "Charm"


def grey(cost):
    return entry("PlayerJoined", player="Grey", base=16, models=models(Titan=cost))


def on_the_last_day(setup, make):
    return Edge("campaign.ended", setup, make(date="2019-08-12"), make(date="2019-08-13"))


EDGES = [
    Edge("turn.missions", TOWN, turn(1, 2), turn(1, 2, 3)),
    Edge("turn.missions", journal(TOWN, grey(1)), turn(1, 2, 3), turn(1, 2)),
    Edge("turn.missions", TOWN, turn(1, absent=["Red", "Blue"]), turn(1, absent=["Red", "red"])),
    Edge("pick.chooser", TURN, order("Red"), order("Green")),
    Edge("pick.chooser", UNEVEN, turn() + order("Red"), order("Red")),
    Edge("pick.chooser", UNEVEN + turn(absent=["Red"]), order("Green"), order("Red")),
    Edge("pick.chooser", TURN, order("Red"), order("Red") + order("Red", "last")),
    Edge("pick.order", TURN, order("Red") + pick("Red", 1), pick("Red", 1)),
    Edge("pick.order", FIRST + pick("Red", 1), pick("Green", 1), pick("Gold", 1)),
    Edge("pick.order", LAST, pick("Blue", 1), pick("Gold", 1)),
    Edge("pick.repeat", FIRST + pick("Red", 1), pick("Green", 2), pick("Red", 2)),
    Edge(
        "pick.repeat",
        UNEVEN + turn(absent=["Red"]) + order("Green"),
        pick("Green", 1),
        pick("Red", 1),
    ),
    Edge("pick.seats", SEATED, pick("Gold", 2), pick("Gold", 1)),
    Edge("mission.unknown", FIRST, pick("Red", 2), pick("Red", 3)),
    Edge("mission.unknown", FIRST, pick("Red", 1), pick("Red", 0)),
    Edge("mission.unknown", TURN, game("g", "Red", "Blue", 2), game("g", "Red", "Blue", 3)),
    Edge("mission.unknown", TURN, game("g", "Red", "Blue", 1), game("g", "Red", "Blue")),
    Edge("mission.unknown", TOWN, game("g", "Red", "Blue"), game("g", "Red", "Blue", 1)),
    Edge("mission.unknown", SEATED, game("g", "Red", "Green"), game("g", "Gold", "Blue")),
    Edge(
        "mission.unknown",
        SEATED + pick("Gold", 2),
        game("g", "Green", "Red"),
        game("g", "Green", "Gold"),
    ),
    Edge("mission.seats", SEATED, game("g", "Red", "Green", 1), game("g", "Red", "Green", 2)),
    Edge("mission.seats", SEATED, game("g", "Gold", "Blue", 2), game("g", "Gold", "Blue", 1)),
    Edge("mission.played", PLAYED, game("g", "Gold", "Green", 2), game("g", "Gold", "Green", 1)),
    Edge("mission.played", PLAYED, game("g", "Gold", "Green", 2), game("g", "Gold", "Blue", 2)),
    Edge(
        "crew.pool", TOWN, hire("Red", "Blue", "Thug", "thug"), hire("Red", "Blue", *["Thug"] * 3)
    ),
    Edge("crew.pool", TOWN, hire("Green", "Red", "Golem"), hire("Red", "Green", "Golem")),
    Edge("crew.pool", TOWN, hire("Red", "Blue", "Boss"), hire("Red", "Blue", "Boss", "Boss")),
    Edge(
        "crew.size", TOWN, hire("Red", "Blue", *CREW, cache=1), hire("Red", "Blue", *CREW, cache=2)
    ),
    Edge("crew.cache", UNEVEN, hire("Red", "Blue", cache=1), hire("Red", "Blue", cache=2)),
    Edge("crew.opponent", HIRED, game("g", "Red", "Blue", 1), game("g", "Red", "Gold", 1)),
    Edge("crew.opponent", HIRED, game("g", "Blue", "Red", 1), game("g", "Gold", "Red", 1)),
    Edge(
        "crew.opponent",
        HIRED + hire("Red", "Gold"),
        game("g", "Red", "Gold", 1),
        game("g", "Red", "Blue", 1),
    ),
    Edge("crew.opponent", HIRED, turn() + game("g", "Red", "Gold", 1), game("g", "Red", "Gold", 1)),
    Edge(
        "crew.opponent",
        TOWN + hire("Red", "Blue"),
        game("g", "Red", "Blue") + game("h", "Red", "Gold"),
        game("h", "Red", "Gold"),
    ),
    Edge("claim.allowance", WON, claim("g1", "Red", 8), claim("g1", "Red", 8, 9)),
    Edge(
        "claim.allowance", WON, claim("g1", "Red", 8), claim("g1", "Red", 8) + claim("g1", "Red", 9)
    ),
    Edge("claim.allowance", WON, claim("g1", "Red", 8), claim("g1", "Blue", 12)),
    Edge("claim.expired", WON, claim("g1", "Red", 8), turn() + claim("g1", "Red", 8)),
    Edge("claim.expired", PLAYED, claim("g1", "Red", 2), turn() + claim("g1", "Red", 2)),
    Edge("claim.own", WON, claim("g1", "Red", 8), claim("g1", "Red", 2)),
    Edge("claim.own", WON, claim("g1", "Red", 8), claim("g1", "Red", 8, 8)),
    Edge("claim.adjacent", WON, claim("g1", "Red", 8), claim("g1", "Red", 14)),
    Edge("claim.adjacent", SEVERED, claim("g1", "Red", 2), claim("g1", "Red", 5)),
    Edge("claim.defeated", WON, claim("g1", "Red", 11), claim("g1", "Red", 7)),
    Edge("claim.base", WON, claim("g1", "Red", 11), claim("g1", "Red", 6)),
    Edge("claim.base", TOWN, give("Blue", 6), give("Red", 6)),
    Edge("claim.base", WON, give(None, 11), give(None, 6)),
    Edge("pool.limit", TOWN, grey(50), grey(51)),
    Edge("pool.limit", TOWN, form("Green", Titan=50), form("Green", Titan=51)),
    Edge("model.unknown", TOWN, rename("Red", "thug", "Tough"), rename("Red", "Golem", "Tough")),
    Edge("model.duplicate", TOWN, rename("Red", "Thug", "THUG"), rename("Red", "Thug", "brute")),
    Edge("model.duplicate", TOWN, rename("Blue", "Golem", "Boss"), rename("Red", "Thug", "Boss")),
    Edge("crew.formed", TOWN, form("Green", Rat=1), form("Blue", Rat=1)),
    Edge("crew.formed", TOWN, form("Blue", "Chief"), form("Red", "Chief")),
    Edge("pool.limit", TOWN, add("Red", Rat=1), add("Red", Imp=2)),
    Edge("pool.limit", journal(TOWN, give("Red", 10)), add("Red", Ogre=26), add("Red", Ogre=27)),
    Edge("loot.choice", TURN + game("g", "Red", "Blue", 2), choose("Red", 8), choose("Blue", 8)),
    Edge("loot.choice", TURN + game("g", "Red", "Blue", 2), choose("Red", 8), choose("Red", 8) * 2),
    Edge(
        "loot.choice", PLAYED + game("g", "Gold", "Green", 2), choose("Gold", 8), choose("Red", 8)
    ),
    Edge("campaign.early", TOWN, end(date="2019-08-12"), end(date="2019-08-11")),
    Edge("campaign.early", TOWN, turn(date="2019-08-12") + end(), end(), "warning"),
    Edge(
        "campaign.early", TOWN + turn(date="2019-08-11"), end(date="2019-08-12"), end(), "warning"
    ),
    Edge("game.player", WON, claim("g1", "Red", 8), claim("g1", "Green", 8)),
    Edge("game.player", TOWN, game("g", "Red", "Blue"), game("g", "Red", "red")),
    Edge("game.player", TOWN, hire("Red", "Blue"), hire("Red", "Red")),
    Edge("player.unknown", TOWN, turn(absent=["Gold"]), turn(absent=["Grey"])),
    on_the_last_day(TOWN, turn),
    on_the_last_day(TURN, lambda date: order("Red", date=date)),
    on_the_last_day(FIRST, lambda date: pick("Red", 1, date=date)),
    on_the_last_day(TOWN, lambda date: hire("Red", "Blue", date=date)),
    on_the_last_day(TOWN, lambda date: game("g", "Red", "Blue", date=date)),
]

CANNOT_BE_WAIVED = {
    "crew.formed",
    "model.unknown",
    "model.duplicate",
    "pick.repeat",
    "pick.seats",
    "mission.unknown",
    "claim.own",
    "loot.choice",
}
OWN_SECTIONS = [each for each in RULES.sections if each is not territory.rules]


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_both_sides_of_the_limit(edge):
    edge.check()


def test_no_rule_is_without_an_edge():
    assert without_an_edge(OWN_SECTIONS, EDGES) == set()


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_a_waiver_lets_the_event_stand_unless_it_would_make_no_sense(edge):
    tripped = replayed(edge.setup, edge.trips)
    rules = ", ".join(said(tripped))
    waiver = f"{{waive: [{rules}]}}"
    ruling = entry("EventAmended", target=len(tripped.history), set=waiver, reason="Agreed")
    findings = said(replayed(edge.setup, edge.trips, ruling), len(tripped.history))
    firm = edge.rule in {*CANNOT_BE_WAIVED, "game.player", "player.unknown"}
    assert findings[edge.rule] == ("refused" if firm else "waived")
