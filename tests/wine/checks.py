"""The installed command on Windows, as Wine has it. `make wine` sets that up and runs these."""

import ast
import json
import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

import ledger
from ledger import Ledger
from tests.ledger.values.test_shell import AWKWARD
from tests.support import BOARD

PREFIX = Path(os.environ["WINEPREFIX"])
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
PLAYED = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3, 4]}
"""


def run(*command, status=0):
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def campaign(*arguments, status=0):
    return run("wine", "campaign", *arguments, status=status)


@contextmanager
def running(*command):
    with subprocess.Popen(["wine", *command], **PIPES, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week1.yaml").write_text(BOARD)
    Path("week2.yaml").write_text(PLAYED)
    with Ledger.open("club.db", create=True) as book:
        book.import_files("week1.yaml", "week2.yaml")


def events(file="club.db"):
    return ledger.verify(file).replay.history.events


def test_the_demo():
    campaign("demo")
    assert len(list(Path("demo").glob("*/report/map.png"))) == 3


@pytest.mark.parametrize("reason", ["~", "%PATH%", "*"])
def test_a_ruling_keeps_its_reason_as_typed(reason):
    campaign("amend", "club.db", "g1", "result=loss", "--settle", "trim", "--reason", reason, "-y")
    assert [each.reason for each in events() if isinstance(each, ledger.RulingMade)] == [reason]


def test_a_ledger_on_a_share_is_made_from_wildcards_and_never_replaced(tmp_path):
    # Wine takes a share from this folder, with no network.
    share = PREFIX / "dosdevices/unc/nas/club"
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)
    campaign("import", r"\\nas\club\shared.db", "week*.yaml")
    assert "The chain holds" in campaign("verify", r"\\nas\club\shared.db")
    Path("shared.db").rename("shared.sqlite")
    assert "holds a campaign" in campaign(
        "export", "club.db", r"\\nas\club\shared.sqlite", status=2
    )
    assert events("shared.sqlite") == events()


def in_cmd(line):
    Path("pasted.bat").write_text(f"@{line}\r\n", "utf-8")
    return run("wine", "cmd", "/c", "pasted.bat")


def in_powershell(line):
    """Linux's build, passing arguments in the old way of Windows PowerShell 5.1."""
    Path("pasted.ps1").write_text(f"$PSNativeCommandArgumentPassing = 'Legacy'\nwine {line}")
    return run("pwsh", "-NoProfile", "-File", "pasted.ps1")


@pytest.mark.parametrize("paste", [in_cmd, in_powershell])
def test_a_suggested_command_stores_its_words(paste):
    # A batch file is not read as Unicode, though a prompt is.
    words = [word for word in AWKWARD if word.strip() and (word.isascii() or paste is not in_cmd)]
    fields = {"player": "Pink", "capital": "25", "aliases": words, "note": "".join(words)}
    Path("fields.json").write_text(json.dumps(fields))
    program = (
        "import json, ledger; from rules.bolt_action.events import PlayerJoined;"
        "event = PlayerJoined(**json.load(open('fields.json')));"
        "print(ascii(ledger.commands_for(ledger.Suggestion('', (event,)), 'club.db')[0]))"
    )
    paste(ast.literal_eval(run("wine", "python", "-c", program)))
    assert (list(events()[-1].aliases), events()[-1].note) == (words, fields["note"])


def test_a_player_signs_in_to_the_server_and_records_an_event():
    with running("campaign", "serve", "club.db", "--port", "0") as server:
        assert "/join/" in server.stdout.readline()
        address = server.stdout.readline().split()[-1]
        link = campaign("invite", "club.db", "Red", "--url", address).strip()
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

        def fetch(url, form=None):
            with browser.open(url, form and urlencode(form).encode(), timeout=120) as response:
                return response.read()

        assert b"Sign out" in fetch(link, {"tap": ""})
        assert b"Blue" in fetch(f"{address}/index.html")
        assert fetch(f"{address}/map.png").startswith(b"\x89PNG")
        url = f"{address}/record/LogisticsSpent"
        key = re.search(r'name="_key" value="(.+?)"', fetch(url).decode())[1]
        fetch(url, {"_key": key, "amount": "60"})
    assert (events()[-1].amount, events()[-1].by) == (60, "Red")


def test_a_closed_pipe():
    program = (
        "import os, subprocess, sys; reading, writing = os.pipe(); os.close(reading);"
        "sys.exit(subprocess.call(sys.argv[1:], stdout=writing))"
    )
    void = ["campaign", "void", "club.db", "8", "--reason", "No", "--yes"]
    assert run("wine", "python", "-c", program, *void).startswith("Stored. Receipt: 9:")


def test_a_workbook_that_is_held_open():
    campaign("export", "club.db", "tables.xlsx")
    program = "held = open('tables.xlsx', 'rb+'); print(flush=True); input()"
    with running("python", "-c", program) as holder:
        holder.stdout.readline()
        assert "open in Excel" in campaign("export", "club.db", "tables.xlsx", status=2)
        holder.communicate("\n")
    campaign("export", "club.db", "tables.xlsx")
