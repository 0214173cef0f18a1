"""The sizes past which input is refused at once."""

from typing import NamedTuple


class FileLimit(NamedTuple):
    """The most bytes that one kind of file may have, unpacked."""

    kind: str
    size: int
    remedy: str


JOURNAL = FileLimit("a journal", 500_000_000, "Split it.")
MAP = FileLimit("a map", 50_000_000, "Simplify it.")
WORKBOOK = FileLimit("a workbook", 40_000_000, "Save the sheet as CSV.")
ROSTER = FileLimit("a roster", 20_000_000, "Save one army by itself.")
THREAD = FileLimit("a thread", 20_000_000, "Paste it in parts.")
OWN_SHEET = FileLimit("a player's sheet", 20_000_000, "Save their account by itself.")

COLUMNS = 1_000
WORKSHEET_CELLS = 5_000_000
EVENTS = 2_000_000
TERRITORIES = 500_000
LIST_ITEMS = 100_000
FIELD_CHARACTERS = 10_000
NESTING = 32
NUMBER = 1_000_000_000
EXPANSION = 1_000_000
"""How many values a file's aliases, or its ranges, may stand for beyond one for each byte."""
