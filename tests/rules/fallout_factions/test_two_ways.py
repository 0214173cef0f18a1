"""A game in two events, and the same game blow by blow, have one outcome."""

from hypothesis import given
from hypothesis import strategies as st

from tests.rules.fallout_factions.support import (
    KIDNAP,
    SABOTAGE,
    down,
    end,
    g1,
    in_round,
    played,
    prime,
    red_picks,
    start,
)
from tests.support import table

RETREATS = st.sampled_from(["", "retreated: Red", "retreated: Blue"])
SET_UP = (
    start()
    + g1("LeaderNominated", "player: Red, model: Boss")
    + red_picks("Goodneighbor")
    + g1("ScenarioRolled", "roll: 10")
)


def outcome(*entries):
    replay = played(*entries)
    games = [{**each, "leader": None} for each in table(replay, "games")]
    states = sorted(each["state"] for each in table(replay, "tokens"))
    return games, states, *(table(replay, name) for name in ("standings", "map", "crews"))


def chosen(scenario):
    return SET_UP + g1("ScenarioChosen", f"player: Red, scenario: {scenario}")


@given(
    st.lists(
        st.sampled_from(["untouched", "defused", "primed", "harmed", "detonated"]),
        min_size=4,
        max_size=4,
    ).filter(lambda fates: fates.count("detonated") <= 2),
    RETREATS,
)
def test_a_sabotage(fates, retreat):
    def those(*wanted):
        return [token for token, fate in enumerate(fates, 1) if fate in wanted]

    blows = [
        prime(*those("defused", "primed", "harmed", "detonated")),
        in_round(2),
        *(g1("TokenDetonated", f"token: {token}") for token in those("detonated")),
        *(g1("ExplosivesTested", f"token: {token}, hits: 1") for token in those("harmed")),
        *(g1("ExplosivesTested", f"token: {token}, hits: 2") for token in those("defused")),
    ]
    figures = f"primed: {len(those('primed', 'harmed'))}, detonated: {len(those('detonated'))}"
    brief = outcome(SABOTAGE, end(f"{figures}, {retreat}"))
    assert outcome(chosen("Sabotage"), *blows, end(retreat)) == brief


@given(st.tuples(*[st.sampled_from(["taken", "home", "dropped", "out", "safe"])] * 2), RETREATS)
def test_a_kidnap(fates, retreat):
    def those(*wanted):
        return [name for name, fate in zip(("Chief", "Doc"), fates, strict=True) if fate in wanted]

    blows = [
        *map(down, those("taken", "home", "dropped")),
        *(g1("ChampionKidnapped", f"model: {name}") for name in those("taken")),
    ]
    rest = f"bodies_home: {fates.count('home')}, champions_out: {fates.count('out')}, {retreat}"
    brief = outcome(KIDNAP, end(f"kidnapped: [{', '.join(those('taken'))}], {rest}"))
    assert outcome(chosen("Kidnap"), *blows, end(rest)) == brief
