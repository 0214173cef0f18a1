"""Putting a report in a folder that may hold an older one, and other people's files."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from ledger import UsageError
from ledger.rulebook import listing
from ledger.values.faults import trouble_with_file

MANIFEST = ".report-files"
_HEADING = "# The files that `campaign report` wrote here, and will replace."
# Whatever a manifest says, nothing else is ever removed.
_OUR_KIND = re.compile(r"index\.html|map\.(svg|png)|bulletin\.txt|pages/[a-z0-9-]+\.(html|css)")


def replace_report(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes these files and removes the rest of the last report. Nothing else is touched."""
    try:
        old = _last_report(folder)
        _refuse_strangers(folder, [name for name in files if name not in old])
        (folder / "pages").mkdir(parents=True, exist_ok=True)
        # If this is cut short, the next run still knows every file that may be ours.
        _write_manifest(folder, {*old, *files})
        for name, content in files.items():
            _write(folder / name, content)
        for name in old.difference(files):
            (folder / name).unlink(missing_ok=True)
        _write_manifest(folder, files)
    except OSError as error:
        trouble = trouble_with_file(error, "Choose another folder.")
        raise UsageError(f"Cannot write the report in {folder}: {trouble}") from None


def _last_report(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    lines = manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []
    ours = lines[:1] == [_HEADING]
    return {MANIFEST, *filter(_OUR_KIND.fullmatch, lines)} if ours else set()


def _refuse_strangers(folder: Path, new: list[str]) -> None:
    strangers = [name for name in new if os.path.lexists(folder / name)]
    if os.path.lexists(folder / MANIFEST) and not _last_report(folder):
        strangers.append(MANIFEST)
    pages = folder / "pages"
    if pages.is_symlink() or pages.is_file():
        strangers.append(pages.name)
    if strangers:
        raise UsageError(
            f"{folder} holds {listing(strangers, most=5)}, which no earlier report wrote and "
            "this one would replace. Nothing was written. Move that away, or choose another folder."
        )


def _write_manifest(folder: Path, names: Collection[str]) -> None:
    lines = [_HEADING, *sorted(name for name in names if name != MANIFEST), ""]
    _write(folder / MANIFEST, "\n".join(lines).encode())


def _write(path: Path, content: bytes) -> None:
    """A reader never sees half a file, and a link in the file's place is not followed."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
