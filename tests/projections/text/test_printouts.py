"""What `--output` may replace."""

import json
from pathlib import Path

import pytest

from tests.ledger.files.saving import sample
from tests.rules.importers.converting import model, roster

DISPUTE = Path(__file__).parent.parent / "disputes" / "dispute.yaml"
KEPT = {
    "a journal": "- WeekClosed: {week: 1}\n",
    "a half-written one": "# Mine\n- GamePlayed: {id: g1, player: \n",
    "one that quotes a printout": "# Week 2. See g1 (event 7).\n- WeekClosed: {week: 2}\n",
    "one with an arrow": "- WeekClosed:\n  note: Red -> Blue\n  week: 2\n",
    "JSON Lines": '{"event": "WeekClosed", "week": 1}\n',
    "a sheet of events": sample("journal.csv"),
    "a sheet with no event column": "player;amount\nRed;5\n",
    "a results sheet": "Player 1,Player 2,Winner\nRed,Blue,Red\n",
    "a player's own sheet": "date,what,earned,spent\n22/12/26,x,250,\n",
    "a thread": "Red\n12/22/26, Shop, Blue, Win, 4, Territories: 4, 12\n",
    "a chat": "[22.12.26, 21:04] Red: Won against Blue\n",
    "a map": "territory,neighbours\nDocks,Market\n",
    "a roster": json.dumps(roster(model("Moth", 5))),
    "a crew with no costs": "Leader:\n  Boss\nHires:\n  Thug\n",
    "a post with a month": "Red\nMay 16, Blue, Win, 4, Territories: 2, 3\n",
    "an undated thread": "Red: beat Blue\nBlue: lost to Red\n",
    "a list of members": "name,email,phone\nRed,red@example.org,555\n",
    "an export with a column added": "player,account,balance,paid\nRed,lp,5,yes\n",
    "house rules": "# House rules\n\nRerolls\n-------\n\n| Roll | Means |\n| --- | --- |\n",
    "a table with news under it": "| rank | player |\n| --: | --- |\n| 1 | Red |\n\n## News\n",
    "a checklist": "To do\n  [ ] Book the hall\n",
    "saved links": "http://127.0.0.1:8000/enter#abc\n",
    "a drawing": '<svg xmlns="http://www.w3.org/2000/svg"/>\n',
    "a document": "{\\rtf1 Minutes}\n",
    "an indented journal": json.dumps([{"event": "WeekClosed", "week": 1}], indent=2),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", KEPT.values(), ids=KEPT)
def test_what_is_no_printout_is_kept(campaign, club, text, encoding):
    Path("mine").write_text(text, encoding)
    run = campaign("show", club, "--output", "mine")
    assert (run.status, Path("mine").read_text(encoding)) == (2, text)


def test_a_due_journal_is_kept_once_it_is_filled_in(campaign, club):
    saving = "due", club, "--format", "yaml", "--output", "due.yaml"
    assert (campaign(*saving).status, campaign(*saving).status) == (0, 0)
    Path("due.yaml").write_text(Path("due.yaml").read_text().replace("\n#- ", "\n- "))
    assert campaign(*saving).status == 2


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown"])
def test_any_table_is_replaced_by_any_other(campaign, club, form):
    campaign("record", club, "GamePlayed", "player=Red", "opponent=Blue", "result=win", "roll=1")
    names = campaign("show", club, "--format", "json").json
    commands = [("show", club, name) for name in names] + [("log", club), ("due", club), ("rules",)]
    for command in [*commands, ("show", club)]:
        run = campaign(*command, "--format", form, "--output", "out")
        assert run.status == 0, (command, Path("out").read_text()[:200])


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown"])
@pytest.mark.parametrize(
    "words",
    [
        "audit", "audit Red", "audit Red --against red.csv", "check", "diff", "diff --from 3",
        "diff --from 3 --to 3", "diff --with void.yaml --settle trim", "due", "log",
        "log --player Blue", "log --records", "rulings",
    ],
)  # fmt: skip
def test_each_printout_is_known_by_another_command(campaign, write, words, form):
    write("red.csv", "earned,spent", "250,")
    write("void.yaml", "- EventVoided: {target: g2, reason: Never played}")
    campaign("import", "d.db", DISPUTE)
    campaign("amend", "d.db", "g1", "result=loss", "--reason", "The photo", "--yes")
    verb, *rest = words.split()
    assert campaign(verb, "d.db", *rest, "--format", form, "--output", "out").status in (0, 1)
    assert Path("out").read_text()
    assert campaign("why", "d.db", "Red", "--output", "out").status == 0, Path("out").read_text()
    assert campaign("rules", "malifaux", "--output", "out").status == 0
    assert campaign("show", "d.db", "--output", "out").status == 0


def test_any_sheet_that_a_person_has_headed_is_kept(campaign, club, write):
    sheet = write("mine.csv", "Week,LP", "1,250")
    assert campaign("show", club, "--format", "csv", "--output", sheet).status == 2
    run = campaign("audit", club, "Red", "--against", sheet, "--output", sheet)
    assert (run.status, "mine.csv is being read" in run.err) == (2, True)


@pytest.mark.parametrize("words", ["why Red", "why g1", "log", "audit", "audit Red"])
def test_output_that_quotes_a_post_is_replaced_as_the_campaign_moves_on(campaign, club, words):
    verb, *rest = words.split()
    game = "GamePlayed", "player=Red", "opponent=Blue", "result=win", "rematch=yes"
    for _ in range(2):
        assert campaign("record", club, *game, "note=Red: 5/13, Blue, Win").status == 0
        assert campaign(verb, club, *rest, "--output", "out").status == 0
