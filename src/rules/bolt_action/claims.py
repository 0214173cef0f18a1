"""Capturing territory: what Bolt Action adds to the rules of any claim."""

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
    say,
)
from ledger.rulebook.messages import at_terminal
from rules.bolt_action import capitals
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.events import TerritoryClaimed
from rules.bolt_action.options import BoltActionOptions, CaptureLimit
from rules.bolt_action.weeks import lateness
from rules.territory import CLAIM_LAND, Allowance, Landholder, Territory

rules = Section("Claims")

WEEKLY_LIMIT = rules.refusal("claim.weekly-limit", "A claim from a game past the land slots.")
CAPTURE_LIMIT = rules.refusal("claim.capture-limit", "More from one player than the week allows.")
rules.point(CAPTURE_LIMIT, at="territories")
rules.point(WEEKLY_LIMIT, at="game")


class Share(Allowance):
    """One side's part of a game's roll."""

    def __init__(self, campaign: BoltAction, battle: Battle, side: Side) -> None:
        beaten = [battle.against(side).claimant] if side.result is Result.WIN else []
        size = side.share, side.claimed
        super().__init__(campaign, battle, battle.week, side.claimant, *size, beaten)
        self._options, self._battle, self._side = campaign.options, battle, side

    def bars(self) -> Iterator[Objection]:
        yield from super().bars()
        if not self._side.has_land_slot:
            games = count(self._options.games_per_week, "game")
            words = "{} gives {} no land: only the first {} of a week can."
            yield WEEKLY_LIMIT(say(words, self.game, self.player, games), self)

    def seat_objections(self, seat: Territory) -> Iterable[Objection]:
        return capitals.taking_objections(self._battle, self._side, seat)

    def capture_objections(self, holder: Landholder, taken: list[Territory]) -> Iterator[Objection]:
        yield from super().capture_objections(holder, taken)
        limit, earlier, rule = _capture_limit(self._options, self._battle, self._side, holder)
        if earlier + len(taken) > limit:
            before = f" after {earlier} already" if earlier else ""
            yield CAPTURE_LIMIT(
                f"{self.player} takes {len(taken)} from {holder}{before}, and in week "
                f"{self.week.number} the limit is {limit}: {rule}.",
                *taken,
                _captures(self.player, holder),
                self,
            )

    def footholds(self) -> Sequence[Territory]:
        capital = self._side.claimant.seat
        around = [near for near in capital.neighbours if not near.owner] if capital.owner else []
        return sorted([capital, *around], key=lambda territory: territory.index)

    def grounds(self) -> str:
        return say("a {} on a roll of {} in {}", self._side.result, self._battle.roll, self.game)

    def limit_in_words(self) -> str:
        if self._battle.roll:
            return super().limit_in_words()
        remedy = at_terminal("Amend it with the roll.", "Open it, and give the roll.")
        return say("{} has no roll. {}", self.game, remedy)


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
    battle = campaign.game(event.game)
    side = battle.side_claimed_by(campaign.player(event.player))
    land = [campaign.territory(name) for name in event.territories]
    share = Share(campaign, battle, side)
    if event.posted and not share.reopened:
        yield from lateness(campaign, event.posted, battle.week)
    yield from share.claim(land)
    victims = tuple([territory.owner for territory in land if territory.owner])
    yield UseAllowance(CLAIM_LAND, battle, side, len(land), victims)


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
