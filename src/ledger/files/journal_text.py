"""Events as the text of a YAML or JSON Lines journal."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Literal

import msgspec

from ledger.rulebook import Event
from ledger.values.event_fields import as_entry, given_fields

JournalFormat = Literal["yaml", "jsonl"]
_ONE_LINE = 160


def journal_text(events: Iterable[Event], form: JournalFormat = "yaml") -> Iterator[str]:
    """Each event as an entry of a journal, with its line end."""
    return map(_yaml_entry if form == "yaml" else _json_line, events)


def _json_line(event: Event) -> str:
    fields = as_entry(event)
    return msgspec.json.format(msgspec.json.encode(fields), indent=0).decode() + "\n"


def _yaml_entry(event: Event) -> str:
    """On one line if that is short. Else each part that fits has a line, as does each list."""
    name, fields = type(event).__name__, given_fields(event)
    return "\n".join(_yaml_lines(f"- {name}:", fields, "    ")) + "\n"


def _yaml_lines(head: str, value: object, indent: str) -> Iterator[str]:
    line = f"{head} {inline_yaml(value)}"
    if len(line) > _ONE_LINE and isinstance(value, dict) and all(len(k) < 99 for k in value):
        yield head
        for key, item in value.items():
            yield from _yaml_lines(f"{indent}{inline_yaml(key)}:", item, indent + "  ")
    elif len(line) > _ONE_LINE and isinstance(value, list) and isinstance(value[0], dict):
        yield head
        yield from (f"{indent}- {inline_yaml(item)}" for item in value)
    else:
        yield line


def inline_yaml(value: object) -> str:
    import yaml

    listed = yaml.dump(
        [value], None, _dumper(), default_flow_style=True, width=10**9, allow_unicode=True,
        sort_keys=False,
    )  # fmt: skip
    return str(listed)[1:-2]


@cache
def _dumper() -> Any:
    """Escapes a line break, so that every value, and so every key, stays on its line."""
    import yaml

    def text(dumper: Any, value: str) -> Any:
        style = None if value.isprintable() else '"'
        return dumper.represent_scalar("tag:yaml.org,2002:str", value, style)

    dumper: Any = type("Dumper", (getattr(yaml, "CSafeDumper", yaml.SafeDumper),), {})
    dumper.add_representer(str, text)
    return dumper
