"""Real processes, forked from the tests' own so that each starts at once."""

import ctypes
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import traceback
from dataclasses import dataclass

import cli

FORK = multiprocessing.get_context("fork")
PATIENCE = 120


@dataclass
class Ended:
    status: int
    out: str
    err: str


class Process:
    def __init__(self, work):
        self._out, self._err = tempfile.TemporaryFile("w+"), tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._process = FORK.Process(target=self._run, args=[work], daemon=True)
        self._process.start()

    def _run(self, work):
        sys.stdout, sys.stderr = self._out, self._err
        sys.unraisablehook = sys.__unraisablehook__
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            work()
        except Exception:
            traceback.print_exc()
            sys.exit(99)

    def send(self, number):
        os.kill(self._process.pid, number)

    def wait(self):
        self._process.join(PATIENCE)
        assert self._process.exitcode is not None, "it hangs"
        with self._out as out, self._err as err:
            out.seek(0)
            err.seek(0)
            ended = Ended(self._process.exitcode, out.read(), err.read())
        assert "Traceback" not in ended.err, ended.err
        assert "fault in campaign" not in ended.err, ended.err
        return ended


def command(*arguments, first=lambda: None):
    """Starts `campaign` in a process that does something `first`."""

    def work():
        first()
        sys.argv = ["campaign", *map(str, arguments)]
        cli.main()

    return Process(work)


def together(works):
    """Runs each in a process of its own, all from the same instant."""
    start = FORK.Barrier(len(works))
    started = [Process(lambda work=work: (start.wait(PATIENCE), work())) for work in works]
    return [each.wait() for each in started]


def obey_file_permissions():
    """Root ignores them, until it gives up its capabilities."""
    if os.geteuid() == 0:
        version_and_pid, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(version_and_pid, none) == 0


def limit_files_to(size):
    """The system then refuses to write past that size, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
