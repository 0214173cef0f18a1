import pytest
from hypothesis import given

from tests.ledger.files.saving import SHEET_SAVINGS, as_xlsx, each_of
from tests.rules.importers.converting import borders, converted, damaged, read_or_refused, refusal

NAMED = ",Mill,Ford,Ridge,Holm\nMill,0,1,0,1\nFord,1,0,1,0\nRidge,0,1,0,0\nHolm,1,0,0,0\n"
BORDERS = {"Mill-Ford", "Mill-Holm", "Ford-Ridge"}


@each_of({name: save for name, save in SHEET_SAVINGS.items() if name != "columns reversed"})
def test_a_matrix_however_it_is_saved(save):
    assert borders(converted(save(NAMED))[0]) == BORDERS


@pytest.mark.parametrize(
    "text",
    [
        "Territory,Holm,Ford,Ridge,Mill\nMill,x,x,,-\nFord,,-,x,x\nRidge,,x,-,\nHolm,-,,,x",
        ",Mill,Ford,Ridge,Holm\nMill,,1,,1\nFord,,,1\nRidge\nHolm",
        "Mill,Ford,Ridge,Holm\n0,1,0,1\n1,0,1,0\n0,1,0,0\n1,0,0,0",
        "Mill,1,1,0,1\nFord,1,1,1,0\nRidge,0,1,1,0\nHolm,1,0,0,1",
    ],
)
def test_other_layouts(text):
    assert borders(converted(text)[0]) == BORDERS


@pytest.mark.parametrize(
    "text",
    [
        "0,1,0\n1,0,1\n0,1,0",
        "1\t1\t0\n1\t1\t1\n0\t1\t1",
        ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0",
        "1,2,3\n0,1,0\n1,0,1\n0,1,0",
        as_xlsx(Map=[[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
    ],
    ids=range(5),
)
def test_numbered_territories(text):
    drawing, remarks = converted(text)
    assert borders(drawing) == {"1-2", "2-3"}
    assert "matrix" in remarks


def test_bare_lists_that_name_territory_1_are_no_matrix():
    assert borders(converted("1,2,3\n2,1\n3,1")[0]) == {"1-2", "1-3"}


def test_remarks_and_totals_are_passed_over_and_named():
    drawing, remarks = converted(",A,B,Total,Remarks\nA,0,1,1,wet\nB,1,0,1,\nTotal,1,1")
    assert borders(drawing) == {"A-B"}
    assert '"Total", the column "Remarks" and the total in row 4' in remarks


def test_a_large_matrix_with_names_only_down_its_side():
    rows = (f"T{a}," + ",".join(str(int(abs(a - b) == 1)) for b in range(70)) for a in range(70))
    assert len(borders(converted("\n".join(rows))[0])) == 69


def test_features_may_follow_the_marks():
    drawing, _ = converted(",A,B,features\nA,0,1,port\nB,1,0,")
    assert (borders(drawing), drawing.features) == ({"A-B"}, {"port": ("A",)})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NAMED.replace("Holm,1", "Holm,0"), "one way only: Mill / Holm"),
        (NAMED.replace("Holm,1", "Holm,2"), ':5: Holm: "2" is no mark'),
        (NAMED.replace("Holm,1", "Hlom,1"), "no column for Hlom"),
        (NAMED.replace("Holm,1,0,0,0", ""), 'column 5 ("Holm") has no row'),
        (NAMED + "Quay,0,0,0,1", "no column for Quay"),
        ("0,1,1,1\n1,1,0,0", "2 rows and 4 columns"),
        ("0,1\n1,0\n1,1", "3 rows and 2 columns"),
    ],
)
def test_a_table_that_is_no_sound_matrix_says_why(text, cause):
    assert cause in refusal(text)


@given(damaged(NAMED) | damaged("0,1,0\n1,0,1\n0,1,0"))
def test_a_damaged_matrix_is_read_or_refused(content):
    read_or_refused(content)
