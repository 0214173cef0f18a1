"""An event is named as a cause only if the refusal rests on it."""

import pytest

import ledger
import projections
from ledger.engine.fold import Fold
from ledger.engine.history import Origin
from tests.campaigns import replay_of
from tests.simulations import SIMULATIONS, simulated
from tests.support import BOARD, replayed

COMPANY = """
- CompanyFormed:
    player: Red
    waive: [company.hq]
    note: A test
    units: [{name: Rifles, kind: squad, quality: regular, cost: 50, men: 5}]
"""


def refused_without(replay, position):
    others = [at for at in replay.positions if at != position]
    return Fold(replay.ruleset, replay.history.timeline).run(others).refused


def check_causes(before, after):
    """Gives how many causes it checked, the write itself aside."""
    new = range(len(before.history) + 1, len(after.history) + 1)
    written = {after.target_of(at) or at for at in new}
    checked = 0
    for knock_on in projections.compare(before, after).knock_ons:
        *links, root = (cause.position for cause in knock_on.causes)
        assert root in written
        for link in links:
            fates = [
                (
                    knock_on.position in refused_without(replay, link),
                    knock_on.position in replay.refused,
                )
                for replay in (before, after)
            ]
            assert any(without != with_it for without, with_it in fates), (knock_on, link)
        checked += len(links)
    return checked


def followed_by(replay, *events):
    return ledger.Replay(replay.history.followed_by(events, [Origin()] * len(events)))


@pytest.mark.parametrize("game", SIMULATIONS)
@pytest.mark.slow
def test_each_cause_is_one_that_the_refusal_rests_on(game):
    checked = 0
    for seed in range(12):
        events, correction = simulated(game, seed)
        before = replay_of(events)
        joined = next(
            at for at, event in enumerate(events, 1) if type(event).__name__ == "PlayerJoined"
        )
        renamed = ledger.EventAmended(target=joined, set={"player": "Another"}, reason="A slip")
        for event in (correction, renamed):
            checked += check_causes(before, followed_by(before, event))
    assert checked


def test_a_player_amended_to_another_name_is_the_cause_and_the_remedy_is_named():
    game = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}"
    before = replayed(BOARD, COMPANY, game)
    after = followed_by(
        before, ledger.EventAmended(target=3, set={"player": "Pink"}, reason="Slip")
    )
    _, of_the_game = projections.compare(before, after).knock_ons
    assert [cause.position for cause in of_the_game.causes] == [3]
    assert "record PlayerRenamed instead" in of_the_game.refusals[0].message


def test_a_back_dated_loss_is_not_blamed_on_a_bystander():
    played = """
    - GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
    - UnitPainted: {player: Red, unit: Rifles, date: 2019-05-15}
    - ExperienceEarned: {game: g1, player: Red, unit: Rifles, date: 2019-05-16}
    """
    died = """
    - CasualtyRolled: {game: g1, player: Red, unit: Rifles, removed: 5, saved: 0, date: 2019-05-14}
    """
    difference = projections.compare(
        replayed(BOARD, COMPANY, played), replayed(BOARD, COMPANY, played, died)
    )
    causes = {
        each.position: [cause.position for cause in each.causes] for each in difference.knock_ons
    }
    assert causes == {9: [11], 10: [11]}


def test_an_event_that_is_only_needed_is_no_cause(tmp_path):
    """Without its game's end an injury is refused, but not for the model's being dead."""
    ledger.lay_out_demo(ledger.rule_set("fallout-factions"), tmp_path)
    before = ledger.replay(tmp_path / "fallout-factions" / "campaign.yaml")
    fields = {"game": "g1", "player": "Lamplight", "model": "Tallow", "dead": "yes"}
    death = ledger.parse_event(before.ruleset, "ModelInjured", fields | {"date": "2027-03-04"})
    after = followed_by(before, death)
    causes = [c for each in projections.compare(before, after).knock_ons for c in each.causes]
    assert len(causes) > 10
    assert not [cause for cause in causes if "turns out differently" in cause.sentence]
