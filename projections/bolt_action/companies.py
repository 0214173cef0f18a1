"""The Company Rosters, the fallen, and the Companies' events in words."""

from collections.abc import Iterator

from ledger import Replay
from ledger.rulebook import Event, GameName, Subject, count, game_called, listing, say
from projections.kit.rows import Row
from projections.kit.table import table_of
from rules.bolt_action import (
    ArmyFielded,
    BoltAction,
    CasualtyRolled,
    CompanyCarried,
    CompanyFormed,
    EquipmentRequisitioned,
    ExperienceEarned,
    Kind,
    ModelsReplaced,
    Quality,
    RecruitRolled,
    SkillRolled,
    UnitDisbanded,
    UnitPainted,
    UnitPromoted,
    UnitRenamed,
    weapons,
)
from rules.bolt_action.company import RosterUnit, Strength
from rules.bolt_action.events import UnitEvent, UnitName
from rules.bolt_action.roster import in_words, men


class RosterRow(Row, frozen=True, kw_only=True):
    player: str
    unit: UnitName
    kind: Kind
    quality: Quality
    men: int
    xp: int
    skills: tuple[str, ...]
    weapons: dict[str, int]
    upgrades: tuple[str, ...]
    painted: bool
    price: int


class FallenRow(Row, frozen=True, kw_only=True):
    player: str
    unit: UnitName
    kind: Kind
    quality: Quality
    skills: tuple[str, ...]
    games: int
    last_game: GameName | None
    week: int
    fate: str


@table_of(RosterRow, key=("player", "unit"), compared=True)
def roster(replay: Replay[BoltAction]) -> Iterator[RosterRow]:
    """The living units of each Company, with the price at which each is fielded whole."""
    for player in replay.campaign.players:
        for unit in player.company.units:
            yield roster_row(player.name, unit, unit.strength)


def roster_row(player: str, unit: RosterUnit, strength: Strength) -> RosterRow:
    return RosterRow(
        player=player,
        unit=unit.name,
        kind=unit.kind,
        quality=unit.quality,
        men=strength.men,
        xp=unit.experience,
        skills=unit.skills,
        weapons=weapons.by_name(strength.weapons),
        upgrades=tuple(upgrade.name for upgrade in strength.upgrades),
        painted=unit.painted,
        price=unit.price_at(strength),
    )


@table_of(FallenRow)
def fallen(replay: Replay[BoltAction]) -> Iterator[FallenRow]:
    """The units that were wiped out or disbanded, each with its last game."""
    for player in replay.campaign.players:
        for fallen in player.company.fallen:
            unit = fallen.unit
            yield FallenRow(
                player=player.name,
                unit=unit.name,
                kind=unit.kind,
                quality=unit.quality,
                skills=unit.skills,
                games=unit.games,
                last_game=unit.last_game,
                week=fallen.week,
                fate="wiped out" if fallen.wiped_out else "disbanded",
            )


def self_reported(event: Event) -> dict[str, int]:
    if not isinstance(event, ExperienceEarned):
        return {}
    kills = event.shooting_kills, event.assault_kills, event.soft_kills, event.armour_kills
    return {"kills": sum(kills)}


def company_sentence(event: Event) -> str | None:
    match event:
        case CompanyCarried():
            return f"{event.player} brings a Company from the last season"
        case CompanyFormed():
            selector = f" from the selector {event.selector}" if event.selector else ""
            return f"{event.player} forms a Company{selector}"
        case ArmyFielded():
            names = (unit if isinstance(unit, str) else unit.unit for unit in event.units)
            return say(
                "{} takes {} to {}",
                event.player,
                listing(names) or "no units",
                game_called(event.game),
            )
        case ExperienceEarned():
            return say(
                "{} reports the deeds of {} in {}",
                event.player,
                event.unit,
                game_called(event.game),
            )
        case CasualtyRolled():
            dice = (
                f"{event.saved} saved of {event.removed}"
                if event.rolls is None
                else listing(event.rolls) or "none"
            )
            return say(
                "{} rolls casualties for {} in {}: {}",
                event.player,
                event.unit,
                game_called(event.game),
                dice,
            )
        case RecruitRolled():
            return f"{event.player} rolls {event.roll} to recruit {event.unit.name}"
        case UnitEvent():
            return f"{event.player} {_deed_between_games(event)}"
    return None


def _deed_between_games(event: UnitEvent) -> str:
    match event:
        case SkillRolled():
            return f"rolls {listing(event.rolls, 'then')} for a skill for {event.unit}"
        case UnitRenamed():
            return f"renames {event.unit} to {event.name}"
        case ModelsReplaced():
            return f"buys {men(event.men)} for {event.unit}"
        case EquipmentRequisitioned():
            names = [f"{weapon.count} {weapon.name}" for weapon in event.weapons]
            names += (upgrade.name for upgrade in event.upgrades)
            return f"requisitions {listing(names) or 'nothing'} for {event.unit}"
    return f"{_VERBS[type(event)]} {event.unit}"


_VERBS: dict[type[UnitEvent], str] = {
    UnitPromoted: "promotes",
    UnitPainted: "paints",
    UnitDisbanded: "disbands",
}


def unit_status(campaign: BoltAction, subject: Subject) -> str:
    player = campaign.players.get(subject.owner)
    unit = player.company.living_or_fallen(subject.name) if player else None
    if player is None or unit is None:
        return "It is not on the roster."
    served = count(unit.games, "game")
    if unit.name not in player.company.units:
        return say("It was {}, after {}.", player.company.last_to_fall[unit.name], served)
    skills = f", {listing(unit.skills)}" if unit.skills else ""
    return (
        f"Now, after {served}: {in_words(unit)}{skills}; "
        f"{unit.experience} experience to spend, and {unit.price:,} points to field."
    )
