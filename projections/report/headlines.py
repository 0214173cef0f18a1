"""Tables, columns and rulings, in a reader's words."""

from collections import Counter

from ledger import EventAmended, EventVoided, RulingMade, Status
from ledger.rulebook import count, listing, say
from ledger.rulebook.messages import at_terminal, field_called
from ledger.values.changes import change_in_words
from projections.disputes.rulings import Ruling
from projections.history.entries import Entry
from projections.history.set_up_changes import set_up_change
from projections.kit.phrases import full_stop, heading
from projections.report.report_data import ReportData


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
        done = _part_in_words(data, parts[0])
    elif ruling.dispute in data.entries:
        asked = data.entries[ruling.dispute or 0]
        if not (asked.asked or data.replay.subject_of(asked.position)):
            return say('A question is answered: "{}". Answer: {}', asked.summary, ruling.reason)
        done = say(
            'A {} is turned down: "{}"', "request" if asked.asked else "dispute", asked.summary
        )
    else:
        done = "A ruling is made"
    more = f", with {count(len(parts) - 1, 'more change')}" if len(parts) > 1 else ""
    return say("{} Reason: {}", full_stop(done + more), ruling.reason)


def _part_in_words(data: ReportData, ruling: Entry) -> str:
    event, entries = ruling.event, data.entries
    if not isinstance(event, EventAmended | EventVoided) or ruling.target not in entries:
        return ruling.summary
    if told := set_up_change(data.replay, ruling.position):
        return told
    target = subject = entries[ruling.target]
    if isinstance(target.event, RulingMade) and isinstance(event, EventVoided):
        return _ruling_at(target.position, target.event.reason) + " is undone"
    while subject.target in entries:
        subject = entries[subject.target]
    name = f"{subject.position} ({subject.event.id})" if subject.event.id else subject.position
    named, in_force = at_terminal(f"Event {name}", "An entry"), ruling.status is not Status.VOID
    stands = "is struck out:" if subject.status is Status.VOID else "now reads"
    reading = say('{} "{}"', stands, subject.summary)
    if isinstance(event, EventAmended):
        lasting = "" if in_force else " for a time"
        return say("{} had {}{}, and {}", named, _amended(event), lasting, reading)
    if isinstance(target.event, EventAmended | EventVoided):
        undone = _ruling_at(target.position, target.event.reason)
        named = at_terminal(f"event {name}", "an entry")
        return say("{} {} undone, and {} {}", undone, "is" if in_force else "was", named, reading)
    if subject.status is Status.VOID:
        return say("{} {}", named, reading)
    return say("{} was struck out for a time, and {}", named, reading)


def _ruling_at(position: int, reason: str) -> str:
    return say('The ruling{} ("{}")', at_terminal(f" in event {position}"), reason)


def _amended(amendment: EventAmended) -> str:
    waived = amendment.set.get("waive")
    fields = [field_called(name) for name in amendment.set if name != "waive" or not waived]
    changes = [say("its {} changed", listing(fields))] if fields else []
    if waived:
        changes.append(change_in_words("waive", None, waived))
    return listing(changes) or "no change"
