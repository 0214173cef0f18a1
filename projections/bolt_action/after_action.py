"""What is still to be reported of each unit after a game, and what a report would do to it."""

from collections.abc import Iterator

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from ledger.rulebook import Objection
from ledger.rulebook.messages import joined
from rules.bolt_action import BoltAction, CasualtyRolled, ExperienceEarned, weapons
from rules.bolt_action.aggregates import Battle
from rules.bolt_action.casualties import Suffer, roll_casualties, survival_roll
from rules.bolt_action.due import lacks_experience
from rules.bolt_action.experience import Serve, earn
from rules.bolt_action.fielding import fielded_strength, took_part
from rules.bolt_action.roster import men


class Unreported(Struct, frozen=True):
    """A unit that was in a game, as it was fielded."""

    name: str
    men: int
    is_vehicle: bool
    weapons: dict[str, int]
    survives_on: int
    lacks_experience: bool
    may_roll: bool


class Fate(Struct, frozen=True):
    words: str
    earns: bool
    """Whether it earns experience. It does not if every fielded model was removed."""
    is_loss: bool


@query
def unreported(replay: Replay[BoltAction], game: str, player: str) -> list[Unreported]:
    """A player's units in a game that can still earn experience for it, or roll casualties."""
    battle = replay.campaign.games.get(game)
    return list(_unreported(replay.campaign, battle, player)) if battle else []


def _unreported(campaign: BoltAction, battle: Battle, player: str) -> Iterator[Unreported]:
    for side in (side for side in battle.sides if side.player.name == player):
        for unit in side.player.company.units:
            lacks = lacks_experience(battle, side, unit)
            may_roll = not (side.army and unit in side.army.casualties)
            if took_part(battle, side, unit) and (lacks or may_roll):
                fielded = fielded_strength(side, unit)
                needed = survival_roll(campaign.options, unit)
                arms = weapons.by_name(fielded.weapons)
                yield Unreported(
                    unit.name, fielded.men, unit.is_vehicle, arms, needed, lacks, may_roll
                )


@query
def fate(
    replay: Replay[BoltAction], deeds: ExperienceEarned | None, losses: CasualtyRolled | None
) -> Fate:
    """What one unit's part of a report would do to it, in a few words."""
    campaign = replay.campaign
    try:
        ruling = [*(earn(campaign, deeds) if deeds else ())]
        ruling += roll_casualties(campaign, losses) if losses else ()
    except Objection as objection:
        ruling = [objection]
    told: list[str] = []
    earned, is_loss = None, False
    for item in ruling:
        if isinstance(item, Objection) and item.refuses:
            return Fate(item.message, earns=True, is_loss=True)
        if isinstance(item, Objection):
            if item.rule.serious:
                told.append(item.message)
        elif isinstance(item, Serve):
            earned = item.earned
        elif isinstance(item, Suffer) and item.removed:
            lost, left = item.removed - item.saved, item.unit.strength.men
            if lost == item.fielded.men:
                words = joined(" ", ["Wiped out: it leaves the roster.", *told])
                return Fate(words, earns=False, is_loss=True)
            is_loss = bool(lost)
            told.append(
                f"Loses {men(lost)}, and has {left - lost}." if lost else "Nothing is lost."
            )
            if item.abandoned:
                told.append(f"Loses {weapons.worded(item.abandoned)}.")
            if item.removed == item.fielded.men:
                told.append("It was removed whole, so it earns nothing.")
                return Fate(joined(" ", told), earns=False, is_loss=is_loss)
    if earned is not None:
        told.append(f"Earns {earned} XP.")
    return Fate(joined(" ", told), earns=True, is_loss=is_loss)


@query
def games_without_a_roll(replay: Replay[BoltAction], player: str) -> list[str]:
    """The open week's games from which a player could claim land, had a roll been given."""
    battles = () if replay.campaign.ended else replay.campaign.week.battles
    return [
        battle.name
        for battle in battles
        if not battle.roll and any(side.claimant.name == player for side in battle.sides)
    ]
