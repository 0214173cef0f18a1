"""The functions and filters that every template can use."""

from collections.abc import Callable
from typing import Any

from flask import Flask, g
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

import projections
from campaign_web import keyring
from campaign_web.addresses import this_page
from campaign_web.club import now, outline
from campaign_web.forms import form_addresses, game_pages, keys, receipts, sent_form, unfinished
from campaign_web.forms.linked_words import day, linked, sentence, to_you
from campaign_web.routes import held, joining, results, upkeep
from campaign_web.visitors import visitor, wording
from ledger.rulebook import count, listing
from projections import text


def set_up_templates(app: Flask) -> None:
    app.jinja_options = {
        "undefined": StrictUndefined, "finalize": _shown, "trim_blocks": True, "lstrip_blocks": True
    }  # fmt: skip
    helpers: list[Callable[..., Any]] = [
        outline, visitor, this_page, keyring.others_held, keys.form_key, form_addresses.address_of,
        game_pages.title_of, game_pages.panel, game_pages.list_builders,
        sent_form.answers_sent, sent_form.shown_at, sent_form.nonce_kept, unfinished.was_sent,
        receipts.just_saved, receipts.next_due, projections.net_in_words,
        joining.newcomers, upkeep.troubles, held.waiting, results.event_of_results,
    ]  # fmt: skip
    app.jinja_env.globals.update({helper.__name__: helper for helper in helpers})
    app.jinja_env.filters.update(
        heading=_heading,
        counted=count,
        listing=listing,
        words=text.in_words,
        day=day,
        linked=linked,
        sentence=sentence,
        to_you=to_you,
    )


@pass_context  # Or Jinja would keep a constant's heading from one campaign for the next.
def _heading(context: Context, name: str) -> str:
    own = projections.headings_of(now()) if g.has_started else {}
    return projections.heading(own.get(name, name))


def _shown(value: Any) -> Any:
    """Words a message for the visitor, and makes any control characters in a text visible."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return text.printable(value if type(value) is str else wording()(value))
