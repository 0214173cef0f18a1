"""The order of a unit's paperwork: reports that come too late to be about the unit that fought."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter

from ledger.rulebook import Objection, Section, game_called, say
from ledger.rulebook.messages import entry_at
from rules.bolt_action.aggregates import Battle
from rules.bolt_action.company import Company, RosterUnit

rules = Section("Companies: the order of reports")

LATE = rules.warning(
    "unit.late",
    "A list, experience or casualties for a unit that was recruited after that game; or "
    "casualties for one that has been in a later game, that take what was bought since, or that "
    "are of a game from before the Company.",
    serious=True,
)
PAINTED_SINCE = rules.warning(
    "unit.painted-since", "A casualty that is saved by paint marked after that game.", serious=True
)
rules.point(LATE, PAINTED_SINCE, at=["units", "unit"])


def is_later_recruit(battle: Battle, unit: RosterUnit) -> bool:
    return unit.games_missed > battle.number


def later_recruit(battle: Battle, company: Company, unit: RosterUnit) -> Iterable[Objection]:
    return _too_late(battle, company, unit) if is_later_recruit(battle, unit) else ()


def _too_late(battle: Battle, company: Company, unit: RosterUnit) -> Iterator[Objection]:
    late = say("{} was recruited after {}, in {}.", unit, battle, entry_at(unit.enlisted_at))
    fallen = company.last_to_fall.get(unit.name)
    if fallen and fallen.games_played > battle.number >= fallen.unit.games_missed:
        yield LATE(
            say(
                "{} If the earlier {} is meant, this belongs before {}.",
                late,
                unit.name,
                entry_at(fallen.position),
            ),
            unit,
            belongs_before=fallen.position,
        )
    else:
        yield LATE(
            say("{} If it did fight, that event belongs before {}.", late, battle),
            unit,
            belongs_before=battle.position,
            misplaced=unit.enlisted_at,
        )


def fought_since(battle: Battle, unit: RosterUnit) -> Iterator[Objection]:
    """Casualties that come after a later game leave that game fought with men who were dead."""
    index = bisect_right(unit.actions, battle.number, key=attrgetter("number"))
    if index < len(unit.actions):
        later = unit.actions[index]
        yield LATE(
            say(
                "{} has fought again without these losses, in {}. They belong before {}.",
                unit,
                game_called(later.game),
                entry_at(later.position),
            ),
            unit,
            belongs_before=later.position,
        )


def formed_since(battle: Battle, company: Company, unit: RosterUnit) -> Iterator[Objection]:
    if company.games_missed > battle.number:
        yield LATE(
            say("The Company was formed after {}. Did {} take these losses there?", battle, unit),
            unit,
            belongs_before=battle.position,
            misplaced=company.formed_at,
        )


def painted_since(battle: Battle, unit: RosterUnit) -> Iterator[Objection]:
    """For a die that saves a man only because of the paint."""
    if unit.painting and unit.painting.games_played > battle.number:
        yield PAINTED_SINCE(
            say("{} was marked as painted after {}, and the paint saves a man.", unit, battle),
            unit,
            belongs_before=unit.painting.position,
        )


def bought_since(battle: Battle, unit: RosterUnit) -> Iterator[Objection]:
    """What was bought after a game is lost with those who fought it, if that is reported late."""
    index = bisect_right(unit.purchases, battle.number, key=attrgetter("games_played"))
    if index < len(unit.purchases):
        first = unit.purchases[index].position
        yield LATE(
            say(
                "{} would also lose what was bought since {}. These losses belong before {}.",
                unit,
                battle,
                entry_at(first),
            ),
            unit,
            belongs_before=first,
        )
