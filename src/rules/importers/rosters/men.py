"""Telling a Bolt Action unit's men from its equipment, where a list has only their names."""

import re

from rules.importers.rosters.roster import mentions

QUALITY = r"(?i)\b(inexperienced|regular|veteran)s?\b"
MAN = (
    "soldier|nco|man|men|rifleman|riflemen|infantryman|infantrymen|private|sergeant|corporal|"
    "trooper|paratrooper|gunner|loader|spotter|assistant|intelligence officer"
)
LEADER = (
    "major|captain|colonel|lieutenant|lt|commander|officer|medic|corpsman|observer|chaplain|"
    "commissar"
)
WEAPON = (
    "[slmh]mg|bar|rifle|pistol|carbine|shotgun|(sub)?machine.?gun|gun|panzerfaust|panzerschreck|"
    "bazooka|piat|flamethrower|mortar|launcher|howitzer|(auto)?cannon|bren"
)
FEWEST_RIFLEMEN = 3
_GEAR = (
    "mg|grenade|bomb|mine|charge|molotov|cocktail|explosive|weapon|lance|sword|sabre|knife|knives|"
    "bayonet|shield|armou?r|tripod|radio|flag|banner|horse|mule|bicycle|motorcycle|motorbike|ski"
)


def is_man(name: str) -> bool | None:
    """None where the name says neither, as `Aide` or `Stubborn`."""
    who = re.split(r"(?i)(?:^| )(?:with |w/)", re.sub(r"^\+?\d+ ?x? ", "", name))[0]
    if re.match(QUALITY, who):
        return True
    if not who or re.search(r"(?i)\b(per|each|all|for)\b", who):
        return False
    if mentions(MAN, who):
        return True
    # The last word says what it is: a rifle grenade, but a rifle grenadier.
    last = re.findall(r"[^\W\d]{2,}", who.partition("(")[0])[-1:]
    return False if mentions(f"{WEAPON}|{_GEAR}", *last) else None
