"""Each page runs top to bottom in an empty folder. `docs/architecture.md` gives the conventions."""

import doctest
import re
import shlex
import sys
import types
from pathlib import Path

import pytest

import cli
import ledger
from ledger import demo_steps
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:|#)([^)#]+)")


def is_example(language, title, _):
    return bool(title) or language in ("console", "python", "pycon")


def squeezed(text):
    return " ".join(text.split())


def run_console(campaign, text):
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *expected = step.splitlines()
        command, _, status = command.partition("# exit ")
        program, *arguments = shlex.split(command)
        assert program == "campaign"
        run = campaign(*arguments)
        output = squeezed(run.out + "\n" + run.err)
        assert run.status == int(status or 0), f"{command}\n{run.out}{run.err}"
        for line in expected:
            pattern = ".*".join(map(re.escape, map(squeezed, line.split("..."))))
            assert re.search(pattern, output), f"{command}\nlacks {line}\n{run.out}{run.err}"


def run_doctest(text, names, page):
    test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    complaints = []
    doctest.DocTestRunner(optionflags=flags).run(test, out=complaints.append, clear_globs=False)
    assert not complaints, "".join(complaints)
    names.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [each for each in PAGES if any(is_example(*b) for b in BLOCK.findall(each.read_text("utf-8")))],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, campaign, monkeypatch, request):
    if page.name == "your-own-game.md":
        request.getfixturevalue("league")
    module = types.ModuleType("manual")
    monkeypatch.setitem(sys.modules, "manual", module)
    for language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "console":
            run_console(campaign, text)
        elif language == "python":
            exec(compile(text, page.name, "exec"), vars(module))
        elif language == "pycon":
            run_doctest(text, vars(module), page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    links = LINK.findall(BLOCK.sub("", page.read_text("utf-8")))
    assert [each for each in links if not (page.parent / each).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [each.name for each in PAGES[1:] if f"docs/{each.name}" not in readme] == []


@pytest.mark.parametrize("command", cli.campaign.commands)
def test_every_command_has_an_example_in_its_help_and_in_the_manual(command, campaign):
    assert f"  campaign {command}" in campaign(command, "--help").out.partition("Example:")[2]
    assert any(f"$ campaign {command}" in page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("name", ["bolt-action", "fallout-factions", "malifaux"])
def test_the_reference_is_not_stale(name, campaign):
    written = (ROOT / "docs/reference" / f"{name}.md").read_text("utf-8")
    assert written == campaign("rules", name, "--format", "markdown").out, "run `make reference`"
    assert all(rule.id in written for rule in ledger.rule_set(name).rules)


def test_the_manual_builds_the_league_as_it_is():
    blocks = BLOCK.findall((ROOT / "docs/your-own-game.md").read_text("utf-8"))
    built = "\n".join(text for language, _, text in blocks if language == "python")
    source = (ROOT / "examples/league/league.py").read_text("utf-8")
    assert squeezed(built) == squeezed(source.split('"""', 2)[2])


def test_the_manual_makes_the_demos_corrections():
    lines = (ROOT / "docs/disputes.md").read_text("utf-8").splitlines()
    commands = [shlex.split(line)[2:] for line in lines if line.startswith("$ campaign grant")]
    steps = demo_steps(ledger.rule_set("bolt-action"))
    assert commands == [step for step in steps if step[:1] == ["grant"]] != []
