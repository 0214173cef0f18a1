"""The Company with which a generated player starts, and what they may buy later."""

from msgspec.structs import replace

from rules.bolt_action import Kind, Quality, Unit, Weapon

LMG = Weapon(name="LMG", cost=20)


def _unit(name: str, kind: Kind, cost: int, men: int = 1, slot: str | None = None) -> Unit:
    return Unit(name=name, kind=kind, quality=Quality.REGULAR, cost=cost, men=men, slot=slot)


def _squad(name: str, slot: str | None = None) -> Unit:
    weapons = (LMG, Weapon(name="SMG", count=2, cost=3))
    return replace(_unit(name, Kind.SQUAD, 50, 10, slot), min_men=5, max_men=12, weapons=weapons)


COMPANY = (
    _unit("Captain", Kind.COMMANDER, 110, slot="company-hq"),
    *(_squad(f"HQ Squad {number}", "company-hq") for number in (1, 2)),
    *(_unit(f"Lieutenant {number}", Kind.LIEUTENANT, 50, slot="platoon-hq") for number in (1, 2)),
    *(_squad(f"Rifle Squad {number}", "platoon-hq") for number in (1, 2, 3, 4)),
    _unit("Medic", Kind.MEDIC, 23),
    _unit("Machine Gun", Kind.TEAM, 50, men=3),
    _unit("Mortar", Kind.TEAM, 50, men=3),
    _unit("Howitzer", Kind.ARTILLERY, 75, men=4),
    _unit("Armoured Car", Kind.ARMOURED, 110),
    _unit("Tank", Kind.ARMOURED, 195),
    _unit("Truck", Kind.TRANSPORT, 39),
)

RECRUITS = (
    _squad("Squad"),
    _unit("Officer", Kind.LIEUTENANT, 50),
    _unit("Sniper", Kind.TEAM, 50, men=2),
    _unit("Tank", Kind.ARMOURED, 195),
)
