"""How a game says what is legal now: its dice, and the lists that its rules can work out."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ledger.rulebook.events import Event
from ledger.rulebook.outcomes import Objection, Rule, RuleKind

Offered = Mapping[str, Iterable[Any] | None]
"""For each field, its legal values. None leaves it to be typed. `unit.slot` is a part's field."""

_MOST_FACES = 100

DICE_RANGE = Rule("dice.range", "A roll that the die cannot show.", RuleKind.REFUSAL, False)


@dataclass(frozen=True)
class Offer:
    """A function that lists legal values, given the campaign and the fields that it names."""

    event: type[Event]
    function: Callable[..., Offered]
    die: "Die | None" = None
    """If it lists a die's faces, which hold whatever the state of play."""

    def __call__(self, campaign: Any, known: Mapping[str, Any]) -> Offered:
        """Nothing, until each field that the function cannot do without is known."""
        if any(p.default is p.empty and p.name not in known for p in self._fields):
            return {}
        return self.function(
            campaign, **{p.name: known[p.name] for p in self._fields if p.name in known}
        )

    @cached_property
    def _fields(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]


@dataclass(frozen=True)
class Die:
    """The die that some fields of an event report. Forms offer its faces, and rules check them."""

    fields: tuple[str, ...]
    sides: int | Callable[[Any], int]

    def faces(self, campaign: Any) -> Offered:
        sides = self.sides_in(campaign)
        return dict.fromkeys(self.fields, range(1, sides + 1) if sides <= _MOST_FACES else None)

    def objections(self, campaign: Any, event: Event) -> list[Objection]:
        """One, if the die cannot show a roll of this event."""
        sides = self.sides_in(campaign)
        for field in self.fields:
            rolled = getattr(event, field)
            for roll in rolled if type(rolled) is tuple else (rolled,):
                if roll is not None and not 1 <= roll <= sides:
                    return [DICE_RANGE(f"A d{sides} cannot show {roll}.", value=roll)]
        return []

    def sides_in(self, campaign: Any) -> int:
        return self.sides if isinstance(self.sides, int) else self.sides(campaign)
