"""A ledger that was served: its links still sign in, and a bot's retry is still known."""

import json
import shutil
from pathlib import Path

import pytest

from tests.campaign_web.visiting import Club

SERVED = Path(__file__).with_name("served")
THEN = json.loads((SERVED / "club.json").read_text("utf-8"))


@pytest.fixture
def served(tmp_path):
    club = Club(shutil.copy(SERVED / "club.db", tmp_path))
    yield club
    club.book.close()


@pytest.mark.parametrize("name", THEN["tokens"])
def test_its_links_still_sign_in(served, name):
    page = served.visitor().open(f"/join/{THEN['tokens'][name]}").send(f"Sign in as {name}")
    assert page.html.select_one("header bdi").text == name


def test_a_retry_still_stores_nothing(served):
    headers = {
        "Authorization": f"Bearer {THEN['tokens']['Crimson']}",
        "Idempotency-Key": THEN["key"],
    }
    answer = served.bot(None, THEN["events"], **headers)
    assert (answer.status_code, answer.json) == (200, THEN["answer"])
