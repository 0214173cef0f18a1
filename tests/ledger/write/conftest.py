import pytest

from tests.ledger.write.links import Table
from tests.support import journal


@pytest.fixture
def sitting(tmp_path):
    """Gives a ledger of these journals, whose campaign begins today."""
    tables = []

    def sit(*parts):
        tables.append(Table(tmp_path / f"{len(tables)}.db", journal(*parts)))
        return tables[-1]

    yield sit
    for table in tables:
        table.book.close()
