import pytest
from hypothesis import given

from tests.ledger.files.saving import TEXT_SAVINGS, each_of
from tests.rules.importers.converting import converted, damaged, read_or_refused, refusal
from tests.rules.importers.test_bolt_action import price

LIST = """\
+++ Night Owls (Bolt Action) [1,465pts] +++

++ Reinforced Platoon (Armies of Nowhere) [9 Dice, 1,465pts] ++

+ Configuration +

Theatre Selector: 1940, The North

+ Headquarters [120pts] +

Officer [120pts]
. Captain [120pts]: Regular [110pts], Regular Soldier [10pts]

+ Infantry +

Café Squad [123pts]
. Regular NCO [13pts]: SMG [3pts]
. 8x Regular Soldier [80pts]: 8x Rifle
. Regular Soldier with LMG [30pts]
. . LMG [20pts]

Militia Squad [42pts]: 6x Inexperienced Soldier

+ Tanks +

Owl [1,170pts]: Veteran, Co-axial MMG
Command Vehicle rule [10pts]

++ Total: [1,465pts] ++

Created with BattleScribe
"""
UNITS = [
    ("Captain", "commander", "regular", 2, 120),
    ("Café Squad", "squad", "regular", 10, 123),
    ("Militia Squad", "squad", "inexperienced", 6, 42),
    ("Owl", "armoured", "veteran", 1, 1180),
]


def units(content):
    event, _ = converted(content, player="Red")
    return [(it.name, it.kind, it.quality, it.men, price(it)) for it in event.units]


@each_of(TEXT_SAVINGS)
def test_a_list_however_it_is_saved(save):
    assert units(save(LIST)) == UNITS


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"**{line}**" if line[:1] == "+" else line for line in LIST.split("\n")),
        "Here is my list, for Thursday:\n" + LIST.partition("\n")[2] + "Thanks, Red",
        LIST.replace("pts]", " pts]").replace("\n. . ", "\n.. ").replace("\n. ", "\n\u2022 "),
        LIST.replace(": Veteran, Co", "\nCategories: Tanks\nRules: Slow\nSelections: Veteran, Co"),
        LIST.replace("++ Total: [1,465pts] ++", ""),
    ],
)
def test_other_ways_to_print_it(text):
    assert units(text) == UNITS


def test_weapons_the_selector_and_the_total():
    event, remarks = converted(LIST, player="Red")
    assert [(it.name, it.cost) for it in event.units[1].weapons] == [("SMG", 3), ("LMG", 20)]
    assert event.selector == "1940, The North"
    assert "Night Owls has 4 units. They come to 1,465 points, as the file's own" in remarks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIST.partition("+ Tanks")[0], "own total is 1,465 points, but what it lists comes to 285"),
        pytest.param(LIST + "Rifle, " * 100_000, "100,000 lines and items", id="too long"),
        (LIST + LIST, ":32: This line has points, and comes after the total."),
        ("++ Platoon ++\n. 5x Soldier [50pts]", ':2: ". 5x Soldier [50pts]" is under no unit'),
    ],
)
def test_a_list_that_could_be_misread_names_the_cause(text, cause):
    assert cause in refusal(text, player="Red")


def test_it_serves_another_game():
    text = "++ Crew [14pts] ++\nBrute [9pts]\nThug [5pts]\n"
    event, _ = converted(text, "malifaux", player="Red")
    assert [(it.name, it.cost) for it in event.models] == [("Brute", 9), ("Thug", 5)]


@given(damaged(LIST))
def test_a_damaged_list_is_read_or_refused(content):
    read_or_refused(content, player="Red")


@pytest.mark.parametrize(
    ("rank", "kind"), [("First Lieutenant", "lieutenant"), ("Major", "commander")]
)
def test_a_rank_beside_its_men_is_the_officer_himself(rank, kind):
    text = f"++ Platoon ++\nOfficer [95pts]\n. {rank} [75pts]: Regular\n. 2x Soldier [20pts]"
    (unit,) = converted(text, player="Red")[0].units
    assert (unit.name, unit.kind, unit.cost, unit.men, unit.upgrades) == (rank, kind, 75, 3, ())
