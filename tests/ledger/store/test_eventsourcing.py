"""The stores use eventsourcing's public interface, and nothing else of it."""

import inspect

import pytest

from ledger.store import postgres, sqlite

SUBCLASSES = [
    ours
    for module in (sqlite, postgres)
    for _, ours in inspect.getmembers(module, inspect.isclass)
    if ours.__module__ == module.__name__ and ours.__base__.__module__.startswith("eventsourcing")
]
OUR_OWN = {"copy", "_connect"}


@pytest.mark.parametrize("ours", SUBCLASSES)
def test_each_method_overrides_a_public_one_that_still_exists(ours):
    methods = {name for name, member in vars(ours).items() if inspect.isfunction(member)}
    public = {name for name in dir(ours.__base__) if not name.startswith("_")}
    assert methods - {"__init__"} - OUR_OWN <= public
    assert OUR_OWN.isdisjoint(dir(ours.__base__))


def test_both_stores_are_looked_at():
    assert len(SUBCLASSES) == 3
