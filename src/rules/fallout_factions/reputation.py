"""Reputation in a game: the Roll Off when it is level, and step 6, the Leg-Up."""

from ledger.rulebook import GameEvent, Ruling, Section, count, listing
from rules.fallout_factions.aggregates import Battle, Fallout, LegUp, Side, Step
from rules.fallout_factions.events import GameEnded, ReputationRolledOff
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.steps import PLAY, SETUP, GameEffect, repeated, side_of

rules = Section("Reputation, and step 6: the Leg-Up")

REPUTATION_TIED = rules.refusal(
    "reputation.tied",
    "A scenario roll without `higher` when Reputations are level; a Roll Off when they are not.",
    waivable=False,
)
ROLLED_OFF = rules.effect("reputation.rolled-off", "The loser has less Reputation for this game.")
LEG_UP = rules.effect(
    "reputation.leg-up", "The lower Reputation gets Bonus Ploys, and the rest as a Chem Budget."
)
rules.point(REPUTATION_TIED, at=["higher", "loser"])


class LoseRollOff(GameEffect):
    side: Side
    penalty: int

    def apply(self, campaign: Fallout) -> None:
        self.side.reputation -= self.penalty
        self.game.recorded[ReputationRolledOff, None] = campaign.position

    def describe(self) -> str:
        return f"{self.side} loses the Roll Off, and {self.penalty} Reputation for this game"


class GiveLegUp(GameEffect):
    given: dict[Side, LegUp]

    def apply(self, campaign: Fallout) -> None:
        for side, given in self.given.items():
            side.leg_up = given

    def describe(self) -> str:
        lower, higher = sorted(self.game.sides, key=lambda side: side.reputation)
        given = self.given[lower]
        gains = [
            given.bonus_ploys and count(given.bonus_ploys, "Bonus Ploy"),
            given.chem_budget and f"a Chem Budget of {given.chem_budget}",
        ]
        return f"the Leg-Up, at Reputations of {lower.reputation} and {higher.reputation}, " + (
            f"gives {lower} {listing(filter(None, gains))}" if any(gains) else "gives nothing"
        )


def leg_up(options: FalloutOptions, game: Battle, side: Side) -> LegUp:
    """What the crew was given or, before step 6, what it would be given as things stand."""
    if side.leg_up:
        return side.leg_up
    gap = max(game.against(side).reputation - side.reputation, 0)
    bonus_ploys = min(gap // options.leg_up_step, options.bonus_ploy_limit)
    raised_by = bonus_ploys * options.leg_up_step
    ploy_tokens = side.crew.tier * options.ploys_per_tier + bonus_ploys
    return LegUp(side.reputation + raised_by, bonus_ploys, gap - raised_by, ploy_tokens)


@rules.on(ReputationRolledOff)
def roll_off(campaign: Fallout, event: ReputationRolledOff) -> Ruling:
    game = campaign.game(event.game)
    loser = side_of(campaign, game, event.loser)
    one, other = game.sides
    if (ReputationRolledOff, None) in game.recorded:
        yield repeated(game, ReputationRolledOff)
    if one.reputation != other.reputation:
        raise REPUTATION_TIED(
            f"{one} has a Reputation of {one.reputation} and {other} {other.reputation}, "
            "so there is nothing to roll off for.",
            *game.with_rosters,
        )
    yield LoseRollOff(ROLLED_OFF, game, loser, campaign.options.roll_off_penalty)


@rules.on(*(event for event, step in SETUP.items() if step > Step.LEG_UP), *PLAY, GameEnded)
def give_leg_up(campaign: Fallout, event: GameEvent) -> Ruling:
    """Step 6 has no event of its own, so the first event of a later step gives the Leg-Up."""
    game = campaign.game(event.game)
    if game.step < Step.LEG_UP:
        given = {side: leg_up(campaign.options, game, side) for side in game.sides}
        yield GiveLegUp(LEG_UP, game, given)
