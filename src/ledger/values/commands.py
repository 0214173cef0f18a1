"""An event from typed fields, and back to the command that would store it."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import Correction, EventAmended
from ledger.rulebook.suggestions import REASON_TO_GIVE, Suggestion
from ledger.values import shell
from ledger.values.dates import DateOrder
from ledger.values.event_fields import given_fields
from ledger.values.event_reader import EventReader
from ledger.values.shell import quoted


def parse_event(
    ruleset: RuleSet, name: str, fields: Mapping[str, Any], dates: DateOrder = None
) -> Event:
    """An event from text as a person typed it. No file is read. Raises MalformedError.

    An empty field counts as left out. Lists are typed as `a, b, c`, and structures as YAML.
    """
    given = {field: value for field, value in fields.items() if value != ""}
    return EventReader(ruleset, dates).parse(name, given)


def commands_for(suggestion: Suggestion, ledger: str) -> list[str]:
    """The command lines that carry it out, on a ledger whose name is quoted for a shell."""
    parts = map(_command_parts, suggestion.events)
    return [f"campaign {verb} {ledger} {arguments}" for verb, arguments in parts]


def _command_parts(event: Event) -> tuple[str, str]:
    """The command that stores an event, and what follows the ledger's name in it."""
    if not isinstance(event, Correction):
        words = [type(event).__name__, words_from_fields(given_fields(event))]
        return "record", " ".join(filter(None, words))
    target = quoted(str(event.target))
    reason = f'"{event.reason}"' if event.reason == REASON_TO_GIVE else quoted(event.reason)
    if isinstance(event, EventAmended):
        return "amend", f"{target} {words_from_fields(event.set)} --reason {reason}"
    return "void", f"{target} --reason {reason}"


def words_from_fields(fields: Mapping[str, Any]) -> str:
    """The fields as `record` and `amend` take them, quoted for a shell."""
    return " ".join(
        f"--unset {quoted(name)}" if value is None else quoted(f"{name}={_word(value)}")
        for name, value in fields.items()
    )


def _word(value: Any) -> str:
    if isinstance(value, list | tuple) and value and all(map(_is_plain, value)):
        return ",".join(map(str, value))
    if isinstance(value, str):
        return value
    text = msgspec.json.encode(value).decode()
    if shell.ON_WINDOWS and isinstance(value, list | tuple | dict):
        # It is read as YAML, whose single quotes need no escaping there.
        return re.sub(r'"(?:[^"\\]|\\.)*"', _in_single_quotes, text)
    return text


def _in_single_quotes(string: re.Match[str]) -> str:
    return string[0] if "\\" in string[0] else "'{}'".format(string[0][1:-1].replace("'", "''"))


def _is_plain(item: Any) -> bool:
    return isinstance(item, int | str) and str(item).replace(".", "").replace("-", "").isalnum()
