"""The server's work in a campaign whose players take back one entry in a hundred."""

import gc
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from bs4 import BeautifulSoup
from werkzeug.test import Client, TestResponse

import cli
import ledger
from benchmarks.campaigns import player_name
from benchmarks.web import events_in_play_now, signed_in
from benchmarks.workloads import Clock, fresh_replay, timed
from ledger.rulebook import Event
from rules.bolt_action import LogisticsSpent

WORKS = ("the first page after a start", "a take-back", "`/api/tables/log`")
_ENTRIES_A_TAKE_BACK = 100
_SPENDING = "/record/LogisticsSpent"


def costs(clock: Clock, source: Path, path: Path) -> list[float]:
    """The seconds of each of the `WORKS`, and then of a replay."""
    gc.set_threshold(cli.SERVER_COLLECTS_AFTER)
    with ledger.Ledger.open(path, create=True) as book:
        book.append(*_with_take_backs(events_in_play_now(source)))
    start = clock()
    with ledger.Ledger.open(path) as book:
        client = signed_in(book)
        _get(client, "/mine")
        seconds = [clock() - start, _take_back(clock, client)]
        seconds.append(timed(clock, partial(_get, client, "/api/tables/log")))
    return [*seconds, fresh_replay(clock, path)]


def _with_take_backs(events: Iterable[Event]) -> Iterator[Event]:
    has_joined = False
    for number, event in enumerate(events, 1):
        yield event
        has_joined |= getattr(event, "player", None) == player_name(1)
        if has_joined and number % _ENTRIES_A_TAKE_BACK == 0:
            yield LogisticsSpent(id=f"slip{number}", player=player_name(1), amount=0)
            yield ledger.EventVoided(target=f"slip{number}", reason="Taken back")


def _take_back(clock: Clock, client: Client) -> float:
    """With the page that follows it, which is the first to need the campaign again."""
    _, fields = _form(_get(client, _SPENDING).text, "Save")
    receipt = client.post(_SPENDING, data={**fields, "amount": "0"}, follow_redirects=True)
    address, fields = _form(receipt.text, "Take it back")
    start = clock()
    answer = client.post(address, data=fields, follow_redirects=True)
    if answer.status_code != 200 or not answer.history:
        raise RuntimeError(f"It was not taken back: {answer.text}")
    return clock() - start


def _get(client: Client, address: str) -> TestResponse:
    answer = client.get(address)
    if answer.status_code != 200:
        raise RuntimeError(f"{address} answered {answer.status}.")
    return answer


def _form(page: str, button: str) -> tuple[str, dict[str, str]]:
    """The address and the hidden fields of the form with this button."""
    selector = f'form:has(button:-soup-contains("{button}"))'
    form = BeautifulSoup(page, "html.parser").select(selector)[0]
    fields = {str(it["name"]): str(it["value"]) for it in form.select("input[type=hidden]")}
    return str(form.get("action", "")), fields
