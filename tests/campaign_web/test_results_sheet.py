"""The organiser imports the club's sheet of results."""

import io

import pytest

from tests.campaign_web.test_joining import COMPANY
from tests.ledger.files.saving import as_xlsx, cells_of

HEADER = "Player 1,Player 2,Winner,Remarks\n"
ROWS = "Baker,Volga,Volga,Close\n", "Thistle,Volga,Draw,\n"


def sent(club, text, address="/results"):
    return club.visitor("Umpire").open(address).send("Read it", text=text)


@pytest.mark.parametrize("address", ["/results", "/upload"])
def test_a_sheet_is_shown_and_then_stored_and_adds_only_its_new_rows(bolt, address):
    known = len(bolt.book)
    page = sent(bolt, HEADER + ROWS[0], address)
    assert ("Baker loses to Volga" in page.text, len(bolt.book)) == (True, known)
    assert page.send("store it").is_saved
    page = sent(bolt, HEADER + "".join(ROWS), address)
    assert "1 new entry, and 1 stored already" in page.text
    assert page.send("store it").is_saved
    assert "in already" in sent(bolt, HEADER + "".join(ROWS), address).text
    assert (len(bolt.book), bolt.last.result, bolt.last.by) == (known + 2, "draw", "Umpire")


def test_what_is_left_out_and_what_is_made_public_are_told_first(bolt):
    text = sent(bolt, "Player 1,Player 2,Winner,Note,Paid\nBaker,Volga,Volga,Owes me,yes\n").text
    assert "Everyone will see the note “Owes me”" in text
    assert text.index("Paid") < text.index("store it")


def test_rows_with_a_result_for_the_player_need_no_event_column(bolt):
    assert "Baker beats Volga" in sent(bolt, "Player,Opponent,Result\nBaker,Volga,W\n").text


def test_a_changed_row_leads_to_its_entry(bolt):
    sent(bolt, HEADER + "".join(ROWS)).send("store it")
    page = sent(bolt, HEADER + ROWS[0] + "Thistle,Volga,Volga,\n")
    assert (page.html.select(".note.bad a") != [], "--" in page.text) == (True, False)
    assert "Line 2 may be a game that is in already" in page.send("other games").text


def test_a_refused_row_is_named_and_nothing_is_stored(bolt):
    known = len(bolt.book)
    page = sent(bolt, HEADER + ROWS[0] + "Baker,Nobody,Baker,\n")
    assert ("Line 3 of the sheet" in page.text, len(bolt.book)) == (True, known)


def test_a_worksheet_is_named_in_words(bolt):
    page = bolt.visitor("Umpire").open("/desk").tap("Import results")
    address, data = page.filled("Read it")
    data["file"] = io.BytesIO(as_xlsx(Results=cells_of(HEADER + ROWS[0]))), "club.xlsx"
    page = page.visitor.post(address, data)
    assert "Passed over in the worksheet “Results”" in page.text
    assert page.send("store it").is_saved


def test_a_player_is_sent_to_the_organiser(bolt):
    baker = bolt.visitor("Baker")
    assert baker.open("/results").status == 403
    page = baker.open("/upload").send("Read it", text=HEADER + "".join(ROWS))
    assert "The organiser imports results" in page.text


def test_what_holds_no_game_is_not_imported(bolt):
    assert "This holds no results" in sent(bolt, COMPANY).text
