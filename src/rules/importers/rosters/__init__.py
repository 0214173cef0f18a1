"""Army rosters as BattleScribe, New Recruit and Easy Army give them, whatever game they are for.

Every imported file passes through here, so what parses a roster is imported only for one.
"""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ledger import Document
from ledger.files.contents import is_zip, members, require_within, text_of, unzipped
from ledger.files.detection import is_yaml_or_json
from ledger.files.trees import json_objects, opening, xml_root
from ledger.rulebook import limits, listing
from ledger.values.faults import malformed

if TYPE_CHECKING:
    from rules.importers.rosters.roster import Roster

_SIGN = r'"(roster|catalogue|gameSystem)"\s*:\s*\{|"forces"\s*:\s*\[|"battleScribeVersion"'
_EASY_ARMY = r'"Platoons"\s*:\s*\['
_PRINTED = r"(?im)^[ \t#*]*(?:\[b\])?\+\+[^\n]{1,300}(?:\+\+|pts\])"
_MEMBER = r"(?i)(?!__MACOSX/).*\.(ros|cat|gst|xml|json)"
_NO_ROSTER = {"catalogue": "catalogue", "gameSystem": "game system", "dataIndex": "data index"}
_EXPORT = "Save the army from BattleScribe, New Recruit or Easy Army, as .ros, .rosz or .json."


def is_printed(document: Document) -> bool:
    """Whether it is a list as BattleScribe prints it in text."""
    start = "" if is_zip(document) else opening(document)[:4000].replace("\r", "\n")
    if not re.search(_PRINTED, start) or xml_root(document):
        return False
    return not is_yaml_or_json(document)


def roster_in(document: Document, game: str = "") -> "Roster | None":
    """None for a journal or a sheet. Raises MalformedError for a broken roster, or its like.

    A list in text is taken to be for this `game`.
    """
    document = _unpacked(document)
    if is_printed(document):
        from rules.importers.rosters import files, printed

        require_within(document, limits.ROSTER)
        tree = printed.as_roster(text_of(document), game, document.name)
        return files.from_json(tree, document.name)
    root = xml_root(document)
    objects = json_objects(document, f"{_SIGN}|{_EASY_ARMY}", limits.ROSTER)
    for kind in [root] if root else [key for tree in objects for key in tree]:
        if kind in _NO_ROSTER:
            raise malformed(
                f"This is a BattleScribe {_NO_ROSTER[kind]}, not a roster: it lists what may be "
                f"bought, and has no army. {_EXPORT}",
                document.name,
            )
    if root != "roster" and len(objects) != 1:
        _refuse_other_markup(root, document)
        return None
    from rules.importers.rosters import easy_army, files

    if not objects:
        return files.from_xml(document)
    (tree,) = objects
    tree, guesses = easy_army.as_roster(tree, document.name) if "Platoons" in tree else (tree, [])
    roster = files.from_json(tree, document.name)
    return replace(roster, guesses=(*roster.guesses, *guesses))


def _unpacked(document: Document) -> Document:
    """What a .rosz holds. Any other file as it is, a workbook too."""
    names = members(document)
    if any(name in ("[Content_Types].xml", "mimetype") for name in names):
        return document
    held = [name for name in names if re.fullmatch(_MEMBER, name)]
    held = [name for name in held if name.lower().endswith(".ros")] or held
    if len(held) > 1:
        message = f"This zip holds {listing(held)}. Unpack it, and give one file."
        raise malformed(message, document.name)
    if held or len(names) == 1:
        return unzipped(document, (held or names)[0], limits.ROSTER)
    return document


def _refuse_other_markup(root: str | None, document: Document) -> None:
    if root and root.lower() == "html":
        raise malformed(f"This is a web page, not a roster. {_EXPORT}", document.name)
    if root in ("kml", "svg") or (root and opening(document).startswith("<?xml")):
        raise malformed(
            f"This XML is <{root[:40]}>, which is neither a roster nor a Tiled map. "
            "A map from elsewhere can be read as GeoJSON.",
            document.name,
        )
