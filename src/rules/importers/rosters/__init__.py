"""Army rosters as BattleScribe and New Recruit save them, whatever game they are for.

Every imported file passes through here, so what parses a roster is imported only for one.
"""

import re
from typing import TYPE_CHECKING

from ledger import Document
from ledger.files.contents import members, unzipped
from ledger.files.trees import json_objects, opening, xml_root
from ledger.rulebook import limits, listing
from ledger.values.faults import malformed

if TYPE_CHECKING:
    from rules.importers.rosters.roster import Roster

_SIGN = r'"(roster|catalogue|gameSystem)"\s*:\s*\{|"forces"\s*:\s*\[|"battleScribeVersion"'
_MEMBER = r"(?i)(?!__MACOSX/).*\.(ros|cat|gst|xml|json)"
_NO_ROSTER = {"catalogue": "catalogue", "gameSystem": "game system", "dataIndex": "data index"}
_EXPORT = "Build the army in BattleScribe or New Recruit, and save it as .ros, .rosz or .json."


def roster_in(document: Document) -> "Roster | None":
    """None for a journal or a sheet. Raises MalformedError for a broken roster, or its like."""
    document = _unpacked(document)
    root, objects = xml_root(document), json_objects(document, _SIGN, limits.ROSTER)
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
    from rules.importers.rosters import files

    return files.from_json(objects[0], document.name) if objects else files.from_xml(document)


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
