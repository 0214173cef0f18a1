"""YAML as people type it: with tabs, and with more than one mistake in a file."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import yaml

from ledger.errors import MalformedError, Problem
from ledger.values.faults import TOO_DEEP, malformed
from ledger.values.yaml_values import Builder, Items

_WIDE = r"[\u00a0\u2002-\u200a\u202f\u3000]"
_SPACE = rf"(?:[ \t]|{_WIDE})"
_INDENTATION = re.compile(rf"^{_SPACE}*(?:-{_SPACE}+)*", re.MULTILINE)
# Spaces that are YAML's own: around a key, a bracket or a quotation. Those in a text are kept.
_PUNCTUATION = re.compile(
    r"""(?P<quoted>(?<![^\s\[{,])(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+'))"""
    rf"|(?:^|(?<=[{{,]))(?:[\w .-]|{_WIDE}){{1,99}}+:{_SPACE}++"
    rf"""|(?<=[\[{{]){_SPACE}++|(?<=,){_SPACE}++(?=["'\[{{])"""
    rf"|(?<=\S){_SPACE}++(?=[\]}}]|#\s|$)",
    re.MULTILINE,
)
_ENTRY_BEGINS = re.compile(r"^-(?!--)", re.MULTILINE)

Entry = tuple[Any, int] | Problem


def load_yaml(text: str, file: str | None = None) -> Any:
    """The one document in the text, or None if there is none. Raises MalformedError."""
    text = _with_spaces(text)
    builder = Builder(file, len(text))
    try:
        documents = list(builder.documents(text))
    except (yaml.YAMLError, UnicodeError) as error:
        raise MalformedError([_problem(error, text, file)]) from None
    if len(documents) > 1:
        raise malformed(
            "A second YAML document starts here. Remove the ---.", file, documents[1][1]
        )
    if builder.problems:
        raise MalformedError(builder.problems)
    return documents[0][0] if documents else None


def yaml_entries(text: str, file: str, form: str) -> list[Entry]:
    """A list's items with their lines, and its problems. `form` says how to write an item."""
    text = _with_spaces(text)
    builder = Builder(file, len(text))
    try:
        entries = list(_items(builder.documents(text), file, form))
    except (yaml.YAMLError, UnicodeError) as error:
        builder = Builder(file, len(text))
        entries = list(_one_by_one(builder, text, file, form))
        if not any(isinstance(entry, Problem) for entry in entries):
            entries.append(_problem(error, text, file))
    if builder.problems:
        entries = sorted([*entries, *builder.problems], key=_line_of)
    return entries


def _with_spaces(text: str) -> str:
    """YAML forbids a tab in the indentation, and a web page's spaces are not always spaces."""
    if "\t" not in text and (text.isascii() or not re.search(_WIDE, text)):
        return text
    text = _INDENTATION.sub(lambda match: re.sub(_WIDE, " ", match[0]).expandtabs(4), text)
    return _PUNCTUATION.sub(lambda match: match["quoted"] or re.sub(_WIDE, " ", match[0]), text)


def _items(documents: Iterator[tuple[Any, int]], file: str, form: str) -> Iterator[Entry]:
    for document, line in documents:
        if isinstance(document, Items):
            yield from zip(document, document.lines, strict=True)
        else:
            message = (
                f"A journal is a list of events. {form} A sheet needs an `event` column or, for "
                "a map, the headings `territory` and `neighbours`."
            )
            yield Problem(message, file, line)


def _one_by_one(builder: Builder, text: str, file: str, form: str) -> Iterator[Entry]:
    """The parser stops at the first mistake, so each entry is given to it alone."""
    starts, line = [match.start() for match in _ENTRY_BEGINS.finditer(text)], 1
    for start, end in pairwise([0, *starts, len(text)]):
        part = text[start:end]
        try:
            yield from list(_items(builder.documents(part, line), file, form))
        except (yaml.YAMLError, UnicodeError) as error:
            yield _problem(error, part, file, line)
        except MalformedError as error:
            yield from error.problems
            return
        line += part.count("\n")


def _problem(error: Exception, text: str, file: str | None, first_line: int = 1) -> Problem:
    if isinstance(error, yaml.MarkedYAMLError) and "nesting depth" in str(error.problem):
        return Problem(TOO_DEEP, file, first_line)
    if isinstance(error, yaml.MarkedYAMLError):
        mark = error.problem_mark or error.context_mark
        return Problem(
            f"This is not valid YAML: {error.problem}. Check the brackets and indentation here "
            "and just above, and put quotes around text that has a colon, a comma or a #.",
            file,
            first_line + min(mark.line, text.rstrip().count("\n")) if mark else None,
        )
    control = re.search("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
    line = first_line + text.count("\n", 0, control.start() if control else 0)
    return Problem("YAML does not allow the control character on this line. Remove it.", file, line)


def _line_of(entry: Entry) -> int:
    return (entry.line or 0) if isinstance(entry, Problem) else entry[1]
