"""What a live site adds to each of the report's pages."""

from msgspec import Struct


class Frame(Struct, frozen=True):
    """A page with a frame has no inline style or script, so that it suits a content policy."""

    head: str
    foot: str
    """Both are HTML."""
    entries: str | None = None
    """With an event's position added, the address of the page where it can be disputed."""
