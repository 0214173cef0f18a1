import io

import openpyxl
import pytest
from hypothesis import example, given

from ledger.rulebook import limits
from tests.rules.importers.converting import borders, converted, damaged, read_or_refused, refusal

LISTS = 'territory,neighbours,features\n1,"2, 3",city\n2,3,\n3,4,"Port, City"\n4,,\n'
BORDERS = {"1-2", "1-3", "2-3", "3-4"}


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


MAP_ROWS = [["Territory", "Neighbours"], [1, "2, 3"], [2.0, 3], [3, 4]]


def test_lists_of_neighbours_with_features():
    drawing, remarks = converted(LISTS)
    assert borders(drawing) == BORDERS
    assert drawing.features == {"city": ("1", "3"), "Port": ("3",)}
    assert remarks == "The map has 4 territories and 4 borders."


@pytest.mark.parametrize(
    "saved",
    [
        "territory,neighbour\n1,2\n1,3\n2,3\n3,4\n",
        "```csv\nFrom,To\n--,--\n1,2\n1,3\n2,3\n3,4\n```",
        "a,b\n1,2\n1,3\n2,3\n3,4\n",
        "Territory 1,Territory 2\n1,2\n1,3\n2,3\n3,4\n",
        "territory,neighbours\n1,2,3\n2,3\n3,4\n4,none\n",
        "Our map\n\nTERRITORY;Neighbors\r1;2-3\r2.0;#3\r3;2 4\r".encode("utf-16"),
        "territory\tneighbour 1\tneighbour 2\n1\t2\t3\n2\t3\n3\t4.0\n",
        workbook(Map=MAP_ROWS),
    ],
    ids=range(8),
)
def test_the_ways_that_people_lay_it_out(saved):
    assert borders(converted(saved)[0]) == BORDERS


def test_without_headings_numbers_and_pairs_of_names_are_read_with_a_remark():
    drawing, remarks = converted('1,"2, 3"\n2,3\n3,4\n')
    assert borders(drawing) == BORDERS
    assert "With no headings" in remarks
    assert borders(converted("Docks,Mill\nMill,Ford\n")[0]) == {"Docks-Mill", "Mill-Ford"}


def test_unknown_headings_are_not_taken_for_a_pair():
    assert read_or_refused("Land,Nachbar\nDocks,Mill\nMill,Ford\n") is None


def test_names_match_whatever_their_case_and_a_near_miss_is_pointed_out():
    sheet = "territory,neighbours,notes\nOld Town,docks,\nDocks,Old Twon,wet\nMill,old-town,\n"
    drawing, remarks = converted(sheet)
    assert borders(drawing) == {"Old Town-Docks", "Old Town-Mill", "Docks-Old Twon"}
    assert "no row of its own: Old Twon (did you mean Old Town?)." in remarks
    assert "Columns that were left out: notes." in remarks


def test_two_numbers_are_not_the_territory_that_they_spell():
    assert borders(converted("territory,neighbours\n3,1 2\n12,\n")[0]) == {"3-1", "3-2"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,2,3\n", ':2: 1: "3" is under features, but looks like a territory'),
        ("1,2,city,port\n", ':2: "port" is in column 4, which has no heading'),
        ("1.00E+02,2,\n", "made the number 1.00E+02 of this name"),
        ("1,2.3,\n", "took for a number or a date"),
        ("1,2026-02-03,\n", "took for a number or a date"),
        ("1,2,\n,3,\n", ":3: territory: this cannot be empty"),
        ("A1-11,,\nA11-1,,\n", "A11-1 and A1-11 would be one territory"),
        ("", "no territory under the headings"),
    ],
)
def test_a_row_that_could_be_misread_is_refused_with_its_line(rows, cause):
    assert cause in refusal(f"territory,neighbours,features\n{rows}")


