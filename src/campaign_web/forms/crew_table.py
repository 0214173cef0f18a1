"""A crew as a table, a row for each model, which a pasted list can fill in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from flask import render_template, request
from markupsafe import Markup

import ledger
from campaign_web.club import now
from campaign_web.forms.controls import Control, controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import CrewColumns, Known, game_pages
from campaign_web.forms.pasted_lists import UNREADABLE, list_to_read, read_list
from campaign_web.forms.sent_fields import as_sent, nested, only, rows_in
from ledger.rulebook import Event, name_and_copies

MODELS = "models"
_SPARE_ROWS, _MORE_ROWS, _MOST_ROWS = 2, 6, 200


class CrewTable:
    """The form that was sent, with its list read and its rows copied or removed as was asked."""

    def __init__(self, kind: type[Event], player: str | None, before: Known | None = None) -> None:
        """`before` is what the form holds when it is first shown."""
        self._columns: CrewColumns = game_pages().crews[kind.__name__]
        self._kind, self._player = kind, player or "You"
        self._remarks: tuple[str, ...] = ()
        self._unread = ""
        sent = nested(request.form) if request.method == "POST" else (before or {})
        self.typed = only(sent, kind.__struct_fields__)
        self._rows = self._rows_after_buttons(sent.get(MODELS))
        if document := list_to_read():
            self._read(document)
        self.was_read = bool(document) and not self._unread
        self.typed.pop(MODELS, None)
        if self._rows:
            self.typed[MODELS] = self._rows
        self._text = "" if self.was_read else request.form.get("text", "")
        rows = [{**row, "row": at} for at, row in enumerate(self._rows)]
        self.form = as_sent(request.form, {**self.typed, MODELS: rows, "text": self._text})
        """The form to keep as unfinished. A list that was just read is shown before it is saved."""
        if document:
            self.form.add("_refresh", "")

    def _rows_after_buttons(self, sent: Any) -> list[Known]:
        """The rows that were sent, after any Copy or Remove. A name such as `Thug x2` makes two."""
        rows: list[Known] = []
        for row in rows_in(sent):
            button = request.form.get("_refresh", "").removesuffix(f" {row.pop('row', '')}")
            name, copies = name_and_copies(str(row.get("name", "")))
            if not row or button == "remove":
                continue
            if button == "copy":
                copies += 1
            named = {**row, "name": name} if name else row
            for copy in range(copies):
                rows.append(self._copy_of(named, [*rows, *sent]) if copy else named)
            if len(rows) > _MOST_ROWS:
                raise ledger.hosting.TooLargeError(f"The table takes {_MOST_ROWS} models at most.")
        return rows

    def _copy_of(self, row: Known, others: list[Any]) -> Known:
        if not (self._columns.numbers_copies and "name" in row):
            return row
        taken = [other.get("name") for other in others if isinstance(other, dict)]
        stem = re.sub(r" \d+$", "", str(row["name"]))
        names = (f"{stem} {number}" for number in count(2))
        return {**row, "name": next(name for name in names if name not in taken)}

    def _read(self, document: ledger.Document) -> None:
        try:
            draft = read_list(document, self._player, self._columns.read_as)
        except UNREADABLE as error:
            self._unread = error.message
            return
        if not draft.fields.get(MODELS):
            self._unread = "This list has no models."
            return
        names = set(self._kind.__struct_fields__) - {"player", *Event.__struct_fields__}
        self.typed = {n: v for n, v in draft.fields.items() if n in names and v} | self.typed
        self._rows, self._remarks = list(draft.fields[MODELS]), draft.remarks

    def html(self, feedback: Feedback) -> Markup:
        if self._unread:
            feedback.fail("text", self._unread)
        if MODELS in feedback.errors:
            self._mark_gaps(feedback)
        wants_more = not self._rows or request.form.get("_refresh") == "more"
        rows: list[Known] = [*self._rows, *[{}] * (_MORE_ROWS if wants_more else _SPARE_ROWS)]
        total, limit = self._columns.total(now(), self._player, list(self._whole_models()))
        page = render_template(
            "crew_table.html",
            rows=[self._controls(at, row) for at, row in enumerate(rows)],
            is_empty=not self._rows,
            total=total,
            limit=limit,
            unit=self._columns.unit,
            text=self._text,
            remarks=self._remarks,
            feedback=feedback,
        )
        return Markup(page)

    def _mark_gaps(self, feedback: Feedback) -> None:
        """Marks each empty cell that is needed, since the ledger names only the whole list."""
        needed = [field.name for field in ledger.fields_of(self._columns.model) if field.required]
        for at, row in enumerate(self._rows):
            for name in (name for name in needed if name not in row):
                feedback.errors.pop(MODELS, None)
                feedback.fail(f"{MODELS}.{at}.{name}", "This is needed.")

    def _controls(self, at: int, row: Known) -> list[Control]:
        fields = ledger.fields_of(self._columns.model)
        shown = [f for f in fields if f.name not in self._columns.rare or row.get(f.name)]
        made = controls(shown, row, {}, f"{MODELS}.{at}.")
        for each in made:
            each.help = ""
            if each.kind == "buttons":
                each.kind = "menu"
        return made

    def _whole_models(self) -> Iterator[Any]:
        """The models of the rows that the ledger can read. Only these count towards the total."""
        ruleset, event = now().ruleset, self._columns.event
        for row in self._rows:
            with suppress(ledger.MalformedError):
                parsed = ledger.parse_event(ruleset, event, {"player": "You", MODELS: [row]})
                yield from getattr(parsed, MODELS)
