"""The sizes past which input is refused at once."""

FILE_BYTES = 500_000_000
EVENTS = 2_000_000
TERRITORIES = 500_000
LIST_ITEMS = 100_000
FIELD_CHARACTERS = 10_000
NESTING = 32
NUMBER = 1_000_000_000
EXPANSION = 1_000_000
"""How many values a file's aliases, or its ranges, may stand for beyond one for each byte."""
