"""Twenty players write at once through two real servers, of which one is killed."""

import datetime as dt
import json
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

import ledger
from tests.campaign_web.phones import Served
from tests.support import table

PLAYERS = [f"Force {number}" for number in range(20)]
ENTRIES = 4
WIN = {"opponent": "Loser", "result": "win", "roll": 4}
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def opening(location):
    """Each capital borders the hub and one territory of its own, and each player has a win."""
    borders = {f"{p} home": ["Hub", f"{p} field"] for p in PLAYERS} | {"Far": ["Further"]}
    today = dt.datetime.now(dt.UTC).date()
    with ledger.Ledger.open(location, create=True) as book:
        events = [
            ("MapDrawn", {"borders": borders}),
            *(("PlayerJoined", {"player": p, "capital": f"{p} home"}) for p in PLAYERS),
            ("PlayerJoined", {"player": "Loser", "capital": "Far"}),
            *(("GamePlayed", {"id": p.replace(" ", "-"), "player": p, **WIN}) for p in PLAYERS),
        ]
        ruleset = ledger.rule_set("bolt-action")
        book.append(
            ledger.CampaignStarted(
                name="Rush", rules="bolt-action", start=today, options={"zone": "UTC"}
            )
        )
        book.append(*(ledger.parse_event(ruleset, *event) for event in events))
        people = (ledger.Person.player(book.replay(), name) for name in PLAYERS)
        return {person.name: book.invitations.invite(person) for person in people}


def send(urls, token, key, event):
    """As a bot would: with no answer, it tries the next server with the same key."""
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    for url in urls:
        request = urllib.request.Request(f"{url}/api/events", json.dumps([event]).encode(), headers)
        try:
            with _direct.open(request, timeout=60) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            assert error.code == 422, error.read()  # noqa: PT017
            return None
        except (OSError, HTTPException):
            continue
    raise AssertionError("No server answered.")


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
@pytest.mark.slow
def test_every_receipt_holds_once_and_no_land_is_taken_twice(store, tmp_path, request):
    location = tmp_path / "club.db" if store == "sqlite" else str(request.getfixturevalue("direct"))
    tokens = opening(location)
    doomed, lasting = Served(location), Served(location)
    start, receipts, counting = threading.Barrier(len(PLAYERS)), {}, threading.Lock()

    def play(player):
        urls = [doomed.url, lasting.url] if PLAYERS.index(player) % 2 else [lasting.url]
        claim = {"event": "TerritoryClaimed", "game": player.replace(" ", "-"), "player": player}
        spend = {"event": "LogisticsSpent", "player": player, "amount": 1}
        events = [{**claim, "territories": [land]} for land in ("Hub", f"{player} field")]
        start.wait()
        for number, event in enumerate([*events, *[spend] * (ENTRIES - 2)]):
            note = f"{player}, entry {number}"
            if receipt := send(urls, tokens[player], str(number), {**event, "note": note}):
                with counting:
                    receipts[note] = receipt
                    if len(receipts) == 15:
                        doomed.process.kill()

    try:
        with ThreadPoolExecutor(len(PLAYERS)) as pool:
            list(pool.map(play, PLAYERS))
    finally:
        doomed.stop()
        lasting.stop()

    replay = ledger.verify(location).replay
    stored = [(event.note, at) for at, event in enumerate(replay.history.events, 1) if event.note]
    assert sorted(stored) == sorted((note, r["position"]) for note, r in receipts.items())
    assert all(
        replay.history.known_at(r["position"]).receipt.hash == r["hash"] for r in receipts.values()
    )
    assert len(receipts) == len(PLAYERS) * (ENTRIES - 1) + 1
    assert replay.refused == set()
    assert sorted(row["territories"] for row in table(replay, "standings")) == [1] + [2] * 19 + [3]
