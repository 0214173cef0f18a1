"""One unit of a roster, taken apart into its men, quality, weapons and upgrades.

In Bolt Action's catalogues only a squad's NCO is a `model`: his men are upgrades, each with his own
price. A team's men are only a number in its Crew rule, and quality is a priced choice or a word in
each man's name.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.rulebook import count
from rules.bolt_action.events import OFFICERS, VEHICLES, Kind, Quality
from rules.bolt_action.options import BoltActionOptions
from rules.importers.bolt_action.kinds import kind_of
from rules.importers.rosters.men import FEWEST_RIFLEMEN, LEADER, MAN, QUALITY, WEAPON, is_man
from rules.importers.rosters.roster import Selection, mentions

_FOR_EACH_MAN = "shirker|(per|each|a) (man|model|figure)"
_SMALLEST_SQUAD, _FULL_SQUAD = 5, 10
_MANS_PRICES = range(7, 20)
_USUAL_CREW = {Kind.TEAM: 2, Kind.ARTILLERY: 3}


@dataclass
class Bought:
    """A unit whose parts add up to its `price`."""

    name: str
    price: int
    kind: Kind
    quality: Quality
    men: int = 1
    min_men: int | None = None
    max_men: int | None = None
    man_cost: int | None = None
    weapons: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How many of each name and cost."""
    upgrades: Counter[str] = field(default_factory=Counter)
    """The cost of each."""
    slot: str | None = None
    guessed: list[str] = field(default_factory=list)

    @property
    def cost(self) -> int:
        """What is left of the price for the unit at its smallest."""
        more_men = (self.men - (self.min_men or self.men)) * (self.man_cost or 0)
        weapons = sum(cost * number for (_, cost), number in self.weapons.items())
        return self.price - more_men - weapons - self.upgrades.total()

    def fields(self) -> dict[str, Any]:
        plain = ("name", "kind", "quality", "cost", "men", "min_men", "max_men", "man_cost", "slot")
        return {name: getattr(self, name) for name in plain} | {
            "weapons": [{"name": w, "count": n, "cost": c} for (w, c), n in self.weapons.items()],
            "upgrades": [{"name": name, "cost": cost} for name, cost in self.upgrades.items()],
        }


def bought(unit: Selection, price: int, ours: bool) -> Bought:
    """A unit of another game, not `ours`, is only its models and its price."""
    if not ours:
        return _foreign(unit, price)
    kind, sure = kind_of(unit, _core(unit))
    unit = _without_echoes(unit, is_one_man=_is_one_man(kind, _core(unit)))
    core = _core(unit)
    men = list(_men(core))
    known = {id(man) for man in men} | {id(core)}
    men += (pack for pack in core.packs() if id(pack) not in known and pack.cost >= 0)
    kind = kind or (Kind.SQUAD if sum(man.heads for man in men) > 3 else Kind.TEAM)
    quality = _quality(unit, men)
    rank = _rank(kind, core)
    own = rank.name if rank and core.name.lower() == "officer" else core.name
    name = unit.custom_name or core.custom_name or own
    result = Bought(name, price, kind, quality or Quality.REGULAR)
    result.guessed += [what for what, known in [("kind", sure), ("quality", quality)] if not known]
    if kind not in VEHICLES:
        _count_men(result, core, men)
        result.guessed += _batches([core, *men])
        result.guessed += [f"that each {man.name} is a man," for man in men if _seems_men(man)]
    if kind is Kind.SQUAD and result.men < _FULL_SQUAD:
        result.max_men = _FULL_SQUAD
        result.guessed.append(f"max_men {_FULL_SQUAD}")
    _itemise(result, unit, core, men)
    _discount(result, unit, men)
    if result.cost < 0:
        result.weapons, result.upgrades, result.min_men = Counter(), Counter(), None
        result.guessed.append("a price with no parts, as they would come to more,")
    return result


def _foreign(unit: Selection, price: int) -> Bought:
    models = unit.packs()
    men = sum(part.heads for part in models)
    kind = Kind.SQUAD if men > 1 else Kind.TEAM
    name = unit.custom_name or unit.name
    guessed = ["kind and quality", *_batches(models)]
    return Bought(name, price, kind, Quality.REGULAR, max(men, 1), guessed=guessed)


