"""A long form comes back as it was left."""

import datetime as dt

import time_machine

LONG = "The roll was four, and I have a photograph of the die to show it, should anyone doubt me."
FORM = "/record/DisputeRaised"


def left_unfinished(visitor):
    address, data = visitor.open(FORM).filled(reason=LONG)
    assert (
        visitor.client.post(address, data={**data, "_refresh": "", "_keep": ""}).status_code == 204
    )
    return address, data


def reason_shown(visitor):
    control = visitor.open(FORM).html.find(attrs={"name": "reason"})
    return control.get("value", control.text.removeprefix("\n"))


def test_it_comes_back_on_another_phone_and_only_to_its_writer(bolt):
    known = len(bolt.book)
    left_unfinished(bolt.visitor("Baker"))

    assert reason_shown(bolt.visitor("Baker")) == LONG
    assert reason_shown(bolt.visitor("Wolfpack")) == ""
    assert len(bolt.book) == known


def test_it_is_gone_once_it_is_stored_even_if_it_is_kept_again_late(bolt):
    baker = bolt.visitor("Baker")
    address, data = left_unfinished(baker)

    assert baker.open(FORM).send().is_saved
    assert bolt.last.reason == LONG
    baker.client.post(address, data={**data, "_refresh": "", "_keep": ""})
    assert reason_shown(baker) == ""


def test_it_can_be_begun_afresh(bolt):
    left_unfinished(baker := bolt.visitor("Baker"))
    page = baker.open(FORM)

    assert "This is as you left it on" in page.text
    assert "as you left it" not in page.send("Start afresh").text
    assert reason_shown(baker) == ""


def test_it_is_kept_for_two_months(bolt):
    left_unfinished(baker := bolt.visitor("Baker"))
    for days, shown in ((59, LONG), (62, "")):
        with time_machine.travel(dt.datetime.now() + dt.timedelta(days)):
            assert reason_shown(baker) == shown


def test_a_short_form_that_is_being_filled_in_is_kept_for_an_hour(bolt):
    baker = bolt.visitor("Baker")
    address, data = baker.open(FORM).filled(reason="Why")
    baker.client.post(address, data={**data, "_refresh": "", "_keep": ""})

    assert reason_shown(baker) == "Why"
    with time_machine.travel(dt.datetime.now() + dt.timedelta(minutes=70)):
        assert reason_shown(baker) == ""


def test_a_short_form_that_was_refused_does_not_come_back(bolt):
    baker = bolt.visitor("Baker")

    assert baker.open("/record/BalanceStated").send(amount="many").status == 400
    assert baker.open("/record/BalanceStated").html.find(attrs={"name": "amount"})["value"] == ""
