"""Files that other programs write as one tree, in JSON or XML: telling them, and parsing them."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from ledger.files.contents import require_within, text_of
from ledger.rulebook import limits
from ledger.rulebook.documents import Document
from ledger.rulebook.limits import FileLimit
from ledger.values.faults import FIELD_TOO_LONG, TOO_DEEP, malformed

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

T = TypeVar("T")

_OPENING = 1 << 16
_MARKS_AND_SPACE = b"\xef\xbb\xbf\xfe\xff \t\r\n"
# A file from a chat has a fence, or `Here's my list:`, above it, and one edited by hand a comment.
_PREAMBLE = r"(?:(?:```.*|//.*|\w[^\n{]{0,80}[:!.] *)\r?\n\s*)*+"
_EVENT_KEY = r'(?i)" *event *"\s*:'
_ROOT_TAG = r"(?s)(?:<\?.*?\?>|<!--.*?-->|\s)*+<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)"


def opening(document: Document) -> str:
    """The first characters, of which those in ASCII are right in any encoding."""
    return document.content[:_OPENING].replace(b"\0", b"").lstrip(_MARKS_AND_SPACE).decode("latin1")


def is_json_object(document: Document) -> bool:
    return bool(re.match(_PREAMBLE + "{", opening(document)))


def json_objects(
    document: Document, sign: str, limit: FileLimit = limits.MAP
) -> list[dict[str, Any]]:
    """The file's object, or its object a line, if its opening has the `sign`. A journal has none.

    Raises MalformedError if the JSON is broken.
    """
    start = opening(document)
    if not is_json_object(document) or not re.search(sign, start):
        return []
    if not re.search(_EVENT_KEY, start):
        require_within(document, limit)
    decoder = msgspec.json.Decoder(dict[str, Any])
    text = re.sub(rf"\A\s*{_PREAMBLE}", lambda m: "\n" * m[0].count("\n"), text_of(document))
    text = text.rstrip().removesuffix("```")
    try:
        tree = decoder.decode(text)
        return [] if any(key.strip().lower() == "event" for key in tree) else [tree]
    except RecursionError:
        raise malformed(TOO_DEEP, document.name) from None
    except msgspec.MsgspecError as error:
        if re.search(_EVENT_KEY, start):
            return []
        with suppress(msgspec.MsgspecError, RecursionError):
            return decoder.decode_lines(text)
        at = re.search(r" \(byte (\d+)\)", str(error))
        line = text.encode().count(b"\n", 0, int(at[1]) if at else None) + 1
        cause = str(error).removeprefix("JSON is malformed: ").removesuffix(at[0] if at else "")
        message = f"This JSON is damaged ({cause}). Export it again."
        raise malformed(message, document.name, line) from None


def xml_root(document: Document) -> str | None:
    """The name of the outermost element, found without parsing. None if it is not XML."""
    tag = re.match(_ROOT_TAG, opening(document))
    return tag[1] if tag else None


def xml_tree(document: Document, limit: FileLimit = limits.MAP) -> "Element":
    """The elements, without their namespaces. Nothing is expanded or fetched."""
    from xml.etree.ElementTree import ParseError, TreeBuilder
    from xml.parsers.expat import ErrorString

    from defusedxml.ElementTree import DefusedXMLParser

    class Builder(TreeBuilder):
        depth = 0

        def start(self, tag: Any, attributes: Any, /) -> "Element":
            self.depth += 1
            if self.depth > limits.NESTING:
                raise malformed(TOO_DEEP, document.name)
            return super().start(tag.rpartition("}")[2], attributes)

        def end(self, tag: str, /) -> "Element":
            self.depth -= 1
            return super().end(tag.rpartition("}")[2])

        def start_ns(self, _prefix: str, address: str) -> None:
            # The parser copies it into the name of every element.
            if len(address) > limits.FIELD_CHARACTERS:
                raise malformed(FIELD_TOO_LONG, document.name)

    def doctype(_name: str, _system: str, _public: str, declares: bool) -> None:
        # Older files name a DTD, which is harmless: it is never opened.
        if declares:
            raise malformed(
                "This XML declares entities or defaults, which are never expanded. "
                "Remove its DOCTYPE, or export it again.",
                document.name,
            )

    require_within(document, limit)
    parser: Any = DefusedXMLParser(target=Builder())
    parser.parser.StartDoctypeDeclHandler = doctype
    try:
        parser.feed(text_of(document).lstrip())
        root: Element = parser.close()
    except ParseError as error:
        message = f"This XML is damaged ({ErrorString(error.code)}). Export it again."
        raise malformed(message, document.name, error.position[0]) from None
    return root


def shaped(tree: Any, shape: type[T], what: str, file: str) -> T:
    """The tree as this type. Numbers may be text, as in XML, and a null counts as left out."""
    try:
        return msgspec.convert(_without_nulls(tree, file), shape, strict=False)
    except msgspec.ValidationError as error:
        raise malformed(f"This {what} is damaged ({error}). Export it again.", file) from None


def _without_nulls(tree: Any, file: str, depth: int = 1) -> Any:
    if not isinstance(tree, dict | list):
        return tree
    if depth > limits.NESTING:
        raise malformed(TOO_DEEP, file)
    if isinstance(tree, list):
        return [_without_nulls(item, file, depth + 1) for item in tree]
    return {
        k: _without_nulls(item, file, depth + 1) for k, item in tree.items() if item is not None
    }
