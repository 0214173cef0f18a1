"""What IPython shows of each value."""

from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

import ledger
import projections
from tests.support import BOARD, ROOT, replayed

NAME = "<img src=x>&"
GAME = f"""
- GamePlayed: {{id: g1, player: "{NAME}", opponent: Blue, result: win, roll: 3}}
- TerritoryClaimed: {{game: g1, player: "{NAME}", territories: [2, 3]}}
- BalanceStated: {{player: "{NAME}", amount: 1}}
"""


def shown(value):
    return DisplayFormatter().format(value)[0]


def values_of(replay, other):
    player = projections.rows(replay)[0].player
    return [
        replay,
        projections.rows(replay),
        projections.rows(replay, "log"),
        projections.audit(replay, player, "lp"),
        projections.club_audit(replay),
        projections.compare(replay, other),
    ]


def test_each_is_a_table_in_which_a_name_stays_text():
    replay = replayed(BOARD.replace("Red", f'"{NAME}"').replace("Test", f'"{NAME}"'), GAME)
    loss = replay.with_events(ledger.EventAmended(target="g1", set={"result": "loss"}, reason="If"))
    for value in values_of(replay, loss):
        page = ElementTree.fromstring(f"<div>{shown(value)['text/html']}</div>")
        assert page.find(".//td") is not None
        assert page.find(".//img") is None
        assert NAME in "".join(page.itertext())


def test_each_fits_on_a_screen():
    replay = ledger.replay(ROOT / "tests/compatibility/stored/bolt-action-1.yaml")
    pictures = projections.map_svg(replay), projections.map_png(replay)
    for value in (*values_of(replay, replay.until(8)), replay.history, *pictures):
        assert shown(value)["text/plain"] == repr(value)
        assert len(repr(value)) < 1_700


def test_a_long_table_says_what_it_leaves_out():
    rows = projections.rows(replayed(BOARD.replace("rows: 5", "rows: 10")), "map")
    assert "... 40 more" in shown(rows)["text/html"]
    assert repr(rows).endswith(f", ... {100 - repr(rows).count('MapRow')} more rows]")


@pytest.mark.parametrize(
    ("draw", "kind"), [(projections.map_svg, "image/svg+xml"), (projections.map_png, "image/png")]
)
def test_the_map_is_a_picture(draw, kind):
    picture = draw(replayed(BOARD))
    assert shown(picture)[kind] == picture
