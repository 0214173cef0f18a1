"""What only a server has: addresses, logins, many campaigns, and a connection that can be lost."""

import socket
import sys
import traceback
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ledger
from ledger import Ledger, LedgerError, StoreError, UsageError
from ledger.store.addresses import Address, without_passwords
from tests.ledger.store.places import GIFT, gift, gifts
from tests.ledger.store.server import PASSWORD, Relay
from tests.support import BOARD

ESCAPED = quote(PASSWORD, safe="")


def relations(schema):
    return schema.sql(
        f"SELECT relname FROM pg_class WHERE relnamespace = '{schema.schema}'::regnamespace "
        "AND relkind != 'i'"
    )


def test_a_ledger_moves_either_way_with_its_receipts(file, schema, fill, campaign):
    first = ledger.verify(fill(file, gifts(600)).location).receipt
    assert campaign("import", schema, file).status == 0
    assert schema.states() == file.states()
    with Ledger.open(schema.location) as book:
        second = book.append(gift())
    for back in (file, file.another("new")):
        assert campaign("import", back, schema).status == 0
        assert ledger.verify(back.location, first).receipt == second


def test_one_table_holds_many_campaigns(schema, fill):
    places = [schema.another(quote(name, safe="")) for name in ("a", "A", "é'; DROP &=?")]
    for number, place in enumerate(places):
        fill(place, gifts(number))
    assert [len(place.events()) for place in places] == [6, 7, 8]
    assert relations(schema) == [("campaign_ledger_records",)]


def test_reading_creates_nothing(schema, campaign, write):
    for verb in ("show", "verify"):
        run = campaign(verb, schema)
        assert run.status == 2
        assert "There is no ledger at postgresql://" in run.err
    assert campaign("import", schema, write("opening.yaml", BOARD), "--dry-run").status == 0
    assert relations(schema) == []


def test_libpq_s_parameters_and_variables_work(server, fill, campaign, monkeypatch):
    port, folder = server.port, server.folder
    fill(f"postgres://postgres@127.0.0.1:{port}/postgres?campaign=plain&sslmode=disable")
    for url in (
        f"postgresql:///postgres?host={folder}&port={port}&user=postgres&campaign=plain",
        f"postgresql://postgres@{quote(str(folder), safe='')}:{port}?campaign=plain",
    ):
        assert campaign("verify", url).status == 0
    variables = {"HOST": "127.0.0.1", "PORT": port, "USER": "guarded", "DATABASE": "postgres"}
    for name, value in (variables | {"PASSWORD": PASSWORD}).items():
        monkeypatch.setenv(f"PG{name}", str(value))
    assert campaign("verify", "postgresql://?campaign=plain").status == 0
    assert "SSL" in campaign("verify", "postgresql://?campaign=plain&sslmode=require").err


def test_a_failure_to_connect_gives_its_cause(direct, campaign):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for url, cause in {
            direct.url(port=deaf.getsockname()[1]): "Connection refused",
            direct.url("guarded:xyzzy"): "password authentication failed",
            direct.location.replace("/postgres?", "/absent?"): '"absent" does not exist',
        }.items():
            run = campaign("show", url)
            assert run.status == 2
            assert cause in run.err
            assert "xyzzy" not in run.err


def test_a_role_that_may_only_read_is_told_what_writing_needs(direct, fill, campaign):
    reader = f"reader_{direct.schema}"
    fill(direct).sql(
        f"CREATE ROLE {reader} LOGIN; GRANT USAGE ON SCHEMA {direct.schema} TO {reader};"
        f"GRANT SELECT ON {{table}} TO {reader}"
    )
    assert campaign("verify", direct.url(reader)).status == 0
    assert "writing needs INSERT" in campaign("record", direct.url(reader), *GIFT).err
    direct.sql(f"GRANT INSERT ON {{table}} TO {reader}")
    assert campaign("record", direct.url(reader), *GIFT).status == 0


def test_without_the_extra_the_message_says_how_to_get_it(campaign, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "ledger.store.postgres", raising=False)
    run = campaign("show", f"postgresql:///club?host={tmp_path}&campaign=a")
    assert run.status == 2
    assert 'pip install ".[postgres]"' in run.err


