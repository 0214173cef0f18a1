"""Telling a journal's format from its content, and its entries from their shape."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ledger.errors import MalformedError, Problem
from ledger.files.contents import is_zip, text_of
from ledger.files.json_text import json_entries
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import RuleSet, limits, listing
from ledger.rulebook.documents import Document, Draft, Reader, ReadOptions
from ledger.rulebook.messages import at_terminal
from ledger.rulebook.names import name_key
from ledger.values.faults import TOO_MANY_EVENTS, malformed

_YAML_ENTRY = "Write each entry as `- EventName: {field: value, ...}`."
_JSON_ENTRY = 'Write each entry as {"event": "EventName", "field": value, ...}.'
_UNKNOWN = (
    "This is no journal, sheet, map or army list that can be read. Give a list whole, as it comes "
    "from BattleScribe, New Recruit or a crew builder, or as Easy Army's JSON."
) + at_terminal(
    " A sheet of results needs the columns Player 1, Player 2 and Winner. "
    f"A journal is a list of events. {_YAML_ENTRY}"
)
_COMMENTS = re.compile(r"(?:\s*+(?:#|//).*+)*+\s*+")
_JSON = re.compile(r'\{|\[\s*(?:\{\s*"|\]\s*$)')
_YAML = re.compile(r"---\s|%YAML|\[\s*\{|-\s+[{&\"']|-\s*[\w -]{1,80}(?::|\n|$)")


def drafts_in(
    document: Document, ruleset: RuleSet | None, options: ReadOptions
) -> Iterable[Draft | Problem]:
    """The entries of a journal, in whichever format its content shows."""
    file = document.name
    if is_zip(document) or not is_yaml_or_json(document):
        from ledger.files.sheet_journal import sheet_drafts

        if (drafts := sheet_drafts(document, ruleset, options)) is not None:
            return drafts
    text = text_of(document)
    start = _past_comments(text)
    if max(text.count("\n{"), text.count("\n- ")) >= limits.EVENTS + (start > 0):
        raise malformed(TOO_MANY_EVENTS, file)
    if _JSON.match(text, start):
        return _drafts(json_entries(text, start, file), file, _JSON_ENTRY)
    if not is_yaml_or_json(document) and not _names_an_event(text, ruleset):
        raise malformed(_for_other_rules(document, ruleset) or _UNKNOWN, file)
    from ledger.values.yaml_text import yaml_entries

    return _drafts(yaml_entries(text, file, _YAML_ENTRY), file, _YAML_ENTRY)


def _for_other_rules(document: Document, own: RuleSet | None) -> str:
    """What to say of a list that another game reads."""

    def takes(reader: Reader) -> bool:
        try:
            return reader(document, ReadOptions(player="anyone")) is not None
        except MalformedError as error:
            return error.draft is not None

    names = [name for name in rule_set_names() if any(map(takes, rule_set(name).all_readers))]
    if not (own and names):
        return ""
    return (
        f"This is read by the rules {listing(names, 'or')}, and not by {own.name}."
        + at_terminal(f" Import it into such a campaign, or `convert` it with --rules {names[0]}.")
    )


def is_yaml_or_json(document: Document) -> bool:
    """Comments alone count as an empty journal."""
    text = text_of(document)
    start = _past_comments(text)
    return start == len(text) or any(form.match(text, start) for form in (_JSON, _YAML))


def _names_an_event(text: str, ruleset: RuleSet | None) -> bool:
    from ledger.files.headings import Vocabulary

    names = re.findall(r"[^\W\d][\w ]{0,80}", text[: limits.FIELD_CHARACTERS])
    return any(map(Vocabulary(ruleset).event_named, names))


def _past_comments(text: str) -> int:
    comments = _COMMENTS.match(text)
    return comments.end() if comments else 0


def _drafts(
    entries: Iterable[tuple[Any, int] | Problem], file: str, form: str
) -> Iterator[Draft | Problem]:
    for entry in entries:
        if isinstance(entry, Problem):
            yield entry
        else:
            named = _named_inside(*entry) or _named_outside(*entry)
            yield named or Problem(f"This entry is not one event. {form}", file, entry[1])


def _named_inside(entry: Any, line: int) -> Draft | None:
    if isinstance(entry, dict):
        for key in ("event",) if "event" in entry else entry:
            if name_key(key) == "event" and isinstance(entry[key], str):
                return _draft(entry[key], entry, key, line)
    return None


def _named_outside(entry: Any, line: int) -> Draft | None:
    if isinstance(entry, str):
        return Draft(entry, {}, line)
    if isinstance(entry, dict) and entry:
        name, fields = next(iter(entry.items()))
        if fields is None:
            # The fields were indented no deeper than the event's name.
            return _draft(name, entry, name, line)
        if len(entry) == 1 and isinstance(fields, dict):
            return Draft(name, fields, line)
    return None


def _draft(event: str, entry: dict[str, Any], name_at: str, line: int) -> Draft:
    # An alias may stand for the same entry again, so it is not changed.
    fields = entry.copy()
    del fields[name_at]
    return Draft(event, fields, line)