def _batches(selections: Iterable[Selection]) -> list[str]:
    """Whether or not the count in a name was taken for one, it is a guess."""
    counted = (part for part in selections if part.batch > 1 or part.repeats_a_count)
    return [f"{count(part.batch, 'man', 'men')} in each {part.name}" for part in counted]


def _core(unit: Selection) -> Selection:
    """`Officer` and `Mortar Team` only wrap the rank or the calibre that was chosen."""
    inner = [selection for selection in unit.selections if selection.type == "unit"]
    return _core(inner[0]) if len(inner) == 1 and unit.type == "upgrade" else unit


def _is_one_man(kind: Kind | None, core: Selection) -> bool:
    return kind in (*OFFICERS, Kind.MEDIC) or mentions("observer|chaplain", core.name)


def _rank(kind: Kind | None, core: Selection) -> Selection | None:
    """`First Lieutenant` under `Officer` is the man himself, and nothing that he bought."""
    ranks = (it for it in core.selections if mentions(LEADER, it.name) and not _is_man(it))
    return next(ranks, None) if _is_one_man(kind, core) and core.cost <= 0 else None


def _without_echoes(unit: Selection, *, is_one_man: bool) -> Selection:
    """`Regular Captain` under `Captain` is the unit itself at that quality, and no second man."""
    parts = []
    for part in unit.selections:
        rating = re.search(QUALITY, part.name)
        is_single = part.type == "upgrade" and part.heads == 1 and not mentions(MAN, part.name)
        is_named = _words(part.name) <= _words(unit.name)
        is_leader = is_one_man and mentions(LEADER, part.name)
        is_echo = is_single and (is_named or is_leader or 0 < part.cost == unit.points)
        inner = _without_echoes(part, is_one_man=is_one_man)
        parts.append(replace(inner, name=rating[1]) if rating and is_echo else inner)
    return replace(unit, selections=tuple(parts))


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(QUALITY, "", name).lower()))


def _is_rating(selection: Selection) -> bool:
    """A bare `Veteran`, perhaps with a remark in brackets."""
    return bool(re.fullmatch(rf"{QUALITY}( crew| troops)?( ?\(.*\))?", selection.name))


def _rated(selection: Selection) -> float:
    """What its quality costs, where that is a choice."""
    return sum(part.cost for part in selection.selections if _is_rating(part))


def _is_man(selection: Selection) -> bool:
    if _is_rating(selection) or selection.type == "unit" or selection.cost < 0:
        return False
    return selection.type == "model" or bool(is_man(selection.name)) or _seems_men(selection)


def _seems_men(selection: Selection) -> bool:
    """Several of something with an unknown name, each at a man's price."""
    if selection.type == "model" or selection.number < FEWEST_RIFLEMEN:
        return False
    return selection.cost // selection.number in _MANS_PRICES and is_man(selection.name) is None


def _men(selection: Selection) -> Iterator[Selection]:
    for part in selection.selections:
        within = list(_men(part))
        # `Additional Men` may be a heading over the men themselves.
        yield from [part] if _is_man(part) and (part.cost or not within) else []
        yield from within


def _quality(unit: Selection, men: list[Selection]) -> Quality | None:
    """The unit's own rating; or else what most men are called; or else any mention of one."""
    of_men = {id(part) for man in men for part in man.walk()}
    ratings = [part.name for part in unit.walk() if _is_rating(part) and id(part) not in of_men]
    by_number = sorted(men, key=lambda man: -man.number)
    elsewhere = (text for part in unit.walk() for text in (part.name, *part.rules))
    for text in (*ratings, *(part.name for part in by_number), *elsewhere):
        if word := re.search(rf"{QUALITY}|\b(?:inexp|reg|vets?)\b", text):
            return next(it for it in Quality if it.startswith(word[0][:3].lower()))
    return None


