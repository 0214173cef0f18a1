"""What a tap or a button does to the sketch of a map."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import asdict, replace
from werkzeug.datastructures import MultiDict

from rules.territory import Grid, Sketch

STEPS = {"places": "Territories", "names": "Names", "features": "Features", "borders": "Borders"}
WIDTHS = {"narrow": 360, "wide": 620, "large": 1240}
"""The picture's widths in pixels. A tap is sent in pixels, so sketch.css shows just these."""
_PIN_PIXELS, _LONGEST = 14, 60

Form = MultiDict[str, str]
Point = tuple[float, float]


class Hand(Struct, frozen=True):
    """Where the organiser has got to, and what their next tap will do."""

    step: str = "places"
    large: str = ""
    corner: str = ""
    feature: str = ""
    held: str = ""
    """The first of the two places that a border needs."""
    last: str = ""
    """The place that was tapped, to which a page with no script scrolls back."""

    @classmethod
    def of(cls, sent: Form) -> Self:
        hand = cls(**{name: sent.get(name, "")[:_LONGEST] for name in cls.__struct_fields__})
        return hand if hand.step in STEPS else replace(hand, step="places")

    def as_query(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}


def after_the_form(sketch: Sketch, hand: Hand, form: Form) -> tuple[Sketch, Hand]:
    """The sketch and the hand after the tap or the button that was sent. Raises UsageError."""
    names = {n.removeprefix("name."): typed for n, typed in form.items() if n.startswith("name.")}
    sketch = sketch.with_names(names)
    feature = form.get("new_feature", "").strip()[:_LONGEST] or hand.feature
    hand = replace(hand, feature=feature, large=form.get("zoom", hand.large), last="")
    if (step := form.get("go")) in (*STEPS, "save"):
        return sketch, Hand(str(step), hand.large)
    if "lay" in form:
        grid = next((each for each in Grid if form["lay"] and each == form.get("grid")), None)
        size = (form.get(side, 0, type=int) for side in ("columns", "rows"))
        return sketch.with_grid(grid, *size), replace(hand, corner="first" if grid else "")
    if (key := form.get("place")) in [place.key for place in sketch.places()]:
        return _after_choosing(sketch, hand, str(key))
    for width in WIDTHS.values():
        x, y = (form.get(f"at{width}.{axis}", 0, type=int) for axis in "xy")
        # A key, and not a finger, gives 0 and 0.
        if 0 < max(abs(x), abs(y)) < 100 * width:
            point = 100 * x / width, 100 * y / width / sketch.aspect
            return _after_a_tap(sketch, hand, point, 100 * _PIN_PIXELS / width, form)
    return sketch, hand


def _after_a_tap(
    sketch: Sketch, hand: Hand, point: Point, reach: float, form: Form
) -> tuple[Sketch, Hand]:
    if hand.step == "places" and sketch.overlay and hand.corner:
        is_first = hand.corner == "first"
        moved = sketch.with_corner(point, is_first=is_first)
        return moved, replace(hand, corner="last" if is_first else "")
    if hand.step == "places" and not sketch.overlay:
        if not (pin := sketch.nearest(point, reach)):
            sketch = sketch.with_pin(point)
            return sketch, replace(hand, last=sketch.places()[-1].key)
        # A tap that comes twice must not take away the pin that it has just made.
        if form.get("pins", type=int) != len(sketch.pins):
            return sketch, replace(hand, last=pin.key)
    place = sketch.nearest(point)
    if place is None or (hand.step != "places" and place not in sketch.places()):
        return sketch, hand
    return _after_choosing(sketch, hand, place.key)


def _after_choosing(sketch: Sketch, hand: Hand, key: str) -> tuple[Sketch, Hand]:
    hand = replace(hand, last=key)
    match hand.step:
        case "places":
            return sketch.with_place_switched(key), hand
        case "features":
            return sketch.with_feature_switched(hand.feature, key), hand
        case "borders" if hand.held:
            return sketch.with_border_switched(hand.held, key), replace(hand, held="")
        case "borders":
            return sketch, replace(hand, held=key)
    return sketch, hand
