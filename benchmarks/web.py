"""A player at the web app, which is called directly so that no network is timed."""

import datetime as dt
import gc
import re
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from flask import Flask
from msgspec.structs import replace
from werkzeug.test import Client

import ledger
from benchmarks.campaigns import player_name
from benchmarks.workloads import Clock, timed
from campaign_web import create_app
from ledger.hosting import Backups, local_time

_ROUNDS, _MOST_QUESTIONS = 20, 3
_GAME = "/record/GamePlayed"
_PAGES = ("/mine", _GAME, "/index.html", "/api/tables/standings", "/nowhere")
_REQUESTS_A_WRITE = 200


def events_in_play_now(source: Path) -> list[ledger.rulebook.Event]:
    """A player's game is dated today, so the campaign is moved to make this its open week."""
    started, *events = ledger.replay(source).history.events
    assert isinstance(started, ledger.CampaignStarted)
    today = local_time(ledger.replay(source)).date()
    latest = max(e.date for e in events if e.date)
    shift = today - latest + dt.timedelta(latest.weekday() - today.weekday())
    moved = (replace(e, date=min(e.date + shift, today)) if e.date else e for e in events)
    return [replace(started, start=started.start + shift), *moved]


def _in_play_now(source: Path, path: Path) -> ledger.Ledger:
    book = ledger.Ledger.open(path, create=True)
    book.append(*events_in_play_now(source))
    return book


def signed_in(book: ledger.Ledger, app: Flask | None = None) -> Client:
    app = app or create_app(book)
    # So no chore begins unless it is asked for.
    app.testing = True
    client, person = app.test_client(), ledger.Person.player(book.replay(), player_name(2))
    client.post(f"/join/{book.invitations.invite(person)}")
    return client


def _report_a_game(clock: Clock, client: Client) -> float:
    """The seconds that sending its form takes. It is one pair's game each time, so a rematch."""
    form = {"opponent": player_name(4), "result": "win", "roll": "3", "rematch": "yes"}
    form["_key"] = re.findall('name="_key" value="(.*?)"', client.get(_GAME).text)[0]
    start = clock()
    answer = client.post(_GAME, data=form)
    if answer.status_code != 303:
        raise RuntimeError(f"The game was not stored: {answer.text}")
    return clock() - start


def page_and_write(clock: Clock, source: Path, path: Path) -> tuple[float, float]:
    """The median costs. Each page follows a write, so none of it is kept from the last."""
    with _in_play_now(source, path) as book:
        client, pages, writes = signed_in(book), [], []
        for _ in range(_ROUNDS):
            writes.append(_report_a_game(clock, client))
            pages.append(timed(clock, partial(client.get, "/mine")))
    return statistics.median(pages), statistics.median(writes)


def write_among_chores(clock: Clock, source: Path, path: Path) -> tuple[float, float, float]:
    """A write's median cost alone, as a backup is made, and as a slow chat is told the last one."""
    with (
        _in_play_now(source, path) as book,
        HTTPServer(("127.0.0.1", 0), _SlowChat) as chat,
        TemporaryDirectory() as folder,
    ):
        Thread(target=chat.serve_forever, daemon=True).start()
        app = create_app(book, notify=[f"http://127.0.0.1:{chat.server_port}/"])
        client, chores = signed_in(book, app), app.extensions["chores"]
        chores.tell_the_club()
        begun = _SlowChat.is_asked

        def pause() -> None:
            begun.set()
            chores.give_way()

        def during(chore: Callable[[], object]) -> float:
            begun.clear()
            (thread := Thread(target=chore)).start()
            begun.wait()
            seconds = _report_a_game(clock, client)
            thread.join()
            return seconds

        work: list[Callable[[], object]] = [
            begun.set,
            Backups(book, folder, pause).make,
            chores.tell_the_club,
        ]
        rounds = [list(map(during, work)) for _ in range(_ROUNDS)]
        chat.shutdown()
    alone, backing_up, telling = map(statistics.median, zip(*rounds, strict=True))
    return alone, backing_up, telling


class _SlowChat(BaseHTTPRequestHandler):
    is_asked = Event()

    def do_POST(self) -> None:
        self.is_asked.set()
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(0.2)
        self.send_response_only(204)
        self.end_headers()


def blocks_held(source: Path, path: Path, requests: int) -> tuple[int, int]:
    """Python's allocated blocks after a tenth of the requests, and after all of them."""
    with _in_play_now(source, path) as book:
        client, held = signed_in(book), []
        for number, address in enumerate(islice(cycle(_PAGES), requests), 1):
            # Each address is new, so anything that is kept by address would show.
            client.get(f"{address}?saved={number}:{'0' * 16}")
            if number in (requests // 10, requests):
                gc.collect()
                held.append(sys.getallocatedblocks())
            if number % _REQUESTS_A_WRITE == 0:
                _report_a_game(float, client)
    return held[0], held[1]
