"""What holds of every campaign, tried on seeded random ones with legal and illegal events."""

from collections import Counter
from pathlib import Path

import msgspec
import pytest
from hypothesis import given

import ledger
import projections
from ledger import EventVoided, Ledger
from tests.campaigns import (
    STATE,
    random_amendment,
    random_campaign,
    random_correction,
    randoms,
    replay_of,
    stored,
    tables,
)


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


@pytest.mark.slow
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
        book.append(amendment, settle="leave")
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


@pytest.mark.slow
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
    flipped = (before.refused ^ after.refused) - set(after.void)
    assert {each.position for each in preview.knock_ons} == flipped
    target = after.target_of(len(events) + 1)
    assert all(each.causes[-1].position == target for each in preview.knock_ons)


@pytest.mark.slow
@given(randoms)
def test_no_later_write_changes_what_was_known(dice):
    events = random_campaign(dice)
    known = dice.randint(6, len(events) - 1)
    with stored(events[:known]) as book:
        then = tables(ledger.replay(book.name))
        book.append(*events[known:], random_correction(dice, events), keep_refused=True)
        assert tables(ledger.replay(book.name, known_at=known)) == then


@pytest.mark.slow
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


@pytest.mark.slow
@given(randoms)
def test_a_ledger_held_open_reads_as_a_fresh_replay_does_whatever_was_done_with_it(dice):
    events = random_campaign(dice)
    with stored(events[:6]) as book, Ledger.open(book.name) as other:
        waiting, earlier = events[6:], []
        while waiting:
            size = dice.randint(1, 6)
            batch, waiting = waiting[:size], waiting[size:]
            if dice.random() < 0.15 and len(book) > 6:
                batch.append(EventVoided(target=dice.randint(7, len(book)), reason="Ruling"))
            if dice.random() < 0.3:
                assert len(book.propose(*batch).after.positions) == len(book) + len(batch)
            dice.choice([book, book, other]).append(*batch, keep_refused=True)
            if dice.random() < 0.7:
                earlier.append(book.replay())
                dice.choice([lambda r: r.campaign, projections.rows, lambda r: r.trail])(
                    earlier[-1]
                )
        for replay in [*dice.sample(earlier, min(3, len(earlier))), book.replay()]:
            afresh = ledger.replay(book.name, known_at=len(replay.history))
            assert tables(replay) == tables(afresh)
            assert replay.snapshots == afresh.snapshots
            assert projections.audit(replay, "Red") == projections.audit(afresh, "Red")


@pytest.mark.slow
@given(randoms)
def test_every_suggestion_puts_its_event_right(dice):
    events = random_campaign(dice)
    replay = replay_of(events)
    for position, suggestions in list(replay.suggestions().items())[:6]:
        assert suggestions
        for suggestion in suggestions:
            mended = replay_of([*events, *suggestion.because("Agreed").events])
            assert mended.refused.isdisjoint([position, len(events) + 1])


@given(randoms)
def test_a_recorded_snapshot_is_the_state_at_that_point(dice):
    replay = replay_of(random_campaign(dice))
    for position, snapshot in replay.snapshots.items():
        assert snapshot == replay.ruleset.snapshot(replay.until(position).campaign)
