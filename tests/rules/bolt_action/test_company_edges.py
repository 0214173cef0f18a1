"""Every rule id of Companies, on both sides of its limit."""

import pytest

from tests.rules.bolt_action.setups import (
    COMPANY,
    COMPANY_SECTIONS,
    HOME,
    army,
    close,
    deeds,
    full_company,
    game,
    give,
    losses,
    recruit,
    red,
    rifles,
    small_company,
    unit,
    xp,
)
from tests.support import Edge, without_an_edge

SNIPER, SPOTTER, THIRD = (unit(name, "team", more="slot: sniper") for name in ("S1", "S2", "S3"))
SELECTOR = "slots: {sniper: 1, squad: 1}"
FORMED = HOME + full_company(SNIPER, SPOTTER, more=SELECTOR) + game()
LISTED = COMPANY + army("Captain, {unit: Rifles, men: 7, weapons: {SMG: 2}}")
AT_500 = "Captain, Sherman, Guards, Howitzer, {unit: Rifles, men: 5, weapons: {}, upgrades: []}"
FRESH = unit("Fresh", more="men: 5, max_men: 10")
RECRUITED = COMPANY + recruit(FRESH)
FOUGHT_ON = COMPANY + game("g2", "Red Green") + red("ExperienceEarned", "game: g2, unit: Rifles")


def part(fields):
    return army(f"Captain, {{unit: Rifles, {fields}}}")


def using(land, bought=FRESH):
    return recruit(bought, f"roll: 1, using: [{land}]")


