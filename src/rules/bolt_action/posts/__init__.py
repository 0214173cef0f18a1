"""Results as players post them: a pasted thread, or a web form's sheet."""

from pathlib import Path

from ledger import Ledger, Proposal
from ledger.files.contents import read_document
from ledger.rulebook import Document
from ledger.values.dates import DateOrder
from rules.bolt_action.posts.cautions import Caution
from rules.bolt_action.posts.decisions import Choice, Decision
from rules.bolt_action.posts.plan import Silence
from rules.bolt_action.posts.post import Message
from rules.bolt_action.posts.reviews import Review, review

__all__ = [
    "Caution", "Choice", "Decision", "Document", "Message", "Review", "Silence", "add_posts",
    "propose_posts", "review",
]  # fmt: skip


def propose_posts(
    book: Ledger, posts: Document, *, dates: DateOrder = None, by: str | None = None
) -> tuple[Review, Proposal]:
    """Reviews the posts, and proposes their new events to the same history. Nothing is stored."""
    while True:
        replay = book.replay()
        reviewed = review(replay, posts, dates)
        proposal = book.propose(*reviewed.events, by=by)
        if proposal.positions.start == len(replay.history) + 1:
            return reviewed, proposal


def add_posts(
    book: Ledger, posts: Document | str | Path, *, dates: DateOrder = None, by: str | None = None
) -> Review:
    """Stores what is clear and new in the posts, or in the file of them at a path."""
    document = posts if isinstance(posts, Document) else read_document(posts)
    reviews: list[Review] = []

    def propose() -> Proposal:
        reviewed, proposal = propose_posts(book, document, dates=dates, by=by)
        reviews.append(reviewed)
        return proposal

    book.write(propose)
    return reviews[-1]
