"""A force that is pasted or uploaded from a list builder. It fills in a form, to be checked."""

import re
from collections.abc import Iterator
from functools import partial

from flask import request
from msgspec import Struct, inspect

import ledger
from campaign_web.club import now
from campaign_web.forms.linked_words import capitalised
from ledger import Document, Draft

UNREADABLE = ledger.MalformedError, ledger.UsageError
_FIELD = re.compile(r"\b[a-z]+_[a-z_]+\b")


def list_sent() -> Document | None:
    """The file that was uploaded, or else the pasted text. The file's own name is never used."""
    if file := request.files.get("file"):
        return Document("the file", file.read(), is_upload=True)
    text = request.form.get("text", "")
    return Document("the list", text.encode(), is_upload=True) if text.strip() else None


def list_to_read() -> Document | None:
    """The list sent with Read it or Save. A form that is only kept or added up has none."""
    if request.method == "POST" and request.form.get("_refresh", "read") == "read":
        return list_sent()
    return None


def read_list(document: Document, player: str, event: str | None = None) -> Draft:
    """Reads a roster as a draft, even if that is not yet a whole event. Raises UNREADABLE."""
    options = ledger.ReadOptions(player=player, event=event)
    try:
        journal = ledger.read_journal(document, now().ruleset, options)
    except ledger.MalformedError as error:
        if not error.draft:
            raise ledger.MalformedError(map(placed, error.problems)) from None
        return _worded(error.draft)
    if len(journal.events) != 1 or "player" not in journal.events[0].__struct_fields__:
        raise ledger.UsageError(
            "This is not one player's roster. The organiser imports results, from the desk."
        )
    (read,) = journal.events
    remarks = tuple(journal.remarks)
    return _worded(Draft(type(read).__name__, ledger.given_fields(read), remarks=remarks))


def placed(problem: ledger.Problem) -> ledger.Problem:
    """The problem with its place in words, such as "Line 3 of the file"."""
    place = f"line {problem.line} of {problem.file}" if problem.line else problem.file
    place = f"{place}, {problem.field}" if problem.line and problem.field else place
    return ledger.Problem(capitalised(f"{place}: ") + problem.message) if place else problem


def _worded(draft: Draft) -> Draft:
    """Puts the form's labels in place of the field names in a reader's remarks and note."""
    kind = now().ruleset.event_types.get(draft.event)
    labels = dict(_labels(kind)) if kind else {}
    worded = partial(_FIELD.sub, lambda name: labels.get(name[0], name[0]))
    note = {"note": worded(str(draft.fields["note"]))} if draft.fields.get("note") else {}
    remarks = tuple(capitalised(worded(remark)) for remark in draft.remarks)
    return Draft(draft.event, {**draft.fields, **note}, remarks=remarks)


def _labels(struct: type[Struct]) -> Iterator[tuple[str, str]]:
    for field in ledger.fields_of(struct):
        yield field.name, f"“{field.label}”"
        for shape in ledger.types_within(field.type):
            if isinstance(shape, inspect.StructType):
                yield from _labels(shape.cls)