@pytest.mark.parametrize("where", ["login", "parameter"])
def test_no_output_holds_the_password(direct, campaign, write, tmp_path, where):
    url = direct.url(f"guarded:{ESCAPED}")
    if where == "parameter":
        url = f"{direct.url('guarded')}&password={ESCAPED}&sslpassword=xyzzy"
    refused = (
        "- PlayerJoined: {player: Red, capital: 5}\n- LogisticsSpent: {player: Red, amount: 9}"
    )
    runs = [
        campaign("import", url, write("opening.yaml", BOARD, refused), "--keep-refused"),
        campaign("import", url, write("opening.yaml", BOARD.replace("Gold", "Pink"), refused)),
        campaign("import", "copy.db", url),
        campaign("void", url, 3, "--reason", "Left"),
        campaign("export", url, "out.jsonl"),
        campaign("report", url, "site"),
        *(campaign(verb, url) for verb in ("check", "show", "log", "verify")),
    ]
    assert [run.status for run in runs] == [0, 1, 0, 1, 0, 0, 1, 0, 0, 0]
    printed = "".join(run.out + run.err for run in runs)
    assert f"campaign amend '{direct.url('guarded')}'" in printed
    assert "xyzzy" not in printed
    assert not [at for at in tmp_path.rglob("*") if at.is_file() and b"xyzzy" in at.read_bytes()]


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://guarded:xyzzy@{at}/postgres",
        "postgresql://guarded:xyzzy@{at}/postgres?campaign=",
        "postgresql://guarded:xyzzy@{at}/postgres?campaign=a&campaign=b",
        "postgresql://guarded:xyzzy/plugh@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy@plugh@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy?plugh@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy#plugh@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy%plugh@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy%ff@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy\udcff@{at}/postgres?campaign=a",
        "postgresql://guarded%3Axyzzy@{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy{at}/postgres?campaign=a",
        "postgresql://guarded:xyzzy@[{at}/postgres?campaign=a",
        "postgresql://{at}/postgres?campaign=a&password=xyzzy&plugh",
        "postgresql://{at}/postgres?campaign=a&password=xyzzy&plugh=1",
        "postgresql://{at}/postgres?campaign=a&pwd=xyzzy",
        "postgresql://{at}/postgres?campaign=a?password=xyzzy",
        "postgresql://{at}/postgres&password=xyzzy?campaign=a",
        " POSTGRESQL://guarded:xyzzy@{at}/postgres?campaign=a",
        "postgresql:/guarded:xyzzy@{at}/postgres?campaign=a",
        "postgresql//guarded:xyzzy@{at}/postgres?campaign=a",
        "postgresql+psycopg://guarded:xyzzy@{at}/postgres?campaign=a",
        "guarded:xyzzy@{at}/postgres",
        "user=guarded password=xyzzy",
    ],
)
def test_no_mistyped_address_gives_its_password_away(server, campaign, write, tmp_path, form):
    url = form.format(at=f"127.0.0.1:{server.port}")
    for arguments in (["show", url], ["import", url, write("opening.yaml", BOARD)]):
        run = campaign(*arguments)
        assert run.status == 2
        assert "address" in run.err
        assert "xyzzy" not in run.err
        assert "plugh" not in run.err
    for location in (url, Path(url)):
        with pytest.raises(LedgerError) as raised:
            Ledger.open(location)
        assert "xyzzy" not in "".join(traceback.format_exception(raised.value))
    assert [each.name for each in tmp_path.iterdir()] == ["opening.yaml"]


@given(st.text(":/@?&=#%[], ;1", min_size=1, max_size=3), st.booleans())
def test_an_address_is_refused_or_named_without_any_part_of_its_password(marks, in_login):
    password = f"xyzzy{marks}plugh"
    login, parameter = (f":{password}", "") if in_login else ("", f"&password={password}")
    try:
        shown = repr(Address.parse(f"postgresql://me{login}@host/db?campaign=a{parameter}"))
    except UsageError as error:
        shown = str(error)
    assert "xyzzy" not in shown
    assert "plugh" not in shown


def test_a_password_is_hidden_in_a_message_that_repeats_an_argument():
    assert without_passwords("(postgresql://me:x@y/z@h/db)") == "(postgresql://me:***@h/db)"
    assert (
        without_passwords("postgresql:/h/db?password=x&a=b") == "postgresql:/h/db?password=***&a=b"
    )
    plain = "campaign amend postgresql://me@h:5432/db?campaign=a 3 units=@units.yaml"
    assert without_passwords(plain) == plain


@pytest.mark.parametrize(
    ("word", "delivered"), [(b"COMMIT", True), (b"COMMIT", False), (b"COPY", True)]
)
def test_a_write_whose_connection_is_lost_is_stored_once(schema, fill, word, delivered):
    fill(schema)
    with (
        Relay(schema, word, delivered=delivered) as relay,
        Ledger.open(schema.url(port=relay.port)) as book,
    ):
        receipt = book.append(gift())
    assert relay.has_cut
    assert schema.events()[6:] == [gift()]
    assert ledger.verify(schema.location).receipt == receipt


@pytest.mark.parametrize(
    ("delivered", "order"), [(True, ["Ours", "Theirs"]), (False, ["Theirs", "Ours"])]
)
def test_another_s_write_is_not_taken_for_our_lost_one(schema, fill, delivered, order):
    def other_writer():
        with Ledger.open(schema.location) as other:
            other.append(gift("Theirs"))

    fill(schema)
    with (
        Relay(schema, b"COMMIT", delivered=delivered, meanwhile=other_writer) as relay,
        Ledger.open(schema.url(port=relay.port)) as book,
    ):
        book.append(gift("Ours"))
    assert [each.reason for each in schema.events()[6:]] == order


def test_a_write_whose_fate_is_unknown_says_so(schema, fill):
    fill(schema)
    with (
        Relay(schema, b"COMMIT", delivered=True, for_good=True) as relay,
        Ledger.open(schema.url(port=relay.port)) as book,
        pytest.raises(StoreError, match="may have been stored, whole: look for position 7"),
    ):
        book.append(gift())
    assert len(schema.events()) == 7


def test_a_server_that_goes_away_is_reported_and_used_again_when_it_is_back(direct, fill, campaign):
    with Ledger.open(fill(direct).location) as book:
        direct.server.stop()
        try:
            run = campaign("record", direct, *GIFT)
            with pytest.raises(StoreError, match="that the server is running"):
                book.append(gift("Lost"))
        finally:
            direct.server.start()
        book.append(gift())
    assert run.status == 2
    assert "Connection refused" in run.err
    assert direct.events()[6:] == [gift()]
