"""Dates, numbers and lists, as people write them."""

import datetime as dt

import pytest

from ledger.rulebook import Count
from ledger.values.dates import read_date, read_time
from ledger.values.faults import UnreadableError
from ledger.values.readers import reader_of
from ledger.values.scalars import read_number, read_truth, read_whole
from rules.territory import Territories


@pytest.mark.parametrize(
    "text",
    [
        "2019-05-13", "2019/5/13", "2019.05.13", "5/13/19", "13/05/2019", "13.5.2019", "13-05-19",
        "May 13, 2019", "13 may 2019", "13-May-19", "13th of May 2019", "Monday, May 13th, 2019",
        "2019-05-13 00:00:00", "5/13/2019 10:10 PM",
    ],
)  # fmt: skip
def test_spellings_of_a_date(text):
    assert read_date(text) == dt.date(2019, 5, 13)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("5/13/2019 12:05 AM", "2019-05-13T00:05:00"),
        ("13 May 2019 at 12:05:09 p.m.", "2019-05-13T12:05:09"),
        ("2019/05/13 10:10:04 PM CDT", "2019-05-13T22:10:04-05:00"),
        ("2019/05/13 10:10:04 PM GMT+5:30", "2019-05-13T22:10:04+05:30"),
        ("2019-05-13T22:10:04Z", "2019-05-13T22:10:04+00:00"),
    ],
)
def test_spellings_of_a_time(text, moment):
    assert read_time(text).isoformat() == moment


def test_the_order_settles_a_date_that_reads_both_ways():
    assert read_date("5/6/2019", "mdy") == dt.date(2019, 5, 6)
    assert read_date("5/6/2019", "dmy") == dt.date(2019, 6, 5)
    assert read_date("5/5/2019") == dt.date(2019, 5, 5)
    with pytest.raises(UnreadableError, match="no date when read month first"):
        read_date("13/5/2019", "mdy")


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        *((read_whole, text, 3) for text in ("3", "03", "+3", " 3.0 ", "3,00", 3.0)),
        *((read_whole, x, 1100) for x in ("1,100", "1 100", "1'100", "1.100,00", "1,100.00")),
        (read_whole, "1.100.000", 1_100_000),
        (read_whole, "\u2212185", -185),
        (read_whole, "\uff0d\uff11\uff18\uff15", -185),
        *((read_number, text, 4.5) for text in ("4.5", "4,5", "4.500", "45e-1")),
        (read_number, "-1.234,5", -1234.5),
        *((read_truth, text, True) for text in ("yes", "Y", "TRUE", "1", True)),
        (read_truth, "No", False),
    ],
)
def test_spellings_of_a_value(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_date, "5/6/2019", "2019-05-06 or 2019-06-05.*--dates"),
        (read_date, "May 13", "its year"),
        (read_date, "43598", "day number"),
        (read_date, "2019-02-30", "expected a date"),
        (read_date, "0019-05-13", "from 1900"),
        (read_whole, "1.100", "thousands or for decimals"),
        (read_number, "1,100", "thousands or for decimals"),
        *((read_whole, text, "whole") for text in ("3.5", "2,3", "1e2", "1,10,0", "-", True)),
        (read_whole, "2\u00b2", "whole"),
        (read_whole, "1.23E+03", "format the cell as a plain number"),
        *((read_number, text, "number") for text in ("nan", "inf", "")),
        (reader_of(Territories), "9-7", "backwards"),
    ],
)
def test_what_is_doubtful_is_not_guessed(read, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "value",
    ["2, 3, 7-9", "2 3 7 8 9", "2;3; 7\u20139", "#2, 3 and 7 - 9", "[2, 3, 7-9]", [2, "3 7-9"]],
)
def test_spellings_of_a_list(value):
    assert reader_of(Territories)(value) == ("2", "3", "7", "8", "9")


def test_a_remembered_1_does_not_let_true_pass():
    read = reader_of(Count)
    assert read(1) == 1
    with pytest.raises(UnreadableError):
        read(True)


def test_a_name_with_a_comma_is_suggested_as_a_list_can_hold_it(campaign, write):
    opening = """
        - CampaignStarted: {name: A, rules: bolt-action, start: 2019-05-13}
        - MapDrawn: {borders: {"Ay, Upper Marne": [Ford]}}
        - PlayerJoined: {player: Red, capital: Ford}"""
    campaign("import", "club.db", write("opening.yaml", opening))
    assign = ("record", "club.db", "TerritoryAssigned", "player=Red", "reason=Gift")
    assert '["Ay, Upper Marne"]' in campaign(*assign, "territories=Ay, Upper Marne").err
    assert campaign(*assign, 'territories=["Ay, Upper Marne"]').status == 0
