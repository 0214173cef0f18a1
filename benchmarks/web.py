"""A player at the web app, which is called directly so that no network is timed."""

import datetime as dt
import gc
import re
import statistics
import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace
from werkzeug.test import Client

import ledger
from benchmarks.campaigns import player_name
from benchmarks.workloads import Clock, timed
from campaign_web import create_app
from ledger.write.rights import local_time

_ROUNDS = 20
_GAME = "/record/GamePlayed"
_PAGES = ("/mine", _GAME, "/index.html", "/api/tables/standings", "/nowhere")
_REQUESTS_A_WRITE = 200


def _in_play_now(source: Path, path: Path) -> ledger.Ledger:
    """A player's game is dated today, so the campaign is moved to make this its open week."""
    started, *events = ledger.replay(source).history.events
    assert isinstance(started, ledger.CampaignStarted)
    today = local_time(ledger.replay(source)).date()
    latest = max(e.date for e in events if e.date)
    shift = today - latest + dt.timedelta(latest.weekday() - today.weekday())
    book = ledger.Ledger.open(path, create=True)
    moved = (replace(e, date=min(e.date + shift, today)) if e.date else e for e in events)
    book.append(replace(started, start=started.start + shift), *moved)
    return book


def _signed_in(book: ledger.Ledger) -> Client:
    client, person = (
        create_app(book).test_client(),
        ledger.Person.player(book.replay(), player_name(2)),
    )
    client.post(f"/join/{book.invitations.invite(person)}")
    return client


def _report_a_game(clock: Clock, client: Client) -> float:
    """The seconds that sending its form takes. A warning's second tap is counted too."""
    form = {"opponent": player_name(4), "result": "win", "roll": "3"}
    form["_key"] = re.findall('name="_key" value="(.*?)"', client.get(_GAME).text)[0]
    start = clock()
    answer = client.post(_GAME, data=form)
    for acceptance in re.findall('name="_accept" value="(.*?)"', answer.text):
        answer = client.post(_GAME, data={**form, "_accept": acceptance})
    if answer.status_code != 303:
        raise RuntimeError(f"The game was not stored: {answer.text}")
    return clock() - start


def page_and_write(clock: Clock, source: Path, path: Path) -> tuple[float, float]:
    """The median costs. Each page follows a write, so none of it is kept from the last."""
    with _in_play_now(source, path) as book:
        client, pages, writes = _signed_in(book), [], []
        for _ in range(_ROUNDS):
            writes.append(_report_a_game(clock, client))
            pages.append(timed(clock, partial(client.get, "/mine")))
    return statistics.median(pages), statistics.median(writes)


def blocks_held(source: Path, path: Path, requests: int) -> tuple[int, int]:
    """Python's allocated blocks after a tenth of the requests, and after all of them."""
    with _in_play_now(source, path) as book:
        client, held = _signed_in(book), []
        for number, address in enumerate(islice(cycle(_PAGES), requests), 1):
            # Each address is new, so anything that is kept by address would show.
            client.get(f"{address}?saved={number}:{'0' * 16}")
            if number in (requests // 10, requests):
                gc.collect()
                held.append(sys.getallocatedblocks())
            if number % _REQUESTS_A_WRITE == 0:
                _report_a_game(float, client)
    return held[0], held[1]
