"""The messages of a file, whether it is a thread, a zipped chat or a web form's sheet."""

from ledger import Document
from ledger.files import contents as documents
from ledger.rulebook import limits, listing
from ledger.rulebook.english import numbered
from ledger.values.faults import malformed
from rules.bolt_action.posts.asides import Asides
from rules.bolt_action.posts.form_sheets import form_messages, forms_in, unread_columns
from rules.bolt_action.posts.stored import Stored
from rules.bolt_action.posts.threads import Thread

_MOST_LINES = 500_000


class Paste:
    """Raises MalformedError."""

    def __init__(self, document: Document, stored: Stored) -> None:
        document = _chat_in(document)
        documents.require_within(document, limits.THREAD)
        self.remarks = documents.encoding_remarks(document)
        if forms := forms_in(document):
            rows = [row for form in forms for row in form_messages(*form)]
            self.messages, self.chatter = list(filter(None, rows)), rows.count(None)
            self.remarks += (remark for form in forms for remark in unread_columns(*form))
        else:
            text = documents.text_of(document)
            if text.count("\n") > _MOST_LINES:
                problem = f"The limit for a thread is {_MOST_LINES:,} lines. {limits.THREAD.remedy}"
                raise malformed(problem, document.name)
            thread = Thread(text, document.name, stored)
            self.messages, self.chatter = thread.messages, thread.chatter
            if len(self.messages) <= limits.LIST_ITEMS:
                self._add(Asides(thread, stored), document.name)
        if len(self.messages) > limits.LIST_ITEMS:
            raise malformed(f"The limit is {limits.LIST_ITEMS:,} posts at a time.", document.name)

    def _add(self, asides: Asides, file: str) -> None:
        self.messages = sorted([*self.messages, *asides.to_ask], key=lambda message: message.line)
        self.chatter -= len(asides.to_ask)
        if lines := sorted(asides.to_name):
            self.remarks.append(
                f"{file}: took {numbered('line', lines)} for chatter. "
                "Check that no result or correction is there."
            )


def _chat_in(document: Document) -> Document:
    """WhatsApp zips a chat together with its pictures and attachments."""
    names = [name for name in documents.members(document) if not name.startswith("__MACOSX")]
    if not names or "[Content_Types].xml" in names:
        return document
    texts = [name for name in names if name.lower().endswith((".txt", ".csv"))]
    chats = [name for name in texts if "_chat" in name or "whatsapp" in name.lower()] or texts
    if len(chats) != 1:
        held = f"holds {listing(chats)}" if chats else "holds no chat, such as _chat.txt"
        raise malformed(f"This zip {held}. Unpack it, and give the one to read.", document.name)
    return documents.unzipped(document, chats[0], limits.THREAD)