def test_other_worksheets_are_mentioned_unless_they_hold_events():
    assert "left out: Notes." in converted(workbook(Notes=[["Hello"]], Map=MAP_ROWS))[1]
    for events in ({"WeekClosed": [["week"], [1]]}, {"Log": [["event", "week"]]}):
        assert "Save the map as a file of its own" in refusal(workbook(Map=MAP_ROWS, **events))


def test_the_limit_on_territories(monkeypatch):
    monkeypatch.setattr(limits, "TERRITORIES", 5)
    assert "limit for a map is 5" in refusal("territory,neighbours\n1,2-9\n")


@given(damaged(LISTS) | damaged("1,2\n2,3\n"))
@example("\f\f")
def test_a_damaged_sheet_is_read_or_refused(content):
    read_or_refused(content)


RING = {"Mill-Ford", "Ford-Ridge", "Mill-Ridge"}


@pytest.mark.parametrize(
    "text",
    [
        "region,territory,links_to\nNorth,Mill,Ford\nNorth,Ford,Ridge\nSouth,Ridge,Mill",
        "area,name,connected to\nNorth,Mill,Ford\nNorth,Ford,Ridge\nSouth,Ridge,Mill",
        "id,region,adjacent regions\n1,Mill,Ford\n2,Ford,Ridge\n3,Ridge,Mill",
        "Town,Neighbours\nMill,Ford and Ridge\nFord,Mill / Ridge\nRidge,Mill Ford\nTotal,3",
    ],
)
def test_the_territories_are_the_column_that_the_neighbours_name(text):
    assert borders(converted(text)[0]) == RING


def test_numbered_neighbours_choose_the_numbered_column():
    drawing, remarks = converted('id,name,neighbours\n1,Mill,"2, 3"\n2,Ford,3\n3,Ridge,4\n4,Holm,')
    assert borders(drawing) == BORDERS
    assert "left out: name" in remarks


def test_a_name_with_a_comma_in_a_list():
    text = 'territory,neighbours\nFord,"Metz, Old; Mill"\n"Metz, Old",\nMill,'
    assert borders(converted(text)[0]) == {"Ford-Metz, Old", "Ford-Mill"}


@pytest.mark.parametrize(
    "text",
    [
        "Date,From,To,Amount\n2019-05-14,Red,Blue,50",
        "From,To,LP\nRed,Blue,50",
        "Territory,From,To\n12,Red,Blue",
        "Player,Territory 1,Territory 2\nRed,2,3",
        "Name,Target\nRed,Blue",
        "Week,Territory,Adjacent\n1,12,yes",
        "250,250\n150,400",
    ],
)
def test_a_sheet_that_could_be_another_kind_is_a_map_only_on_request(text):
    assert "give --event MapDrawn" in refusal(text)
    assert converted(text, event="MapDrawn")[0].borders


def test_a_worksheet_named_for_an_event_is_no_map():
    rows = [["id", "target", "reason"], ["v1", "g1", "Never played"]]
    assert converted(workbook(EventVoided=rows))[0].target == "g1"


@pytest.mark.parametrize("heading", ["features", "goes by road"])
def test_a_missing_neighbours_column_is_named(heading):
    message = refusal(f"Our map\nterritory,{heading}\nMill,x\nFord,y")
    assert (
        f":2: This looks like a map with no neighbours column: it has only territory and {heading}"
        in message
    )


def test_an_error_cell_is_no_territory():
    assert ":2: Column 3 holds the error #REF!" in refusal("territory,neighbours\n1,2,#REF!")


def test_the_territories_are_the_column_that_the_neighbours_name_whatever_its_heading():
    drawing, _ = converted("Province,Town,Connects to\nNorth,Mill,Ford\nSouth,Ford,Ridge")
    assert borders(drawing) == {"Mill-Ford", "Ford-Ridge"}


@pytest.mark.parametrize("headings", ["North,South-east", "Land borders,Sea borders"])
def test_neighbours_in_a_column_for_each_way(headings):
    drawing, _ = converted(f"Territory,{headings}\nFord,Mill,Holm\nMill,,\nHolm,,")
    assert borders(drawing) == {"Ford-Mill", "Ford-Holm"}
