"""Rulings as text: what one would do before it is stored, and what each has done."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ledger import Replay, Status, commands_for
from ledger.rulebook import count, listing
from projections.disputes.differences import Difference, KnockOn, compare
from projections.disputes.figures import net_in_words
from projections.disputes.rulings import Ruling
from projections.disputes.settlement import Debt, Settlement, settlement
from projections.history.narrator import Narrator
from projections.history.phrases import full_stop, one_line
from projections.text.difference_text import difference_text
from projections.text.table_text import aligned
from projections.text.widths import paragraph

_SCREEN = 40
_MOST_PLAYERS, _MOST_EVENTS, _MOST_OWED = 6, 10, 3
_MOST_PARTS_TOLD = 6


def preview_text(
    before: Replay[Any],
    after: Replay[Any],
    difference: Difference | None,
    ledger: str | None,
    *,
    whole: bool = False,
) -> str:
    """The net result, the events that are touched, and what is owed.

    It fits on a screen unless it is `whole`. A ruling needs no `difference`.
    """
    settled = settlement(before, after)
    owed = _section("Owed", [_debt(debt, ledger) for debt in settled.owed], _MOST_OWED, whole)
    net = [
        paragraph(f"{player}: {words}", 2, hang=4)
        for player, words in net_in_words(settled.net).items()
    ]
    blocks = [
        _section("Net result", net, _MOST_PLAYERS, whole) or "No figure of the standings moves."
    ]
    if difference is None:
        blocks += _parts(settled, whole)
        blocks += [difference_text(compare(before, after), ledger)] if whole else []
    elif (full := difference_text(difference, ledger)).count("\n") < _SCREEN or whole:
        blocks = [full]
    else:
        blocks += _knock_ons(difference, after)
    return "\n\n".join(filter(None, [*blocks, owed]))


def _section(title: str, entries: Sequence[str], most: int, whole: bool) -> str:
    if len(entries) > most + 1 and not whole:
        entries = [*entries[:most], f"  and {len(entries) - most} more, which --all lists"]
    return "\n".join([title, *entries]) if entries else ""


def _parts(settled: Settlement, whole: bool) -> list[str]:
    # Where a remedy overrules what was asked for, the organiser must see why.
    asked = {part.target for part in settled.touched if part.target and not part.is_remedy}
    lines = [
        paragraph(full_stop(part.sentence), 2, hang=4)
        + (
            f"\n{paragraph(part.note, 4, hang=2)}"
            if part.note and (whole or part.target in asked)
            else ""
        )
        for part in settled.touched
    ]
    revived = [paragraph(full_stop(event.sentence), 2, hang=4) for event in settled.revived]
    return [
        _section(f"The ruling, event {settled.ruling}", lines, _MOST_EVENTS, whole),
        _section("Refused until now, and applied by it", revived, _MOST_OWED, whole),
    ]


def _knock_ons(difference: Difference, after: Replay[Any]) -> Iterator[str]:
    narrator = Narrator(after)

    def line(knock_on: KnockOn) -> str:
        rules = listing(dict.fromkeys(refusal.rule for refusal in knock_on.refusals))
        cause = (
            f", because of {narrator.label(knock_on.causes[0].position)}" if knock_on.causes else ""
        )
        return paragraph(f"{narrator.entry(knock_on.position)} ({rules}{cause}).", 2, hang=4)

    for status, becomes, most in (
        (Status.REFUSED, "refused", _MOST_EVENTS),
        (Status.APPLIED, "legal", 2),
    ):
        lines = [line(knock_on) for knock_on in difference.knock_ons if knock_on.after is status]
        yield _section(
            f"{count(len(lines), 'event becomes', 'events become')} {becomes}:", lines, most, False
        )
    settle = "--settle trim or --settle stand deals with them in this write. "
    falls = any(knock_on.after is Status.REFUSED for knock_on in difference.knock_ons)
    yield paragraph(f"{settle if falls else ''}--all gives every change, cause and repair.")


def _debt(debt: Debt, ledger: str | None) -> str:
    commands = commands_for(debt.suggestion, ledger or "LEDGER") if debt.suggestion else []
    return "\n".join(
        [paragraph(debt.sentence, 2, hang=2), *(f"    {one_line(c)}" for c in commands)]
    )


def policies_text(outcomes: Mapping[str, Settlement]) -> str:
    """What each policy would come to, side by side."""
    nets = [net_in_words(outcome.net) for outcome in outcomes.values()]
    players = dict.fromkeys(player for net in nets for player in net)
    rows = [[player, *(net.get(player, "no change") for net in nets)] for player in players]
    rows.append(["", *(count(len(outcome.touched), "part") for outcome in outcomes.values())])
    return aligned(["player", *outcomes], rows, ["player"])


def ruling_text(replay: Replay[Any], ruling: Ruling, player: str | None = None) -> str:
    """One paragraph to paste: what was corrected, by whom and why, and the net effect."""
    narrator = Narrator(replay, trail={})
    by, undone = f", by {ruling.by}" * bool(ruling.by), ", since undone" * ruling.undone
    added = f", added to in event {ruling.first}" * (ruling.first != ruling.position)
    words = [f"Ruling in event {ruling.position}{added}{by}{undone}: {ruling.reason}"]
    with replay.reading():
        if ruling.dispute and not added:
            verdict = "It upholds" if ruling.parts else "It turns down"
            complaint = narrator.summary(ruling.dispute)
            words.append(f"{verdict} {narrator.label(ruling.dispute)}, in which {complaint}")
        told = ruling.parts[:_MOST_PARTS_TOLD]
        words += (narrator.part(position, in_full=position == told[0]) for position in told)
    if more := len(ruling.parts[_MOST_PARTS_TOLD:]):
        words.append(f"It has {count(more, 'more part')}, up to event {ruling.parts[-1]}")
    if ruling.fallen:
        words.append(
            f"It left {count(len(ruling.fallen), 'event')} refused: {listing(ruling.fallen)}"
        )
    net = {name: told for name, told in net_in_words(ruling.net).items() if player in (None, name)}
    words += [f"For {name}: {told}" for name, told in net.items()] or ["No figure moved"]
    return paragraph(" ".join(map(full_stop, words)))
