"""Which row of a sheet names the fields of events, and which of its headings name none."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property

from ledger.files.results import result_columns
from ledger.files.rows import Row, Sheet
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import Event, GameOpening, RuleSet
from ledger.rulebook.names import name_key
from ledger.values.descriptions import fields_of

UNREAD = "(unread)"
"""After a heading, it has the column passed over."""
_MISSPELT = 0.75


class Vocabulary:
    """The names of events and fields: the campaign's, or before it is known, any game's."""

    def __init__(self, ruleset: RuleSet | None) -> None:
        self._rulesets: Iterable[RuleSet] = (
            [ruleset] if ruleset else map(rule_set, rule_set_names())
        )

    @cached_property
    def _types(self) -> list[type[Event]]:
        return [event for ruleset in self._rulesets for event in ruleset.event_types]

    @cached_property
    def _events(self) -> dict[str, str]:
        return {name_key(kind.__name__): kind.__name__ for kind in self._types}

    @cached_property
    def _fields(self) -> set[str]:
        return {name_key(name) for kind in self._types for name in kind.__struct_fields__}

    @property
    def event_names(self) -> Iterable[str]:
        return self._events.values()

    def event_named(self, name: str) -> str | None:
        return self._events.get(name_key(name))

    @cached_property
    def games(self) -> list[str]:
        """The events that tell of a whole game, with its result."""
        openings = (kind for kind in self._types if issubclass(kind, GameOpening))
        return [kind.__name__ for kind in openings if "result" in kind.__struct_fields__]

    def is_field(self, heading: str) -> bool:
        return name_key(heading.partition(".")[0]) in self._fields

    def events_fitting(self, header: Row) -> set[str]:
        """Those that have each field in the headings, and need no other but an id."""
        headed = {name_key(cell.partition(".")[0]) for cell in header.cells if self.is_field(cell)}

        def fits(kind: type[Event]) -> bool:
            needed = {name_key(f.name) for f in fields_of(kind) if f.required} - {"id"}
            return bool(needed) and needed <= headed <= {*map(name_key, kind.__struct_fields__)}

        fitting = {kind.__name__ for kind in self._types if fits(kind)}
        # A column that we cannot read may hold the result, and the game was then played.
        is_vague = "opponent" in headed and not all(map(self.is_field, filter(None, header.cells)))
        return fitting & {*self.games} if is_vague else fitting

    def fields_of(self, event: str) -> dict[str, bool]:
        """Each with whether it is required, in all the games that have the event."""
        kinds = [kind for kind in self._types if kind.__name__ == self.event_named(event)]
        fields = [field for kind in kinds for field in fields_of(kind)]
        required = Counter(field.name for field in fields if field.required)
        return {field.name: required[field.name] == len(kinds) for field in fields}

    def header_of(self, sheet: Sheet, *, is_named: bool) -> Row | None:
        """A title may say Event or Week too, so the surest signs are tried first.

        If the sheet's event `is_named` already, one field is enough.
        """

        def fields(row: Row) -> int:
            return sum(map(self.is_field, row.cells))

        def others(row: Row) -> int:
            return sum(map(bool, row.cells)) - fields(row)

        signs: list[Callable[[Row], bool]] = [
            lambda row: has_event_column(row) and fields(row) >= max(others(row) - 1, 1),
            lambda row: result_columns(row) is not None,
            lambda row: is_form(row) or fields(row) > max(others(row), 1),
            lambda row: (is_named or has_event_column(row)) and fields(row) > 1,
            lambda row: has_event_column(row) and fields(row) > 0,
            lambda row: fields(row) > others(row),
            lambda row: is_named and fields(row) > 0,
            has_event_column,
        ]
        return next(filter(None, map(sheet.header, signs)), None)

    def foreign_columns(self, header: Row, event: str) -> set[int]:
        """Those that are no field of any event, nor look like one that this event lacks.

        `Rol` or `Die roll` must stay an error, or the game would be stored without its roll.
        """
        lacking = set(map(name_key, self.fields_of(event)))
        if result_columns(header):
            lacking -= {"player", "opponent", "result"}
        lacking -= {name_key(cell.partition(".")[0]) for cell in header.cells}
        return {
            column
            for column, heading in enumerate(header.cells)
            if heading.lower().endswith(UNREAD)
            or not (self.is_field(heading) or _could_be_one_of(lacking, heading))
        }


def _could_be_one_of(fields: set[str], heading: str) -> bool:
    key = name_key(heading.partition(".")[0][:100])
    words = re.findall(r"[^\W\d_]+", heading[:100].lower())
    # Nothing follows from a note or from who wrote it, so `Notes` and `Checked by` can go.
    is_described = any(get_close_matches(word, fields - {"note", "by"}, 1, 0.85) for word in words)
    return is_described or (key != "notes" and bool(get_close_matches(key, fields, 1, _MISSPELT)))


def has_event_column(row: Row) -> bool:
    return len(row.cells) > 1 and "event" in map(name_key, row.cells)


def is_form(row: Row) -> bool:
    return len(row.cells) > 2 and name_key(row.cells[0]) == "timestamp"
