"""Step 4: terrain, and where the tokens of a Kidnap or a Sabotage may lie."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import dist, hypot

from ledger.rulebook import Ruling, Section, count, listing, say
from rules.fallout_factions.aggregates import Fallout
from rules.fallout_factions.boston import Scenario
from rules.fallout_factions.events import BattlefieldSet, Spot
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.steps import SCENARIO_ACTION, TakeStep, other_scenario

rules = Section("Step 4: the Battlefield")

BATTLEFIELD_TOKENS = rules.refusal(
    "battlefield.tokens", "The wrong number of tokens, or one where its Scenario forbids it."
)
BATTLEFIELD_TERRAIN = rules.warning("battlefield.terrain", "Few pieces of Major Terrain.")
BATTLEFIELD_SET = rules.effect("battlefield.set", "The terrain and the tokens are placed.")
rules.point(BATTLEFIELD_TOKENS, at=["objectives", "search"])
rules.point(BATTLEFIELD_TERRAIN, at="major_terrain")
rules.trim(BATTLEFIELD_TOKENS, of=["objectives", "search"])
rules.trim(SCENARIO_ACTION, of="objectives")

_OBJECTIVE, _SEARCH = "Objective", "Search Token"
# Measurements are decimals, so a token at exactly the limit must not hang on a rounding error.
_SLACK = 1e-9
_MOST_FAULTS = 6


class Lay(TakeStep):
    event: BattlefieldSet

    def describe(self) -> str:
        return f"the Battlefield is set{contents(self.event)}"


def contents(event: BattlefieldSet) -> str:
    """What was placed, as words to follow `is set`."""
    placed = [
        event.major_terrain is not None and count(event.major_terrain, "Major Terrain piece"),
        event.objectives and count(len(event.objectives), _OBJECTIVE),
        event.search and count(len(event.search), _SEARCH),
    ]
    return f" with {listing(filter(None, placed))}" if any(placed) else ""


@rules.on(BattlefieldSet)
def lay(campaign: Fallout, event: BattlefieldSet) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    faults: list[str] = []
    if game.scenario is Scenario.KIDNAP:
        if event.objectives:
            yield other_scenario(game, Scenario.SABOTAGE, "The field objectives")
        faults += _kidnap_faults(options, event)
    elif game.scenario is Scenario.SABOTAGE:
        faults += _sabotage_faults(options, event)
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS - 1 :] = [f"There are {len(faults) - _MOST_FAULTS + 1} more faults."]
    if faults:
        yield BATTLEFIELD_TOKENS(" ".join(faults), game)
    if event.major_terrain is not None and event.major_terrain < options.major_terrain:
        yield BATTLEFIELD_TERRAIN(
            say(
                "{} has {} of Major Terrain. The game plays best with {} or more.",
                game,
                count(event.major_terrain, "piece"),
                options.major_terrain,
            )
        )
    yield Lay(BATTLEFIELD_SET, game, event)


def _kidnap_faults(options: FalloutOptions, event: BattlefieldSet) -> Iterator[str]:
    if event.search is not None:
        corners = [(0, 0), (options.board_width, options.board_depth)]
        yield from _spread(options, _SEARCH, event.search, options.kidnap_search_tokens)
        yield from _near_areas(options, _SEARCH, event.search, corners, options.kidnap_setup_radius)


def _sabotage_faults(options: FalloutOptions, event: BattlefieldSet) -> Iterator[str]:
    width, depth = options.board_width, options.board_depth
    line = f"the line from {_at((width, 0))} to {_at((0, depth))}"
    if (objectives := event.objectives) is not None:
        corners = [(width, 0), (0, depth), (width, depth)]
        yield from _spread(options, _OBJECTIVE, objectives, options.sabotage_objectives)
        yield from _near_areas(
            options, _OBJECTIVE, objectives, corners, options.sabotage_setup_radius
        )
        for spot in objectives:
            if (off := abs(_beyond_line(options, spot))) > options.line_tolerance + _SLACK:
                yield (
                    f"The Objective at {_at(spot)} is {_inches(off)} off {line}, "
                    f"and {_inches(options.line_tolerance)} is the most."
                )
    if (search := event.search) is not None:
        yield from _spread(options, _SEARCH, search, options.sabotage_search_tokens)
        yield from _crowded(options, _SEARCH, _OBJECTIVE, product(search, objectives or ()))
        for spot in search:
            if _beyond_line(options, spot) <= _SLACK:
                yield f"The Search Token at {_at(spot)} must be on the Defender's side of {line}."


def _spread(
    options: FalloutOptions, token: str, spots: Sequence[Spot], wanted: int
) -> Iterator[str]:
    """The faults that any kind of token may have: their number, the edges, each other."""
    corner = options.board_width, options.board_depth
    if len(spots) != wanted:
        yield f"There must be {count(wanted, token)}, not {len(spots)}."
    for spot in spots:
        if not all(0 <= inches <= edge for inches, edge in zip(spot, corner, strict=True)):
            yield f"The {token} at {_at(spot)} is off the Battlefield, [0, 0] to {_at(corner)}."
    yield from _crowded(options, token, token, combinations(spots, 2))


def _crowded(
    options: FalloutOptions, token: str, neighbour: str, pairs: Iterable[tuple[Spot, Spot]]
) -> Iterator[str]:
    for spot, other in pairs:
        yield from _near(options, token, spot, f"{neighbour} at {_at(other)}", dist(spot, other))


def _near_areas(
    options: FalloutOptions,
    token: str,
    spots: Sequence[Spot],
    corners: Sequence[Spot],
    radius: float,
) -> Iterator[str]:
    for spot, corner in product(spots, corners):
        gap = max(dist(spot, corner) - radius, 0)
        yield from _near(options, token, spot, f"Setup Area about {_at(corner)}", gap)


def _near(options: FalloutOptions, token: str, spot: Spot, what: str, gap: float) -> Iterator[str]:
    if gap <= options.token_spacing + _SLACK:
        yield (
            f"The {token} at {_at(spot)} is {_inches(gap)} from the {what}, "
            f"and must be more than {_inches(options.token_spacing)} away."
        )


def _beyond_line(options: FalloutOptions, spot: Spot) -> float:
    """How far past the diagonal a spot is, seen from the Attacker's corner."""
    (x, y), width, depth = spot, options.board_width, options.board_depth
    return (x * depth + y * width - width * depth) / hypot(width, depth)


def _at(spot: Spot) -> str:
    return f"[{spot[0]:g}, {spot[1]:g}]"


def _inches(length: float) -> str:
    return f'{round(length, 2):g}"'
