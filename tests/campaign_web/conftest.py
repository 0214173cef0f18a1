import shutil

import pytest

pytest.register_assert_rewrite("tests.campaign_web.visiting", "tests.campaign_web.phones")

import ledger  # noqa: E402
from tests.campaign_web.visiting import Club  # noqa: E402
from tests.ledger.store.conftest import direct, server  # noqa: E402, F401


@pytest.fixture(scope="session")
def demos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demos")
    for name in ("bolt-action", "fallout-factions", "malifaux"):
        ledger.lay_out_demo(ledger.rule_set(name), folder)
    return folder


@pytest.fixture
def mid_play(demos, tmp_path):
    """Gives a copy of a game's demo ledger, whose open week is this week."""

    def copy(game):
        if not (demos / game).exists():
            ledger.lay_out_demo(ledger.rule_set(game), demos)
        return shutil.copy(demos / game / "mid-play.db", tmp_path / f"{game}.db")

    return copy


@pytest.fixture
def serving():
    clubs = []
    yield lambda location, **how: clubs.append(Club(location, **how)) or clubs[-1]
    for club in clubs:
        club.book.close()


@pytest.fixture
def bolt(mid_play, serving):
    """Wolfpack has reported losing g4 to Baker, who has yet to confirm it and to claim."""
    return serving(mid_play("bolt-action"))
