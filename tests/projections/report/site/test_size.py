"""What a report holds in memory is its pages and its picture, so neither may outgrow the input."""

import struct

import projections
from projections.report.pictures import poster
from tests.projections.samples import entries, started
from tests.support import BOARD, replayed


def test_a_name_of_ten_thousand_characters_takes_a_few_lines_of_the_picture():
    def lines(name):
        journal = BOARD.replace("Test", name).replace("Red", name)
        return projections.map_svg(replayed(journal)).count("<text")

    assert lines("W" * 10_000) < lines("Red") + 20


def test_a_tall_picture_is_drawn_within_the_limit_on_pixels(monkeypatch):
    monkeypatch.setattr(poster, "_MOST_PIXELS", 100_000)
    width, height = struct.unpack(">II", projections.map_png(replayed(BOARD))[16:24])
    assert 99_000 < width * height < 101_000


def test_the_pages_grow_in_step_with_a_list_that_one_sentence_names():
    def size(count):
        models = [{"name": f"A model with a long name {n}", "cost": 1} for n in range(count)]
        joined = {"player": "Red", "base": 1, "models": models, "waive": "pool.limit", "note": "."}
        land = [f"A territory with a long name {n}" for n in range(count)]
        replay = replayed(
            entries(
                started(rules="malifaux"),
                ("MapDrawn", {"borders": {1: land}}),
                ("PlayerJoined", joined),
                ("TerritoryAssigned", {"player": "Red", "territories": land, "reason": "All"}),
            )
        )
        assert not replay.refused
        pages = projections.pages(replay)
        return sum(len(pages[name]) for name in pages if "roster" in name or "land" in name)

    assert size(100) < 4.2 * size(25)