def _count_men(unit: Bought, core: Selection, men: list[Selection]) -> None:
    listed = sum(man.heads for man in men)
    rules = (rule for part in core.walk() for rule in part.rules)
    crew = next(filter(None, (re.match(r"(?i)crew\W*([1-9]\d?)\b", r) for r in rules)), None)
    # A squad that has a price of its own, and no NCO, lists only the men that it adds.
    adds = core.cost + _rated(core) > 0 and not any(m.type == "model" or m.has("nco") for m in men)
    adds = adds and (listed < _SMALLEST_SQUAD or any(man.cost for man in men))
    if unit.kind is Kind.SQUAD and listed and not adds:
        unit.men, unit.min_men = listed, min(listed, _SMALLEST_SQUAD)
        unit.guessed += [f"min_men {_SMALLEST_SQUAD}"] if listed > _SMALLEST_SQUAD else []
    else:
        modelled = sum(man.heads for man in men if man.type == "model" and not man.cost)
        alone = _is_one_man(unit.kind, core)
        usual = 1 if alone else _USUAL_CREW.get(unit.kind, _SMALLEST_SQUAD)
        usual = core.batch if core.batch > 1 else usual
        unit.min_men = max(int(crew[1]), modelled) if crew else modelled or usual
        if not (crew or modelled) and any(man.type == "model" for man in men):
            unit.men, unit.min_men = max(listed, 1), 1
        else:
            unit.men = unit.min_men + listed - modelled
            unit.guessed += [] if crew or modelled or unit.men == 1 else ["the number of men"]
    prices: Counter[int] = Counter()
    for man in men:
        if man.cost > 0 and man.number:
            prices[round(man.cost / man.heads)] += man.heads
    if prices:
        unit.man_cost = min(prices, key=lambda price: (-prices[price], price))
    elif unit.kind is Kind.SQUAD and unit.men > unit.min_men:
        unit.man_cost = BoltActionOptions().man_costs[unit.quality.step]
        unit.guessed.append(f"{unit.man_cost} points a man, and any weapons in the base cost,")
    elif unit.men > unit.min_men:
        unit.min_men = unit.men
    if unit.min_men == unit.men:
        unit.min_men = None


def _itemise(unit: Bought, whole: Selection, core: Selection, men: list[Selection]) -> None:
    """What was paid for besides men. A weapon that comes free is part of the man."""
    of_men = {id(man) for man in men}
    rank = _rank(unit.kind, core)
    for part in whole.walk():
        if id(part) in of_men and unit.kind not in VEHICLES:
            armed = re.split(r"(?i) with (?:an? )?| w/ ?", part.name, maxsplit=1)[1:]
            dearer = part.cost + _rated(part) - (unit.man_cost or 0) * part.heads
            if armed and unit.man_cost and part.points == part.cost:
                _buy(unit, armed[0], part, dearer)
            elif _rated(part) and unit.man_cost:
                _buy(unit, part.name, part, dearer)
        elif all(part is not it for it in (whole, core, rank)) and not _is_rating(part):
            _buy(unit, part.name, part, part.cost)


def _discount(unit: Bought, whole: Selection, men: list[Selection]) -> None:
    """A discount for each man comes off the price of a man. Any other stays in the unit's cost."""
    of_men = {id(man) for man in men}
    most = max(men, key=lambda man: man.heads, default=whole)
    for part in whole.walk():
        if part.cost < 0 and id(part) not in of_men and unit.man_cost and unit.men > 1:
            # It may be listed under the rank and file, apart from their NCO.
            takers = most.heads if part in most.selections and most.heads > 1 else unit.men
            each, over = divmod(round(-part.cost), takers)
            is_for_each = part.number == takers or mentions(_FOR_EACH_MAN, part.name)
            if is_for_each and not over and each < unit.man_cost:
                unit.man_cost -= each


def _buy(unit: Bought, name: str, selection: Selection, cost: float) -> None:
    if cost < 1:
        return
    number = max(selection.heads if _is_man(selection) else selection.number, 1)
    each, over = divmod(round(cost), number)
    is_weapon = "weapon" in selection.profiles or mentions(WEAPON, name)
    has_bearer = unit.kind in VEHICLES or unit.weapons.total() + number <= unit.men
    if is_weapon and has_bearer and not over and not mentions("grenade|tripod|shield", name):
        unit.weapons[name, each] += number
    else:
        unit.upgrades[name] += round(cost)
