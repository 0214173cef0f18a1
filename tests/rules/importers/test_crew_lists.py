import pytest
from hypothesis import given

from tests.ledger.files.saving import TEXT_SAVINGS, each_of
from tests.rules.importers.converting import converted, damaged, read_or_refused, refusal

CREW = "50 SS Guild Crew\nThe Boss + 4 Pool\n - Badge (1)\nZoë, the Brute (9)\nThug (4)\nThug (4)\n"
MODELS = [("Badge", 1), ("Zoë, the Brute", 9), ("Thug", 4), ("Thug", 4)]


def lines(content):
    event, _ = converted(content, "malifaux", player="Red")
    return [(model.name, model.cost) for model in event.models]


@each_of(TEXT_SAVINGS)
def test_a_crew_however_it_is_saved(save):
    assert lines(save(CREW)) == MODELS


@pytest.mark.parametrize(
    "text",
    [
        "Guild Crew - 50 - Scrap\nThe Boss -- 4 Pool\n+Badge [1]\nZoë, the Brute [9]\nThug [4] x2",
        "Faction: Guild\nLeader: Boss - Cache:(4)\nBadge 1ss\nZoë, the Brute 9ss\n2 Thug 4ss each",
        "- Badge (1)\n- Zoë, the Brute (9)\n- 2x Thug (4 each)\n(exported from a builder)",
        "My crew\n1. Badge - 1\n2. Zoë, the Brute: 9\n3. Thug x2 - 8\nPool: 4\nTotal: 18/50",
        "Hires:\nBadge (1 SS)\nZoë, the Brute (9 SS)\nThug x2 (4 SS)\nTotal 18 SS",
        "Leader: Boss (15)\nBadge (1)\nZoë, the Brute (9)\nTwo Thug (4 each)\nSpent: 18",
        "Leader:\nBoss (15)\nHires:\nBadge (1)\nZoë, the Brute (9)\nThug (4) x2\nTotal: 33",
        "Boss (Master) - 15ss\nBadge - 1\nZoë, the Brute - 9\nThug (4) x2\nRemaining - 32ss",
        "Red's Guild (50)\nBadge (1)\nZoë, the Brute (9)\nThug (4) x2\nSoulstones left (3)",
        "name\tcost\nBadge\t1\nZoë, the Brute\t9\nThug\t4\nThug\t4",
    ],
)
def test_other_ways_to_write_it(text):
    assert lines(text) == MODELS


def test_what_is_left_out_is_named():
    _, remarks = converted(CREW, "malifaux", player="Red")
    assert "4 models: 18 soulstones" in remarks
    assert "a leader is free: The Boss." in remarks
    assert '"50 SS Guild Crew"' in remarks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CREW + "Rat", ':7: "Rat" has no cost'),
        ("Size: 50 - Pool: 4\nLeader:\n The Boss\nHires:\n Thug\n Thug 2", '"Thug 2" has no cost'),
        ("Master: Boss\n9 Brute\n4 Thug", '"9 Brute" has no cost'),
        (CREW + "2x Rat (4)", ":7: Is 4 the cost of one Rat, or of all 2?"),
        ("Leader:\n Boss\nHires:\n Thug (4)\n" * 2, ":5: A second crew seems to begin here"),
        (CREW + "Total: 20", "own total is 20, but what it lists comes to 18"),
    ],
)
def test_a_list_that_could_be_misread_names_the_cause(text, cause):
    assert cause in refusal(text, "malifaux", player="Red")


def test_the_player_must_be_given():
    assert "--player NAME" in refusal(CREW, "malifaux")


@pytest.mark.parametrize(
    "text",
    [
        "- PlayerJoined:\n    player: Red\n    base: 1\n    leader: Boss (2)\n    leader_cache: 3",
        "Event,player,base,leader\nPlayerJoined,Red,1,Boss (2)",
    ],
)
def test_a_journal_is_no_crew_list(text):
    assert converted(text, "malifaux")[0].leader == "Boss (2)"


@given(damaged(CREW + "2x Rat (3)\nTotal: 24"))
def test_a_damaged_list_is_read_or_refused(content):
    read_or_refused(content, "malifaux", player="Red")


BUILT = """\
Night Shift (Guild)
Size: 50 - Pool: 4
Leader:
  The Boss, Old Hand
Totem(s):
  Lapdog
Hires:
  Brute (9)
  Thug (5)
References:
  Summoned Imp (4)
  Marker
"""


@each_of(TEXT_SAVINGS)
def test_the_crew_builders_text(save):
    assert lines(save(BUILT)) == [("Lapdog", 0), ("Brute", 9), ("Thug", 5)]


def test_only_the_hires_that_lack_a_cost_are_named():
    told = refusal(BUILT.replace(" (9)", "").replace(" (4)", ""), "malifaux", player="Red")
    assert told.endswith(':8: "Brute" has no cost. Write it as `Brute (COST)`.')
    assert "\n" not in told


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("Faction: Bayou\nLeader: Ma - Cache:(4)", ("Bayou", "Ma", 4)),
        ("Owls (Ten Thunders)\nLeader:\nMa\nHires:", ("Ten Thunders", "Ma", 0)),
        ("Red's crew (the best)\nMa + 6 Pool", (None, "Ma", 0)),
        ("Ma -- 3ss cache", (None, "Ma", 3)),
    ],
)
def test_a_starting_list_has_its_faction_leader_and_cache(head, expected):
    event, remarks = converted(f"{head}\nThug (4)", "malifaux", player="Red", event="CrewFormed")
    assert (event.faction, event.leader, event.leader_cache) == expected
    assert "a leader is free" not in remarks


def test_a_line_that_is_indented_under_a_model_is_its_upgrade():
    text = "Leader:\n  Boss\n    Cane (1)\nTotem(s):\n  Imp\n    Hat{}\n"
    text += "Hires:\n  Brute (9)\n\tCoat (2)\n"
    event, remarks = converted(text.format(" (2)"), "malifaux", player="Red")
    assert [model.cost for model in event.models] == [1, 0, 2, 9, 2]
    assert "2 models and 3 upgrades: 14 soulstones" in remarks
    assert '"Hat" has no cost' in refusal(text.format(""), "malifaux", player="Red")


@pytest.mark.parametrize("hire", ["Brute", "Brute (9)"])
def test_under_other_rules_the_option_is_named(hire):
    assert "--rules malifaux" in refusal(f"Leader:\n  Boss\nHires:\n  {hire}\n", "bolt-action")


@pytest.mark.parametrize(
    "text",
    [
        "Night Shift (14)\nLeader:\n Boss\nHires:\n Brute (9)\n Thug (5)",
        "Brute (9)\nThug (5)\nCrew cost: 14",
        "Brute (9)\nThug (5)\nTotal SS (14)\nScrip: 3",
    ],
)
def test_a_title_or_a_total_is_no_model(text):
    assert lines(text) == [("Brute", 9), ("Thug", 5)]


def test_a_line_that_may_be_a_sum_is_never_taken_in_silence():
    told = refusal(CREW + "Brute (9)\nAll told (27)", "malifaux", player="Red")
    assert ':8: "All told" may be a title or a total' in told
    _, remarks = converted("Brute (9)\nThug (5)\nImp (4)", "malifaux", player="Red")
    assert '"Brute" is a model, though it costs as much as all the rest' in remarks
