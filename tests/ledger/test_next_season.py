"""The next season begins as the last one ended, by way of a journal and a new ledger."""

import random
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import asdict

import ledger
import projections
from tests.pictures import photo, quarters
from tests.simulations import PLAYERS, SIMULATIONS, Club
from tests.support import BOARD, ROOT, replayed

# What tells of the season, and not of the unit or model.
OF_THE_SEASON = {"games", "starting"}
ODDS_AND_ENDS = [
    ("BalanceAdjusted", {"amount": -9999, "reason": "A fine", "account": "glory"}),
    ("BalanceAdjusted", {"amount": 7, "reason": "Painting", "account": "glory"}),
    ("PlayerRenamed", {"name": "Scarlet"}),
    ("PlayerLeft", {}),
]


def custom(dice):
    club = Club(
        "custom", accounts={"glory": 2}, rewards=[{"when": "win", "account": "glory", "amount": 1}]
    )
    for player in PLAYERS:
        club.report("PlayerJoined", player=player, team=dice.choice("AB"))
    for number in range(30):
        one, other = dice.sample(PLAYERS, 2)
        club.report("GamePlayed", id=f"g{number}", player=one, opponent=other, result="win")
        unit = {"player": one, "unit": dice.choice(["Guard", "no", "7", "Lancers: 2nd"])}
        club.report(dice.choice(["UnitAdded", "UnitChanged"]), **unit, value=number, notes=other)
        club.report("UnitRemoved" if number % 7 == 0 else "UnitAdded", **unit)
    return club.events


def played(game, seed):
    """A random season, in which some were also fined into debt, renamed or left."""
    dice = random.Random(seed)
    events = (SIMULATIONS | {"custom": custom})[game](dice)
    replay = ledger.replay(events)
    names = [player.name for player in replay.campaign.players]
    allowed = {"waive": ["balance.funds", "campaign.ended"], "note": "By the organiser"}
    for event, fields in dice.sample(ODDS_AND_ENDS, 3):
        fields = {"player": dice.choice(names), **fields, **allowed}
        events.append(ledger.parse_event(replay.ruleset, event, fields))
    return ledger.replay(events)


def forces(replay):
    staying = {player.name: player for player in replay.campaign.players if not player.left}
    has_rosters = "roster" in projections.tables(replay)
    rows = map(asdict, projections.rows(replay, "roster")) if has_rosters else ()
    rosters = [
        {column: cell for column, cell in row.items() if column not in OF_THE_SEASON}
        for row in rows
        if row["player"] in staying
    ]
    balances = {
        (name, account.name): account.balance
        for name, player in staying.items()
        for account in player.accounts
        if account.balance
    }
    return rosters, balances, {name: (p.team, p.aliases) for name, p in staying.items()}


def following(last, folder, **how):
    ledger.write_opening(ledger.next_season(last, **how), folder / "next.yaml")
    with ledger.Ledger.open(folder / "next.db", create=True) as book:
        book.import_files(folder / "next.yaml")
    (folder / "next.yaml").unlink()
    return ledger.replay((folder / "next.db").rename(folder / f"{random.random()}.db"))


@pytest.mark.parametrize("game", ["bolt_action", "custom", "fallout_factions", "malifaux"])
def test_every_carried_unit_model_and_balance_is_as_it_ended(game, tmp_path):
    seen = Counter()
    for seed in range(12):
        last = played(game, seed)
        new = following(last, tmp_path, carry=True)
        assert forces(new) == forces(last), seed
        assert (new.campaign.options, new.refused) == (last.campaign.options, set())
        assert forces(ledger.next_season(new, carry=True)) == forces(last), seed
        seen.update(type(event).__name__ for event in new.history.events)
        seen.update(finding.rule for finding in new.findings)
    own = {"bolt_action": "CompanyCarried", "custom": "UnitAdded", "malifaux": "pool.limit"}
    assert {own.get(game, "InjuryCarried"), "BalancesCarried", "balance.funds"} <= set(seen)


@pytest.mark.parametrize("game", ["bolt_action", "custom", "fallout_factions", "malifaux"])
def test_without_carry_only_the_players_come(game, tmp_path):
    last = played(game, 1)
    assert forces(following(last, tmp_path)) == ([], {}, forces(last)[2])


