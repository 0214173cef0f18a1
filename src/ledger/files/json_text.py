"""JSON as entries: one object a line, or an array or a run of objects over several lines."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.errors import Problem
from ledger.values.faults import TOO_DEEP, shown

Entries = Iterator[tuple[Any, int] | Problem]

_OVER_SEVERAL_LINES = re.compile(r"\[|\{\s*\n|[^\n]*+\s*+[\"}]")
_BETWEEN = re.compile(r"[\s,]*")
_decode, _encode = msgspec.json.Decoder().decode, msgspec.json.Encoder().encode


def json_entries(text: str, start: int, file: str) -> Entries:
    """Each value with its line. `start` is where the first one begins."""
    if _OVER_SEVERAL_LINES.match(text, start):
        return _spread_out(text, start, file)
    return _one_a_line(text, file)


def _one_a_line(text: str, file: str) -> Entries:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            value = _decode(line)
            # Of two equal keys one is dropped, and its colon with it.
            colons = line.count(":")
            is_whole = colons == len(value) or (
                "\\u003" not in line and colons == _encode(value).count(b":")
            )
        except (msgspec.MsgspecError, RecursionError, TypeError, ValueError):
            is_whole = False
        if is_whole and type(value) is dict:
            yield value, number
        elif not line.lstrip().startswith(("#", "//")):
            yield from _spread_out(line, 0, file, number)


def _spread_out(text: str, start: int, file: str, line: int = 1) -> Entries:
    """The slower parser, which tells of duplicate keys, and of where a value ends."""
    import json

    duplicates: list[str] = []

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        duplicates.extend(key for key, n in Counter(key for key, _ in pairs).items() if n > 1)
        return dict(pairs)

    decoder = json.JSONDecoder(object_pairs_hook=fields, strict=False)
    first_line, counted, in_array = line, 0, text.startswith("[", start)
    at = start + in_array
    while (at := _past_gap(text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if in_array and text[at] == "]":
            in_array, at = False, at + 1
            continue
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            yield _problem(error, file, first_line, line)
            return
        yield value, line
        yield from (
            Problem(f"Duplicate key {shown(key)}. Keep one.", file, line) for key in duplicates
        )
        duplicates.clear()
    if in_array:
        yield Problem("The array has no closing ]. The file may be cut short.", file, line)


def _past_gap(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at


def _problem(error: Exception, file: str, first_line: int, line: int) -> Problem:
    import json

    if isinstance(error, json.JSONDecodeError):
        message = f"This is not valid JSON: {error.msg.lower()} (column {error.colno})."
        return Problem(message, file, first_line + error.lineno - 1)
    too_deep = isinstance(error, RecursionError)
    return Problem(TOO_DEEP if too_deep else "A number here has too many digits.", file, line)
