"""The two routes for bots."""

import pytest

SPEND = {"event": "LogisticsSpent", "player": "Baker", "amount": 5}


@pytest.mark.parametrize("points", [{}, {"until": "week:1"}, {"known_at": "20"}])
@pytest.mark.parametrize("name", ["standings", "due", "log"])
def test_a_table_is_what_show_prints(bolt, campaign, name, points):
    flags = [
        word for key, value in points.items() for word in (f"--{key.replace('_', '-')}", value)
    ]
    shown = campaign("show", bolt.location, name, "--format", "json", *flags).json
    assert (
        bolt.visitor("Volga").client.get(f"/api/tables/{name}", query_string=points).json == shown
    )


def test_a_retry_gets_the_same_receipt_and_stores_nothing(bolt):
    first, again = (bolt.bot("Baker", [SPEND], **{"Idempotency-Key": "k"}) for _ in range(2))
    receipt = bolt.book.history.receipt
    assert (first.status_code, again.status_code) == (201, 200)
    assert (
        first.json
        == again.json
        == {"position": receipt.position, "hash": receipt.hash, "findings": []}
    )


def test_a_key_is_for_one_request_of_one_person(bolt):
    key = {"Idempotency-Key": "k"}
    bolt.bot("Baker", [SPEND], **key)
    assert bolt.bot("Baker", [{**SPEND, "amount": 6}], **key).status_code == 400
    assert bolt.bot("Volga", [{**SPEND, "player": "Volga"}], **key).status_code == 201


def test_a_refusal_gives_its_findings(bolt):
    answer = bolt.bot("Baker", [{**SPEND, "amount": 9999}])
    assert answer.status_code == 422
    assert [(f["rule"], f["field"]) for f in answer.json["findings"]] == [
        ("balance.funds", "amount")
    ]


def test_a_malformed_event_names_its_field(bolt):
    answer = bolt.bot("Baker", [{**SPEND, "amount": "lots"}])
    assert (answer.status_code, answer.json["problems"][0]["field"]) == (400, "amount")


def test_a_body_past_its_limit_is_refused(bolt):
    answer = bolt.bot("Baker", [{**SPEND, "note": "x" * 10**6}])
    assert (answer.status_code, "1 MB" in answer.json["error"]) == (413, True)
