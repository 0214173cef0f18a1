"""Fields describe themselves, and a problem or finding says which one it is about."""

import pytest
from msgspec import inspect

import ledger
import projections
from ledger.rulebook import Reporter
from ledger.values.descriptions import types_within
from rules import bolt_action, fallout_factions
from tests.support import BOARD, replayed

GAMES = ["bolt-action", "custom", "fallout-factions", "malifaux"]
RULES = bolt_action.RULES


def with_parts(struct):
    yield struct
    for field in ledger.fields_of(struct):
        parts = (each for each in types_within(field.type) if isinstance(each, inspect.StructType))
        yield from (inner for part in parts for inner in with_parts(part.cls))


@pytest.mark.parametrize("name", GAMES)
def test_every_field_has_a_label_and_help_in_the_reference_and_the_schema(name, campaign):
    ruleset = ledger.rule_set(name)
    schema = projections.journal_schema(ruleset)["$defs"]
    reference = campaign("rules", name).out
    for struct in {part for event in ruleset.event_types for part in with_parts(event)}:
        for field in ledger.fields_of(struct):
            declared = schema[f"{name}.{struct.__name__}"]["properties"][field.name]
            assert field.help, (struct, field.name)
            assert (declared["title"], declared["description"]) == (field.label, field.help)
            assert f"{field.name} ({field.label}): {field.help}" in reference
    for field in ledger.fields_of(ruleset.options):
        declared = schema[f"{name}.{ruleset.options.__name__}"]["properties"][field.name]
        assert (declared["title"], declared["description"]) == (field.label, field.help)
        assert field.help in reference


def test_a_field_says_what_it_refers_to_and_its_choices():
    fields = {field.name: field for field in ledger.fields_of(bolt_action.GamePlayed)}
    assert [fields[n].refers_to for n in ("hired_by", "capital", "venue")] == [
        "player",
        "territory",
        None,
    ]
    assert fields["result"].choices == ("win", "draw", "loss")
    assert (fields["result"].required, fields["roll"].required) == (True, False)


def test_only_the_organiser_reports_what_runs_the_campaign():
    events = {event for name in GAMES for event in ledger.rule_set(name).event_types}
    assert {event.__name__ for event in events if event.reporter() is Reporter.ORGANISER} == set(
        "CampaignStarted CampaignEnded OptionChanged EventVoided EventAmended BalanceAdjusted "
        "PlayerJoined PlayerLeft MapDrawn TerritoryAssigned WeekClosed TurnStarted "
        "RulingMade PostSettled WeekExtended ClaimReopened "
        "BalancesCarried CompanyCarried BenchCarried InjuryCarried".split()
    )
    assert bolt_action.TerritoryClaimed.reporter() is Reporter.PLAYER
    assert fallout_factions.GameEnded.reporter() is Reporter.EITHER_SIDE
    assert fallout_factions.ModelIncapacitated.reporter() is Reporter.EITHER_SIDE


def test_typed_text_becomes_an_event():
    typed = {"game": "g1", "Player": "Red", "territories": "2, 7-9", "note": ""}
    assert ledger.parse_event(RULES, "territory claimed", typed) == bolt_action.TerritoryClaimed(
        game="g1", player="Red", territories=("2", "7", "8", "9")
    )


def test_typed_text_never_names_a_file(tmp_path):
    (tmp_path / "land.yaml").write_text("[2, 3]")
    typed = {"game": "g1", "player": "Red", "territories": f"@{tmp_path}/land.yaml"}
    assert ledger.parse_event(RULES, "TerritoryClaimed", typed).territories == (
        typed["territories"],
    )


def test_a_problem_names_its_field_as_declared():
    typed = {"id": "g1", "player": "Red", "Result": "won!", "roll": "-1", "colour": "red"}
    with pytest.raises(ledger.MalformedError) as error:
        ledger.parse_event(RULES, "GamePlayed", typed)
    assert [problem.field for problem in error.value.problems] == [
        "result",
        "roll",
        None,
        "opponent",
    ]
    with pytest.raises(ledger.MalformedError) as error:
        replayed(BOARD, "- CompanyFormed: {player: Red, units: [{name: A, kind: squad, cost: 1}]}")
    assert [problem.field for problem in error.value.problems] == ["units"]


@pytest.mark.parametrize(
    ("fields", "rule", "field"),
    [
        ("player: Red, opponent: Nobody", "player.unknown", "opponent"),
        ("player: Nobody, opponent: Red", "player.unknown", "player"),
        ("player: Red, opponent: Blue, hired_by: Blue", "game.player", "hired_by"),
        ("player: Red, opponent: Blue, roll: 11, reroll: 2", "dice.range", "roll"),
        ("player: Red, opponent: Blue, roll: 2, reroll: 11", "dice.range", "reroll"),
        ("player: Red, opponent: Blue, capital: 99", "territory.unknown", "capital"),
        ("player: Red, opponent: Blue, date: 2019-06-01", "week.open", "date"),
    ],
)
def test_a_finding_names_the_field_at_fault(fields, rule, field):
    finding = replayed(BOARD, f"- GamePlayed: {{id: g1, result: win, {fields}}}").findings[0]
    assert (finding.rule, finding.field) == (rule, field)


def test_a_player_is_found_by_name_before_alias_and_never_by_a_shared_alias():
    replay = replayed(
        BOARD,
        "- PlayerJoined: {player: Teal, capital: 5, aliases: [Sam, Red, The Baron]}",
        "- PlayerJoined: {player: Pink, capital: 6, aliases: [Sam]}",
    )
    assert [projections.player_named(replay, n) for n in ("the baron", "RED")] == ["Teal", "Red"]
    with pytest.raises(ledger.UsageError, match="Teal or Pink"):
        projections.player_named(replay, "sam")
