"""The chain on both stores: what it carries over, and what plain SQL cannot hide from it."""

import json
from hashlib import sha256

import pytest

import ledger
from ledger import BrokenChainError, Ledger
from tests.ledger.store.places import GIFT, gift, gifts

AT = "WHERE originator_version"
RENUMBER = "UPDATE {table} SET originator_version"
REPEAT = "INSERT INTO {table} SELECT originator_id, 7, topic, state FROM {table}"
TAMPERINGS = {
    "deleted": ([f"DELETE FROM {{table}} {AT} = 4"], 4),
    "first deleted": ([f"DELETE FROM {{table}} {AT} = 1"], 1),
    "deleted and closed up": ([f"DELETE FROM {{table}} {AT} = 5", f"{RENUMBER} = 5 {AT} = 6"], 5),
    "swapped": ([f"{RENUMBER} = {to} {AT} = {at}" for at, to in [(3, 9), (5, 3), (9, 5)]], 3),
    "moved to the end": ([f"{RENUMBER} = 7 {AT} = 2"], 2),
    "moved before the start": ([f"{RENUMBER} = -6 {AT} = 6"], 1),
    "doubled": ([f"{REPEAT} {AT} = 6"], 7),
    "renamed": ([f"UPDATE {{table}} SET topic = 'os:system' {AT} = 4"], 4),
    "emptied": ([f"UPDATE {{table}} SET state = NULL {AT} = 4"], 4),
    "overwritten with text": ([f"UPDATE {{table}} SET state = 'nothing' {AT} = 6"], 6),
}


def edit(place, position, old, new):
    state = place.states()[position - 1]
    assert old in state
    place.put(position, state.replace(old, new))


def rebuild(place, old, new):
    """Edits the records and seals them all again, as whoever holds a ledger can."""
    head = sha256(b"campaign-ledger").hexdigest().encode()
    for position, state in enumerate(place.states(), 1):
        body = state[84:-1].replace(old, new)
        head = sha256(head + body).hexdigest().encode()
        place.put(position, b'{"hash":"%b","record":%b}' % (head, body))


@pytest.mark.parametrize("name", TAMPERINGS)
def test_verify_names_the_first_bad_position(held, campaign, name):
    statements, position = TAMPERINGS[name]
    for statement in statements:
        held.sql(statement)
    run = campaign("verify", held)
    assert (run.status, run.out) == (1, "")
    assert f"broken at position {position}," in run.err


def test_an_edit_to_any_part_of_a_record_is_found(held):
    state = held.states()[3]
    for index in [*range(0, len(state), 9), len(state) - 1]:
        held.put(4, state[:index] + b"~" + state[index + 1 :])
        with pytest.raises(BrokenChainError) as broken:
            held.events()
        assert broken.value.position == 4


@pytest.mark.parametrize("position", [500, 501, 1006])
def test_an_edit_is_found_at_the_edges_of_the_pages_that_are_read(place, fill, position):
    edit(fill(place, gifts(1000)), position, b'"amount":1', b'"amount":9')
    with pytest.raises(BrokenChainError) as broken:
        place.events()
    assert broken.value.position == position


@pytest.mark.parametrize("kept", [4, 0])
def test_a_receipt_exposes_a_tail_that_was_cut_off(held, campaign, kept):
    receipt = ledger.verify(held.location).receipt
    held.sql(f"DELETE FROM {{table}} {AT} > {kept}")
    run = campaign("verify", held, "--receipt", receipt)
    assert run.status == 1
    assert f"broken at position {kept + 1}:" in run.err


def test_only_a_receipt_exposes_a_chain_that_was_rebuilt(held, campaign):
    receipt = ledger.verify(held.location).receipt
    rebuild(held, b"Blue", b"Cyan")
    assert campaign("verify", held).status == 0
    run = campaign("verify", held, "--receipt", receipt)
    assert run.status == 1
    assert "rebuilt" in run.err


def test_no_command_answers_from_a_broken_chain(held, campaign, write, tmp_path):
    edit(held, 4, b"Blue", b"Cyan")
    more, states = write("more.yaml", gifts(1)), held.states()
    for verb, *rest in [
        ["check"], ["show"], ["audit", "Red"], ["why", "Red"], ["log"], ["diff"],
        ["report", "out"], ["export", "out.yaml"], ["export", "out.db"], ["export", "out.xlsx"],
        ["import", more], ["record", *GIFT], ["void", "3", "--reason", "No", "--yes"],
        ["amend", "3", "capital=2", "--reason", "No", "--yes"], ["show", "--until", "3"],
        ["show", "--known-at", "4"],
    ]:  # fmt: skip
        run = campaign(verb, held, *rest)
        assert (verb, run.status, run.out) == (verb, 1, "")
        assert "broken at position 4" in run.err
    assert "broken at position 4" in campaign("import", "out.db", held).err
    assert held.states() == states
    assert not list(tmp_path.glob("out*"))


