import pytest

import projections
from tests.support import replayed


@pytest.fixture
def report(tmp_path):
    """Writes the report of a journal, and gives its folder."""

    def write(*parts, **points):
        return projections.report(replayed(*parts, **points), tmp_path / "report").parent

    return write
