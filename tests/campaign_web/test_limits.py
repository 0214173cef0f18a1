"""No request can make the ledger, or the answer, much larger than itself."""

import datetime as dt

import pytest
import time_machine

import ledger

SPEND = {"event": "LogisticsSpent", "player": "Baker", "amount": 0}


def test_a_player_stores_200_events_at_once_and_300_a_minute(bolt):
    def status(name, number):
        return bolt.bot(name, [SPEND | {"player": name}] * number).status_code

    assert [status("Baker", number) for number in (201, 200, 101, 100, 1)] == [
        *(413, 201, 429, 201, 429)
    ]
    assert status("Volga", 1) == 201
    with time_machine.travel(dt.timedelta(seconds=61)):
        assert status("Baker", 1) == 201


@pytest.mark.parametrize("query", ["", "?refused=ask"])
def test_ranges_count_for_all_that_they_stand_for(bolt, query):
    claim = {"event": "TerritoryClaimed", "game": "g4", "player": "Baker", "territories": "1-50000"}
    client, known = bolt.app.test_client(), len(bolt.book)
    headers = {"Authorization": f"Bearer {bolt.token('Baker')}"}
    answer = client.post(f"/api/events{query}", json=[claim], headers=headers)
    assert (answer.status_code, len(bolt.book)) == (413, known)


def test_ranges_are_not_written_out_past_the_limit(bolt, monkeypatch):
    claim = {"event": "TerritoryClaimed", "game": "g4", "player": "Baker", "territories": "1-9999"}
    monkeypatch.delattr("ledger.write.quotas.require_small")
    assert bolt.bot("Baker", [claim] * 200).status_code == 413


@pytest.mark.parametrize("name", ["Baker", "Umpire"])
def test_the_api_s_error_does_not_grow_with_a_flood_of_mistakes(bolt, name):
    few, many = (bolt.bot(name, [{}] * number) for number in (300, 3000))
    assert many.status_code == (400 if name == "Umpire" else 413)
    assert len(few.data) == len(many.data) < 25_000


@pytest.mark.parametrize("name", [None, "Baker"])
@pytest.mark.parametrize("fields", [5000, 100_000, 300_000])
def test_a_page_is_never_much_larger_than_the_form_that_it_answers(bolt, name, fields):
    body = "&".join(f"f{number}=1" for number in range(fields))
    client, kind = bolt.visitor(name).client, "application/x-www-form-urlencoded"
    answer = client.post("/upload", data=body, content_type=kind)
    assert (answer.status_code == 413) == (fields > 5000)
    assert len(answer.data) < 3 * len(body)


def test_a_form_full_of_mistakes_gets_a_short_answer(bolt):
    baker = bolt.visitor("Baker")
    form = {f"f{number}": "1" for number in range(3000)} | {"_key": baker.key()}
    assert len(baker.post("/record/LogisticsSpent", form).response.data) < 40_000


def test_a_wrong_method_is_told_the_right_ones(bolt):
    answer = bolt.visitor().client.get("/sign-out")
    assert (answer.status_code, "POST" in answer.allow) == (405, True)


def test_fifteen_minutes_run_out_after_an_entry_under_a_fast_clock(bolt):
    with time_machine.travel(dt.timedelta(days=30)):
        bolt.book.append(ledger.PlayerRenamed(player="Volga", name="Don"))
    for _ in range(2):
        assert bolt.bot("Baker", [SPEND]).status_code == 201
    replay, last = bolt.book.replay(), len(bolt.book)
    baker = ledger.Person.player(replay, "Baker")
    assert replay.history.written_with(last) == range(last, last + 1)
    assert ledger.may_undo(replay, baker, last)
    with time_machine.travel(dt.timedelta(minutes=16)):
        assert not ledger.may_undo(replay, baker, last)


@pytest.mark.parametrize("zone", ["localtime", "posixrules", "Factory"])
def test_a_zone_that_means_nothing_elsewhere_is_refused(bolt, zone):
    change = {"event": "OptionChanged", "option": "zone", "value": zone}
    assert bolt.bot("Umpire", [change]).status_code == 400