@pytest.mark.parametrize("verb", ["show", "log", "check"])
def test_what_comes_before_a_break_is_read_with_a_warning(held, campaign, verb):
    edit(held, 5, b"Green", b"Olive")
    run = campaign(verb, held, "--known-at", 4)
    assert run.status == 0
    assert "broken at position 5" in run.err


def test_diff_too_warns_of_a_break(held, campaign):
    edit(held, 5, b"Green", b"Olive")
    assert "broken at position 5" in campaign("diff", held, "--known-at", 4, "--from", 3).err


def test_what_comes_before_a_break_can_be_saved_with_its_receipts(held, campaign):
    receipt = ledger.replay(held.location, known_at=4).history.receipt
    edit(held, 5, b"Green", b"Olive")
    assert campaign("export", held, "saved.db", "--known-at", 4).status == 0
    assert ledger.verify("saved.db").receipt == receipt


def test_an_open_ledger_is_not_written_on_top_of_a_changed_end(held):
    with Ledger.open(held.location) as book:
        held.sql(f"DELETE FROM {{table}} {AT} = 6")
        with pytest.raises(BrokenChainError, match="changed or gone"):
            book.append(gift())
    assert len(held.events()) == 5


@pytest.mark.parametrize("tamper", [lambda at, *pair: edit(at, 4, *pair), rebuild])
def test_records_that_are_read_again_are_checked_again(held, tamper):
    history = ledger.replay(held.location).history
    tamper(held, b"Blue", b"Cyan")
    with pytest.raises(BrokenChainError, match="changed or gone"):
        history.origin(4)


def test_origins_are_read_across_pages_whatever_the_sizes_of_the_writes(place, fill):
    with Ledger.open(fill(place, gifts(493)).location) as book:
        receipts = [book.append(*[gift()] * size) for size in (1, 1, 499, 502, 1)]
        history = book.history
        assert [history.records.receipt(each.position) for each in receipts] == receipts
        assert [history.origin(at).entry for at in (499, 1500, 1)] == [499, None, 1]


def test_a_record_is_stored_as_the_manual_says(held):
    stored = json.loads(held.states()[2])
    record = stored["record"]
    assert list(stored) == ["hash", "record"]
    assert (record["format"], record["rules"], record["version"]) == (3, "bolt-action", 1)
    assert set(record["origin"]) == {"recorded", "file", "entry", "line", "digest"}
    assert record["event"]["event"] == "PlayerJoined"
    assert record["event"]["waive"] == []


@pytest.mark.parametrize("field", [b'"format":3', b'"version":1'])
def test_a_newer_record_is_refused(held, campaign, field):
    rebuild(held, field, field[:-1] + b"99")
    for arguments in (["show", held], ["record", held, *GIFT]):
        run = campaign(*arguments)
        assert run.status == 2
        assert "99" in run.err
        assert "Upgrade" in run.err


FORGERIES = [
    (b'"format":3', b'"format":4'),
    (b'"version":1', b'"version":2'),
    (b'"bolt-action"', b'"chess"'),
    (b'"CampaignStarted"', b'"CampaignBegun"'),
]


@pytest.mark.parametrize("forgery", FORGERIES, ids=lambda pair: pair[1].decode())
def test_a_record_edited_to_look_newer_is_a_broken_chain(held, campaign, forgery):
    def broken_at(*receipts):
        with pytest.raises(BrokenChainError) as broken:
            ledger.verify(held.location, *receipts)
        return broken.value.position

    kept, states = ledger.verify(held.location).receipt, held.states()
    edit(held, 1, *forgery)
    assert broken_at() == 1

    rebuild(held, *forgery)
    assert broken_at(kept) == 6
    # With nothing against it, the record is taken at its word.
    rebuilt = f"6:{json.loads(held.states()[5])['hash']}"
    assert campaign("verify", held, "--receipt", rebuilt).status == 2

    held.put(3, states[2])
    assert broken_at() == 3


def test_a_copy_is_brought_up_to_date_and_never_cut_back(held, campaign):
    campaign("export", held, "copy.db")
    campaign("record", held, *GIFT)
    assert campaign("export", held, "copy.db").status == 0
    assert campaign("export", held, "copy.db", "--known-at", 5).status == 2
    assert ledger.verify("copy.db").receipt == ledger.verify(held.location).receipt
