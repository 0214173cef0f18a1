"""Every option is wired to its rule: another figure gives another campaign."""

import pytest

from ledger.rulebook import Options
from rules.fallout_factions.options import FalloutOptions
from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    end,
    entry,
    g1,
    in_round,
    option,
    played,
    prime,
    sit_out,
    start,
)
from tests.support import replayed, table

TOUR = "".join(
    [
        start("location: Diamond City"),
        g1("ScenarioRolled", "roll: 7, scouting: {Red: 3, Blue: 2}"),
        g1("ScenarioChosen", "player: Red, scenario: Skirmish"),
        sit_out("Red", "R1, R2, R3"),
        g1("ChemsPurchased", "player: Red, rolls: [10, 1], chems: {Rad-X: 3}"),
    ]
)
TIED = start("location: Wasteland", "Blue", "Gold") + g1("ReputationRolledOff", "loser: Blue")
WASTELAND = start("location: Wasteland") + g1("ScenarioRolled", "roll: 5")
SABOTAGED = "".join(
    [
        SABOTAGE,
        g1(
            "BattlefieldSet",
            "major_terrain: 4, objectives: [[9, 18], [15, 14], [21, 10], [27, 6.5]]"
            ", search: [[18, 20], [30, 20], [24, 20], [30, 14]]",
        ),
        g1("CrewDeployed", "player: Blue, forward: [B1, B2], groups: [[Chief, Doc], [B3]]"),
        prime(1, 2, 3),
        in_round(2),
        g1("TokenDetonated", "token: 1"),
        g1("ReinforcementsArrived", "group: 1"),
        g1("ExplosivesTested", "token: 2, hits: 1"),
        g1("ExplosivesTested", "token: 3, hits: 2"),
        in_round(3),
        end(),
    ]
)
FLED = SABOTAGE + end("primed: 3, retreated: Red")
KIDNAPPED = "".join(
    [
        KIDNAP,
        g1("BattlefieldSet", "search: [[0, 24], [5, 24], [36, 0], [31, 0], [23, 0]]"),
        g1("CrewDeployed", "player: Blue, forward: [Doc]"),
        *map(in_round, (2, 3, 4)),
        end("kidnapped: [Doc, Chief], retreated: Red"),
        g1("CaptiveResolved", "model: Doc, choice: ransom"),
        g1("CaptiveResolved", "model: Chief, choice: interrogate"),
    ]
)
RESCUED = KIDNAP + end("champions_out: 2")

HOUSE_RULES = {
    TOUR: "die=8 first_clash_games=2 scouting_limit=2 skirmish_to=8 playing_share=60"
    " leg_up_step=40 bonus_ploy_limit=0 ploys_per_tier=2 chem_dice_per_tier=2 dose_limit=2"
    " chem_prices={}",
    entry("StoryActionTaken", "player: Red, action: Scout") * 2: "story_actions=1",
    TIED: "roll_off_penalty=2",
    WASTELAND: "skirmish_from=6 trapped_gap=65",
    SABOTAGED: "board_width=48 board_depth=36 major_terrain=5 token_spacing=6 forward_health=2"
    " sabotage_rounds=2 sabotage_objectives=5 sabotage_search_tokens=3 sabotage_setup_radius=8"
    " line_tolerance=0.25 group_difference=0 reinforcements_round=3 short_fuse_round=3"
    " defuse_hits=3 harm_hits=2 primed_points=3 safe_points=2 sabotage_control=2"
    " sabotage_control_lost=1 detonation_parts=3",
    FLED: "sabotage_retreat_points=5 free_modifications=0",
    KIDNAPPED: "retreat_loses=yes kidnap_rounds=3 kidnap_search_tokens=4 kidnap_setup_radius=19"
    " forward_champions=2 captive_points=4 kidnap_retreat_points=2 kidnap_control=2"
    " ransom_caps=25 interrogation_xp=2 free_recuperations=0",
    RESCUED: "rescue_points=2 rescue_points_limit=5 no_captives_xp=2",
}
CASES = {rule: game for game, rules in HOUSE_RULES.items() for rule in rules.split()}


def seen(replay):
    tables = (table(replay, name) for name in ("standings", "games", "tokens"))
    return [each.rule for each in replay.findings], *tables


@pytest.mark.parametrize("rule", CASES)
def test_a_house_rule_changes_the_game(rule):
    assert seen(replayed(CREWS, option(*rule.split("=")), CASES[rule])) != seen(played(CASES[rule]))


def test_every_option_has_a_house_rule():
    own = set(FalloutOptions.__struct_fields__) - set(Options.__struct_fields__)
    assert {rule.partition("=")[0] for rule in CASES} == own
