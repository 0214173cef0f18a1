"""The templates, in which whatever a user typed is escaped and printable."""

from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger.rulebook import count
from ledger.rulebook.english import in_words
from ledger.values.event_fields import given_fields
from projections.history.phrases import capitalised, full_stop, heading, printable


def render(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(values))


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
        fields=given_fields,
        sentence=lambda clause: full_stop(capitalised(clause)),
    )
    return environment


def _shown(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() or isinstance(value, Markup) else printable(value)
    return f"{round(value, 2):g}" if isinstance(value, float) else value
