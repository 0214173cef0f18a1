"""Tables, columns and rulings, in a reader's words."""

from collections import Counter

from ledger import EventAmended, EventVoided, RulingMade, Status
from ledger.rulebook import count, listing
from ledger.rulebook.english import in_words
from projections.disputes.rulings import Ruling
from projections.history.phrases import heading
from projections.report.report_data import Entry, ReportData


def measure_of_influence(data: ReportData) -> str:
    """The game's own word for influence, if that is what its standings add up."""
    progress, totals = data.progress, Counter[str]()
    for hold in progress.now.influence:
        totals[hold.player] += hold.amount
    adds_up = all(totals[player] == score for player, score in progress.now.scores.items())
    return heading(progress.measure) if progress.measure and adds_up else "Influence"


def ruling_headline(data: ReportData, ruling: Ruling) -> str:
    """For a player who has no log to hand: how the corrected entry now reads, and why."""
    parts = [data.entries[position] for position in ruling.parts if position in data.entries]
    if parts:
        done = _part_in_words(data, parts[0]).removesuffix(".")
    elif ruling.dispute in data.entries:
        done = f'A dispute is turned down: "{data.entries[ruling.dispute or 0].summary}"'
    else:
        done = "A ruling is made"
    more = f", with {count(len(parts) - 1, 'more change')}" if len(parts) > 1 else ""
    return f"{done}{more}. Reason: {ruling.reason}"


def _part_in_words(data: ReportData, ruling: Entry) -> str:
    event, entries = ruling.event, data.entries
    if not isinstance(event, EventAmended | EventVoided) or ruling.target not in entries:
        return ruling.summary
    target = subject = entries[ruling.target]
    if isinstance(target.event, RulingMade) and isinstance(event, EventVoided):
        return f'The ruling in event {target.position} ("{target.event.reason}") is undone'
    while subject.target in entries:
        subject = entries[subject.target]
    name = f"{subject.position} ({subject.event.id})" if subject.event.id else subject.position
    in_force = ruling.status is not Status.VOID
    stands = "is struck out:" if subject.status is Status.VOID else "now reads"
    reading = f'{stands} "{subject.summary}"'
    if isinstance(event, EventAmended):
        lasting = "" if in_force else " for a time"
        done = f"Event {name} had {_amended(event)}{lasting}, and {reading}"
    elif isinstance(target.event, EventAmended | EventVoided):
        undone = f'The ruling in event {target.position} ("{target.event.reason}")'
        done = f"{undone} {'is' if in_force else 'was'} undone, and event {name} {reading}"
    elif subject.status is Status.VOID:
        done = f"Event {name} {reading}"
    else:
        done = f"Event {name} was struck out for a time, and {reading}"
    return done


def _amended(amendment: EventAmended) -> str:
    waived = amendment.set.get("waive")
    fields = [name for name in amendment.set if name != "waive" or not waived]
    changes = [f"its {listing(fields)} changed"] if fields else []
    return listing([*changes, f"{in_words(waived)} waived"] if waived else changes) or "no change"
