"""Tables, columns and rulings, in a reader's words."""

from collections import Counter

from ledger import EventAmended, EventVoided, Status
from ledger.rulebook import listing
from projections.narration.sentences import in_words
from projections.reporting.report_data import Chronicle, Entry


def heading(name: str) -> str:
    """`lp_earned` is `LP earned`: a word with no vowel is a set of initials."""
    words = (each.upper() if set(each).isdisjoint("aeiouy") else each for each in name.split("_"))
    text = " ".join(words)
    return text[:1].upper() + text[1:]


def measure_of_influence(chronicle: Chronicle) -> str:
    """The game's own word for influence, if that is what its standings add up."""
    course, totals = chronicle.course, Counter[str]()
    for each in course.now.influence:
        totals[each.player] += each.amount
    adds_up = all(totals[player] == score for player, score in course.now.scores.items())
    return heading(course.measure) if course.measure and adds_up else "Influence"


def ruling_in_words(chronicle: Chronicle, ruling: Entry) -> str:
    """For a player who has no log to hand: how the corrected entry now reads, and why."""
    event, entries = ruling.event, chronicle.entries
    if not isinstance(event, EventAmended | EventVoided) or ruling.target not in entries:
        return ruling.summary
    target = subject = entries[ruling.target]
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
    return f"{done}. Reason: {event.reason}"


def _amended(amendment: EventAmended) -> str:
    waived = amendment.set.get("waive")
    fields = [name for name in amendment.set if name != "waive" or not waived]
    changes = [f"its {listing(fields)} changed"] if fields else []
    return listing([*changes, f"{in_words(waived)} waived"] if waived else changes) or "no change"
