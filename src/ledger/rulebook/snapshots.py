"""The state of play at one point, as plain values: what a map, a chart or a bulletin shows."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace


class Influence(Struct, frozen=True):
    """One player's hold on a place that several may share."""

    place: str
    player: str
    amount: int
    home: bool = False


class Snapshot(Struct, frozen=True, kw_only=True):
    """The scores and who holds what, at one point of the campaign."""

    label: str = ""
    """Such as `Week 3`. The report fills this in, and the `position` of the last event covered."""
    position: int = 0
    scores: dict[str, float] = {}
    """By player, the highest first."""
    owners: dict[str, str] = {}
    """For each held territory, its owner."""
    seats: dict[str, str] = {}
    """For each capital or base, whose it is."""
    cut_off: frozenset[str] = frozenset()
    influence: tuple[Influence, ...] = ()

    def renamed(self, named: Callable[[str], str]) -> "Snapshot":
        """With each player under the name that `named` gives for them."""
        return replace(
            self,
            scores={named(player): score for player, score in self.scores.items()},
            owners={territory: named(owner) for territory, owner in self.owners.items()},
            seats={territory: named(player) for territory, player in self.seats.items()},
            influence=tuple(replace(held, player=named(held.player)) for held in self.influence),
        )