EDGES = [
    Edge("unit.unknown", COMPANY, rifles("UnitPainted"), red("UnitPainted", "unit: Rifle")),
    Edge("unit.unknown", COMPANY, xp("rifles", 1), rifles("UnitDisbanded") + xp("Rifles", 1)),
    Edge("unit.duplicate", HOME, full_company(unit("H")), full_company(unit("a"))),
    Edge(
        "unit.duplicate",
        COMPANY,
        rifles("UnitDisbanded") + recruit(unit("Rifles")),
        recruit(unit("Rifles")),
    ),
    Edge("company.formed", HOME, full_company(), full_company() + full_company()),
    Edge("company.formed", HOME, full_company() + recruit(FRESH), recruit(FRESH)),
    Edge("company.armoured", HOME, full_company(), full_company(more="armoured: yes")),
    Edge(
        "company.points",
        HOME,
        full_company(unit("Big", cost=1550)),
        full_company(unit("Big", cost=1551)),
    ),
    Edge("company.hq", HOME, full_company(), full_company(squads=3)),
    Edge("company.hq", HOME, full_company(), full_company(squads=5)),
    Edge(
        "company.hq",
        HOME,
        full_company(),
        full_company(unit("X", "medic", more="slot: Company HQ")),
    ),
    Edge(
        "company.hq",
        FORMED + red("UnitDisbanded", "unit: C"),
        recruit(unit("New", more="slot: platoon-hq")),
        recruit(unit("New", "lieutenant", more="slot: platoon-hq")),
    ),
    Edge("company.officers", HOME, full_company(), full_company(major="inexperienced")),
    Edge(
        "company.painted",
        HOME,
        full_company(unit("V", quality="veteran", more="painted: yes")),
        full_company(unit("V", quality="veteran")),
    ),
    Edge(
        "company.painted",
        COMPANY,
        recruit(unit("V", quality="veteran", more="veteran_only: yes")),
        recruit(unit("V", quality="veteran")),
    ),
    Edge(
        "company.slots",
        HOME,
        full_company(SNIPER, SPOTTER, more=SELECTOR),
        full_company(SNIPER, SPOTTER, THIRD, more=SELECTOR),
    ),
    Edge("company.slots", HOME, full_company(SNIPER), full_company(SNIPER, more="slots: {}")),
    Edge(
        "company.slots", FORMED, red("UnitDisbanded", "unit: S1") + recruit(THIRD), recruit(THIRD)
    ),
    Edge("game.player", COMPANY, army("Captain"), army("Captain").replace("Red", "Green")),
    Edge("army.repeat", COMPANY, army("Captain"), army("Captain") * 2),
    Edge("army.repeat", COMPANY, army("Captain"), deeds("Captain") + army("Captain")),
    Edge("army.repeat", COMPANY, army("Captain"), losses("Rifles", "rolls: [6]") + army("Captain")),
    Edge("army.strength", COMPANY, part("men: 10"), part("men: 11")),
    Edge("army.strength", COMPANY, part("weapons: {smg: 4}"), part("weapons: {smg: 5}")),
    Edge("army.strength", COMPANY, part("weapons: {BAR: 0}"), part("weapons: {BAR: 1}")),
    Edge(
        "army.strength",
        COMPANY,
        part("men: 3, weapons: {SMG: 3}"),
        part("men: 2, weapons: {SMG: 3}"),
    ),
    Edge(
        "army.strength",
        COMPANY,
        part("upgrades: [grenades]"),
        part("upgrades: [Grenades, Grenades]"),
    ),
    Edge("army.strength", COMPANY, army("Captain, Doc"), army("Captain, Doc, doc")),
    Edge("army.points", COMPANY, army(AT_500), army(AT_500.replace("{}", "{SMG: 1}"))),
    Edge("army.hq", COMPANY, red("UnitDisbanded", "unit: Captain") + army("Doc"), army("Doc")),
    Edge("army.selector", FORMED, army("Major, A, B, S1"), army("Major, A, B, S1, S2")),
    Edge("army.selector", FORMED, army("Major, Lt 1, Lt 2, A, C"), army("Major, A")),
    Edge("army.selector", FORMED, army("Major, A, B, C"), army("Major, A, B, C, D")),
    Edge(
        "army.selector",
        FORMED,
        army("Major, A, B, C, D, E, F, S1, S2", "platoons: 2"),
        army("Major, A, B, C, S1, S2", "platoons: 2"),
    ),
    Edge("army.selector", FORMED, army("Major, S1, S2", "patrol: yes"), army("Major, S1, S2")),
    Edge(
        "army.selector",
        FORMED + "".join(red("UnitDisbanded", f"unit: {name}") for name in "BCDEF"),
        army("Major, A"),
        army("Major"),
    ),
    Edge(
        "army.selector",
        HOME + full_company(more="slots: {platoon-hq: 1}") + game(),
        army("Major, Lt 1, C, D"),
        army("Lt 1, Lt 2, C, D"),
    ),
    Edge("army.unit", LISTED, deeds("Rifles"), deeds("Guards")),
    Edge("army.unit", LISTED, losses("Rifles", "rolls: [1]"), losses("Guards", "rolls: [1]")),
    Edge("xp.deed", COMPANY, deeds("Captain", "snap_to: yes"), deeds("Doc", "snap_to: yes")),
    Edge("xp.deed", COMPANY, deeds("Doc", "medic_saves: 1"), deeds("Captain", "medic_saves: 1")),
    Edge("xp.deed", COMPANY, deeds("Sherman", "soft_kills: 1"), deeds("Howitzer", "soft_kills: 1")),
    Edge(
        "xp.deed",
        COMPANY,
        deeds("Sherman", "assault_kills: 0"),
        deeds("Sherman", "assault_kills: 1"),
    ),
    Edge("xp.repeat", COMPANY + deeds("Rifles"), deeds("Guards"), deeds("Rifles")),
    Edge(
        "xp.survived",
        LISTED,
        losses("Rifles", "removed: 6, saved: 0") + deeds("Rifles"),
        losses("Rifles", "removed: 7, saved: 7") + deeds("Rifles"),
    ),
    Edge(
        "promote.veteran",
        COMPANY + xp("Rifles", 10) + rifles("UnitPainted"),
        rifles("UnitPromoted"),
        rifles("UnitPromoted") * 2,
    ),
    Edge(
        "promote.painted",
        COMPANY + xp("Rifles", 5),
        rifles("UnitPainted") + rifles("UnitPromoted"),
        rifles("UnitPromoted"),
    ),
    Edge(
        "balance.funds",
        COMPANY + rifles("UnitPainted"),
        xp("Rifles", 5) + rifles("UnitPromoted"),
        xp("Rifles", 4) + rifles("UnitPromoted"),
    ),
    Edge(
        "skill.limit",
        COMPANY + xp("Sherman", 99) + red("SkillRolled", "unit: Sherman, rolls: [1]"),
        red("SkillRolled", "unit: Sherman, rolls: [2]"),
        red("SkillRolled", "unit: Sherman, rolls: [2]")
        + red("SkillRolled", "unit: Sherman, rolls: [3]"),
    ),
    Edge(
        "skill.reroll",
        COMPANY + xp("Rifles", 15) + rifles("SkillRolled", "rolls: [1]"),
        rifles("SkillRolled", "rolls: [1, 4, 2]"),
        rifles("SkillRolled", "rolls: [4, 1]"),
    ),
    Edge(
        "skill.reroll",
        COMPANY + xp("Rifles", 5),
        rifles("SkillRolled", "rolls: [2]"),
        rifles("SkillRolled", "rolls: [2, 3]"),
    ),
    Edge(
        "dice.range",
        COMPANY + xp("Rifles", 5),
        rifles("SkillRolled", "rolls: [6]"),
        rifles("SkillRolled", "rolls: [7]"),
    ),
    Edge("dice.range", COMPANY, losses("Rifles", "rolls: [1]"), losses("Rifles", "rolls: [0]")),
    Edge("dice.range", COMPANY, recruit(FRESH), recruit(FRESH, "roll: 6, quality_roll: 7")),
    Edge(
        "casualty.repeat",
        COMPANY + losses("Rifles", "rolls: [6]"),
        losses("Guards", "rolls: [6]"),
        losses("Rifles", "rolls: [6]"),
    ),
    Edge(
        "casualty.count",
        LISTED,
        losses("Rifles", "removed: 7, saved: 1"),
        losses("Rifles", "removed: 8, saved: 1"),
    ),
    Edge(
        "casualty.count",
        COMPANY,
        losses("Rifles", "removed: 2, saved: 2"),
        losses("Rifles", "removed: 2, saved: 3"),
    ),
    Edge(
        "casualty.weapons",
        LISTED,
        losses("Rifles", "rolls: [1], keep: {SMG: 2}"),
        losses("Rifles", "rolls: [1], keep: {SMG: 3}"),
    ),
    Edge(
        "casualty.weapons",
        COMPANY,
        losses("Rifles", "removed: 7, saved: 0, keep: {SMG: 3}"),
        losses("Rifles", "removed: 8, saved: 0, keep: {SMG: 3}"),
    ),
    Edge(
        "casualty.base",
        COMPANY + army("Captain, {unit: Rifles, men: 3}"),
        losses("Rifles", "removed: 3, saved: 1"),
        losses("Rifles", "removed: 3, saved: 0"),
    ),
    Edge(
        "replace.roll",
        COMPANY + losses("Rifles", "removed: 6, saved: 0"),
        rifles("ModelsReplaced", "men: 4"),
        rifles("ModelsReplaced", "men: 5"),
    ),
    Edge(
        "replace.roll",
        COMPANY + losses("Howitzer", "removed: 3, saved: 0"),
        red("ModelsReplaced", "unit: Howitzer, men: 2"),
        red("ModelsReplaced", "unit: Howitzer, men: 3"),
    ),
    Edge(
        "replace.size",
        COMPANY + losses("Rifles", "rolls: [1]"),
        rifles("ModelsReplaced", "men: 1"),
        rifles("ModelsReplaced", "men: 2"),
    ),
    Edge(
        "replace.new-unit",
        COMPANY + recruit(FRESH),
        close(1) + red("ModelsReplaced", "unit: Fresh, men: 1"),
        red("ModelsReplaced", "unit: Fresh, men: 1"),
    ),
    Edge("recruit.bonus", COMPANY, using(2), using(9)),
    Edge("recruit.bonus", COMPANY, using("2, 3"), using("2, 2")),
    Edge("recruit.bonus", COMPANY, using(4, unit("T", "armoured")), using(4)),
    Edge("recruit.bonus", COMPANY, using(2, unit("T", "team")), using(2, unit("T", "artillery"))),
    Edge("recruit.bonus", COMPANY + using(2), close(1) + using(2), using(2)),
    Edge(
        "recruit.bonus",
        HOME
        + small_company()
        + small_company().replace("Red", "Blue")
        + game()
        + using(2)
        + give("Blue", "2, 3"),
        using(3).replace("Red", "Blue"),
        using(2).replace("Red", "Blue"),
    ),
    Edge("recruit.quality", COMPANY, recruit(FRESH, "roll: 4"), recruit(FRESH, "roll: 5")),
    Edge(
        "recruit.quality",
        COMPANY,
        recruit(unit("N", quality="inexperienced"), "roll: 5"),
        recruit(unit("N"), "roll: 5"),
    ),
    Edge("unit.late", RECRUITED, deeds("Rifles"), deeds("Fresh")),
    Edge("unit.late", RECRUITED, army("Captain, Rifles"), army("Captain, Fresh")),
    Edge("unit.late", RECRUITED, losses("Rifles", "rolls: 1"), losses("Fresh", "rolls: 1")),
    Edge("unit.late", FOUGHT_ON, losses("Guards", "rolls: 1"), losses("Rifles", "rolls: 1")),
    Edge("unit.late", FOUGHT_ON, deeds("Rifles"), losses("Rifles", "rolls: 1")),
    Edge(
        "unit.painted-since",
        COMPANY + "- UnitPainted: {player: Red, unit: Rifles}\n",
        losses("Rifles", "rolls: 5"),
        losses("Rifles", "rolls: 4"),
    ),
]


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_one_entry_just_passes_and_one_trips(edge):
    edge.check()


def test_no_rule_is_without_an_edge():
    assert without_an_edge(COMPANY_SECTIONS, EDGES) == set()
