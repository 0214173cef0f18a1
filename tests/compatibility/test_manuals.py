"""The examples of each released manual still run. `manuals/` holds them as they were released."""

from pathlib import Path

import pytest

from tests.examples import run_examples
from tests.support import ROOT

PAGES = sorted(Path(__file__).with_name("manuals").glob("*/*.md"))
OTHER_DEMO = "the demo's campaigns have other names and figures"
# For each page, the lines that no longer hold, each with the words in the changelog that say why.
BREAKS = {
    "1.0/reports.md": {
        "'Wolfpack'": ("'Wolf Brigade'", OTHER_DEMO),
        "('EventAmended', None)]": ("...]", OTHER_DEMO),
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_a_released_page_runs(page, request):
    text, changelog = page.read_text("utf-8"), (ROOT / "CHANGELOG.md").read_text("utf-8")
    for old, (new, why) in BREAKS.get(f"{page.parent.name}/{page.name}", {}).items():
        assert old in text
        assert why in " ".join(changelog.split())
        text = text.replace(old, new)
    # Release 1.1 reworded what the command prints, so 1.0's commands are held to their status.
    run_examples(page.name, text, request, wording=page.parent.name != "1.0")
