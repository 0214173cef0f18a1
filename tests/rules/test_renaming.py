"""A player's units and models go with them to a new name, in every game."""

import pytest

import projections
from tests.rules.bolt_action.setups import COMPANY, red
from tests.rules.fallout_factions.support import CREWS, change
from tests.rules.malifaux.town import TOWN, add
from tests.support import journal, replayed

RENAME = "- PlayerRenamed: {player: Red, name: Rose}"
GAMES = {
    "bolt-action": (COMPANY, "Rifles", red("UnitPainted", "unit: Rifles")),
    "fallout-factions": (CREWS, "Ace", change("Ace", "rating: 5", "Red")),
    "malifaux": (journal(TOWN, add("Red", Ogre=1)), "Ogre", add("Red", Ogre=0)),
}


@pytest.mark.parametrize(("opening", "model", "later"), GAMES.values(), ids=GAMES)
def test_a_model_has_one_history_under_its_owner_s_new_name(opening, model, later):
    kept = projections.why(
        replayed(opening, "- PlayerRenamed: {player: Red, aliases: R}", later), model
    )
    replay = replayed(opening, RENAME, later)
    assert not replay.refused
    assert projections.why(replay, model).replace("Rose", "Red") == kept
    assert "Red" not in " ".join(projections.rows(replay, "log")[-1].caused)
