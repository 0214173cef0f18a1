"""What a live site adds to each of the report's pages."""

from collections.abc import Callable

from msgspec import Struct

from projections.history.wording import Wording


class Frame(Struct, frozen=True):
    """What a live site adds to a page, which then has no inline style or script."""

    head: str
    foot: str
    """Both are HTML."""
    entries: str | None = None
    """With an event's position added, the address of the page where it can be disputed."""
    wording: Wording | None = None
    """How messages are worded for this visitor."""
    game: Callable[[str], str] | None = None
    """Given a game's name, the HTML with which its page begins: what the visitor can do there."""
    root: str = "/"
    """The address of the site's first page."""
    may_rule: bool = False
    seasons: str | None = None
    """The address of the list of the campaign's seasons."""
