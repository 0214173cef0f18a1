"""The maps and rosters that this game takes in place of a journal."""

from ledger.rulebook import Reader

READERS: tuple[Reader, ...] = ()
