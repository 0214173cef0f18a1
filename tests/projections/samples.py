"""Journals for reports, and reading a written site without a browser."""

import json
from html.parser import HTMLParser

from tests.support import BOARD, journal

# Events 7 to 15. Week 1's game is amended in week 2, which makes Red's claim too large.
TWO_WEEKS = journal(
    BOARD,
    """
    - GamePlayed: {id: g1, date: 2019-05-13, player: Red, opponent: Blue, result: win, roll: 3}
    - TerritoryClaimed: {game: g1, player: Red, territories: [2, 3]}
    - TerritoryAssigned: {player: Gold, territories: [49], reason: A head start}
    - WeekClosed: {week: 1}
    - GamePlayed: {id: g2, date: 2019-05-20, player: Green, opponent: Blue, result: loss, roll: 4}
    - TerritoryClaimed: {game: g2, player: Blue, territories: [8, 9]}
    - TerritoryAssigned: {player: Blue, territories: [3], reason: A landing}
    - TerritoryAssigned: {territories: [49], reason: A flood}
    """,
)
RULING = "- EventAmended: {target: g1, set: {roll: 1}, reason: The photo shows a 1, by: Organiser}"

NAMES = [
    "<script>alert(1)</script>",
    "=1+1",
    "../x",
    "[red]",
    '"><img src=x> & {{ 7*7 }}',
    "W" * 90,
]
ESCAPE, ESCAPE_SHOWN = "\x1b[31m\ufffe", r"\u001b[31m\ufffe"


def entries(*events):
    """Events as a journal. JSON is YAML, and leaves no doubt about quoting."""
    return "\n".join(f"- {name}: {json.dumps(fields)}" for name, fields in events)


def started(name="Test", rules="bolt-action"):
    return "CampaignStarted", {"name": name, "rules": rules, "start": "2019-05-13"}


def hostile():
    """Each name is a player's and a territory's. Some also name a game, a feature and the whole."""
    script, formula, path = NAMES[:3]
    game = {"id": path, "player": script, "opponent": formula, "result": "win", "roll": 2}
    return entries(
        started(f"</title></style>{script}"),
        ("MapDrawn", {"borders": {n: ["Hub"] for n in NAMES}, "features": {script: ["Hub"]}}),
        *(("PlayerJoined", {"player": name, "capital": name}) for name in NAMES),
        ("GamePlayed", {**game, "date": "2019-05-13", "venue": NAMES[-1], "note": ESCAPE}),
        ("TerritoryClaimed", {"game": path, "player": script, "territories": ["Hub"]}),
        ("BalanceAdjusted", {"player": path, "account": script, "amount": 5, "reason": ESCAPE}),
        ("EventAmended", {"target": path, "set": {"roll": 3}, "reason": script, "by": formula}),
    )


def crowded():
    """Twelve players on 120 hexes."""
    return entries(
        started(),
        ("MapDrawn", {"grid": "hex", "columns": 12, "rows": 10}),
        *(("PlayerJoined", {"player": f"Force {n}", "capital": 10 * n}) for n in range(1, 13)),
    )


def wordy_company():
    """Red's 22 units, each with a long name and many weapons and upgrades; and Zoë."""
    arms = ["Browning Automatic Rifle", "Thompson submachine gun", "Panzerfaust", "Rifle grenades"]
    rules = ["Anti-tank grenades", "Tough Fighters", "Behind Enemy Lines", "Gyro-stabiliser"]
    units = [
        {
            "name": f"Number {number} Section, Second Battalion of the Royal Winnipeg Rifles",
            "kind": "armoured-transport",
            "quality": "inexperienced",
            "cost": 10,
            "painted": True,
            "weapons": [{"name": name, "count": 2, "cost": 1} for name in arms],
            "upgrades": [{"name": name, "cost": 1} for name in rules],
        }
        for number in range(22)
    ]
    return entries(
        ("CompanyFormed", {"player": "Red", "units": units, "waive": ["company.hq"], "note": "-"}),
        ("PlayerJoined", {"player": "Zoë", "capital": 25}),
    )


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.addresses, self.tags, self._words = [], [], [], []
        self.feed(path.read_text("utf-8"))
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.ids += [value for name, value in attrs if name == "id"]
        self.addresses += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self._words.append(data)


def dead_links(folder):
    """Every address that leads to no file of the report, or to no place in that file."""
    folder = folder.resolve()
    pages = {path: Page(path) for path in folder.rglob("*.html")}
    places = {(path, "") for path in folder.rglob("*")}
    places |= {(path, each) for path, page in pages.items() for each in page.ids}
    return [
        f"{path.name}: {address}"
        for path, page in pages.items()
        for address in set(page.addresses) - {"data:,"}
        for file, _, place in [address.partition("#")]
        if ((path.parent / file).resolve() if file else path, place) not in places
    ]
