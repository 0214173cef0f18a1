"""The names of tables and columns, as a reader sees them."""

from collections import Counter

from projections.reporting.chronicle import Chronicle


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
