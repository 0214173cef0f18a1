"""Land that a ruling leaves owed stays due, and its player chooses it."""

import pytest

import ledger
import projections
from ledger import Draft, Person
from tests.campaigns import stored
from tests.support import BOARD, replayed

LINE = "- MapDrawn: {grid: square, columns: 10, rows: 1}"
JOURNALS = {
    "bolt-action": BOARD
    + """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: loss, roll: 2}
- WeekClosed: {week: 1}
""",
    "custom": f"""
- CampaignStarted: {{name: Test, rules: custom, start: 2019-05-13}}
{LINE}
- PlayerJoined: {{player: Red, home: 1}}
- PlayerJoined: {{player: Blue, home: 10}}
- GamePlayed: {{id: g1, player: Red, opponent: Blue, result: loss}}
- WeekClosed: {{week: 1}}
""",
    "malifaux": f"""
- CampaignStarted: {{name: Test, rules: malifaux, start: 2019-05-13}}
{LINE}
- PlayerJoined: {{player: Red, base: 1}}
- PlayerJoined: {{player: Blue, base: 10}}
- TurnStarted: {{missions: [{{story: 2C, schemes: [4C, 5T], loot: 3T}}]}}
- GamePlayed: {{id: g1, player: Red, opponent: Blue, result: loss, mission: 1}}
- TurnStarted: {{missions: [{{story: 2C, schemes: [4C, 5T], loot: 3T}}]}}
""",
}


SLIP = ledger.EventAmended(target="g1", set={"result": "win"}, reason="The wrong way round")


def planned(book, folder):
    plan = book.submit(SLIP, answers={"settle": "trim"}, agree=lambda _: False).proposal
    ledger.write_plan(plan.events, folder / "plan.yaml")
    book.import_files(folder / "plan.yaml", settle="trim")


WAYS = {
    "settled": lambda book, _: book.append(SLIP, settle="trim"),
    "ruled": lambda book, _: book.commit(book.propose(SLIP).as_ruling("trim")),
    "planned": planned,
}


@pytest.fixture(params=WAYS)
def correct(request):
    return WAYS[request.param]


@pytest.fixture(params=JOURNALS)
def book(request, tmp_path, correct):
    (tmp_path / "club.yaml").write_text(JOURNALS[request.param], "utf-8")
    with ledger.Ledger.open(tmp_path / "club.db", create=True) as book:
        book.import_files(tmp_path / "club.yaml")
        correct(book, tmp_path)
        yield book


def claim(book, *land):
    fields = {"game": "g1", "player": "Red", "territories": land}
    return book.submit(Draft("TerritoryClaimed", fields), by=Person.player(book.replay(), "Red"))


def claims_due(book):
    due = projections.due_from(book.replay(), "Red")
    return [row.game for row in due if row.event == "TerritoryClaimed"]


def test_it_is_due_until_the_player_has_taken_what_they_are_owed(book):
    assert claims_due(book) == ["g1"]
    assert isinstance(claim(book, 2, 3), ledger.Refused)

    assert isinstance(claim(book, 2), ledger.Stored)

    assert claims_due(book) == []
    assert isinstance(claim(book, 3), ledger.Refused)


def test_it_lapses_again_if_the_ruling_is_undone(book):
    book.void(book.replay().ruling_of(len(book)), "It was right", settle="trim")

    assert claims_due(book) == []
    assert isinstance(claim(book, 2), ledger.Refused)


@pytest.mark.parametrize(
    ("game", "end"),
    [
        ("malifaux", "- CampaignEnded: {}"),
        ("custom", "- OptionChanged: {option: rewards, value: []}\n- CampaignEnded: {}"),
        ("bolt-action", "- OptionChanged: {option: weeks, value: 2}\n- WeekClosed: {week: 2}"),
    ],
)
def test_land_that_is_granted_after_the_end_counts_for_the_winner(game, end):
    events = replayed(JOURNALS[game], end).history.events
    with stored(events) as book:
        owed = [debt.sentence for debt in book.propose(SLIP).as_ruling("trim").owed]
        book.submit(SLIP, answers={"settle": "trim", "owed": owed})
        first, *others = projections.rows(book.replay(), "standings")

    assert (first["player"], first["territories"] > 1, first["winner"]) == ("Red", True, True)
    assert not any(row["winner"] for row in others)
