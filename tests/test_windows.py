"""The command's part in what Windows does differently. `make wine` tries the real thing."""

import errno
import io
import os
import sys
from types import SimpleNamespace

import click.core
import pytest

import cli
import ledger
from tests.support import BOARD


@pytest.fixture(autouse=True)
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(cli, "ON_WINDOWS", True)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize("reason", ["~", "*", "$HOME"])
def test_a_reason_is_stored_as_typed(club, monkeypatch, reason):
    monkeypatch.setattr(sys, "argv", ["campaign", "void", club, "6", "--reason", reason, "--yes"])
    assert cli.run() == 0
    assert ledger.replay(club).history.events[-1].reason == reason


def test_home_and_wildcards_are_expanded_in_paths(campaign, write):
    write("week2.yaml", "- WeekClosed: {week: 1}")
    write("week1.yaml", BOARD)
    assert campaign("import", "~/club.db", "~/week*.yaml").status == 0
    assert len(ledger.replay("club.db").history) == 7
    assert "Cannot read none*.yaml" in campaign("import", "club.db", "none*.yaml").err


@pytest.mark.parametrize(("code", "status"), [(errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_a_closed_pipe_is_no_fault_but_a_full_disk_is(club, monkeypatch, code, status):
    class Failing(io.TextIOWrapper):
        def write(self, _):
            raise OSError(code, os.strerror(code))

    with Failing(io.FileIO("out.txt", "w")) as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert cli.run(["log", club]) == status
