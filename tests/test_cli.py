import contextlib
import json
import os
import pty
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import jsonschema
import pytest
import yaml

import cli
import ledger
from projections.text.table_text import FORMATS
from tests.support import BOARD, COMMAND

GAMES = ["bolt-action", "custom", "fallout-factions", "malifaux"]
GAME = ["GamePlayed", "id=g1", "player=Red", "opponent=Blue", "result=win", "roll=3"]
BAD_CLAIM = "- TerritoryClaimed: {game: g9, player: Red, territories: [2]}"


def test_version(campaign):
    assert version("campaign-ledger") in campaign("--version").out


@pytest.mark.parametrize("name", GAMES)
def test_a_starter_passes_check_and_replaces_no_file(campaign, name):
    assert campaign("new", "club.yaml", "--rules", name).status == 0
    assert "0 refused, 0 waived, 0 warnings" in campaign("check", "club.yaml").err
    assert campaign("new", "club.yaml", "--rules", name).status == 2


@pytest.mark.slow
def test_the_demo_runs_again_and_ends_with_its_reports(campaign):
    assert campaign("demo", "--rules", "malifaux").status == 0
    run = campaign("demo")
    pages = run.out.split()[-4:]
    assert run.status == 0
    assert pages == [f"demo/{name}/report/index.html" for name in GAMES]
    assert all(Path(page).is_file() for page in pages)
    assert [ledger.replay(f"demo/{name}/club.db").refused for name in GAMES] == [set()] * 4


def test_the_demo_leaves_other_files_alone(campaign):
    mine = Path("demo/bolt-action/club.db")
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert (campaign("demo").status, mine.read_text()) == (2, "mine")


def test_record_prints_what_changed_and_a_receipt_that_verifies(campaign, club):
    run = campaign("record", club, *GAME, "--by", "Umpire")
    assert "Red gets 250 LP" in run.out
    assert campaign("verify", club, "--receipt", run.out.split()[-1]).status == 0


def test_record_reads_yaml_and_files_only_where_a_field_is_not_text(campaign, club):
    campaign("record", club, *GAME, "note=@nowhere", "venue=[upstairs]")
    Path("land.yaml").write_text("[2, 3]")
    for value in ("@land.yaml", "[4]"):
        claim = ["TerritoryClaimed", "game=g1", "player=Red", f"territories={value}"]
        assert campaign("record", club, *claim).status == 0
    game, *claims = ledger.replay(club).history.events[6:]
    assert (game.note, game.venue) == ("@nowhere", "[upstairs]")
    assert [each.territories for each in claims] == [("2", "3"), ("4",)]


def test_amend_unsets_a_field(campaign, club):
    campaign("record", club, *GAME)
    campaign("amend", club, "g1", "--unset", "roll", "--reason", "No photo", "--yes")
    assert ledger.replay(club).event(7).roll is None


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ("record club.db GamePlayd", 2, "Did you mean GamePlayed?"),
        ("record club.db WeekClosed week", 2, "field=value"),
        ("record club.db WeekClosed week=2", 1, "week.open"),
        ("record typo.db WeekClosed week=1", 2, "no ledger at typo.db"),
        ("void club.db g9 --reason x --yes", 1, "correction.target"),
        ("amend club.db 1 --reason x", 2, "FIELD=VALUE"),
        ("show typo.db", 2, "typo.db"),
        ("show club.db standing", 2, "Did you mean standings?"),
        ("audit club.db Rde", 2, "Did you mean Red?"),
        ("why club.db nothing", 2, "Nothing in this campaign"),
        ("rules bolt-acton", 2, "Did you mean bolt-action?"),
        ("report club.db postgresql://u:secret@localhost/db", 2, "A file or folder is needed"),
        ("demo postgresql://u:secret@localhost/db", 2, "A file or folder is needed"),
        ("export club.db out.doc", 2, ".xlsx"),
        ("export club.db out.yaml --until 3", 2, "--known-at"),
        ("export opening.yaml opening.yaml", 2, "would be lost"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_trace(campaign, club, arguments, status, told):
    files = {each: each.read_bytes() for each in Path().iterdir()}
    run = campaign(*arguments.split())
    assert (run.status, run.out) == (status, "")
    assert told in run.err
    assert {each: each.read_bytes() for each in Path().iterdir()} == files


def test_check_says_no_to_a_refused_event_and_show_only_counts_it(campaign, write):
    source = write("club.yaml", BOARD, BAD_CLAIM)
    checked, shown = campaign("check", source), campaign("show", source, "--format", "json")
    assert (checked.status, shown.status) == (1, 0)
    assert "club.yaml:11  refused  game.unknown" in checked.out
    assert "1 event is refused" in shown.err
    assert {"standings", "map", "games", "postings", "findings", "log"} <= shown.json.keys()


def test_long_work_has_a_progress_bar_only_on_a_terminal(campaign, write):
    prize = {"event": "BalanceAdjusted", "player": "Red", "amount": 1, "reason": "Prize"}
    campaign("export", write("club.yaml", BOARD), "long.jsonl")
    with Path("long.jsonl").open("a") as file:
        file.writelines([json.dumps(prize) + "\n"] * 20_000)
    screen, terminal = pty.openpty()
    show, shown = [*COMMAND, "show", "long.jsonl"], b""
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(show, stdout=subprocess.DEVNULL, stderr=terminal, env=environment):
        os.close(terminal)
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert b"Replaying" in shown
    assert shown.endswith(cli.ERASE_LINE_ABOVE.encode())
    assert subprocess.run(show, capture_output=True).stderr == b""


def test_help_imports_none_of_the_library():
    program = """import cli, sys
cli.run(["--help"])
sys.exit(repr({"ledger", "projections", "msgspec"} & set(sys.modules)))"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.stdout.split()[:2], ran.stderr) == (["Usage:", "campaign"], "set()\n")


def test_the_command_offers_each_format_of_the_library():
    assert cli.FORMATS == FORMATS


def as_an_editor_reads(text):
    return json.loads(json.dumps(yaml.safe_load(text), default=str))


@pytest.mark.parametrize("name", GAMES)
def test_the_schema_accepts_the_bundled_journals(campaign, name):
    schema, ruleset = campaign("rules", name, "--schema").json, ledger.rule_set(name)
    jsonschema.Draft202012Validator.check_schema(schema)
    for file in (ruleset.starter, *ruleset.demo.glob("*.yaml")):
        jsonschema.Draft202012Validator(schema).validate(
            as_an_editor_reads(file.read_text("utf-8"))
        )


@pytest.mark.parametrize(
    "entry",
    [
        "- WeekClose: {week: 1}",
        "- WeekClosed: {}",
        "- WeekClosed: {week: one}",
        "- WeekClosed: {week: 1, waive: [week.open]}",
        "- GamePlayed: {id: g, player: A, opponent: B, result: won}",
        "- CampaignStarted: {name: A, rules: bolt-action, start: 2019-05-13, options: {week: 1}}",
    ],
)
def test_the_schema_rejects_a_mistake(campaign, entry):
    validator = jsonschema.Draft202012Validator(campaign("rules", "bolt-action", "--schema").json)
    assert not validator.is_valid(as_an_editor_reads(entry))


def test_an_export_replaces_an_earlier_one_but_not_a_journal_kept_by_hand(campaign, club):
    campaign("export", club, "events.yaml")
    campaign("record", club, *GAME)
    assert campaign("export", club, "events.yaml").status == 0
    assert len(ledger.replay("events.yaml").history) == 7
    assert campaign("export", club, "opening.yaml").status == 2
    assert Path("opening.yaml").read_text() == BOARD.lstrip()
