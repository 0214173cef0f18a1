"""An event changes shape in a new version of its rule set, and old records keep their hashes."""

from dataclasses import replace

import msgspec
import pytest

import ledger
from ledger import Ledger, StoreError
from ledger.rulebook import Event
from ledger.store import records
from tests.ledger.store.places import gift

BOLT_ACTION = ledger.rule_set("bolt-action")


class ToastRaised(Event, kw_only=True):
    to: str


class ToastDrunk(Event, kw_only=True):
    honoured: tuple[str, ...]


def to_version_2(event):
    if event["event"] == "ToastRaised":
        event["event"], event["honoured"] = "ToastDrunk", [event.pop("to")]
    return event


FIRST = replace(BOLT_ACTION, events=(*BOLT_ACTION.events, ToastRaised))
SECOND = replace(
    BOLT_ACTION, events=(*BOLT_ACTION.events, ToastDrunk), version=2, upgrades={1: to_version_2}
)


@pytest.fixture
def install(monkeypatch):
    return lambda ruleset: monkeypatch.setattr(records, "rule_set", lambda _: ruleset)


def test_an_old_shape_is_read_as_the_new_with_its_hash_unchanged(held, install):
    install(FIRST)
    with Ledger.open(held.location) as book:
        receipt = book.append(ToastRaised(to="Red"))
    states = held.states()

    install(SECOND)
    with Ledger.open(held.location) as book:
        book.append(ToastDrunk(honoured=("Blue", "Gold")))

    events = ledger.verify(held.location, receipt).replay.history.events
    assert events[6:] == [ToastDrunk(honoured=("Red",)), ToastDrunk(honoured=("Blue", "Gold"))]
    assert held.states()[:7] == states
    assert [msgspec.json.decode(each)["record"]["version"] for each in held.states()[6:]] == [1, 2]


def test_the_old_version_refuses_what_the_new_has_written(held, install):
    install(SECOND)
    with Ledger.open(held.location) as book:
        book.append(gift())
    install(FIRST)
    with pytest.raises(StoreError, match=r"version 2 of bolt-action.*Upgrade"):
        held.events()
