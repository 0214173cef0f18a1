"""The templates, in which whatever a user typed is escaped and printable."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context, Macro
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
_cached_heading = lru_cache(maxsize=1024)(heading)


def render(template: str, wording: Wording | None = None, **values: Any) -> Markup:
    """Each message that the template prints is worded for the page."""
    token = _wording.set(wording or Wording(None))
    try:
        return Markup(_environment().get_template(template).render(values))
    finally:
        _wording.reset(token)


def remembering() -> Callable[[Macro], Callable[..., Markup]]:
    """For one site's templates: makes a macro work out each set of arguments once on all pages."""
    kept: dict[tuple[Any, ...], Markup] = {}

    def remembered(macro: Macro, *context: Hashable) -> Callable[..., Markup]:
        def call(*arguments: Hashable) -> Markup:
            if (key := (macro.name, context, arguments)) not in kept:
                kept[key] = Markup(macro(*arguments))
            return kept[key]

        return call

    return remembered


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
        heading=_heading,
        words=in_words,
        counted=count,
        day=lambda date: date and f"{date.day} {date:%B %Y}",
        fields=_fields,
        worded=_worded,
        sentence=lambda clause: full_stop(capitalised(_worded(clause))),
    )
    return environment


@pass_context
def _heading(context: Context, name: str) -> str:
    return _cached_heading(context.get("headings", {}).get(name, name))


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
