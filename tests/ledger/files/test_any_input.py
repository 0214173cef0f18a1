"""Whatever a file holds, it is read whole or refused with a message."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger
from ledger.values.dates import read_time
from ledger.values.faults import UnreadableError
from ledger.values.lists import items_of
from ledger.values.scalars import read_number, read_whole
from rules.bolt_action.events import PlayerJoined
from tests.ledger.files.saving import as_xlsx, cells_of, damaged, read, sample

YAML = sample("thread-meaning.yaml")
FILES = {
    "yaml": YAML.encode(),
    "jsonl": "".join(ledger.journal_text(read(YAML).events, "jsonl")).encode(),
    "csv": sample("journal.csv").encode(),
    "xlsx": as_xlsx(Sheet1=cells_of(sample("journal.csv"))),
}
AWKWARD = ["null", "~", "no", "a, b", "[x]", "a #1", "1-3", "2 3", "- x", "a\n\tb", "\ufeffx", "<<"]
names = (st.text(min_size=1) | st.sampled_from(AWKWARD)).map(str.strip).filter(bool)


@pytest.mark.parametrize("form", FILES)
@settings(max_examples=100)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(form, data):
    try:
        journal = read(data.draw(damaged(FILES[form])))
    except ledger.MalformedError as error:
        assert error.problems  # noqa: PT017
    else:
        assert len(journal.events) == len(journal.lines)


@settings(max_examples=200)
@given(st.text("0123456789 ,.-/:'[]{}#&MaypmT+", max_size=24))
def test_any_text_is_a_value_or_a_fault(text):
    for reader, kind in ((read_whole, int), (read_number, float), (items_of, list)):
        with suppress(UnreadableError):
            assert type(reader(text)) is kind
    with suppress(UnreadableError):
        assert 1900 <= read_time(text).year < 3000


@pytest.mark.slow
@pytest.mark.parametrize("form", ["yaml", "jsonl"])
@given(
    player=names, aliases=st.lists(names, max_size=3), note=names, times=st.sampled_from([1, 20])
)
def test_what_is_exported_reads_back_exactly(form, player, aliases, note, times):
    events = [
        PlayerJoined(player=player, aliases=tuple(aliases), capital="1", note=note * times),
        ledger.EventAmended(target=1, reason=note, set={"note": note, "aliases": aliases}),
    ]
    assert read("".join(ledger.journal_text(events, form))).events == events


@pytest.mark.parametrize("form", ["yaml", "jsonl", "csv"])
def test_one_bad_entry_stores_no_part_of_its_file(campaign, club, tmp_path, form):
    good, bad = {
        "yaml": ("- WeekClosed: {week: 1}\n", "- WeekClosed: {week: two}"),
        "jsonl": ('{"event": "WeekClosed", "week": 1}\n', '{"event": "WeekClosed", "wee'),
        "csv": ("event,week\nWeekClosed,1\n", "WeekClosed,2,3"),
    }[form]
    (tmp_path / "week").write_text(good + bad)
    before = campaign("verify", club).out
    assert campaign("import", club, "week").status == 2
    assert campaign("verify", club).out == before