def test_the_demos_veterans_keep_their_prices_and_their_slots(tmp_path):
    demo = ledger.lay_out_demo(ledger.rule_set("bolt-action"), tmp_path) / "mid-play.db"
    last = ledger.replay(demo)
    new = following(last, tmp_path, carry=True)
    assert forces(new) == forces(last)

    def hidden(replay):
        units = (unit for player in replay.campaign.players for unit in player.company.units)
        kept = ("man_cost", "min_men", "max_men", "slot", "strength", "skills", "quality")
        return [[u.bought.quality, u.bought.traits, *map(u.__getattribute__, kept)] for u in units]

    assert hidden(new) == hidden(last) != []


def test_a_benched_model_stays_benched_until_there_is_room(tmp_path):
    last = replayed("""
        - CampaignStarted: {name: T, rules: malifaux, start: 2019-05-13}
        - MapDrawn: {grid: square, columns: 3, rows: 1, features: {mill: [2], bar: [3]}}
        - PlayerJoined: {player: Red, base: 1, leader: Boss, models: [{name: Thug, cost: 50}]}
        - TerritoryAssigned: {territories: [2, 3], player: Red, reason: Won}
        - ModelsAdded: {player: Red, models: [{name: Brute, cost: 25}, {name: Spy, cost: 25}]}
        - TerritoryAssigned: {territories: [3], reason: Lost}
    """)
    new = following(last, tmp_path, carry=True)
    assert forces(new) == forces(last)
    assert [row.benched for row in projections.rows(new, "roster")][-2:] == [False, True]
    fields = {"territories": [2, 3], "player": "Red", "reason": "Won"}
    later = new.with_events(ledger.parse_event(new.ruleset, "TerritoryAssigned", fields))
    assert not any(row.benched for row in projections.rows(later, "roster"))


def test_a_game_from_outside_needs_no_code(league, tmp_path):
    last = ledger.replay(ROOT / "examples/league/season.yaml")
    new = following(last, tmp_path, carry=True)
    assert forces(new) == forces(last)
    assert forces(last)[1]


def test_the_command_takes_the_options_the_map_and_the_last_receipt(campaign, write):
    Path("ours.jpg").write_bytes(photo(quarters()))
    old = """
        - OptionChanged: {option: lp_win, value: 300}
        - EventAmended: {target: 2, set: {picture: ours.jpg}, reason: Our own}
        - EventAmended: {target: 3, set: {capital: 2, team: Allies}, reason: A slip}
        - PlayerLeft: {player: Blue}
    """
    assert campaign("import", "club.db", write("old.yaml", BOARD, old)).status == 0
    Path("two").mkdir()
    said = campaign("new", "two/next.yaml", "--after", "club.db")
    assert "Test has not ended" in said.err
    assert campaign("import", "next.db", "two/next.yaml").status == 0
    last, new = ledger.replay("club.db"), ledger.replay("next.db")
    started, drawing = new.history.events[:2]
    assert (started.name, started.options) == ("Test, season 2", {"lp_win": 300})
    assert campaign("verify", "club.db", "--receipt", started.after).status == 0
    assert started.after.startswith("10:")
    assert drawing == last.campaign.drawing
    assert new.history.picture(drawing.picture) == last.history.picture(drawing.picture)
    seats = [(p.name, p.seat.name, p.team) for p in new.campaign.players]
    assert seats == [("Red", "2", "Allies"), ("Green", "41", None), ("Gold", "50", None)]
    assert campaign("new", "old.yaml", "--after", "club.db").status == 2


@pytest.mark.parametrize(
    "words",
    [(), ("--carry",), ("--rules", "custom", "--carry"), ("--rules", "custom", "--after", "x")],
)
def test_the_command_needs_one_of_its_two_ways(campaign, words):
    said = campaign("new", "next.yaml", *words)
    assert (said.status, "Give either" in said.err, Path("next.yaml").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Isle, season 9", "Isle, season 10"),
        ("League 2026", "League 2027"),
        ("Ardennes 1944", "Ardennes 1944, season 2"),
    ],
)
def test_the_name_counts_on(old, new):
    last = replayed(f"- CampaignStarted: {{name: '{old}', rules: custom, start: 2019-05-13}}")
    assert ledger.next_season(last).campaign.name == new
