"""Each page runs top to bottom in an empty folder."""

import re
import shlex

import pytest

import cli
import ledger
from ledger import demo_steps
from tests.examples import BLOCK, is_example, run_examples, squeezed
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose_of(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def links_of(page):
    """Each as the file that it leads to, and the heading, if any."""
    links = LINK.findall(prose_of(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "page",
    [each for each in PAGES if any(is_example(*b) for b in BLOCK.findall(each.read_text("utf-8")))],
    ids=name_of,
)
def test_the_examples_run(page, request):
    run_examples(page.name, page.read_text("utf-8"), request)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_link_is_dead(page):
    links = links_of(page)
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file, at) for file, at in links if at and at not in anchors_of(file)] == []


def test_every_page_is_listed_by_the_readme_or_by_that_of_the_reference():
    readme, reference = ROOT / "README.md", ROOT / "docs/reference/README.md"
    listed = {file for file, _ in links_of(readme) + links_of(reference)}
    assert set(PAGES) - listed == {readme}


@pytest.mark.parametrize("command", cli.campaign.commands)
def test_every_command_has_an_example_in_its_help_and_in_the_manual(command, campaign):
    assert f"  campaign {command}" in campaign(command, "--help").out.partition("Example:")[2]
    assert any(f"$ campaign {command}" in page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("name", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_the_reference_is_not_stale(name, campaign):
    written = (ROOT / "docs/reference" / f"{name}.md").read_text("utf-8")
    assert written == campaign("rules", name, "--format", "markdown").out, "run `make reference`"
    assert all(rule.id in written for rule in ledger.rule_set(name).rules)


def test_the_manual_builds_the_league_as_it_is():
    blocks = BLOCK.findall((ROOT / "docs/your-own-game.md").read_text("utf-8"))
    built = "\n".join(
        text for language, title, text in blocks if language == "python" and not title
    )
    source = (ROOT / "examples/league/league.py").read_text("utf-8")
    assert squeezed(built) == squeezed(source.split('"""', 2)[2])


def test_the_manual_makes_the_demos_corrections():
    lines = (ROOT / "docs/disputes.md").read_text("utf-8").splitlines()
    commands = [shlex.split(line)[2:] for line in lines if line.startswith("$ campaign grant")]
    steps = demo_steps(ledger.rule_set("bolt-action"))
    assert commands == [step for step in steps if step[:1] == ["grant"]] != []
