"""Games: the mission that each one takes, and what it is worth to each side."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import (
    Effect,
    HasSubject,
    Objection,
    Outcome,
    Result,
    Section,
    count,
    listing,
    require_different,
)
from rules.malifaux import loot
from rules.malifaux.aggregates import Battle, Malifaux, Mission, Side, Syndicate, Turn
from rules.malifaux.events import GamePlayed
from rules.malifaux.turns import MISSION_UNKNOWN, mission_numbered

rules = Section("Games")

SEATS = rules.refusal(
    "mission.seats", "A player of the game picked another mission, or someone else picked this one."
)
PLAYED = rules.refusal("mission.played", "A second game in a turn, for a mission or a player.")
GAME_PLAYED = rules.effect("game.played", "A game takes its mission, and a win allows a claim.")
rules.point(SEATS, PLAYED, at="mission")

Pair = tuple[Syndicate, Syndicate]


class Fight(Effect):
    game: Battle

    def apply(self, campaign: Malifaux) -> None:
        game = campaign.games[self.game.name] = self.game
        if game.mission:
            game.mission.games.append(game)
        for side in game.sides:
            side.player.results[side.result] += 1
            side.player.last_side = side
            if campaign.turn:
                campaign.turn.games[side.player] = game

    def subjects(self) -> Iterable[HasSubject]:
        game = self.game
        about = (game, game.allowance_subject, game.mission, *(side.player for side in game.sides))
        return [thing for thing in about if thing]

    def describe(self) -> str:
        game, (one, other) = self.game, self.game.sides
        where = f"at {game.mission}" if game.mission else "before any turn"
        claims = "".join(
            f"; {side.player} may claim {count(side.allowance, 'section')}"
            for side in game.sides
            if side.allowance
        )
        return f"{one.player} {one.result.verb} {other.player} in {game}, {where}{claims}"


@rules.on(GamePlayed)
def play(campaign: Malifaux, event: GamePlayed) -> Outcome:
    pair = campaign.player(event.player), campaign.player(event.opponent)
    require_different(*pair)
    mission = None
    if event.mission is not None:
        late_for = _late_for(campaign, pair, event.mission)
        turn, mission = mission_numbered(campaign, event.mission, late_for)
        yield from _seat_objections(turn, mission, pair, late_for)
        yield from _repeat_objections(turn, mission, pair, late_for)
    elif campaign.turn:
        raise _no_mission(campaign.turn, pair, event.id)
    sides = _side(campaign, pair[0], event.result), _side(campaign, pair[1], event.result.opposite)
    game = Battle(event.id, mission, sides)
    yield Fight(GAME_PLAYED, game)
    yield from loot.carried(game)


def _side(campaign: Malifaux, player: Syndicate, result: Result) -> Side:
    allowance = campaign.options.sections_per_win if result is Result.WIN else 0
    return Side(player, result, campaign.position, allowance)


def _no_mission(turn: Turn, pair: Pair, game: str) -> Objection:
    message = f"{game} needs a mission, since {turn} has started."
    if picked := turn.picks.get(pair[0]) or turn.picks.get(pair[1]):
        remedy = f"By the picks it is mission {picked.number}."
        return MISSION_UNKNOWN(f"{message} {remedy}", turn, repair={"mission": picked.number})
    return MISSION_UNKNOWN(f"{message} Give its number, from 1 to {len(turn.missions)}.", turn)


def _seat_objections(
    turn: Turn, mission: Mission, pair: Pair, late_for: int | None
) -> Iterator[Objection]:
    strays = {
        player: turn.picks[player] for player in pair if turn.picks.get(player, mission) != mission
    }
    reasons = [f"{player} picked mission {picked.number}" for player, picked in strays.items()]
    if others := [player for player in mission.seated if player not in pair]:
        reasons.append(f"{listing(others)} picked this one")
    if reasons:
        message = f"{listing(pair)} cannot play {mission}: {'; '.join(reasons)}."
        yield SEATS(message, mission, *strays.values(), belongs_before=late_for)


def _repeat_objections(
    turn: Turn, mission: Mission, pair: Pair, late_for: int | None
) -> Iterator[Objection]:
    earlier = {player: turn.games[player] for player in pair if player in turn.games}
    reasons = [f"{player} played {game}" for player, game in earlier.items()]
    if mission.games:
        reasons.append(f"mission {mission.number} was played as {listing(mission.games)}")
    if reasons:
        message = f"Each player and each mission has one game in {turn}: {'; '.join(reasons)}."
        yield PLAYED(message, mission, *earlier.values(), belongs_before=late_for)


def _late_for(campaign: Malifaux, pair: Pair, number: int) -> int | None:
    """The position of this turn's start, if the game would fit the turn before."""
    if len(campaign.turns) < 2:
        return None
    previous, turn = campaign.turns[-2:]
    mission = previous.mission(number)
    fits = (
        mission is not None
        and not any(_repeat_objections(previous, mission, pair, None))
        and not any(_seat_objections(previous, mission, pair, None))
    )
    return turn.started_at if fits else None
