"""Step 4: terrain, and where the tokens of a Kidnap or a Sabotage may lie."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import dist, hypot

from ledger.rulebook import Ruling, Section, count, listing, say
from ledger.rulebook.messages import at_terminal, joined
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
TOKENS = {"objectives": _OBJECTIVE, "search": _SEARCH}
"""What each field of BattlefieldSet places."""
# Measurements are decimals, so a token at exactly the limit must not hang on a rounding error.
_SLACK = 1e-9
_MOST_FAULTS = 6


class Lay(TakeStep):
    event: BattlefieldSet

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        self.game.battlefield = self.event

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
    if game.scenario is Scenario.KIDNAP and event.objectives:
        yield other_scenario(game, Scenario.SABOTAGE, "An Objective Token")
    faults = [
        f"There must be {count(wanted, TOKENS[kind])}, not {len(spots)}."
        for kind, wanted in tokens_wanted(options, game.scenario).items()
        if (spots := getattr(event, kind)) is not None and len(spots) != wanted
    ]
    faults += misplaced(options, game.scenario, event.objectives or (), event.search or ())
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS - 1 :] = [f"There are {len(faults) - _MOST_FAULTS + 1} more faults."]
    if faults:
        yield BATTLEFIELD_TOKENS(joined(" ", faults), game)
    if event.major_terrain is not None and event.major_terrain < options.major_terrain:
        words = "{} has {} of Major Terrain. The game plays best with {} or more."
        message = say(words, game, count(event.major_terrain, "piece"), options.major_terrain)
        yield BATTLEFIELD_TERRAIN(message)
    yield Lay(BATTLEFIELD_SET, game, event)


def tokens_wanted(options: FalloutOptions, scenario: Scenario | None) -> dict[str, int]:
    if scenario is Scenario.SABOTAGE:
        return {"objectives": options.sabotage_objectives, "search": options.sabotage_search_tokens}
    return {"search": options.kidnap_search_tokens} if scenario is Scenario.KIDNAP else {}


def setup_areas(options: FalloutOptions, scenario: Scenario | None) -> dict[Spot, float]:
    """The corner and radius of each Setup Area that tokens must keep away from."""
    width, depth = options.board_width, options.board_depth
    if scenario is Scenario.SABOTAGE:
        corners: list[Spot] = [(width, 0), (0, depth), (width, depth)]
        return dict.fromkeys(corners, options.sabotage_setup_radius)
    return dict.fromkeys([(0, 0), (width, depth)], options.kidnap_setup_radius)


def misplaced(
    options: FalloutOptions,
    scenario: Scenario | None,
    objectives: Sequence[Spot],
    search: Sequence[Spot],
) -> Iterator[str]:
    """What is wrong with where these tokens lie, however few they are."""
    areas = setup_areas(options, scenario)
    if scenario is Scenario.KIDNAP:
        yield from _spread(options, _SEARCH, search)
        yield from _near_areas(options, _SEARCH, search, areas)
    if scenario is not Scenario.SABOTAGE:
        return
    for spot in objectives:
        if (off := abs(_beyond_line(options, spot))) > options.line_tolerance + _SLACK:
            fault = f"is {_inches(off)} off " + _line(options)
            yield _fault(
                _OBJECTIVE, spot, fault + f", and {_inches(options.line_tolerance)} is the most"
            )
    yield from _spread(options, _OBJECTIVE, objectives)
    yield from _near_areas(options, _OBJECTIVE, objectives, areas)
    for spot in search:
        if _beyond_line(options, spot) <= _SLACK:
            yield _fault(_SEARCH, spot, "must be on the Defender's side of " + _line(options))
    yield from _spread(options, _SEARCH, search)
    yield from _crowded(options, _SEARCH, f"{_OBJECTIVE} at", product(search, objectives))


def _spread(options: FalloutOptions, token: str, spots: Sequence[Spot]) -> Iterator[str]:
    """The faults that any kind of token may have: the edges, and each other."""
    corner = options.board_width, options.board_depth
    for spot in spots:
        if not (0 <= spot[0] <= corner[0] and 0 <= spot[1] <= corner[1]):
            yield _fault(
                token, spot, "is off the Battlefield" + at_terminal(f", [0, 0] to {_at(corner)}")
            )
    yield from _crowded(options, token, f"{token} at", combinations(spots, 2))


def _crowded(
    options: FalloutOptions,
    token: str,
    neighbour: str,
    pairs: Iterable[tuple[Spot, Spot]],
    radius: float = 0,
) -> Iterator[str]:
    for spot, other in pairs:
        if (gap := max(dist(spot, other) - radius, 0)) <= options.token_spacing + _SLACK:
            near = say("is {} from the {} {}", _inches(gap), neighbour, _at(other))
            yield _fault(
                token, spot, near + f", and must be more than {_inches(options.token_spacing)} away"
            )


def _near_areas(
    options: FalloutOptions, token: str, spots: Sequence[Spot], areas: dict[Spot, float]
) -> Iterator[str]:
    for corner, radius in areas.items():
        yield from _crowded(options, token, "Setup Area about", product(spots, [corner]), radius)


def _beyond_line(options: FalloutOptions, spot: Spot) -> float:
    """How far past the diagonal a spot is, seen from the Attacker's corner."""
    (x, y), width, depth = spot, options.board_width, options.board_depth
    return (x * depth + y * width - width * depth) / hypot(width, depth)


def _fault(token: str, spot: Spot, predicate: str) -> str:
    return say("The {} at {} {}.", token, _at(spot), predicate)


def _line(options: FalloutOptions) -> str:
    ends = _at((options.board_width, 0)), _at((0, options.board_depth))
    return at_terminal("the line from {} to {}".format(*ends), "the diagonal")


def _at(spot: Spot) -> str:
    x, y = spot
    return at_terminal(f"[{x:g}, {y:g}]", f'{x:g}" across and {y:g}" up')


def _inches(length: float) -> str:
    return f'{round(length, 2):g}"'
