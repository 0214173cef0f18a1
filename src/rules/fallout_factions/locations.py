"""Step 2: the Strategy Tests, and where the game is played."""

from collections.abc import Iterable

from ledger.rulebook import HasSubject, Ruling, Section, count, require_different, say
from rules.fallout_factions.aggregates import Fallout, Side
from rules.fallout_factions.boston import Location
from rules.fallout_factions.events import LocationChosen
from rules.fallout_factions.steps import GameEffect, TakeStep, side_of

rules = Section("Step 2: the Location")

LOCATION_CHOOSER = rules.refusal(
    "location.chooser", "A choice without the most Hits. Level Hits mean the Wasteland."
)
LOCATION_CHOSEN = rules.effect("location.chosen", "The Strategy Tests settle the Location.")
rules.point(LOCATION_CHOOSER, at="player")


class CompareStrategy(TakeStep):
    hits: dict[Side, int]

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        for side in self.game.sides:
            side.scenarios = None  # A waived first clash had those of the Wasteland.

    def describe(self) -> str:
        return _scored(self.hits)


class SettleLocation(GameEffect):
    location: Location

    def apply(self, campaign: Fallout) -> None:
        self.game.settled_location = self.location

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.location]

    def describe(self) -> str:
        return say("the Location of {} is {}", self.game, self.location.in_prose)


def _scored(hits: dict[Side, int]) -> str:
    (one, ones), (other, others) = hits.items()
    return f"{one} scores {count(ones, 'Hit')} for Strategy and {other} {others}"


@rules.on(LocationChosen)
def choose(campaign: Fallout, event: LocationChosen) -> Ruling:
    game = campaign.game(event.game)
    sides = [side_of(campaign, game, name) for name in event.hits]
    require_different(*(side.crew for side in sides))
    hits = dict(zip(sides, event.hits.values(), strict=True))
    chooser = side_of(campaign, game, event.player) if event.player else None
    if len(set(hits.values())) == 1:
        if chooser or event.location is not Location.WASTELAND:
            message = say("{}, so nobody chooses, and {} is in the Wasteland.", _scored(hits), game)
            yield LOCATION_CHOOSER(message, game, repair={"player": None, "location": None})
    elif chooser and hits[chooser] < hits[rival := game.against(chooser)]:
        yield LOCATION_CHOOSER(f"{_scored(hits)}, so {rival} chooses the Location.", game)
    yield CompareStrategy(LOCATION_CHOSEN, game, event, hits)
    yield SettleLocation(LOCATION_CHOSEN, game, event.location)
