import pytest

from tests.public_names import private_names


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ("import ledger\nledger.replay, ledger.Ledger.open", []),
        ("from projections import text\ntext.render", []),
        ("from ledger.engine.fold import Fold", ["ledger.engine.fold.Fold"]),
        ("from projections import common_tables", ["projections.common_tables"]),
        ("import ledger\nledger.store.store_at", ["ledger.store"]),
        ("from projections import text\ntext.tables", ["projections.text.tables"]),
    ],
)
def test_the_import_check_tells_private_names_from_public_ones(source, private):
    assert private_names(source) == private
