"""What kind of unit a selection is. Catalogues say it in profiles, categories and names."""

import re
from collections.abc import Mapping

from rules.bolt_action.events import Kind
from rules.importers.rosters.roster import Selection, mentions

_BY_NAME = (
    (Kind.MEDIC, "medic|corpsman"),
    (Kind.SQUAD, "squad|section"),
    (Kind.TEAM, "observer|chaplain|commissar|political officer|intelligence officer"),
    (Kind.COMMANDER, "major|captain|colonel|company commander|high ranking officer"),
    (Kind.LIEUTENANT, "lieutenant|lt|platoon commander|officer"),
    (Kind.ARTILLERY, "artillery|howitzer|(anti.tank|anti.aircraft|at|aa|field) gun|cannon|pak"),
    (Kind.TEAM, "team|mortar|sniper|machine gun|flamethrower"),
)
_BY_CATEGORY = (
    (Kind.ARMOURED, "(?<!anti.)tank|armou?red car"),
    (Kind.TRANSPORT, "transport|tow"),
    (Kind.ARTILLERY, "artillery"),
    (Kind.TEAM, "infantry support|heavy weapon"),
    (Kind.SQUAD, "infantry"),
)
_VEHICLE_NAMES = (
    (Kind.ARMOURED_TRANSPORT, "half.?track|carrier"),
    (Kind.TRANSPORT, "truck|lorry|jeep|tractor|limber|mule|(utility|field|staff) car"),
    (Kind.SOFT_SKIN, "ambulance|motorcycle"),
    (Kind.ARMOURED, r"(?<!anti.)tank(?! hunter| rider)|armou?red car"),
)
_VEHICLES = "(?<!anti.)vehicle|armou?r|afv|self.propelled|assault gun|recce"
_TANKS = "sherman|cromwell|churchill|stuart|panzer|panther|tiger|stug|t.?34|kv.?[12]"
_ONLY_VEHICLES_HAVE = "turret|co.?axial|hull.mounted|pintle|open.topped|tracked"
_RANKS = "major|captain|colonel"
_SOFT_SKINNED = 6


def kind_of(unit: Selection, core: Selection) -> tuple[Kind | None, bool]:
    """The kind, and whether it is sure. `core` is the unit itself, where `unit` only wraps it."""
    for part in unit.walk():
        profile = _vehicle_profile(part)
        if profile is not None and (part is core or not mentions("squad|section", core.name)):
            return _vehicle(profile, unit), True
    names = (core.name, unit.name)
    categories = (*unit.categories, *core.categories)
    filed = _first(_BY_CATEGORY, categories)
    vehicle = _first(_VEHICLE_NAMES, names)
    if vehicle and not filed and not mentions("squad|section|observer", *names):
        return vehicle, False
    if filed in (Kind.ARMOURED, Kind.TRANSPORT):
        return filed, False
    if mentions(_VEHICLES, *categories) and not mentions("squad|section|observer", *names):
        return vehicle or Kind.ARMOURED, False
    if filed is Kind.ARTILLERY and not mentions("observer", *names):
        return filed, True
    if core.name.lower() == "officer":
        names = (
            " ".join(part.name for part in core.selections if mentions(_RANKS, part.name)),
            core.name,
        )
    named = _first(_BY_NAME, names[:1]) or _first(_BY_NAME, names[1:])
    if not (named or filed) and (mentions(_TANKS, *names) or unit.has(_ONLY_VEHICLES_HAVE)):
        return Kind.ARMOURED, False
    kind = named or filed or (Kind.SQUAD if unit.has("nco") else None)
    return kind, kind is not None


def _first(table: tuple[tuple[Kind, str], ...], texts: tuple[str, ...]) -> Kind | None:
    return next((kind for kind, words in table if mentions(words, *texts)), None)


def _vehicle_profile(selection: Selection) -> Mapping[str, str] | None:
    """Infantry have a damage value too, but never one as high as a vehicle's."""
    for kind, profile in selection.profiles.items():
        value = re.search(r"\d\d?", _damage(profile))
        is_sturdy = int(value[0]) >= _SOFT_SKINNED if value else mentions("soft", _damage(profile))
        is_other = mentions("weapon|artillery|infantry|gun", kind)
        if kind == "vehicle" or (not is_other and (is_sturdy or mentions("vehicle|tank", kind))):
            return profile
    return None


def _damage(profile: Mapping[str, str]) -> str:
    names = ("damage value", "damage", "dv", "armour", "armor")
    return next((profile[name] for name in names if name in profile), "")


def _vehicle(profile: Mapping[str, str], unit: Selection) -> Kind:
    damage = _damage(profile)
    value = re.search(r"\d\d?", damage)
    armoured = int(value[0]) > _SOFT_SKINNED if value else not mentions("soft", damage)
    # A tank or scout car that can take riders is still a fighting vehicle.
    filed = _first(_BY_CATEGORY[:2], unit.categories)
    loads = (profile.get(word, "").lower() for word in ("transport", "tow"))
    carries = any(re.match(r"(?!0|no\b|none|n/a)\w", load) for load in loads)
    if filed is Kind.TRANSPORT or (carries and filed is None):
        return Kind.ARMOURED_TRANSPORT if armoured else Kind.TRANSPORT
    return Kind.ARMOURED if armoured else Kind.SOFT_SKIN
