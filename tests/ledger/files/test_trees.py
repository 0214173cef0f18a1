import json
import subprocess
import sys

import pytest

import ledger
from ledger import Document, ReadOptions
from ledger.errors import MalformedError
from ledger.files.trees import json_objects, shaped, xml_root, xml_tree


def document(text, encoding="utf-8"):
    return Document("file", text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_root_is_found_behind_all_that_may_come_first(encoding):
    text = '\n<?xml version="1.0"?><!-- <old> --><b:army xmlns:b="urn:b"><b:unit n="é"/></b:army>'
    assert xml_root(document(text, encoding)) == "army"
    assert xml_tree(document(text, encoding)).find("unit").get("n") == "é"


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8"])
def test_a_declared_encoding_holds_unless_the_file_was_saved_again_as_unicode(encoding):
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><a n="Łódź"/>'
    assert xml_tree(document(text, encoding)).get("n") == "Łódź"


def test_entities_are_never_expanded_and_no_file_is_opened(tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY e "secret">')
    other = (tmp_path / "other.dtd").as_uri()
    for declared in ('<!ENTITY e "text">', f'<!ENTITY e SYSTEM "{other}">'):
        with pytest.raises(MalformedError, match="never expanded"):
            xml_tree(document(f"<!DOCTYPE a [{declared}]><a>&e;</a>"))
    with pytest.raises(MalformedError, match="undefined entity"):
        xml_tree(document(f'<!DOCTYPE a SYSTEM "{other}"><a>&e;</a>'))


def test_broken_files_are_refused_with_the_line():
    with pytest.raises(MalformedError, match=r"file:2: This XML is damaged \(mismatched tag\)"):
        xml_tree(document("<a>\n</b>"))
    with pytest.raises(MalformedError, match="file:3: This JSON is damaged"):
        json_objects(document('{\n"map": 1,\n}'), "map")


def test_limits():
    assert xml_tree(document("<a>" * 32 + "</a>" * 32)).tag == "a"
    with pytest.raises(MalformedError, match="nesting is 32"):
        xml_tree(document("<a>" * 33 + "</a>" * 33))
    with pytest.raises(MalformedError, match="10,000 characters"):
        xml_tree(document(f'<a xmlns="{"x" * 10_001}"/>'))
    for depth in (33, 100_000):
        deep = document('{"map":' * depth + "1" + "}" * depth)
        with pytest.raises(MalformedError, match="nesting is 32"):
            shaped(*json_objects(deep, "map"), dict, "map", "file")


LOOKALIKE = {"features": ["Polygon"], "roster": {}, "layers": 1, "territory": "neighbours"}
JOURNALS = [
    json.dumps({"event": "MapDrawn", **LOOKALIKE}),
    json.dumps({**LOOKALIKE, "Event": "MapDrawn"}) + '\n{"event": "WeekClosed"}\n',
    '{"event": broken\n' + json.dumps({"event": "MapDrawn", **LOOKALIKE}),
    "- WeekClosed:\n    note: |\n      territory,neighbours\n      <map>\n",
    "event,territory,borders\nMapDrawn,1,2\n",
]


@pytest.mark.parametrize("rules", ["bolt-action", "custom", "fallout-factions", "malifaux"])
@pytest.mark.parametrize("text", JOURNALS, ids=range(len(JOURNALS)))
def test_no_journal_is_taken_for_a_map_or_a_roster(rules, text):
    readers = ledger.rule_set(rules).all_readers
    assert {reader(document(text), ReadOptions()) for reader in readers} == {None}


def test_a_journal_passes_the_readers_without_their_libraries(tmp_path):
    (tmp_path / "week.jsonl").write_text('{"event": "WeekClosed", "week": 1}\n')
    program = """import sys, ledger
ledger.read_journal("week.jsonl", ledger.rule_set("bolt-action"))
print({"shapely", "numpy", "defusedxml", "xml.etree", "openpyxl"} & set(sys.modules))"""
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert run.stdout.strip() == b"set()"
