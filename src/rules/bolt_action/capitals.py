"""Capitals: attacking one, taking one, and playing without one's own."""

from collections.abc import Iterator

from ledger.rulebook import Objection, Section, name_key, say
from rules.bolt_action.aggregates import Battle, Commander, Side
from rules.bolt_action.options import BoltActionOptions
from rules.territory import Territory

POINT_DEFENSE = "Point Defense"
_ITS_SPELLINGS = (name_key(POINT_DEFENSE), name_key("Point Defence"))

rules = Section("Capitals")

DEFENDER = rules.refusal("capital.defender", "An attack on what is no capital held by either side.")
MISSION = rules.refusal(
    "capital.mission",
    "An attack on a capital that is not Point Defense, or taking a held capital without one.",
)
MERCENARY = rules.refusal(
    "capital.mercenary", "A hired side in an attack on a capital, or a sponsor taking a capital."
)
rules.point(DEFENDER, at="capital")
rules.point(MISSION, at=["mission", "territories"])
rules.point(MERCENARY, at=["hired_by", "opponent_hired_by", "territories"])


def points_limit(options: BoltActionOptions, player: Commander, points: int | None) -> int | None:
    if points is None or not player.capital_occupied:
        return points
    return points * options.occupied_points // 100


def assault_objections(battle: Battle, capital: Territory) -> Iterator[Objection]:
    one, other = battle.sides
    if capital.seat_of is None:
        yield DEFENDER(f"{capital} is not a capital.", capital, repair={"capital": None})
    elif capital.owner not in (one.player, other.player):
        yield DEFENDER(
            f"The capital {capital} is held by {capital.owner or 'nobody'}, so neither "
            f"{one.player} nor {other.player} can defend it.",
            capital,
            repair={"capital": None},
        )
    mission = battle.report.mission
    if mission and name_key(mission) not in _ITS_SPELLINGS:
        yield MISSION(f"An attack on a capital is {POINT_DEFENSE}, not {mission}.", battle)
    for side in battle.sides:
        if side.hired:
            yield MERCENARY(f"{side.player} cannot be hired for a battle over a capital.", battle)


def taking_objections(battle: Battle, side: Side, capital: Territory) -> Iterator[Objection]:
    whose = f"{capital} is {capital.seat_of}'s capital"
    if capital.owner and battle.capital is not capital:
        message = say("{}. It falls only to a game that attacks it, and {} did not.", whose, battle)
        yield MISSION(message, capital, battle)
    if side.hired:
        yield MERCENARY(f"{whose}, which no mercenary's game can take.", capital, battle)
