"""The end of a game: who wins, by points or as a reported fact."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ledger.rulebook import HasSubject, Posting, Result, Rule, Ruling, Section, listing, say
from ledger.rulebook.messages import at_terminal, field_called, joined
from ledger.rulebook.ruleset import BareResult
from rules.fallout_factions.aggregates import Battle, Fallout, Side
from rules.fallout_factions.boston import COVERED, Scenario
from rules.fallout_factions.events import GameEnded
from rules.fallout_factions.steps import GameEffect, other_scenario, side_of

rules = Section("Results")

RESULT_PLAY = rules.refusal(
    "result.play",
    "A stated figure that disagrees with the recorded tokens or kidnaps. Waived, it stands.",
)
RESULT_CONFLICT = rules.refusal(
    "result.conflict",
    "A `winner` that disagrees with the points, or figures that cannot all be true.",
    waivable=False,
)
RESULT_EMPTY = rules.warning(
    "result.empty",
    "A Kidnap or a Sabotage with nothing to score it by; elsewhere, a retreat and no `winner`.",
    serious=True,
)
GAME_ENDED = rules.effect("game.ended", "The points decide, or else the winner is a reported fact.")
rules.point(RESULT_EMPTY, at="winner")

FIGURES = {
    Scenario.SABOTAGE: ("primed", "detonated"),
    Scenario.KIDNAP: ("kidnapped", "bodies_home", "champions_out"),
}
"""The fields of GameEnded in the Scenarios that are scored."""
_ALL_FIGURES = [*FIGURES[Scenario.KIDNAP], *FIGURES[Scenario.SABOTAGE]]
rules.point(RESULT_PLAY, at=_ALL_FIGURES)
rules.point(RESULT_CONFLICT, at=["winner", *_ALL_FIGURES])


@dataclass(frozen=True, slots=True)
class Score:
    """One crew's points, by what earned them."""

    items: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.items.values())

    def __str__(self) -> str:
        earned = [f"{points} for {reason}" for reason, points in self.items.items() if points]
        return listing(earned) or "nothing"


class Finish(GameEffect):
    winner: Side | None
    retreated: Side | None
    scores: dict[Side, Score]
    """Empty where the result is a bare fact."""

    def apply(self, campaign: Fallout) -> None:
        self.game.ended_at = campaign.position
        for side in self.game.sides:
            won = Result.WIN if side is self.winner else Result.LOSS
            side.result = won if self.winner else Result.DRAW
            side.points = self.scores[side].total if self.scores else None
            side.crew.results[side.result] += 1
            side.crew.games_played += 1
            side.crew.story_actions = 0
            side.crew.open_game, side.crew.last_game = None, self.game

    def subjects(self) -> Iterable[HasSubject]:
        game = self.game
        assert game.location
        return [game, game.location, *(side.crew for side in game.sides)]

    def describe(self) -> str:
        clauses = [f"{self.retreated} retreats"] if self.retreated else []
        clauses += (f"{side} scores {score}" for side, score in self.scores.items())
        return joined("; ", [*clauses, outcome(self.game)])


def outcome(game: Battle) -> str:
    """An ended game's result, as a clause."""
    one, other = sorted(game.sides, key=lambda side: side.result is not Result.WIN)
    assert one.result
    beats = f"{one} {one.result.verb} {other}" + at_terminal(f" in {game}")
    if one.points is None or other.points is None:
        return beats + ", as reported"
    by_retreat = one.result is Result.WIN and one.points <= other.points
    return beats + f", {one.points} to {other.points}{', by the retreat' if by_retreat else ''}"


def side_named(campaign: Fallout, game: Battle, name: str | None) -> Side | None:
    """GameEnded alone may name a crew that has left the campaign."""
    if name is None:
        return None
    crew = campaign.find_player(name)
    named = next((side for side in game.sides if side.crew is crew), None)
    return named or side_of(campaign, game, name)


def is_bare_fact(game: Battle, event: GameEnded) -> bool:
    return bool(event.winner) and _nothing_to_count(game, event)


def _nothing_to_count(game: Battle, event: GameEnded) -> bool:
    return not game.scored_in_play and all(getattr(event, name) is None for name in _ALL_FIGURES)


def finish(campaign: Fallout, game: Battle, event: GameEnded, scores: dict[Side, Score]) -> Ruling:
    winner = reported = side_named(campaign, game, event.winner)
    retreated = side_named(campaign, game, event.retreated)
    reason = ""
    if retreated and campaign.options.retreat_loses and game.scenario in COVERED:
        winner, reason = game.against(retreated), f"{retreated} retreated, and so loses"
    elif scores:
        one, other = sorted(scores, key=lambda side: scores[side].total, reverse=True)
        winner = one if scores[one].total > scores[other].total else None
        reason = " and ".join(f"{side} scores {scores[side].total}" for side in (one, other))
    if reported and reported is not winner:
        message = say("{} is named as the winner of {}, but {}.", reported, game, reason)
        yield RESULT_CONFLICT(message, game, repair={"winner": None})
    if game.scenario in COVERED:
        if not reported and not retreated and _nothing_to_count(game, event):
            words = "Nothing is reported of how {} went, so {}, and {}. If that is wrong, give {}."
            message = say(
                words,
                game,
                reason,
                f"{winner} wins" if winner else "it is a draw",
                listing(map(field_called, [*FIGURES[game.scenario], "winner"]), "or"),
            )
            yield RESULT_EMPTY(message, game)
    elif retreated and not reported:
        words = (
            "{} retreats from {} and no winner is named, so it is a draw. If {} won, give "
            "that as winner."
        )
        yield RESULT_EMPTY(say(words, retreated, game, game.against(retreated)), game)
    yield Finish(GAME_ENDED, game, winner, retreated, scores)


def bare_result(game: Battle) -> BareResult:
    """The Location, Scenario and winner as they were played. The Attacker is named first."""
    one, other = game.opposed() if game.attacker else game.sides
    winner = {"winner": next((str(side) for side in game.sides if side.result is Result.WIN), None)}
    swapped = {"player": str(one), "opponent": str(other), "defends": None}
    sides = swapped if one is not game.sides[0] else {}
    played = {"location": str(game.location), "scenario": str(game.scenario), **sides}
    return BareResult(played, (winner, dict.fromkeys(_ALL_FIGURES) | winner))


def shift_control(rule: Rule, game: Battle, side: Side, amount: int) -> Iterator[Posting]:
    """Control stops at 0."""
    assert game.location
    account = game.location.control
    change = max(amount, -max(side.crew.balance(account), 0))
    why = f"{side.result} in a {game.scenario} against {game.against(side)}"
    why += f" ({-amount} due, but Control stops at 0)" if change != amount else ""
    yield Posting(rule, side.crew, account, change, why, game, is_loss=True)


@rules.on(GameEnded)
def end(campaign: Fallout, event: GameEnded) -> Ruling:
    """A Sabotage or a Kidnap with anything to count goes on to its own scoring."""
    game = campaign.game(event.game)
    for scenario, names in FIGURES.items():
        for name in names:
            if scenario is not game.scenario and getattr(event, name) is not None:
                raise other_scenario(game, scenario, say("The figure {}", field_called(name)))
    if game.scenario not in COVERED or is_bare_fact(game, event):
        yield from finish(campaign, game, event, {})
