"""Setting the Battlefield: each token is tapped on a picture of the table, or measured."""

from flask import render_template, request
from markupsafe import Markup
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

from campaign_web.club import now
from campaign_web.forms.controls import Control
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import named_by_place, nested, only
from campaign_web.forms.typed_events import parsed_or_none
from campaign_web.games.fallout_factions.steps import Step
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


class Tokens:
    """The part of a form in which they are placed. Making it enters a tap that the form sent."""

    def __init__(self, given: Known, place: str = "") -> None:
        self._game, self._place = given["game"], place
        self.picked: Known = {}
        as_stored = named_by_place(only(given, _FIELDS), place)
        shown = {name: text.removesuffix(".0") for name, text in as_stored}
        self._form = request.form.to_dict() if request.method == "POST" else shown
        if "_tap.x" in request.form:
            self._form = self._after_tap()
            request.form = ImmutableMultiDict(self._form)
        self._table = self._laid() or battlefield(
            now(), self._game, BattlefieldSet(game=self._game)
        )
        self.fields = tuple(self._table.wanted if self._table else ())

    def html(self, feedback: Feedback) -> Markup:
        if not self._table:
            return Markup()
        measured = [self._measured(self._table, kind) for kind in self.fields]
        values = {"picture": Picture(self._table), "measured": measured, "feedback": feedback}
        return Markup(render_template("games/fallout/tokens.html", **values))

    def _after_tap(self) -> dict[str, str]:
        """The form as if the tapped token had been typed, marked only to be shown again."""
        form, table = self._form | {"_refresh": ""}, self._laid()
        x, y = (request.form.get(f"_tap.{axis}", 0, type=int) for axis in "xy")
        if not table or max(abs(x), abs(y)) > 100 * _PIXELS:
            return form
        placed = table.tapped(Picture(table).spot_at(x, y))
        replaced = "_tap", *(self._place + kind for kind in placed)
        kept = {name: text for name, text in form.items() if not name.startswith(replaced)}
        for kind, spots in placed.items():
            for at, spot in enumerate(spots):
                kept |= {f"{self._place}{kind}.{at}.{n}": f"{spot[n]:.15g}" for n in (0, 1)}
        if placed == table.placed:
            kept["_missed"] = "yes"
        return kept

    def _laid(self) -> Battlefield | None:
        """The table with the typed tokens on it. None while they cannot be read as places."""
        own = {name.removeprefix(self._place): text for name, text in self._form.items()}
        spots = {name: v for name, v in nested(MultiDict(own)).items() if name in _FIELDS}
        laying = parsed_or_none(BattlefieldSet, {"game": self._game, **spots})
        return battlefield(now(), self._game, laying) if laying else None

    def _measured(self, table: Battlefield, kind: str) -> Control:
        rows, whole = [], self._place + kind
        for at in range(max(table.wanted[kind], len(table.placed[kind]))):
            names = {f"{whole}.{at}.{n}": f"{at + 1}: inches {way}" for n, way in enumerate(_AXES)}
            parts = [
                Control(kind="text", name=name, label=label, value=self._form.get(name, ""))
                for name, label in names.items()
            ]
            rows.append(Control(kind="pair", name=f"{whole}.{at}", label="", parts=parts))
        return Control(kind="group", name=whole, label=f"{table.titles[kind]}s", parts=rows)


class BattlefieldStep(Step):
    template = "games/fallout/battlefield.html"
    fits_on_the_card = False

    def __init__(self, kind: type[Event], known: Known, typed: Known) -> None:
        self.tokens = Tokens({"game": known["game"]})
        super().__init__(kind, known, typed)

    def tailored(self, controls: list[Control]) -> list[Control]:
        return [each for each in controls if each.name not in _FIELDS]
