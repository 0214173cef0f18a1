"""Aliases, and a player who takes another name."""

import pytest

import ledger
import projections
from ledger import Ledger, PlayerRenamed
from projections.tables.common import postings
from tests.campaigns import tables
from tests.support import BOARD, journal, replayed, said

GAME = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}"
CLAIM = "- TerritoryClaimed: {game: g1, player: Red, territories: [2]}"
RENAME = "- PlayerRenamed: {player: Red, name: Zoë, aliases: [Z]}"


def gift(player):
    return f"- BalanceAdjusted: {{player: {player}, amount: 1, reason: Prize}}"


def lp(replay):
    return {row.player: row.lp for row in projections.rows(replay) if row.lp}


def joins(name, capital, aliases=""):
    return f"- PlayerJoined: {{player: {name}, capital: {capital}, aliases: [{aliases}]}}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("blue", "Blue"), ("Zoe", "Ann"), ("Zoë", "Zoë"), ("Jose", "Zoë"), ("Bo", None)],
)
def test_a_name_beats_an_alias_which_beats_a_spelling_without_accents(typed, meant):
    newcomers = joins("Zoë", 22, "José, Blue, Bo"), joins("Ann", 24, "Zoe, Bo")
    replay = replayed(BOARD, *newcomers, gift(typed))
    assert lp(replay) == ({meant: 1} if meant else {})
    assert said(replay) == ({} if meant else {"player.unknown": "refused"})


@pytest.mark.parametrize("fields", ["name: blue", "name: Bo", "aliases: [Blue]", "aliases: [bo]"])
def test_nobody_takes_the_name_or_alias_of_another(fields):
    rename = f"- PlayerRenamed: {{player: Red, {fields}}}"
    (finding,) = replayed(BOARD, joins("Ann", 24, "Bo"), rename).findings
    assert (finding.rule, finding.field) == ("player.duplicate", fields.partition(":")[0])


def test_all_that_a_player_did_follows_them_to_their_new_name():
    ruling = "- EventAmended: {target: g1, set: {result: draw}, reason: Photo}"
    replay = replayed(BOARD, GAME, CLAIM, "- WeekClosed: {week: 1}", ruling, RENAME, gift("z"))
    statement = projections.audit(replay, "Red")
    assert [(line.amount, line.believed) for line in statement.lines] == [(200, 250), (1, None)]
    assert {row.player for ruling in statement.rulings for row in ruling.rows()} == {"Zoë", "Blue"}
    assert {row.player for row in postings(replay)} == {"Zoë", "Blue"}
    assert [snapshot.owners["1"] for snapshot in replay.snapshots.values()] == ["Zoë", "Zoë"]
    assert projections.positions_about(replay, player="Z") == [3, 7, 8, 10, 11, 12]
    assert "Red takes 2" in projections.why(replay, "Zoë")
    assert lp(replay.until("week:1")) == {"Red": 200, "Blue": 200}
    assert "Zoë" in dict(projections.pages(replay))["index.html"]


def test_undoing_a_new_name_moves_no_figure():
    replay = replayed(BOARD, GAME, CLAIM, RENAME, "- EventVoided: {target: 9, reason: A joke}")
    assert [ruling.net for ruling in projections.rulings(replay)] == [()]


def test_a_new_name_leaves_an_earlier_replay_as_it_was(club):
    with Ledger.open(club) as book:
        book.append(ledger.BalanceAdjusted(player="Red", amount=1, reason="Prize"))
        earlier = book.replay()
        before = list(earlier.postings)
        book.append(PlayerRenamed(player="Red", name="Zoë"))
        assert tables(book.replay()) == tables(ledger.replay(club))
        assert earlier.postings == before


def test_an_alias_confirms_a_game_and_lapses_with_its_player():
    played = journal(BOARD, RENAME, GAME.replace("opponent: Blue", "opponent: Blue, by: Blue"))
    confirmed = journal(played, "- GameConfirmed: {game: g1, player: Z}")

    def asked(*parts):
        return [r.player for r in projections.due(replayed(*parts)) if r.event == "GameConfirmed"]

    assert (asked(played), asked(confirmed)) == (["Zoë"], [])
    swap = "- EventAmended: {target: g1, set: {player: Green}, reason: It was Green}"
    assert said(replayed(confirmed, swap)) == {}


def test_the_log_calls_a_player_what_they_were_called_at_the_time():
    renames = (f"- PlayerRenamed: {{player: R, name: {name}}}" for name in ("Rose", "Ruby"))
    replay = replayed(BOARD, "- PlayerRenamed: {player: Red, aliases: R}", *renames, gift("Red"))
    assert [row.summary for row in projections.rows(replay, "log")[-3:]] == [
        "Red takes the name Rose",
        "Rose takes the name Ruby",
        "Ruby's LP moves by +1: Prize",
    ]
