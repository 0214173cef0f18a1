"""Files of other programs as tests: make one, convert it, and look at the event and remarks."""

import io
import json
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import strategies as st

import ledger
from ledger import ReadOptions
from ledger.errors import MalformedError
from rules.territory.layout import lay_out


def read(content, rules="bolt-action", **options):
    """The journal that a file amounts to. Its name never tells what it is."""
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ledger.read_journal(path, ledger.rule_set(rules), ReadOptions(**options))


def converted(content, rules="bolt-action", **options):
    """The one event, and the remarks as lines of text."""
    journal = read(content, rules, **options)
    (event,) = journal.events
    return event, "\n".join(journal.remarks)


def refusal(content, rules="bolt-action", **options):
    with pytest.raises(MalformedError) as caught:
        read(content, rules, **options)
    return str(caught.value)


def read_or_refused(content, rules="bolt-action", **options):
    """The events, or None. Anything but a refusal that names the file fails the test."""
    try:
        return read(content, rules, **options).events
    except MalformedError as error:
        problems = error.problems
    assert problems
    assert all(each.file and each.message for each in problems)
    return None


def borders(drawing):
    """Each border once, as `A-B`."""
    land = lay_out(drawing)
    return {f"{one}-{other}" for one in land for other in one.neighbours if one.index < other.index}


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def pick(name, points=0, *beneath, number=1, type="upgrade", filed=None, rules=(), **profiles):
    """A roster's selection. `points` are for all `number`, without those beneath."""
    return {
        "name": name,
        "type": type,
        "number": number,
        "costs": [{"name": " Warriors", "value": number}, {"name": " pts", "value": points}],
        "selections": list(beneath),
        "categories": [{"name": filed}] if filed else [],
        "rules": [{"name": each} for each in rules],
        "profiles": [
            {"typeName": kind, "characteristics": [{"name": k, "$text": v} for k, v in p.items()]}
            for kind, p in profiles.items()
        ],
    }


def model(name, points=0, *beneath, **rest):
    return pick(name, points, *beneath, type="model", **rest)


def unit(name, points=0, *beneath, **rest):
    return pick(name, points, *beneath, type="unit", **rest)


def roster(*selections, game="Some Game", force="Platoon", total=None):
    """As New Recruit saves it, with the units in a force inside another."""

    def points(selection):
        return selection["costs"][1]["value"] + sum(map(points, selection["selections"]))

    total = sum(map(points, selections)) if total is None else total
    inner = {"name": "Regiment", "selections": list(selections)}
    return {
        "roster": {
            "name": "Night Owls",
            "gameSystemName": game,
            "battleScribeVersion": 2.03,
            "costs": [{"name": " pts", "value": total}],
            "costLimits": [{"name": " pts", "value": 9999}],
            "forces": [{"name": force, "catalogueName": "Owls", "forces": [inner]}],
        }
    }


def as_xml(saved):
    """The same roster as BattleScribe saves it."""

    def element(tag, fields):
        made = ElementTree.Element(tag)
        for name, value in fields.items():
            if isinstance(value, list):
                one = "category" if name == "categories" else name[:-1]
                ElementTree.SubElement(made, name).extend([element(one, each) for each in value])
            elif name == "$text":
                made.text = value
            else:
                made.set(name, str(value))
        return made

    root = element("roster", {**saved["roster"], "xmlns": "urn:example:roster"})
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode")


_ODD_VALUES = st.sampled_from(
    [None, True, 0, -1, 3, 0.5, 1e308, 10**30, "", " ", "x", "NaN", "7-9", [], [[]], [0], {}]
)


def _places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from _places(tree[key])


@st.composite
def altered(draw, tree):
    """The JSON with a few of its values swapped for odd ones."""
    tree = json.loads(json.dumps(tree))
    for holder, key in draw(st.lists(st.sampled_from(list(_places(tree))), min_size=1, max_size=3)):
        holder[key] = draw(_ODD_VALUES)
    return tree


@st.composite
def damaged(draw, content):
    """The bytes with a stretch cut out, or other bytes in its place."""
    content = content.encode() if isinstance(content, str) else content
    start = draw(st.integers(0, len(content)))
    end = start + draw(st.sampled_from([0, 1, 2, 20, len(content)]))
    filling = st.binary(max_size=3) | st.text('<>&"{}[],-.09\n', max_size=3).map(str.encode)
    return content[:start] + draw(filling) + content[end:]
