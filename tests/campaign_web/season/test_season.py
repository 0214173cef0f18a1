"""Seeded seasons of a club, through the pages. `SEASONS=50` plays more of the long ones."""

import os

import pytest

from campaign_web.forms import receipts
from ledger.rulebook.fair_play import Secret
from ledger.write import proposal, questions, transaction
from ledger.write.outcomes import Stored
from ledger.write.questions import duplicates
from tests.campaign_web.season import checks
from tests.campaign_web.season.bolt_action import BoltAction
from tests.campaign_web.season.fallout_factions import FalloutFactions
from tests.campaign_web.season.malifaux import Malifaux

SHORT = {BoltAction: 3, FalloutFactions: 3, Malifaux: 4}
"""The weeks that it takes for each way of telling a battle to be used."""


@pytest.mark.slow
@pytest.mark.parametrize("game", SHORT)
def test_a_short_season(game, tmp_path):
    game(tmp_path, seed=0).run(SHORT[game])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("SEASONS", "1"))))
@pytest.mark.parametrize("game", SHORT)
def test_a_long_season(game, seed, tmp_path):
    season = game(tmp_path, seed)
    season.run(3 * SHORT[game])
    assert seed > 1 or all(season.occurred[what] for what in game.likely), season.occurred


def no_duplicate_question(patch):
    others = [ask for ask in questions.QUESTIONS if ask is not duplicates.it_may_be_in_already]
    patch.setattr(transaction, "QUESTIONS", others)


def no_seal(patch):
    patch.setattr(transaction, "to_hold", lambda *_: None)


def no_guard(patch):
    concerns = proposal.Guarding.concerns
    patch.setattr(
        proposal.Guarding,
        "concerns",
        lambda *given: [each for each in concerns(*given) if each.kind is Secret],
    )


def anyone_may_take_back(patch):
    patch.setattr("ledger.write.rights.require_undoable", lambda *_: None)


def saved_for_a_lapsed_repeat(patch):
    patch.setattr(Stored, "lapsed", {})
    # The page's own look at whether all of the write's entries stand.
    patch.setattr(receipts, "all", lambda _: True, raising=False)


def owed_land_left_out_of_the_preview(patch):
    patch.setattr("campaign_web.forms.ruling_form.replace", lambda settlement, **_: settlement)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("put_back", "game", "error"),
    [
        (no_duplicate_question, BoltAction, checks.MiscountedError),
        (no_seal, Malifaux, checks.LeakedError),
        (no_guard, FalloutFactions, checks.TakenError),
        (anyone_may_take_back, Malifaux, checks.TakenError),
        (saved_for_a_lapsed_repeat, Malifaux, checks.UntrueError),
        (owed_land_left_out_of_the_preview, BoltAction, checks.UntrueError),
    ],
)
def test_a_fault_that_is_put_back_is_caught(put_back, game, error, monkeypatch, tmp_path):
    put_back(monkeypatch)
    with pytest.raises(error):
        game(tmp_path, seed=0).run(SHORT[game])
