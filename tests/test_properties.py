"""What holds of every campaign, tried on seeded random ones with legal and illegal events."""

import datetime as dt
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import ledger
import projections
from ledger import EventAmended, EventVoided, Ledger
from rules.bolt_action import (
    GamePlayed,
    LogisticsSpent,
    MapDrawn,
    PlayerJoined,
    TerritoryClaimed,
    WeekClosed,
)

START = dt.date(2019, 5, 13)
CAPITALS = {"Red": "1", "Blue": "4", "no": "13", "1:30": "16"}
STATE = ("standings", "map", "games", "claims", "balances")
AWKWARD = ["null", "~", "010", "yes", "a: b", "#1", "two\nlines", "é \u2028 😀", "'\"", "\x1b[1m"]
randoms = st.randoms(use_true_random=True)


def random_campaign(dice):
    events = [
        ledger.CampaignStarted(name="T", rules="bolt-action", start=START),
        MapDrawn(grid="hex", columns=4, rows=4, features={"port": ("2", "7"), "city": ("10",)}),
        *(PlayerJoined(player=name, capital=capital) for name, capital in CAPITALS.items()),
    ]
    week = 1
    for number in range(dice.randint(2, 12)):
        pair = dice.sample(sorted(CAPITALS), 2)
        day = START + dt.timedelta(dice.randrange(7 * week))
        events.append(
            GamePlayed(
                id=f"g{number}",
                date=dice.choice([day, None]),
                player=pair[0],
                opponent=pair[1],
                result=dice.choice(["win", "draw", "loss"]),
                roll=dice.randint(1, 7),
                note=dice.choice([None, *AWKWARD]),
            )
        )
        for player in pair * 2:
            near = int(CAPITALS[player]) + dice.choice([-8, -5, -4, -2, -1, 1, 2, 4, 5, 8])
            events.append(TerritoryClaimed(game=f"g{number}", player=player, territories=(near,)))
        events.append(LogisticsSpent(player=pair[0], amount=dice.randrange(400)))
        if dice.random() < 0.3:
            events.append(WeekClosed(week=week))
            week += 1
    return events


def random_amendment(dice, events):
    """A correction to some game, and the journal as it should have been written."""
    index = dice.choice([n for n, each in enumerate(events) if isinstance(each, GamePlayed)])
    changes = dice.choice(
        [
            {"result": dice.choice(["win", "draw", "loss"])},
            {"roll": dice.choice([None, 1, 6])},
            {"date": START + dt.timedelta(dice.randrange(14))},
        ]
    )
    right = [*events[:index], replace(events[index], **changes), *events[index + 1 :]]
    return EventAmended(target=index + 1, set=changes, reason="Ruling"), right


def random_correction(dice, events):
    if dice.random() < 0.5:
        return random_amendment(dice, events)[0]
    return EventVoided(target=dice.randint(7, len(events)), reason="Ruling")


@contextmanager
def stored(events):
    with tempfile.TemporaryDirectory() as tmp, Ledger.open(f"{tmp}/test.db", create=True) as book:
        book.append(*events, keep_refused=True)
        yield book


def replay_of(events):
    return Ledger.open("never-written.db", create=True).propose(*events).after


def tables(replay, names=None):
    return {name: projections.rows(replay, name) for name in names or projections.tables(replay)}


@given(randoms)
def test_a_balance_is_the_sum_of_its_postings(dice):
    replay, sums = replay_of(random_campaign(dice)), Counter()
    for posting in projections.rows(replay, "postings"):
        sums[posting.player] += posting.amount
        assert posting.balance == sums[posting.player]
    for standing in projections.rows(replay, "standings"):
        assert (
            standing.lp
            == sums[standing.player]
            == projections.audit(replay, standing.player).closing
        )


@given(randoms)
def test_a_refused_event_changes_nothing(dice):
    replay = replay_of(random_campaign(dice))
    order = replay.positions
    for position in sorted(replay.refused)[:4]:
        just_before = replay.until(order[order.index(position) - 1])
        names = (*STATE, "postings")
        assert tables(replay.until(position), names) == tables(just_before, names)


@pytest.mark.parametrize("ending", ["yaml", "jsonl"])
@given(dice=randoms)
def test_journal_to_ledger_to_journal_loses_nothing(ending, dice):
    events = random_campaign(dice)
    with stored([*events, random_correction(dice, events)]) as book:
        first, second = (Path(book.name).with_name(f"{name}.{ending}") for name in "ab")
        projections.export(book.replay(), first)
        with Ledger.open(first.with_suffix(".db"), create=True) as again:
            again.import_files(first, keep_refused=True)
            projections.export(again.replay(), second)
            assert again.history.events == book.history.events
        assert second.read_bytes() == first.read_bytes()


@given(randoms)
def test_a_corrected_ledger_is_as_a_journal_written_right(dice):
    events = random_campaign(dice)
    amendment, right = random_amendment(dice, events)
    names = (*STATE, "postings", "findings")
    with stored(events) as book:
        book.append(amendment)
        assert tables(book.replay(), names) == tables(replay_of(right), names)


@given(randoms)
def test_a_void_event_is_as_one_never_written(dice):
    events = random_campaign(dice)
    index = dice.randrange(6, len(events))
    voided = replay_of([*events, EventVoided(target=index + 1, reason="Ruling")])
    never = replay_of(events[:index] + events[index + 1 :])
    assert tables(voided, STATE) == tables(never, STATE)


@given(randoms)
def test_voiding_a_correction_restores_everything(dice):
    events = random_campaign(dice)
    undone = [random_correction(dice, events), EventVoided(target=len(events) + 1, reason="Undo")]
    names = (*STATE, "postings", "findings")
    assert tables(replay_of([*events, *undone]), names) == tables(replay_of(events), names)


@given(randoms)
def test_the_preview_is_what_then_happens(dice):
    events = random_campaign(dice)
    with stored(events) as book:
        before = ledger.replay(book.name)
        proposal = book.propose(random_correction(dice, events))
        preview = projections.preview(proposal)
        book.commit(proposal)
        after = ledger.replay(book.name)
        assert tables(after) == tables(proposal.after)

    expected = {row.player: msgspec.structs.asdict(row) for row in projections.rows(before)}
    for change in preview.changes:
        if change.table == "standings":
            expected[change.row][change.column] = change.after
    assert expected == {row.player: msgspec.structs.asdict(row) for row in projections.rows(after)}
    flipped = (before.refused ^ after.refused) - after.timeline.corrections.void
    assert {each.position for each in preview.knock_ons} == flipped
    target = after.timeline.corrections.targets[len(events) + 1]
    assert all(each.causes[-1].position == target for each in preview.knock_ons)


@given(randoms)
def test_no_later_write_changes_what_was_known(dice):
    events = random_campaign(dice)
    known = dice.randint(6, len(events) - 1)
    with stored(events[:known]) as book:
        then = tables(ledger.replay(book.name))
        book.append(*events[known:], random_correction(dice, events), keep_refused=True)
        assert tables(ledger.replay(book.name, known_at=known)) == then


@given(randoms)
def test_a_ledger_held_open_judges_as_a_fresh_replay_does(dice):
    events = random_campaign(dice)[:30]
    with stored(events[:6]) as book:
        for event in events[6:]:
            proposal = book.propose(event)
            afresh = [
                each for each in proposal.after.findings if each.position in proposal.positions
            ]
            assert proposal.findings == afresh
            book.commit(proposal, keep_refused=True)
