"""What a Malifaux campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import permutations

from ledger import BalanceAdjusted
from ledger.rulebook import Due, Owed, count, listing, say
from ledger.rulebook.messages import at_terminal
from rules.malifaux.aggregates import Battle, Malifaux, Side, Syndicate, Turn
from rules.malifaux.cards import RED_JOKER
from rules.malifaux.conquest import open_to
from rules.malifaux.events import (
    CampaignEnded,
    CrewFormed,
    CrewHired,
    GamePlayed,
    LootChosen,
    MissionPicked,
    PickOrderChosen,
    TerritoryClaimed,
    TurnStarted,
)
from rules.malifaux.turns import CHOOSER, ORDER, SEATS, missions_for
from rules.malifaux.victory import last_day, last_day_has_come
from rules.territory import ClaimReopened


class Picking(StrEnum):
    CHOOSES = "chooses the order"
    NOW = "picks now"
    WAITS = "waits"
    PICKED = "picked"
    BYE = "bye"
    PLAYED = "played"
    ABSENT = "absent"


def what_is_due(campaign: Malifaux, only: Syndicate | None) -> Iterator[Due]:
    turn = campaign.turn
    in_turn = list(_due_in_turn(campaign, turn)) if turn else []
    yield from _force(turn, only) if only and not only.left else ()
    yield from in_turn
    for game, side in open_claims(campaign):
        yield _claim(campaign, game, side)
    for player in campaign.remaining:
        if player.loot == RED_JOKER:
            what = f"{player} has to choose loot for the {RED_JOKER}, before the next game."
            yield Due((player,), LootChosen, what)
    if last_day_has_come(campaign):
        what = say(
            "The last day, {}, has come: end the campaign once all is in.", last_day(campaign)
        )
        yield Due((), CampaignEnded, what)
    # With games and no turn, the club is recording bare results.
    elif not in_turn and len(campaign.remaining) > 1 and (turn or not campaign.games):
        yield _next_turn(campaign)


def _force(turn: Turn | None, player: Syndicate) -> Iterator[Due]:
    """Only the player is reminded of these, since a club may keep its crews on paper."""
    if not player.pool.models:
        yield Due((player,), CrewFormed, f"{player} has yet to give a starting list.")
    elif turn and player in turn.picks and player not in turn.games:
        hired_against = player.crew and player.crew.turn is turn and player.crew.opponent
        for opponent in turn.picks[player].seated:
            if opponent not in (player, hired_against):
                what = f"{player} has yet to hire a crew against {opponent}."
                yield Due((player,), CrewHired, what, entries=({"opponent": opponent.name},))


def _due_in_turn(campaign: Malifaux, turn: Turn) -> Iterator[Due]:
    def having(status: Picking) -> tuple[Syndicate, ...]:
        return tuple(player for player in turn.waiting if picking(campaign, turn, player) is status)

    unplayed = [mission for mission in turn.missions if not mission.games]
    free = free_missions(turn)
    if free and (choosers := having(Picking.CHOOSES)):
        who = f"{listing(choosers, 'or')} {'must' if choosers[1:] else 'has to'}"
        what = f"{who} choose whether to pick first or last in {turn}."
        yield Due(choosers, PickOrderChosen, what)
    elif free and (pickers := having(Picking.NOW)):
        who = f"{listing(pickers, 'or')} {'may now' if pickers[1:] else 'is next to'}"
        yield Due(pickers, MissionPicked, f"{who} pick a mission in {turn}.")
    else:
        for player, (opponents, _) in pairings(campaign, turn).items():
            what = f"{player} has yet to report a game in {turn}."
            yield Due((player,), GamePlayed, what, entries=(_rematch(campaign, player, opponents),))
    for mission in unplayed:
        pair = [player for player in mission.seated if player not in turn.games]
        for player, opponent in permutations(pair, 2):
            what = f"{listing(pair)} have yet to report the game at {mission}."
            known = {"opponent": opponent.name, "mission": mission.number}
            known |= _rematch(campaign, player, [opponent])
            yield Due((player,), GamePlayed, what, entries=(known,))


def _rematch(campaign: Malifaux, player: Syndicate, opponents: list[Syndicate]) -> dict[str, bool]:
    """The game that this turn still lacks is none of those that are in."""
    have_met = any(campaign.games_between.get(frozenset((player, each))) for each in opponents)
    return {"rematch": True} if have_met else {}


def free_missions(turn: Turn) -> tuple[int, ...]:
    return tuple(m.number for m in turn.missions if not m.games and len(m.seated) < SEATS)


def pairings(
    campaign: Malifaux, turn: Turn
) -> dict[Syndicate, tuple[list[Syndicate], tuple[int, ...]]]:
    """Each player's possible opponents and missions, once the picking has been given up.

    When someone has played without picking, the others pair up as they like.
    """
    statuses = {player: picking(campaign, turn, player) for player in turn.waiting}
    if free_missions(turn) and not {Picking.CHOOSES, Picking.NOW}.isdisjoint(statuses.values()):
        return {}
    unseated = [player for player, status in statuses.items() if status is Picking.WAITS]
    unplayed = [mission for mission in turn.missions if not mission.games]
    empty = tuple(mission.number for mission in unplayed if not mission.seated)
    options = dict.fromkeys(unseated, empty) | {
        mission.seated[0]: (mission.number,)
        for mission in unplayed
        if len(mission.seated) == 1 and mission.seated[0] not in turn.games
    }
    found = {p: ([o for o in unseated if o is not p], missions) for p, missions in options.items()}
    return {player: pairing for player, pairing in found.items() if all(pairing)}


def _claim(campaign: Malifaux, game: Battle, side: Side) -> Due:
    legal = open_to(campaign, game, side.player)
    when = ", as a ruling allows" if campaign.reopened[game, side.player] else ""
    when = ", before the next turn starts" if _lapses(campaign, game, side) else when
    when = when if legal else ", but none is open"
    what = say(
        "{} has {} to claim from {}{}.", side.player, count(side.unclaimed, "section"), game, when
    )
    return Due((side.player,), TerritoryClaimed, what, game)


def _lapses(campaign: Malifaux, game: Battle, side: Side) -> bool:
    """Whether the next turn would end an open claim."""
    return campaign.claims_lapse and not campaign.reopened[game, side.player]


def _next_turn(campaign: Malifaux) -> Due:
    missions = count(missions_for(campaign, len(campaign.remaining)), "mission")
    what = f"Turn {len(campaign.turns) + 1} is to be started, with {missions} if nobody is absent."
    lapsing = (side for game, side in open_claims(campaign) if _lapses(campaign, game, side))
    if claimants := dict.fromkeys(side.player for side in lapsing):
        what += f" {listing(claimants)} must claim before that."
    return Due((), TurnStarted, what)


def picking(campaign: Malifaux, turn: Turn, player: Syndicate) -> Picking:
    if player in turn.games:
        return Picking.PLAYED
    if player not in turn.present:
        return Picking.ABSENT
    if mission := turn.picks.get(player):
        return Picking.BYE if campaign.bye_at(mission) else Picking.PICKED
    if not campaign.options.enforces(ORDER) and (turn.picks or not turn.games):
        return Picking.NOW
    if turn.chooser is None:
        # With games and no order, the club is not recording its picks.
        may_choose = player in turn.smallest or not campaign.options.enforces(CHOOSER)
        chooses = not turn.games and may_choose
        return Picking.CHOOSES if chooses else Picking.WAITS
    return Picking.WAITS if turn.ahead_of(player) else Picking.NOW


def open_claims(campaign: Malifaux) -> Iterator[tuple[Battle, Side]]:
    """The wins that are unused, and have not expired."""
    for game in () if campaign.ended else campaign.games:
        for side in game.sides:
            is_open = game.turn == len(campaign.turns) or campaign.reopened[game, side.player]
            if (is_open or not campaign.claims_lapse) and side.unclaimed and not side.player.left:
                yield game, side


def what_is_owed(before: Malifaux, after: Malifaux) -> Iterator[Owed]:
    """The claims, loot and soulstones that a player should have had in a game that is past."""
    had = {(game.name, side.player.name): side for game in before.games for side in game.sides}
    granted: set[str] = set()
    for game in after.games:
        for side in (side for side in game.sides if not side.player.left):
            earlier = had.get((game.name, side.player.name))
            has_grown = side.allowance > (earlier.allowance if earlier else 0)
            if has_grown and side.unclaimed and (game.turn < len(after.turns) or after.ended):
                yield _owed_claim(after, game, side, granted)
            if earlier and side.loot_used not in (None, earlier.loot_used):
                opponent = listing(player for player in game.parties if player is not side.player)
                lacked = f"{side.loot_used}, which was lacking against {opponent}"
                yield _credit(side.player, f"loot:{side.loot_used}", 1, lacked)
            if side.loot_won == RED_JOKER == side.player.loot and not (
                earlier and earlier.loot_won
            ):
                choice = LootChosen(player=side.player.name, loot=1)
                yield Owed(say("{} is owed a choice of loot from {}.", side.player, game), choice)
    sponsored = {crew.position: crew.sponsorship for crew in before.crews}
    for crew in after.crews:
        if (more := crew.sponsorship - sponsored.get(crew.position, crew.sponsorship)) > 0:
            stones = f"{count(more, 'soulstone')} of cache against {crew.opponent}"
            stones += f" in {crew.turn}" if crew.turn else ""
            yield _credit(crew.player, "cache", more, stones)


def _owed_claim(campaign: Malifaux, game: Battle, side: Side, granted: set[str]) -> Owed:
    """Its sections are added to those `granted`, so that no two debts are paid with one."""
    player = side.player
    near = sorted(open_to(campaign, game, player), key=lambda section: section.owner is not None)
    land = tuple(each.name for each in near if each.name not in granted)[: side.unclaimed]
    granted.update(land)
    claim = TerritoryClaimed(game=game.name, player=player.name, territories=land)
    sections = count(side.unclaimed, "section")
    later = ClaimReopened(game=game.name, player=player.name, amount=side.unclaimed)
    what = say("{} is owed {} from {}.", player, sections, game)
    return Owed(what, claim if land else None, later)


def _credit(player: Syndicate, account: str, amount: int, what: str) -> Owed:
    """Loot and cache serve for one game only, so what is granted is a credit to use later."""
    credit = BalanceAdjusted(
        player=player.name, account=account, amount=amount, reason=f"Owed {what}"
    )
    how = at_terminal("", " It goes on their statement, for the club to honour at the table.")
    return Owed(say("{} is owed {}.{}", player, what, how), credit)
