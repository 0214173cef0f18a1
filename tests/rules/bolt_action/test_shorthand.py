"""The rulebook's words for features, and HQs without slots, however they reach a campaign."""

import pytest

import ledger
from rules.bolt_action import RULES, MapDrawn
from tests.support import BOARD, replayed, row, said

START = "- CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}"
MAP = "- MapDrawn: {%s grid: square, columns: 4, rows: 1, features: {%s}}"
KINDS = "squad lieutenant commander squad squad team lieutenant squad squad squad squad"


def company(kinds=KINDS, more="", first=""):
    units = ", ".join(
        f"{{name: U{n}, kind: {kind}, quality: regular, cost: 50, {'' if n > 1 else first}}}"
        for n, kind in enumerate(kinds.split(), 1)
    )
    return f"- CompanyFormed: {{id: c, player: Red, units: [{units}], {more}}}"


def slots(replay):
    return [unit.slot for unit in replay.event(replay.history.position("c")).units]


def features(replay, territory):
    return row(replay, "map", territory=territory)["features"]


@pytest.mark.parametrize(
    ("word", "feature"),
    [
        ("Sea Port", "port"),
        ("sea-ports", "port"),
        ("Ports", "port"),
        ("Train Depot", "depot"),
        ("train_depots", "depot"),
        ("depots", "depot"),
        ("Cities", "city"),
        ("Air Bases", "airbase"),
        ("fields", "field"),
        ("Factories", "factory"),
    ],
)
def test_a_feature_has_other_words(word, feature):
    replay = replayed(START, MAP % ("", f"{word}: [1], {feature}: [2]"))
    assert said(replay) == {}
    assert features(replay, "1") == features(replay, "2") == [feature]


def test_the_first_of_each_kind_make_up_the_hqs():
    replay = replayed(BOARD, company())
    top, platoon = "company-hq", "platoon-hq"
    assert said(replay) == {}
    assert slots(replay) == [top, platoon, top, top, platoon, None, *[platoon] * 4, None]


@pytest.mark.parametrize(
    ("entry", "severity"),
    [
        (company(KINDS.replace("commander", "team")), "refused"),
        (company(first="slot: Platoon HQ"), "refused"),
        (company(more="waive: [company.hq], note: Partisans"), "waived"),
    ],
    ids=["too few", "one is named", "waived"],
)
def test_no_slot_is_implied(entry, severity):
    replay = replayed(BOARD, entry)
    assert said(replay) == {"company.hq": severity}
    assert slots(replay)[1:] == [None] * 10


def test_a_program_may_use_a_shorthand(campaign, write):
    campaign("import", "club.db", write("start.yaml", START))
    drawn = MapDrawn(grid="square", columns=4, rows=1, features={"Sea Port": ("1",)})
    with ledger.Ledger.open("club.db") as book:
        assert book.replay().judge(drawn) == []
        book.append(drawn)
        assert book.history.events[-1].features == {"port": ("1",)}
    typed = {"borders": "{a: [b]}", "features": "{Cities: a}"}
    assert ledger.parse_event(RULES, "MapDrawn", typed).features == {"city": ("a",)}


@pytest.mark.parametrize("change", ["features: {Sea Port: [3]}", "features.Sea Port: [3]"])
def test_an_amendment_may_use_a_shorthand(campaign, write, change):
    opening = START, MAP % ("", "Cities: [1]")
    amendment = f"- EventAmended: {{target: 2, set: {{{change}}}, reason: Missed}}"
    assert features(replayed(*opening, amendment), "3") == ["port"]
    campaign("import", "club.db", write("opening.yaml", *opening))
    tried = ledger.with_files(ledger.replay("club.db"), write("fix.yaml", amendment))
    assert features(tried, "3") == ["port"]
    for _ in range(2):
        assert campaign("import", "club.db", "fix.yaml", "-y").status == 0
    stored = ledger.replay("club.db")
    assert (len(stored.history), features(stored, "3")) == (3, ["port"])


def test_a_granted_dispute_may_use_a_shorthand(campaign, write):
    rest = """
    - PlayerJoined: {player: Red, capital: 1}
    - DisputeRaised: {player: Red, reason: Missed, target: 2, set: {features: {Ports: [3]}}}
    """
    campaign("import", "club.db", write("opening.yaml", START, MAP % ("", ""), rest))
    assert campaign("grant", "club.db", "4", "--reason", "So it is", "-y").status == 0
    assert features(ledger.replay("club.db"), "3") == ["port"]


def test_an_entry_with_a_shorthand_is_known_again(campaign, write):
    whole = write("whole.yaml", BOARD, company())
    campaign("import", "club.db", whole)
    campaign("export", "club.db", "export.yaml")
    campaign("import", "copy.db", "export.yaml")
    for name in ("club.db", "copy.db"):
        for file in (whole, "export.yaml", write("alone.yaml", company())):
            assert campaign("import", name, file).status == 0
        assert len(ledger.replay(name).history) == 7


def test_a_changed_entry_is_told_without_its_shorthand(campaign, write):
    campaign("import", "club.db", write("whole.yaml", BOARD, company()))
    changed = write("whole.yaml", BOARD, company(first="painted: true"))
    complaint = campaign("import", "club.db", changed).err
    assert "units.U1.painted=true" in complaint
    assert "slot" not in complaint
