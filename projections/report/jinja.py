"""The templates, in which whatever a user typed is escaped and printable."""

from contextvars import ContextVar
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger.rulebook import Event, count
from ledger.rulebook.english import in_words
from ledger.rulebook.messages import Message
from ledger.values.event_fields import given_fields
from projections.history.narrator import fields_in_words
from projections.history.wording import Wording
from projections.kit.phrases import capitalised, full_stop, heading, printable

# The entry itself tells these, in a player's words.
_TOLD_ABOVE = ("id", "note", "target", "before", "ruling", "dispute", "waive", "set", "events")
_wording: ContextVar[Wording] = ContextVar("wording")


def render(template: str, wording: Wording | None = None, **values: Any) -> Markup:
    """Each message that the template prints is worded for the page."""
    token = _wording.set(wording or Wording(None))
    try:
        return Markup(_environment().get_template(template).render(values))
    finally:
        _wording.reset(token)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader(
            [
                PackageLoader("projections", f"report/{room}/templates")
                for room in ("site", "pictures")
            ]
        ),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        heading=heading,
        words=in_words,
        counted=count,
        fields=_fields,
        worded=_worded,
        sentence=lambda clause: full_stop(capitalised(clause)),
    )
    return environment


def _fields(event: Event) -> str:
    fields = given_fields(event)
    return fields_in_words(
        event, {name: fields[name] for name in fields if name not in _TOLD_ABOVE}
    )


def _worded(text: str) -> str:
    return _wording.get()(text)


def _shown(value: Any) -> Any:
    if isinstance(value, str):
        if type(value) is Message:
            value = _worded(value)
        return value if value.isprintable() or isinstance(value, Markup) else printable(value)
    return f"{round(value, 2):g}" if isinstance(value, float) else value
