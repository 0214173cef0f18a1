"""What was typed, read as an event without storing it, so that a page can ask about it."""

from typing import cast

import ledger
from campaign_web.club import now
from campaign_web.forms.game_pages import Known
from campaign_web.visitors import EventT


def parsed(kind: type[EventT], fields: Known) -> EventT:
    """Raises MalformedError if the fields do not make such an event."""
    return cast(EventT, ledger.parse_event(now().ruleset, kind.__name__, fields))


def parsed_or_none(kind: type[EventT], fields: Known) -> EventT | None:
    """The event, if enough has been typed to make one."""
    try:
        return parsed(kind, fields)
    except ledger.MalformedError:
        return None


def require(*names: str, why: str = "This is needed.") -> None:
    """Raises a MalformedError that marks each of these controls. With no names it does nothing."""
    if names:
        raise ledger.MalformedError([ledger.Problem(why, field=name) for name in names])
