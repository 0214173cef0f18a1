"""The pictures that a journal names, which are files beside it."""

from pathlib import Path

from msgspec import Struct

from ledger.engine.history import History
from ledger.files.pictures import MOST_BYTES, is_as_kept, read_picture
from ledger.rulebook.documents import Document
from ledger.rulebook.pictures import hash_of_picture, is_hash, pictures_in
from ledger.values.faults import malformed, shown, trouble_with_file


class PictureFile(Struct, frozen=True):
    content: bytes
    """As it is kept."""
    as_given: str
    """The hash of the file itself. A later release, which may encode it otherwise, knows this."""


def pictures_of(history: History) -> dict[str, bytes]:
    """Those that its events name, by their hashes."""
    named = pictures_in(history.events, history.ruleset.events).values()
    return {name: content for name in named if (content := history.picture(name))}


def file_name_of(name: str) -> str:
    """An export names a picture by its hash, and writes it to this file."""
    return f"picture-{name[:12]}.jpg" if is_hash(name) else name


def picture_beside(journal: Path, name: str, line: int | None) -> PictureFile:
    """A journal may be a stranger's, so it reads nothing outside its own folder."""
    file, folder = file_name_of(name).replace("\\", "/"), journal.parent.resolve()
    remedy = "Put it beside the journal, or take `picture` out."
    try:
        path = (folder / file).resolve()
        if not (path.is_relative_to(folder) and path.is_file()):
            message = f"The journal's folder has no picture {shown(file)}. {remedy}"
            raise malformed(message, str(journal), line)
        with path.open("rb") as opened:
            given = opened.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        trouble = trouble_with_file(error, remedy) if isinstance(error, OSError) else remedy
        raise malformed(f"Cannot read {shown(file)}: {trouble}", str(journal), line) from None
    content = read_picture(Document(str(journal.parent / file), given))
    as_given = hash_of_picture(given)
    # Encoding an export's picture once more would blur it, and change its hash.
    return PictureFile(given if as_given == name and is_as_kept(given) else content, as_given)
