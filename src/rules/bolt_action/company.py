"""The state of a Company: its units, and the army that it sends to each game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from ledger.rulebook import Objection, Player, Section, Subject, game_called, name_key, say
from ledger.rulebook.accounts import FUNDS
from ledger.rulebook.names import Named, did_you_mean
from rules.bolt_action import weapons
from rules.bolt_action.events import VEHICLES, Unit, Upgrade, company_subject
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.weapons import Arms

EXPERIENCE = "xp:"
"""Begins the name of each unit's account."""

rules = Section("Companies: the roster")

UNIT_UNKNOWN = rules.refusal("unit.unknown", "A unit not on the roster now.", waivable=False)
rules.point(UNIT_UNKNOWN, at=["unit", "account"])
rules.point(FUNDS, at=["men", "weapons", "upgrades", "unit"])


class Strength(Struct, frozen=True, gc=False):
    """What a unit has, or the part of that which it takes to a game."""

    men: int
    weapons: Arms
    upgrades: tuple[Upgrade, ...]


class Action(Struct, frozen=True, gc=False):
    """The first report of a unit in a game."""

    game: str
    number: int
    """The game's place in the timeline."""
    position: int


class Purchase(Struct, frozen=True, gc=False):
    """Men or equipment that a unit was given."""

    games_played: int
    """How many games the campaign had had by then."""
    position: int


class RosterUnit:
    """A unit, as it was `bought` and as it is now."""

    __slots__ = (
        "actions",
        "bought",
        "enlisted_at",
        "games",
        "games_missed",
        "is_vehicle",
        "kind",
        "last_game",
        "man_cost",
        "max_men",
        "min_men",
        "name",
        "owner",
        "painted",
        "painting",
        "purchases",
        "quality",
        "recruited_in",
        "replacements",
        "skills",
        "slot",
        "slot_key",
        "strength",
    )  # fmt: skip

    def __init__(self, owner: Player, name: str, bought: Unit, options: BoltActionOptions) -> None:
        self.owner, self.name, self.bought = owner, name, bought
        self.kind, self.is_vehicle = bought.kind, bought.kind in VEHICLES
        self.slot = bought.slot or bought.kind.value
        self.slot_key = name_key(self.slot)
        self.min_men = bought.men if bought.min_men is None else bought.min_men
        self.max_men = bought.max_men or bought.men
        usual = options.man_costs[bought.quality.step]
        self.man_cost = usual if bought.man_cost is None else bought.man_cost

        self.quality, self.painted = bought.quality, bought.painted
        self.strength = Strength(bought.men, weapons.of(bought.weapons), bought.upgrades)
        self.skills: tuple[str, ...] = ()
        self.recruited_in: int | None = None
        """The week, unless it is of the starting Company."""
        self.enlisted_at = 0
        """The position of the event that brought it."""
        self.games_missed = 0
        """How many games the campaign had had when it was recruited."""
        self.actions: list[Action] = []
        """Each is of a later game than the one before."""
        self.purchases: list[Purchase] = []
        self.painting: Purchase | None = None
        """When it was marked as painted, unless it came so."""
        self.replacements = 0
        """The men bought since it last saw action."""
        self.games = 0
        self.last_game: str | None = None

    @property
    def subject(self) -> Subject:
        return Subject("unit", self.name, self.owner.name)

    @property
    def account(self) -> str:
        return EXPERIENCE + self.name

    @property
    def experience(self) -> int:
        return self.owner.balance(self.account)

    @property
    def price(self) -> int:
        return self.price_at(self.strength)

    def price_at(self, strength: Strength) -> int:
        """It never changes with the unit's quality, nor falls below the book's minimum."""
        price = self.bought.cost + self.man_cost * max(strength.men - self.min_men, 0)
        for upgrade in strength.upgrades:
            price += upgrade.cost
        return price + weapons.cost(strength.weapons)

    def carried_by(self, men: int, arms: Arms) -> Arms:
        """One weapon a man, the dearest first. A vehicle takes them all."""
        return arms if not arms or (self.is_vehicle and men) else weapons.dearest(arms, men)

    def whole(self) -> Strength:
        """Every man, with as many weapons as they can carry."""
        now = self.strength
        arms = self.carried_by(now.men, now.weapons)
        return now if arms is now.weapons else Strength(now.men, arms, now.upgrades)

    def has_skill(self, skill: str) -> bool:
        """Rolled, or bought as an upgrade of that name."""
        bought = (_skill_key(upgrade.name) for upgrade in self.strength.upgrades)
        return skill in self.skills or _skill_key(skill) in bought

    def is_in(self, slot: str) -> bool:
        return self.slot_key == name_key(slot)

    def __str__(self) -> str:
        return str(self.subject)


