"""What the effects keep up to date always equals what the map says when it is read afresh."""

from hypothesis import given
from hypothesis import strategies as st

import projections
from rules.territory import reachable
from tests.rules.malifaux.town import TOWN, add, claim, game, give, leave, option, waiving
from tests.support import journal, replayed, said, table

PLAYERS = st.sampled_from(["Red", "Blue", "Green", "Gold"])
SECTIONS = st.lists(st.integers(1, 24), min_size=1, max_size=5)
GIFTS = st.builds(
    lambda player, land: give(player, *land, **waiving("claim.base")), PLAYERS | st.none(), SECTIONS
)
OTHERS = st.one_of(
    st.builds(lambda player, cost: add(player, Ogre=cost), PLAYERS, st.integers(0, 25)),
    st.builds(option, st.just("monopoly"), st.sampled_from(["most", "majority"])),
    st.builds(leave, st.sampled_from(["Green", "Gold"])),
    st.just(""),
)
HISTORIES = st.lists(st.builds(journal, GIFTS, OTHERS), min_size=3, max_size=15)
ENDLESS = TOWN + option("monopolies_to_win", 4)


@given(HISTORIES)
def test_chains_monopolies_and_pools_follow_the_map(entries):
    replay = replayed(ENDLESS, *entries)
    campaign = replay.campaign
    for player in campaign.players:
        land = {each for each in campaign.territories if each.owner is player}
        assert set(player.severed) == land - reachable({player.seat} & land, land)
        monopolies = set()
        for business in campaign.businesses:
            owners = [each.owner for each in business.sections]
            best_rival = max(owners.count(each) for each in campaign.players if each is not player)
            bar = best_rival if campaign.options.monopoly == "most" else len(owners) / 2
            if owners.count(player) > bar:
                monopolies.add(business)
        assert set(player.monopolies) == monopolies
        assert player.pool.active_cost <= player.pool.limit == (50, 75, 100, 100)[len(monopolies)]
    for each in projections.tables(replay).values():
        keys = [tuple(getattr(row, column) for column in each.key) for row in each(replay)]
        assert not each.key or len(set(keys)) == len(keys)


@given(HISTORIES, st.integers(1, 24))
def test_the_tables_foretell_what_a_claim_or_a_section_would_do(entries, section):
    opening = ENDLESS + "".join(entries) + game("g1", "Red", "Blue")
    before = replayed(opening)
    (open_claim,) = table(before, "claims")
    stands = said(replayed(opening, claim("g1", "Red", section))) == {}
    assert (str(section) in open_claim["legal"]) == stands

    def monopolies(replay):
        return {each["business"] for each in table(replay, "businesses", monopoly="Red")}

    foretold = {
        each["business"]
        for each in table(before, "prospects", player="Red")
        if str(section) in each["any_of"]
    }
    assert monopolies(replayed(opening, give("Red", section))) - monopolies(before) == foretold
