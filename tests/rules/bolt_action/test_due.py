"""What a campaign waits for, and that doing it is never refused."""

from collections import Counter

import pytest

import ledger
import projections
from rules.bolt_action import RULES
from tests.rules import rounds
from tests.rules.bolt_action.setups import (
    COMPANY,
    FRONT,
    HOME,
    army,
    claim,
    close,
    deeds,
    full_company,
    game,
    give,
    losses,
    option,
    recruit,
    red,
    unit,
)
from tests.support import BOARD, replayed, row, table

EVERYONE = ["Captain", "Rifles", "Guards", "Doc", "Howitzer", "Sherman"]


def lacking(*parts):
    rows = table(replayed(*parts), "due", event="ExperienceEarned")
    return [entry["unit"] for due in rows for entry in due["entries"]]


def test_a_claim_offers_the_land_that_is_legal_now():
    replay = replayed(FRONT, game(more="roll: 3"), claim(4))
    due = row(replay, "due", event="TerritoryClaimed", player="Red")
    assert due["entries"] == [{"game": "g1", "player": "Red"}]
    assert due["choices"] == {"territories": ["11", "12", "13", "14"]}
    assert due["until"] == "2019-05-19"


def test_a_claim_with_no_land_in_reach_offers_nothing_to_record():
    replay = replayed(BOARD, give("Gold", "2, 11"), game(more="roll: 1"))
    due = row(replay, "due", event="TerritoryClaimed")
    assert (due["entries"], due["choices"]) == ([], {})
    assert due["what"].endswith("No land is open to them now.")


def test_the_close_knows_its_week():
    due = row(replayed(BOARD, close(1)), "due")
    assert (due["player"], due["entries"], due["until"]) == (None, [{"week": 2}], "2019-05-26")


@pytest.mark.parametrize(
    ("entries", "units"),
    [
        ("", EVERYONE),
        (army("Captain, Rifles"), ["Captain", "Rifles"]),
        (army("Captain, Rifles") + deeds("Captain"), ["Rifles"]),
        (losses("Rifles", "rolls: 1"), EVERYONE),
        (losses("Captain", "rolls: 6"), EVERYONE[1:]),
        (losses("Captain", "rolls: 1"), EVERYONE[1:]),
        (red("UnitDisbanded", "unit: Captain") + recruit(unit("Captain")), EVERYONE[1:]),
        (red("PlayerLeft"), []),
        (close(1), []),
    ],
)
def test_experience_is_due_for_each_fielded_survivor(entries, units):
    assert lacking(COMPANY, entries) == units


def test_a_mercenary_owes_the_experience_and_the_sponsor_the_claim():
    replay = replayed(HOME, full_company(), game(more="roll: 1, hired_by: Green"))
    assert row(replay, "due", event="ExperienceEarned")["player"] == "Red"
    assert row(replay, "due", event="TerritoryClaimed")["player"] == "Green"


@pytest.mark.parametrize("weeks", [1, 8], ids=["the last week", "an earlier week"])
def test_the_bulletin_says_whose_point_a_closed_week_lacks(weeks):
    played = option("weeks", weeks) + army("Captain, Rifles, Doc") + deeds("Captain")
    told = "no point for surviving the game between Red and Blue for Red's Rifles and Doc."
    assert told in projections.bulletin(replayed(COMPANY, played, close(1)))
    for entries in (played, played + deeds("Rifles") + deeds("Doc") + close(1)):
        assert "for surviving" not in projections.bulletin(replayed(COMPANY, entries))


def test_a_company_that_is_formed_after_the_close_lacks_nothing():
    replay = replayed(HOME, game(), close(1), full_company())
    assert "for surviving" not in projections.bulletin(replay)


def start_something(replay, rng):
    """Games with lists and casualties, recruits and disputes, where the rules allow them."""
    if replay.campaign.ended or rng.random() < 0.6:
        return
    players = rng.sample(["Red", "Blue", "Green", "Gold"], 3)
    units = [living.name for living in replay.campaign.players["Red"].company.units]
    played = {
        "id": next(replay.history.free_ids()),
        "player": players[0],
        "opponent": players[1],
        "hired_by": rng.choice(["", "", "", players[2]]),
        "result": rng.choice(["win", "draw", "loss"]),
        "roll": rng.randint(1, 6),
    }
    reds = {"player": "Red", "game": rng.choice([*map(str, replay.campaign.games), "g1"][-3:])}
    bought = unit(f"N{len(replay.history)}", quality="inexperienced")
    name, fields = rng.choice(
        [
            *[("GamePlayed", played)] * 4,
            ("ArmyFielded", {**reds, "units": rng.sample(units, 4)}),
            ("CasualtyRolled", {**reds, "unit": rng.choice(units), "rolls": rng.randint(1, 6)}),
            ("RecruitRolled", {"player": "Red", "roll": 6, "unit": bought}),
            ("DisputeRaised", {"player": players[0], "reason": "Unfair"}),
        ]
    )
    event = ledger.parse_event(RULES, name, fields)
    if not any(finding.refuses for finding in replay.judge(event)):
        yield event


def reason(due, rng):
    return {"reason": "It stands"} if due.event == "RulingMade" else {}


def test_doing_only_what_is_due_is_never_refused(tmp_path, write):
    small = BOARD.replace("columns: 10\n    rows: 5", "columns: 5\n    rows: 10")
    opening = write("opening.yaml", small, option("weeks", 12), full_company())
    done = Counter()
    for seed in range(4):
        with ledger.Ledger.open(tmp_path / f"{seed}.db", create=True) as book:
            book.import_files(tmp_path / opening)
            done += rounds.play(book, seed, 60, start_something, reason)
            assert "unit.late" not in {
                finding.rule
                for finding in book.replay().findings
                if type(book.history.events[finding.position - 1]).__name__ == "ExperienceEarned"
            }
    assert set(done) == {
        "TerritoryClaimed",
        "ExperienceEarned",
        "GameConfirmed",
        "RulingMade",
        "WeekClosed",
    }
