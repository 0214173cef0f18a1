"""A ruling's net costs a fold, so only the pages that show it work it out."""

from importlib import import_module
from unittest.mock import patch

import ledger


def test_only_a_page_that_shows_a_net_works_it_out(bolt):
    bolt.book.append(ledger.EventAmended(target="g4", set={"venue": "Home"}, reason="Left out"))
    rulings, volga = import_module("projections.disputes.rulings"), bolt.visitor("Volga")
    with patch.object(rulings, "figures_around", wraps=rulings.figures_around) as worked_out:
        assert volga.open("/pages/games.html").status == 200
        assert worked_out.call_count == 0
        assert "Left out" in volga.open(f"/pages/ruling-{len(bolt.book)}.html").text
        assert worked_out.call_count == 1
