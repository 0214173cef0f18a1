import pytest

import ledger
from ledger.rulebook.events import Procedural
from ledger.rulebook.ruleset import COMMON_SECTIONS
from tests.support import (
    BOARD,
    Edge,
    journal,
    replayed,
    row,
    said,
    suggested,
    table,
    without_an_edge,
)

GAME = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}"
PLAYED = journal(BOARD, GAME)
ONE_WEEK = journal(BOARD, "- OptionChanged: {option: weeks, value: 1}")
CLOSE = "- WeekClosed: {week: 1}"

EDGES = [
    Edge(
        "account.unknown",
        BOARD,
        "- BalanceAdjusted: {player: Red, account: XP:Rifles, amount: 1, reason: Prize}",
        "- BalanceAdjusted: {player: Red, account: lps, amount: 1, reason: Prize}",
    ),
    Edge(
        "campaign.started",
        "",
        "- CampaignStarted: {name: A, rules: bolt-action, start: 2019-05-13}",
        "- CampaignStarted: {name: A, rules: bolt-action, start: 2019-05-13}\n" * 2,
    ),
    Edge("campaign.ended", ONE_WEEK, journal(GAME, CLOSE), journal(CLOSE, GAME)),
    Edge(
        "id.duplicate",
        PLAYED,
        journal("- EventVoided: {target: g1, reason: Wrong}", GAME),
        GAME.replace("g1", "G-1"),
    ),
    Edge(
        "correction.target",
        PLAYED,
        "- EventVoided: {target: 7, reason: Wrong}",
        "- EventVoided: {target: 8, reason: Wrong}",
    ),
    Edge(
        "player.unknown",
        journal(BOARD, "- PlayerLeft: {player: Gold}"),
        "- BalanceAdjusted: {player: GREEN, amount: 1, reason: Prize}",
        "- BalanceAdjusted: {player: Gold, amount: 1, reason: Prize}",
    ),
    Edge(
        "player.duplicate",
        BOARD,
        "- PlayerJoined: {player: Reds, capital: 5}",
        "- PlayerJoined: {player: R_e d, capital: 5}",
    ),
    Edge(
        "game.unknown",
        PLAYED,
        "- TerritoryClaimed: {game: G1, player: Red, territories: [2]}",
        "- TerritoryClaimed: {game: g2, player: Red, territories: [2]}",
    ),
    Edge(
        "game.not-arranged",
        journal(BOARD, "- GameArranged: {player: Red, opponent: Blue, day: 2019-05-14}"),
        "- GameCalledOff: {player: Blue, opponent: Red}",
        "- GameCalledOff: {player: Blue, opponent: Green}",
    ),
    Edge("game.player", BOARD, GAME, GAME.replace("Blue", "red")),
    Edge("dice.range", BOARD, GAME.replace("3}", "1}"), GAME.replace("3}", "0}")),
    Edge(
        "balance.funds",
        PLAYED,
        "- BalanceAdjusted: {player: Red, amount: -250, reason: Fine}",
        "- BalanceAdjusted: {player: Red, amount: -251, reason: Fine}",
    ),
    Edge(
        "balance.stated",
        PLAYED,
        "- BalanceStated: {player: Red, amount: 250}",
        "- BalanceStated: {player: Red, amount: 249}",
    ),
]


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_both_sides_of_a_rule(edge):
    edge.check()


def test_every_common_rule_has_an_edge():
    assert without_an_edge(COMMON_SECTIONS, EDGES) == set()


@pytest.mark.parametrize("name", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_a_rule_id_is_declared_once_and_every_event_is_judged(name):
    ruleset = ledger.rule_set(name)
    declared = [rule.id for section in ruleset.all_sections for rule in section.declared]
    assert len(declared) == len(set(declared))
    unjudged = [event for event in ruleset.events if not ruleset.judges[event]]
    assert all(issubclass(event, Procedural) for event in unjudged)


def test_a_stated_balance_gives_both_figures_and_the_last_agreement():
    replay = replayed(
        PLAYED,
        """
        - BalanceStated: {player: Red, amount: 250}
        - LogisticsSpent: {player: Red, amount: 30}
        - BalanceStated: {player: Red, amount: 250}
        """,
    )
    assert row(replay, "findings", position=10)["message"] == (
        "Red states 250 LP and the ledger has 220: 30 too many. They last agreed at position 8."
    )
    assert row(replay, "standings", player="Red")["lp"] == 220


def test_a_balance_may_be_stated_after_the_end():
    assert said(replayed(ONE_WEEK, CLOSE, "- BalanceStated: {player: Red, amount: 0}")) == {}


def test_a_waived_overdraft_is_a_debt_that_income_may_reduce():
    debt = "- LogisticsSpent: {player: Red, amount: 300, waive: [balance.funds], note: Credit}"
    replay = replayed(BOARD, debt, GAME)
    assert [each["balance"] for each in table(replay, "postings", player="Red")] == [-300, -50]
    assert replay.refused == set()


def test_nothing_is_posted_for_zero():
    replay = replayed(BOARD, "- BalanceAdjusted: {player: Red, amount: 0, reason: None due}")
    assert table(replay, "postings") == []


def test_an_account_keeps_its_first_spelling():
    replay = replayed(
        BOARD,
        """
        - BalanceAdjusted: {player: red, account: War Chest, amount: 5, reason: Prize}
        - BalanceAdjusted: {player: RED, account: war-chest, amount: -2, reason: Fine}
        """,
    )
    assert table(replay, "balances") == [{"player": "Red", "account": "War Chest", "balance": 3}]


def test_a_dagger_rule_cannot_be_waived():
    replay = replayed(BOARD, GAME.replace("3}", "11, waive: [dice.range], note: Lucky}"))
    assert said(replay) == {"dice.range": "refused"}
    assert "cannot be waived" in replay.findings[0].message


CLAIM = "- TerritoryClaimed: {id: c1, game: g1, player: Red, territories: [2]}"


@pytest.mark.parametrize(
    ("entries", "told"),
    [
        ([CLAIM], "It is missing"),
        ([GAME, CLAIM, "- EventVoided: {target: g1, reason: No}"], "event 7, is void"),
        ([GAME.replace("3}", "11}"), CLAIM], "event 7, was refused"),
        ([CLAIM, GAME], "event 8, comes later"),
    ],
)
def test_an_unknown_game_says_what_became_of_it(entries, told):
    assert told in row(replayed(BOARD, *entries), "findings", id="c1")["message"]


def test_a_game_that_comes_after_its_claim_is_offered_the_move():
    assert "amend L 8 before=7" in suggested(replayed(BOARD, CLAIM, GAME))


def test_all_players_spell_an_account_alike():
    prizes = (
        f"- BalanceAdjusted: {{player: {player}, account: {account}, amount: 5, reason: Prize}}"
        for player, account in [("Red", "LP"), ("Red", "Scrip"), ("Blue", "SCRIP")]
    )
    accounts = {each["account"] for each in table(replayed(BOARD, *prizes, GAME), "postings")}
    assert accounts == {"lp", "Scrip"}
