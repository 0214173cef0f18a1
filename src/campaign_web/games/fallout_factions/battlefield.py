"""Setting the Battlefield: each token is tapped on a picture of the table, or measured."""

from contextlib import suppress
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from campaign_web.club import now
from campaign_web.forms.controls import Control
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested
from campaign_web.games.fallout_factions.steps import Step
from ledger import MalformedError, parse_event
from ledger.rulebook import Event
from projections.fallout_factions import Battlefield, battlefield
from rules.fallout_factions import BattlefieldSet

_PIXELS = 320
"""The picture's width. A browser tells where it was tapped in pixels, so this cannot vary."""
_FIELDS, _AXES = ("objectives", "search"), ("across", "up")


class Picture:
    """The table as it is drawn: the Attacker's corner at the bottom left, and a rim all round."""

    def __init__(self, table: Battlefield) -> None:
        self.table, self.unit = table, max(table.width, table.depth) / 36
        self.rim = 1.5 * self.unit
        self.scale = _PIXELS / (table.width + 2 * self.rim)
        self.size = _PIXELS, round((table.depth + 2 * self.rim) * self.scale)

    def spot_at(self, x: int, y: int) -> tuple[float, float]:
        return x / self.scale - self.rim, self.table.depth + self.rim - y / self.scale


class Laying(Step):
    template = "games/fallout/battlefield.html"
    fits_on_the_card = False

    @classmethod
    def page(cls, kind: type[Event], known: Known) -> ResponseReturnValue:
        if "_tap.x" in request.form:
            request.form = ImmutableMultiDict(cls(kind, known, nested(request.form))._after_tap())
        return super().page(kind, known)

    def _after_tap(self) -> dict[str, str]:
        """The form as if the token had been typed, and only sent to be shown again."""
        form = request.form.to_dict() | {"_refresh": ""}
        x, y = (request.form.get(f"_tap.{axis}", 0, type=int) for axis in "xy")
        laid = self._laid()
        table = battlefield(now(), self.known["game"], laid) if laid else None
        if not table or max(abs(x), abs(y)) > 100 * _PIXELS:
            return form
        placed = table.tapped(Picture(table).spot_at(x, y))
        kept = {
            name: text for name, text in form.items() if not name.startswith((*_FIELDS, "_tap"))
        }
        for kind, spots in placed.items():
            for at, spot in enumerate(spots):
                kept |= {f"{kind}.{at}.{axis}": f"{inches:g}" for axis, inches in enumerate(spot)}
        return kept | ({"_missed": "yes"} if placed == table.placed else {})

    def _laid(self) -> BattlefieldSet | None:
        """None while what is typed is not a place."""
        spots = {name: self.typed[name] for name in _FIELDS if name in self.typed}
        with suppress(MalformedError):
            event = parse_event(
                now().ruleset, "BattlefieldSet", {"game": self.known["game"], **spots}
            )
            return event if isinstance(event, BattlefieldSet) else None
        return None

    def tailored(self, controls: list[Control]) -> list[Control]:
        return [each for each in controls if each.name not in _FIELDS]

    def values(self) -> dict[str, Any]:
        game = self.known["game"]
        table = battlefield(now(), game, self._laid() or BattlefieldSet(game=game))
        measured = [_measured(table, kind) for kind in table.wanted] if table else []
        return {"picture": table and Picture(table), "measured": measured}


def _measured(table: Battlefield, kind: str) -> Control:
    rows = []
    for at in range(table.wanted[kind]):
        names = {f"{kind}.{at}.{axis}": f"{at + 1}: inches {way}" for axis, way in enumerate(_AXES)}
        parts = [
            Control(kind="text", name=name, label=label, value=request.form.get(name, ""))
            for name, label in names.items()
        ]
        rows.append(Control(kind="pair", name=f"{kind}.{at}", label=str(at + 1), parts=parts))
    return Control(kind="group", name=kind, label=f"{table.titles[kind]}s", parts=rows)
