"""Joining, and what a game is worth to each side: its two weekly counts and its roll."""

from collections.abc import Iterable

from ledger.rulebook import (
    Effect,
    Event,
    HasSubject,
    Objection,
    Result,
    Ruling,
    Section,
    require_different,
)
from ledger.rulebook.campaign import PLAYER_UNKNOWN
from ledger.rulebook.doubles import Meeting
from ledger.rulebook.messages import at_terminal
from rules.bolt_action import capitals, logistics
from rules.bolt_action.aggregates import Battle, BoltAction, Commander, Feature, Side
from rules.bolt_action.events import GamePlayed, PlayerJoined
from rules.bolt_action.options import BoltActionOptions
from rules.territory import settle
from rules.territory.aggregates import TERRITORY_UNKNOWN

rules = Section("Games")

ROLL_DEPOT = rules.refusal("roll.depot", "A reroll in a draw, or by a winner with no depot.")
GAME_PLAYED = rules.effect("game.played", "A game uses its slots, and its roll gives allowances.")
rules.point(ROLL_DEPOT, at="reroll")
rules.trim(PLAYER_UNKNOWN, of=["hired_by", "opponent_hired_by"])
rules.trim(TERRITORY_UNKNOWN, of=["capital", "using"])


def _territory_die(campaign: BoltAction) -> int:
    dice = campaign.options.territory_dice
    return dice[min(campaign.week.number, len(dice)) - 1]


DIE = rules.die(GamePlayed, "roll", "reroll", sides=_territory_die)


class Fight(Effect):
    battle: Battle
    meeting: Meeting

    def apply(self, campaign: BoltAction) -> None:
        battle, week = self.battle, self.battle.week
        campaign.games[battle.name] = battle
        week.battles.append(battle)
        campaign.meetings.add(self.meeting)
        if terms := campaign.arranged.get(frozenset([side.player for side in battle.sides])):
            battle.arranged_at = terms[0]
        for side in battle.sides:
            side.player.battles.append(battle)
            side.player.results[side.result] += 1
            week.land_slots[side.claimant] += 1
            if not side.hired:
                week.lp_slots[side.player] += 1
            if side.result is Result.WIN:
                pair = side.claimant, battle.against(side).claimant
                week.best_rolls[pair] = max(battle.roll, week.best_rolls.get(pair, 0))

    def subjects(self) -> Iterable[HasSubject]:
        battle = self.battle
        people = (person for side in battle.sides for person in (side.player, side.claimant))
        return [battle, *dict.fromkeys(people), *map(battle.allowance_of, battle.sides)]

    def describe(self) -> str:
        battle = self.battle
        one, other = battle.sides
        at = f" at the capital {battle.capital}" if battle.capital else ""
        result = f"{_named(one)} {one.result.verb} {_named(other)}{at}" + at_terminal(
            f" in {battle}"
        )
        if not battle.roll:
            return result + ", with no roll and so no land"
        return result + f"; on a roll of {battle.roll}, {_allowed(one)} and {_allowed(other)}"


def _named(side: Side) -> str:
    return f"{side.player} (hired by {side.claimant})" if side.hired else side.player.name


def _allowed(side: Side) -> str:
    if side.has_land_slot:
        return f"{side.claimant} may claim {side.allowance}"
    return f"{side.claimant} is past the weekly limit for land"


@rules.on(PlayerJoined)
def join(campaign: BoltAction, event: PlayerJoined) -> Ruling:
    campaign.require_newcomer(event)
    capital = campaign.territory(event.capital)
    return settle(
        campaign, Commander(event.player, event.aliases, seat=capital, nation=event.nation)
    )


@rules.on(GamePlayed)
def play(campaign: BoltAction, event: GamePlayed) -> Ruling:
    player, opponent = campaign.player(event.player), campaign.player(event.opponent)
    sponsor = campaign.player(event.hired_by) if event.hired_by else None
    other_sponsor = campaign.player(event.opponent_hired_by) if event.opponent_hired_by else None
    require_different(player, opponent, sponsor, other_sponsor)
    week = campaign.week
    yield from DIE.objections(campaign, event)

    roll = event.reroll or event.roll or 0
    sides = (
        _side(campaign, event, roll, player, sponsor, event.result),
        _side(campaign, event, roll, opponent, other_sponsor, event.result.opposite),
    )
    capital = campaign.territory(event.capital) if event.capital else None
    place, defender = (campaign.position, len(campaign.games)), capital.owner if capital else None
    battle = Battle(event.id, event, *place, week, roll, capital, defender, sides)
    if event.reroll is not None:
        yield from _reroll_objections(campaign, battle)
    if capital:
        yield from capitals.assault_objections(battle, capital)
    meeting = Meeting(battle, week.number, event.date, event.roll)
    yield from () if event.rematch else campaign.meetings.doubles(meeting)
    yield Fight(GAME_PLAYED, battle, meeting)
    for side in sides:
        yield logistics.pay(campaign, battle, side)


def _side(
    campaign: BoltAction,
    event: GamePlayed,
    roll: int,
    player: Commander,
    sponsor: Commander | None,
    result: Result,
) -> Side:
    options, claimant = campaign.options, sponsor or player
    return Side(
        player,
        claimant,
        result,
        share_of(options, roll, result),
        campaign.week.land_slots[claimant] < options.games_per_week,
        logistics.earnings(campaign, player, result, hired=sponsor is not None),
        capitals.points_limit(options, player, event.points),
    )


def cautions(event: Event) -> Iterable[str]:
    if isinstance(event, GamePlayed) and event.roll is None:
        yield "With no territory roll, neither side can claim land. If you rolled, add it and save."


def share_of(options: BoltActionOptions, roll: int, result: Result) -> int:
    if result is Result.WIN or not roll:
        return roll
    if result is Result.LOSS:
        return roll * options.loser_share // 100
    return max(roll * options.draw_share // 100, options.draw_minimum)


def _reroll_objections(campaign: BoltAction, battle: Battle) -> Iterable[Objection]:
    winner = next((side.claimant for side in battle.sides if side.result is Result.WIN), None)
    repair = {"reroll": None}
    if winner is None:
        yield ROLL_DEPOT("Only a victory may be rerolled, not a draw.", battle, repair=repair)
    elif not winner.features[Feature.DEPOT]:
        depots = (land for land in campaign.territories if Feature.DEPOT in land.features)
        yield ROLL_DEPOT(f"{winner} holds no depot, so cannot reroll.", *depots, repair=repair)
