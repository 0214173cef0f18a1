"""Capturing territory: how much, where, and from whom."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.rulebook import (
    Effect,
    HasSubject,
    Objection,
    Result,
    Ruling,
    Section,
    Subject,
    count,
    listing,
    say,
)
from ledger.rulebook.messages import at_terminal
from rules.bolt_action import capitals
from rules.bolt_action.aggregates import Battle, BoltAction, Commander, Side
from rules.bolt_action.events import TerritoryClaimed
from rules.bolt_action.options import BoltActionOptions, CaptureLimit
from rules.bolt_action.weeks import lateness
from rules.territory import Landholder, Territory, Transfer, reachable

rules = Section("Claims")

OWN = rules.refusal("claim.own", "Land that the player holds, or lists twice.", waivable=False)
EXPIRED = rules.refusal("claim.expired", "A claim after its game's week has closed.")
WEEKLY_LIMIT = rules.refusal("claim.weekly-limit", "A claim from a game past the land slots.")
ALLOWANCE = rules.refusal("claim.allowance", "More land than is left of the game's allowance.")
ADJACENT = rules.refusal("claim.adjacent", "Land that no order of the list joins to the player's.")
DEFEATED = rules.refusal("claim.defeated", "Held land, unless its holder lost that game.")
CAPTURE_LIMIT = rules.refusal("claim.capture-limit", "More from one player than the week allows.")
CLAIM_LAND = rules.effect("claim.land", "A claim takes land, first come, first served.")
rules.point(OWN, ALLOWANCE, ADJACENT, DEFEATED, CAPTURE_LIMIT, at="territories")
rules.point(EXPIRED, WEEKLY_LIMIT, at="game")


class UseAllowance(Effect):
    battle: Battle
    side: Side
    claimed: int
    victims: tuple[Landholder, ...]

    def apply(self, campaign: BoltAction) -> None:
        self.side.claimed += self.claimed
        self.side.captured_from += self.victims
        for victim in self.victims:
            self.battle.week.captures[self.side.claimant, victim] += 1

    def subjects(self) -> Iterable[HasSubject]:
        captures = (_captures(self.side.claimant, victim) for victim in self.victims)
        return [self.battle.allowance_of(self.side), *captures]

    def describe(self) -> str:
        return say(
            "{} uses {} of the allowance from {}", self.side.claimant, self.claimed, self.battle
        )


def _captures(taker: Landholder, victim: Landholder) -> Subject:
    return Subject("allowance", f"captures from {victim}", taker.name)


@rules.on(TerritoryClaimed)
def claim(campaign: BoltAction, event: TerritoryClaimed) -> Ruling:
    battle, player = campaign.game(event.game), campaign.player(event.player)
    side = battle.side_claimed_by(player)
    land = [campaign.territory(name) for name in event.territories]
    if event.posted:
        yield from lateness(campaign, event.posted, battle.week)
    yield from _entitlement_objections(campaign.options, battle, side)
    if objections := list(_land_objections(campaign.options, battle, side, land)):
        yield from _with_remedy(objections, campaign.options, battle, side, land)
    victims = tuple([territory.owner for territory in land if territory.owner])
    yield Transfer.of(CLAIM_LAND, player, land, battle)
    yield UseAllowance(CLAIM_LAND, battle, side, len(land), victims)


def open_to(
    options: BoltActionOptions, battle: Battle, side: Side, chosen: Sequence[Territory] = ()
) -> list[Territory]:
    """The territories that this side could claim next, along with any that are chosen."""
    player = side.claimant
    if any(_entitlement_objections(options, battle, side)):
        return []
    held = [*player.land, *chosen]
    near = player.frontier(held) if held else _footholds(player)
    return [
        territory
        for territory in near
        if not any(_land_objections(options, battle, side, [*chosen, territory]))
    ]


def legal_part(
    options: BoltActionOptions, battle: Battle, side: Side, land: list[Territory]
) -> list[Territory]:
    """As much of a claim as can stand, favouring what it lists first."""
    kept: list[Territory] = []
    while len(kept) < side.share - side.claimed:
        for territory in land:
            if not any(_land_objections(options, battle, side, [*kept, territory])):
                kept.append(territory)
                break
        else:
            break
    return [territory for territory in dict.fromkeys(land) if territory in kept]


def _with_remedy(
    objections: list[Objection],
    options: BoltActionOptions,
    battle: Battle,
    side: Side,
    land: list[Territory],
) -> Iterator[Objection]:
    kept = [territory.name for territory in legal_part(options, battle, side, land)]
    for objection in objections:
        message = objection.message
        if objection.rule in (ADJACENT, DEFEATED) and (others := open_to(options, battle, side)):
            message += f" {side.claimant} could take {listing(others, 'or')}."
        repair = {"territories": kept} if kept else None
        yield objection.rule(message, *objection.subjects, repair=repair)


def _entitlement_objections(
    options: BoltActionOptions, battle: Battle, side: Side
) -> Iterator[Objection]:
    week = battle.week
    if week.closed_at:
        yield EXPIRED(
            say("The allowance from {} lapsed when week {} closed.", battle, week.number),
            battle.allowance_of(side),
            week,
            belongs_before=week.closed_at,
        )
    if not side.has_land_slot:
        yield WEEKLY_LIMIT(
            say(
                "{} gives {} no land: only the first {} of a week can.",
                battle,
                side.claimant,
                count(options.games_per_week, "game"),
            ),
            battle.allowance_of(side),
        )


def _land_objections(
    options: BoltActionOptions, battle: Battle, side: Side, land: list[Territory]
) -> Iterator[Objection]:
    player = side.claimant
    listed: set[Territory] = set()
    captures: dict[Landholder, list[Territory]] = {}
    for territory in land:
        if territory.owner is player:
            yield OWN(f"{player} holds {territory} already.", territory)
        elif territory in listed:
            yield OWN(f"The claim lists {territory} twice.", territory)
        elif territory.owner:
            captures.setdefault(territory.owner, []).append(territory)
        if territory.seat_of and territory.owner is not player:
            yield from capitals.taking_objections(battle, side, territory)
        listed.add(territory)
    if len(listed) > side.share - side.claimed:
        yield ALLOWANCE(_too_many(battle, side, len(listed)), battle.allowance_of(side))
    if unreached := _unreached(player, listed):
        stranded = [territory for territory in dict.fromkeys(land) if territory in unreached]
        borders = "borders" if len(stranded) == 1 else "border"
        yield ADJACENT(
            f"{player} claims {listing(stranded)}, which {borders} none of {player}'s land.",
            *(near for territory in stranded for near in territory.neighbours),
        )
    for holder, taken in captures.items():
        yield from _capture_objections(options, battle, side, holder, taken)


def _too_many(battle: Battle, side: Side, wanted: int) -> str:
    claims = f"{side.claimant} claims {count(wanted, 'territory', 'territories')}"
    if not battle.roll:
        remedy = at_terminal("Amend it with the roll.", "Open it, and give the roll.")
        return say("{}, but {} has no roll. {}", claims, battle, remedy)
    used = f", with {side.claimed} taken already" if side.claimed else ""
    return say(
        "{}, but a {} on a roll of {} in {} allows {}{}.",
        claims,
        side.result,
        battle.roll,
        battle,
        side.share,
        used,
    )


def _unreached(player: Commander, land: set[Territory]) -> set[Territory]:
    held = player.land
    if held:
        starts = [t for t in land if t in held or not held.keys().isdisjoint(t.neighbours)]
        return land - reachable(starts, land) if len(starts) < len(land) else set()
    beginnings = (
        reachable([foothold], land) for foothold in _footholds(player) if foothold in land
    )
    return land - max(beginnings, key=len, default=set())


def _footholds(player: Commander) -> list[Territory]:
    """Where a player with no land may begin."""
    capital = player.seat
    around = (
        [neighbour for neighbour in capital.neighbours if not neighbour.owner]
        if capital.owner
        else []
    )
    return sorted([capital, *around], key=lambda territory: territory.index)


def _capture_objections(
    options: BoltActionOptions,
    battle: Battle,
    side: Side,
    holder: Landholder,
    taken: list[Territory],
) -> Iterator[Objection]:
    player = side.claimant
    if side.result is not Result.WIN or holder is not battle.against(side).claimant:
        message = say(
            "{} holds {}, and {} did not beat {} in {}.",
            holder,
            listing(taken),
            player,
            holder,
            battle,
        )
        yield DEFEATED(message, *taken, battle.allowance_of(side))
    limit, earlier, rule = _capture_limit(options, battle, side, holder)
    if earlier + len(taken) > limit:
        before = f" after {earlier} already" if earlier else ""
        yield CAPTURE_LIMIT(
            f"{player} takes {len(taken)} from {holder}{before}, and in week "
            f"{battle.week.number} the limit is {limit}: {rule}.",
            *taken,
            _captures(player, holder),
            battle.allowance_of(side),
        )


def _capture_limit(
    options: BoltActionOptions, battle: Battle, side: Side, holder: Landholder
) -> tuple[int, int, str]:
    """The limit, how much of it is used, and the rule in words."""
    week, pair = battle.week, (side.claimant, holder)
    in_full = week.number >= options.full_roll_week
    if not in_full and week.number < options.half_roll_week:
        return options.early_captures, week.captures[pair], "so many a week from each player"
    if options.capture_limit is CaptureLimit.BEST_ROLL:
        roll, used, which = week.best_rolls.get(pair, 0), week.captures[pair], "week's best roll"
    else:
        roll, used, which = battle.roll, side.captured_from.count(holder), "game's roll"
    if in_full:
        return roll, used, f"the {which}"
    return roll // 2, used, f"half the {which} of {roll}"
