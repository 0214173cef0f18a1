"""The generated journals and ledgers, made once and kept in a temporary folder."""

import shutil
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from benchmarks import workloads
from benchmarks.campaigns import WIDE, Shape
from benchmarks.workloads import apart

_GENERATOR = ("armies.py", "campaigns.py", "stock.py")


class Inputs:
    def __init__(self, cache: Path, scratch: Path, seed: int) -> None:
        source = b"".join(Path(__file__).with_name(name).read_bytes() for name in _GENERATOR)
        self._cache = cache / f"{sha256(source).hexdigest()[:12]}-seed-{seed}"
        self._cache.mkdir(parents=True, exist_ok=True)
        self._scratch = scratch
        self._seed = seed

    def journal(self, events: int, shape: Shape = WIDE) -> Path:
        return self._kept(
            f"{events}-{shape.name}.jsonl",
            lambda to: apart(workloads.write_journal, events, self._seed, to, shape),
        )

    def ledger(self, events: int, shape: Shape = WIDE) -> Path:
        journal = self.journal(events, shape)
        return self._kept(
            f"{events}-{shape.name}.db",
            lambda to: apart(workloads.command, time.time, "import", to, journal),
        )

    def stock(self, events: int) -> Path:
        journal = self.journal(events)
        return self._kept(
            f"{events}-stock.db", lambda to: apart(workloads.stock_save, time.time, journal, to)
        )

    def vacant(self) -> Path:
        """A path with nothing at it. What the last one held is gone."""
        shutil.rmtree(self._scratch)
        self._scratch.mkdir()
        return self._scratch / "new.db"

    def copy(self, events: int) -> Path:
        """A ledger that may be written."""
        return Path(shutil.copyfile(self.ledger(events), self.vacant()))

    def _kept(self, name: str, make: Callable[[Path], object]) -> Path:
        path = self._cache / name
        if not path.exists():
            print(f"Making {path}", file=sys.stderr)
            draft = self.vacant().with_name(name)
            make(draft)
            draft.replace(path)
        return path
