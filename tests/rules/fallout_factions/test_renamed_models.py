"""A renamed model keeps its place and history, and its old names go on meaning it."""

import pytest

import ledger
import projections
from tests.campaigns import stored
from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    against_last,
    down,
    end,
    entry,
    g1,
    played,
)
from tests.support import replayed, table


def rename(old, new):
    return entry("ModelRenamed", f"player: Blue, model: {old}, name: {new}")


RENAME = rename("Doc", "Bones")
GAME = KIDNAP + down("Doc") + g1("ChampionKidnapped", "model: Doc") + end("kidnapped: [Doc]")
STORY = (
    g1("CaptiveResolved", "model: Doc, choice: ransom")
    + g1("ModelInjured", "player: Blue, model: Doc, absent_for: 2, rating: 60")
    + entry("StoryActionTaken", "player: Blue, action: Recuperate, model: Doc, free: true")
)


@pytest.mark.parametrize("name", ["Doc", "Bones"])
@pytest.mark.parametrize(
    ("before", "after"), [("", GAME + STORY), (GAME, STORY)], ids=["early", "late"]
)
def test_only_the_name_changes(before, after, name):
    kept, renamed = played(before, after), played(before, RENAME, after.replace("Doc", name))
    for each in ("roster", "standings", "injuries", "games"):
        assert str(table(renamed, each)).replace("Bones", "Doc") == str(table(kept, each))


@pytest.mark.parametrize("name", ["Doc", "Bones"])
def test_either_name_gives_its_whole_history(name):
    story = projections.why(played(GAME, RENAME, STORY), name)
    assert all(words in story for words in ("carries off", "is now called Bones", "Rating 60"))


@pytest.mark.parametrize(
    "taking",
    [
        rename("Chief", "doc"),
        rename("Chief", "Bones"),
        entry("ModelRecruited", "player: Blue, model: {name: Doc, role: grunt, rating: 1}"),
    ],
)
def test_no_other_model_takes_a_name_that_means_it(taking):
    assert against_last(RENAME, taking) == {"model.duplicate"}


def test_a_rename_that_is_put_before_a_game_voids_nothing_and_owes_nothing():
    with stored(replayed(CREWS, GAME).history.events) as book:
        fields = {"player": "Blue", "model": "Doc", "name": "Bones", "before": "g1"}
        proposal = book.propose(ledger.Draft("ModelRenamed", fields))
        assert (proposal.reaches_back, proposal.fallen, proposal.owed) == (True, set(), ())
