"""Results as players post them: a pasted thread, or a web form's sheet."""

from pathlib import Path
from typing import Any

from ledger import Document, Ledger, Proposal, Replay
from ledger.files.contents import read_document
from ledger.rulebook import Event
from ledger.values.dates import DateOrder
from ledger.write.outcomes import receipt_of
from rules.bolt_action.posts.decisions import Decision
from rules.bolt_action.posts.reviews import Review, review

__all__ = ["Decision", "Document", "Posts", "Review", "add_posts", "propose_posts", "review"]


class Posts:
    """A thread to enter in a write: what is clear and new in it. `review` then has the rest."""

    review: Review

    def __init__(self, document: Document, dates: DateOrder = None) -> None:
        self._document, self._dates = document, dates

    def __call__(self, replay: Replay[Any]) -> tuple[Event, ...]:
        self.review = review(replay, self._document, self._dates)
        return self.review.events


def propose_posts(
    book: Ledger, posts: Document, *, dates: DateOrder = None, by: str | None = None
) -> tuple[Review, Proposal]:
    """Reviews the posts, and proposes their new events. Nothing is stored."""
    proposal = book.propose(thread := Posts(posts, dates), by=by)
    return thread.review, proposal


def add_posts(
    book: Ledger, posts: Document | str | Path, *, dates: DateOrder = None, by: str | None = None
) -> Review:
    """Stores what is clear and new in the posts, or in the file of them at a path."""
    thread = Posts(posts if isinstance(posts, Document) else read_document(posts), dates)
    receipt_of(book.submit(thread, by=by))
    return thread.review
