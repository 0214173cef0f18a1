"""Games: the mission that each one takes, and what it is worth to each side."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import (
    Effect,
    HasSubject,
    Objection,
    Result,
    Ruling,
    Section,
    count,
    listing,
    require_different,
    say,
)
from ledger.rulebook.doubles import Meeting
from ledger.rulebook.messages import at_terminal, joined
from rules.malifaux import loot
from rules.malifaux.aggregates import Battle, Malifaux, Mission, Side, Syndicate, Turn
from rules.malifaux.events import GamePlayed
from rules.malifaux.turns import MISSION_UNKNOWN, mission_numbered

rules = Section("Games")

SEATS = rules.refusal(
    "mission.seats", "A player of the game picked another mission, or someone else picked this one."
)
PLAYED = rules.refusal("mission.played", "A second game in a turn, for a mission or a player.")
CREW_OPPONENT = rules.warning(
    "crew.opponent", "A game for which a player's last crew this turn was hired against another."
)
GAME_PLAYED = rules.effect("game.played", "A game takes its mission, and a win allows a claim.")
rules.point(SEATS, PLAYED, at="mission")
rules.point(CREW_OPPONENT, at="opponent")

Pair = tuple[Syndicate, Syndicate]


class Fight(Effect):
    game: Battle
    meeting: Meeting

    def apply(self, campaign: Malifaux) -> None:
        game = campaign.games[self.game.name] = self.game
        campaign.meetings.add(self.meeting)
        if game.mission:
            game.mission.games.append(game)
        for side in game.sides:
            side.player.results[side.result] += 1
            side.player.last_side = side
            if campaign.turn:
                campaign.turn.games[side.player] = game
            else:
                side.player.crew = None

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
        return say(
            "{} {} {}{} {}{}",
            one.player,
            one.result.verb,
            other.player,
            at_terminal(f" in {game},"),
            where,
            claims,
        )


@rules.on(GamePlayed)
def play(campaign: Malifaux, event: GamePlayed) -> Ruling:
    pair = campaign.player(event.player), campaign.player(event.opponent)
    require_different(*pair)
    mission, number = None, event.mission
    if number is None and campaign.turn:
        number = _picked_by_both(campaign.turn, pair)
        if number is None:
            raise _no_mission(campaign, campaign.turn, pair, event.id)
    if number is not None:
        late_for = _late_for(campaign, pair, event.mission)
        turn, mission = mission_numbered(campaign, number, late_for)
        yield from _seat_objections(turn, mission, pair, late_for)
        yield from _repeat_objections(turn, mission, pair, late_for)
    yield from _crew_objections(campaign, pair)
    sides = _side(campaign, pair[0], event.result), _side(campaign, pair[1], event.result.opposite)
    game = Battle(event.id, mission, sides)
    meeting = Meeting(game, len(campaign.turns), event.date)
    yield from () if event.rematch else campaign.meetings.doubles(meeting)
    yield Fight(GAME_PLAYED, game, meeting)
    yield from loot.carried(game)


def _side(campaign: Malifaux, player: Syndicate, result: Result) -> Side:
    allowance = campaign.options.sections_per_win if result is Result.WIN else 0
    return Side(player, result, campaign.position, allowance)


def _picked_by_both(turn: Turn, pair: Pair) -> int | None:
    one, other = map(turn.picks.get, pair)
    return one.number if one and one is other else None


def _no_mission(campaign: Malifaux, turn: Turn, pair: Pair, game: str) -> Objection:
    late_for = _late_for(campaign, pair, None)
    if (played := turn.games.get(pair[0])) and played is turn.games.get(pair[1]):
        message = say("{} have had the game of {} already: {}.", listing(pair), turn, played)
        return MISSION_UNKNOWN(message, played, belongs_before=late_for)
    named = at_terminal(game, "The game")
    message = say(
        "{} needs a mission, since {} have not both picked one in {}.", named, listing(pair), turn
    )
    picked = {turn.picks[player].number for player in pair if player in turn.picks}
    repair = {"mission": min(picked)} if len(picked) == 1 else None
    remedy = (
        f"By the picks it is mission {min(picked)}."
        if repair
        else f"Give its number, from 1 to {len(turn.missions)}."
    )
    return MISSION_UNKNOWN(message + f" {remedy}", turn, repair=repair, belongs_before=late_for)


def _crew_objections(campaign: Malifaux, pair: Pair) -> Iterator[Objection]:
    for player, opponent in (pair, pair[::-1]):
        crew = player.crew
        if crew and crew.turn is campaign.turn and crew.opponent is not opponent:
            yield CREW_OPPONENT(
                f"{player} plays {opponent}, but has hired a crew against {crew.opponent}, "
                "so its sponsorship may be wrong. Amend that crew's opponent.",
                player,
            )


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
    reasons = [say("{} played {}", player, game) for player, game in earlier.items()]
    if mission.games:
        games = listing(say("{}", game) for game in mission.games)
        reasons.append(say("mission {} was played as {}", mission.number, games))
    if reasons:
        message = say(
            "Each player and each mission has one game in {}: {}.", turn, joined("; ", reasons)
        )
        yield PLAYED(message, mission, *earlier.values(), belongs_before=late_for)


def fits_the_last_turn(campaign: Malifaux, event: GamePlayed) -> bool:
    one, other = campaign.find_player(event.player), campaign.find_player(event.opponent)
    if not (one and other and _late_for(campaign, (one, other), event.mission)):
        return False
    return campaign.turns[-2].present.keys() >= {one, other}


def _late_for(campaign: Malifaux, pair: Pair, number: int | None) -> int | None:
    """The position of this turn's start, if the game would fit the turn before."""
    if len(campaign.turns) < 2:
        return None
    previous, turn = campaign.turns[-2:]
    number = _picked_by_both(previous, pair) if number is None else number
    mission = previous.mission(number) if number else None
    fits = (
        mission is not None
        and not any(_repeat_objections(previous, mission, pair, None))
        and not any(_seat_objections(previous, mission, pair, None))
    )
    return turn.started_at if fits else None
