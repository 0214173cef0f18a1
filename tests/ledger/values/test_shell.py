"""A suggested command gives the program the very words that were meant, and runs nothing else."""

import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ledger
from ledger import Ledger, Suggestion, quoted, unescaped
from ledger.values import shell
from rules.territory.events import TerritoryAssigned
from tests.support import BOARD

AWKWARD = [
    "", "a b", "it's", 'a "b"', "“a”", "$(touch x)", "`touch x`", "%PATH%", "a & b | c > x", "~",
    "*", "a,b", "@a", "--%", "-a.b", "a\\", "a\nb", "a\tb", "\x1b[2J", "escaped:a", "$\\u0041", "é",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=2), max_size=3).map("".join)


def as_windows_reads(line):
    """Takes only what cmd.exe and PowerShell both leave alone. `make wine` asks them."""
    word = r'(?:\w[\w=./:+-]*|[a-z-]+|"[^"“”„%$`\n]+(?<!\\)")'
    assert re.fullmatch(f"{word}( {word})*", line), line
    return [each.strip('"') for each in re.findall(word, line)]


def as_sh_reads(line):
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {line}"], text=True)
    return printed.split("\0")[:-1]


@pytest.fixture(params=[as_sh_reads, as_windows_reads])
def read(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shell, "ON_WINDOWS", request.param is as_windows_reads)
    return request.param


def test_awkward_words_come_through_on_one_printable_line(read):
    line = ledger.command_line(*AWKWARD)
    assert line.isprintable()
    assert list(map(unescaped, read(line))) == ["campaign", *AWKWARD]


@given(TEXTS)
def test_any_word_comes_through(read, word):
    assert list(map(unescaped, read(quoted(word)))) == [word]


def test_windows_gets_double_quotes_and_escapes_only_where_it_must(monkeypatch):
    monkeypatch.setattr(shell, "ON_WINDOWS", True)
    fix = Suggestion.to_amend("", "g 1", {"territories": ["L'Isle", "Le Mans"], "note": "$5"})
    assert ledger.commands_for(fix, quoted(r"\\nas\club.db")) == [
        r"""campaign amend "\\nas\club.db" "g 1" "territories=['L''Isle','Le Mans']" """
        r'"escaped:note=\u00245" --reason "..."'
    ]


def test_a_pasted_suggestion_stores_its_event(read, campaign, club):
    names = ("L'Isle, Sud", 'The "Gap"', "$(touch x)", "50% \\")
    event = TerritoryAssigned(player="Red", territories=names, reason="One\n%PATH%")
    (line,) = ledger.commands_for(Suggestion("", (event,)), club)
    assert campaign(*read(line)[1:], "--keep-refused").status == 0
    with Ledger.open(club) as book:
        assert book.history.events[-1] == event


def test_why_offers_words_that_are_safe_to_paste(read, campaign, write):
    name = "$(touch x)"
    journal = write(
        "club.yaml",
        BOARD.replace("Red", f'"{name}"'),
        f'- GamePlayed: {{id: "{name}", player: Blue, opponent: Gold, result: win, roll: 3}}',
    )
    offered = re.search(r"Ask for (.*) or (.*)\.", campaign("why", journal, name).err).groups()
    words = [word for each in offered for word in read(each)]
    assert sorted(map(unescaped, words)) == [f"game:{name}", f"player:{name}"]
    assert [campaign("why", journal, word).status for word in words] == [0, 0]