def _skill_key(name: str) -> str:
    return name_key(name).replace("rmour", "rmor")


class Fallen(Struct, frozen=True):
    unit: RosterUnit
    week: int
    wiped_out: bool
    """Otherwise it was disbanded."""
    position: int
    games_played: int
    """How many games the campaign had had by then."""

    def __str__(self) -> str:
        if self.wiped_out:
            return say("wiped out in {}", game_called(self.unit.last_game or ""))
        return f"disbanded in week {self.week}"


class Company:
    """A player's roster. It is empty until it is `formed`."""

    __slots__ = (
        "fallen",
        "formed",
        "formed_at",
        "games_missed",
        "last_to_fall",
        "owner",
        "slots",
        "units",
    )

    def __init__(self, owner: Player) -> None:
        self.owner = owner
        self.formed = False
        self.formed_at = 0
        """The position of that event."""
        self.games_missed = 0
        """How many games the campaign had had by then."""
        self.slots: Named[int] | None = None
        """The selector's limits, if they were given."""
        self.units: Named[RosterUnit] = Named()
        self.fallen: list[Fallen] = []
        self.last_to_fall: Named[Fallen] = Named()
        """By name, which a recruit may bear again."""

    @property
    def subject(self) -> Subject:
        return company_subject(self.owner.name)

    def unit(self, name: str) -> RosterUnit:
        unit = self.units.get(name)
        if unit is None:
            raise self._unknown(name)
        return unit

    def living_or_fallen(self, name: str) -> RosterUnit | None:
        fallen = self._fallen(name)
        return self.units.get(name) or (fallen.unit if fallen else None)

    def _fallen(self, name: str) -> Fallen | None:
        renamed = self.owner.renamed_members.get(name)
        return self.last_to_fall.get(renamed.name if renamed else name)

    def _unknown(self, name: str) -> Objection:
        if fallen := self._fallen(name):
            message = say("{} was {}.", fallen.unit, fallen)
            return UNIT_UNKNOWN(message, fallen.unit, belongs_before=fallen.position)
        if self.formed:
            hint = did_you_mean(name, (unit.name for unit in self.units))
            message = f"{self.owner} has no unit {name}.{hint}"
        else:
            message = f"{self.owner} has no Company, and so no unit {name}."
        return UNIT_UNKNOWN.missing(message, Subject("unit", name, self.owner.name))


def unit_of_account(account: str) -> str | None:
    """The name of the unit whose experience this account holds, if it is such a one."""
    prefix, colon, unit = account.partition(":")
    return unit.strip() if name_key(prefix) + colon == EXPERIENCE else None


@dataclass(eq=False, slots=True, repr=False)
class Army:
    """What one player has reported of their units in one game."""

    game: str
    number: int
    """The game's place in the timeline."""
    reported_at: int
    """The position of the first such report."""
    listed: Mapping[RosterUnit, Strength] | None = None
    points: int | None = None
    experience: dict[RosterUnit, int] = field(default_factory=dict)
    casualties: dict[RosterUnit, bool] = field(default_factory=dict)
    """For each unit that has rolled, whether all its fielded models were removed."""

    def commit(self, units: Iterable[RosterUnit], position: int) -> None:
        """These units see action. Call it before noting their list, experience or casualties."""
        listed, action = self.listed or (), Action(self.game, self.number, position)
        for unit in units:
            if not (unit in listed or unit in self.experience or unit in self.casualties):
                unit.games += 1
            if not unit.actions or unit.actions[-1].number < self.number:
                unit.actions.append(action)
            unit.last_game, unit.replacements = self.game, 0
