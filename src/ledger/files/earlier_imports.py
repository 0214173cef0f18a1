"""The imports that a ledger remembers, and which of them a file continues."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath

from msgspec import Struct

from ledger.engine.history import History, Import
from ledger.files.digests import aliases_in, digest, digest_of_all

# As browsers and file managers name a second download or a copy.
_COPY_MARKS = re.compile(r"^(?:copy of )+|(?: ?\(\d{1,3}\)|(?: -)? copy(?: \d+)?| \(copy\))+$")


class EarlierImport(Struct, frozen=True):
    file: str | None
    header: Import
    first: int

    @property
    def positions(self) -> Iterator[int]:
        for first, last in self.header.skipped:
            yield from range(first, last + 1)
        yield from range(self.first, self.first + self.header.added)

    def is_copy_of(self, name: str) -> bool:
        return _original(self.file or "") == _original(name)


class EarlierImports:
    def __init__(self, history: History) -> None:
        self._events = history.events
        self.digests: list[str] = []
        """That of each stored event, as its file had it."""
        self.imports: list[EarlierImport] = []
        for position, event in enumerate(history.events, 1):
            origin = history.origin(position)
            self.digests.append(origin.digest or digest(event))
            if origin.opens:
                self.imports.append(EarlierImport(origin.file, origin.opens, position))

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The players' other names, under which a file may tell the same again."""
        return aliases_in(self._events)

    def copies_left_out(self, name: str) -> int:
        """How many entries the last import of this file skipped as copies of its other entries."""
        last = next((each for each in reversed(self.imports) if each.file == name), None)
        return last.header.entries - len([*last.positions]) if last else 0

    def continued_by(
        self, name: str, digests: list[str], hidden: list[str], *, named: bool
    ) -> set[int]:
        """The positions of those that a file continues. With `named`, only that name counts."""
        held, is_unchanged = {*digests, *hidden}, False
        continued: set[int] = set()
        copies: list[EarlierImport] = []
        for earlier in self.imports:
            header, is_namesake = earlier.header, earlier.file == name
            if named and not is_namesake:
                continue
            begins_alike = any(
                digest_of_all(entries[: header.entries]) == header.digest
                for entries in (digests, hidden)
            )
            is_unchanged |= begins_alike and header.entries == len(digests)
            is_copy = earlier.is_copy_of(name)
            shares = is_copy and any(self.digests[at - 1] in held for at in earlier.positions)
            if shares if is_namesake else begins_alike:
                continued.update(earlier.positions)
            elif shares:
                copies.append(earlier)
        # Two copies that share no event were stored as two files, and stay so.
        for copy in [] if is_unchanged and continued else reversed(copies):
            if not continued or not continued.isdisjoint(copy.positions):
                continued.update(copy.positions)
        return continued


def _original(name: str) -> str:
    """`spending` for `Spending (1).csv`, and for `Copy of spending.xlsx`."""
    return _COPY_MARKS.sub("", PurePath(name).stem.lower())
