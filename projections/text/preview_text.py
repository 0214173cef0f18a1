"""What a write would do, before it is stored: its net result, and each answer to its question."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger import Proposal, Question, Replay, Status, commands_for
from ledger.engine.queries import query
from ledger.rulebook import count, listing
from projections.disputes.differences import Difference, KnockOn, compare, preview
from projections.disputes.figures import net_in_words
from projections.disputes.settlement import Debt, Settlement, settlement
from projections.history.narrator import Narrator
from projections.kit.phrases import full_stop, one_line
from projections.text.difference_text import follow_ups_text, knock_on_text, shift_text
from projections.text.table_text import aligned
from projections.text.widths import paragraph

_MOST_PLAYERS, _MOST_EVENTS, _MOST_OWED, _MOST_CHANGES, _MOST_IN_FULL = 6, 10, 3, 3, 3
_IN_THE_NET = ("standings", "map")


def preview_text(proposal: Proposal, *, whole: bool = False) -> str | None:
    """What a correction or a ruling would do. None if it changes no earlier outcome."""
    difference = None if proposal.is_ruling else preview(proposal)
    if proposal.before is None or not (difference or proposal.is_ruling):
        return None
    name = proposal.after.history.as_argument
    return settlement_text(proposal.before, proposal.after, name, difference, whole=whole)


@query
def settlement_text(
    before: Replay[Any],
    after: Replay[Any],
    ledger: str | None,
    difference: Difference | None = None,
    *,
    whole: bool = False,
) -> str:
    """The net result, the events that are touched, and what is owed. All but `whole` fit a screen.

    A ruling leaves nothing refused, so it needs no `difference`.
    """
    settled, most = settlement(before, after), _Limits(whole)
    difference = difference or (compare(before, after) if whole else None)
    moved = net_in_words(settled.net + settled.balances)
    net = [paragraph(f"{who}: {told}", 2, hang=4) for who, told in moved.items()]
    blocks = [most.of("Net result", net, _MOST_PLAYERS) or "No figure of the standings moves."]
    if settled.ruling:
        blocks.append(
            most.of(f"The ruling, event {settled.ruling}", _parts(settled, whole), _MOST_EVENTS)
        )
    if difference:
        blocks += _knock_ons(difference, after, ledger, most)
        blocks.append(follow_ups_text(difference, ledger))
        shifts = (s for s in difference.shifts() if whole or s.table not in _IN_THE_NET)
        teams_first = sorted(shifts, key=lambda shift: shift.table != "teams")
        changes = [shift_text(shift, f"{shift.table.capitalize()}, ") for shift in teams_first]
        if whole or len(difference.knock_ons) <= _MOST_IN_FULL:
            blocks.append(most.of("In the tables", changes, _MOST_CHANGES))
    else:
        revived = [paragraph(full_stop(event.sentence), 2, hang=4) for event in settled.revived]
        blocks.append(most.of("Refused until now, and applied by it", revived, _MOST_OWED))
    blocks.append(most.of("Owed", [_debt(debt, ledger) for debt in settled.owed], _MOST_OWED))
    return "\n\n".join(filter(None, blocks))


class _Limits:
    """Cuts each section short, unless the whole is asked for."""

    def __init__(self, whole: bool) -> None:
        self.whole = whole

    def of(self, title: str, entries: Sequence[str], most: int) -> str:
        if len(entries) > most + 1 and not self.whole:
            entries = [*entries[:most], f"  and {len(entries) - most} more, which --all lists"]
        return "\n".join([title, *entries]) if entries else ""


def _parts(settled: Settlement, whole: bool) -> list[str]:
    # Where a remedy overrules what was asked for, the organiser must see why.
    asked = {part.target for part in settled.touched if part.target and not part.is_remedy}
    lines = []
    for part in settled.touched:
        lines.append(paragraph(full_stop(part.sentence), 2, hang=4))
        if part.note and (whole or part.target in asked):
            lines[-1] += f"\n{paragraph(part.note, 4, hang=2)}"
    return lines


def _knock_ons(
    difference: Difference, after: Replay[Any], ledger: str | None, most: _Limits
) -> Iterator[str]:
    """A few are told with their causes and repairs, and many in a line each."""
    narrator, in_full = Narrator(after), most.whole or len(difference.knock_ons) <= _MOST_IN_FULL

    def told(knock_on: KnockOn) -> str:
        if in_full:
            return knock_on_text(knock_on, ledger)
        rules = listing(dict.fromkeys(refusal.rule for refusal in knock_on.refusals))
        causes = (f", because of {narrator.label(cause.position)}" for cause in knock_on.causes)
        line = f"{narrator.entry(knock_on.position)} ({rules}{next(causes, '')})."
        return paragraph(line, 2, hang=4)

    for status, becomes, limit in (
        (Status.REFUSED, "refused", _MOST_EVENTS),
        (Status.APPLIED, "legal", 2),
    ):
        lines = [told(knock_on) for knock_on in difference.knock_ons if knock_on.after is status]
        yield most.of(
            f"{count(len(lines), 'event becomes', 'events become')} {becomes}:", lines, limit
        )
    if not difference.knock_ons:
        yield "No other event becomes refused or legal."
    elif not in_full:
        falls = any(knock_on.after is Status.REFUSED for knock_on in difference.knock_ons)
        settle = "--settle trim or --settle stand deals with them in this write. " if falls else ""
        yield paragraph(f"{settle}--all gives every change, cause and repair.")


def _debt(debt: Debt, ledger: str | None) -> str:
    commands = (
        f"    {one_line(line)}" for line in commands_for(debt.suggestion, ledger or "LEDGER")
    )
    return "\n".join([paragraph(full_stop(debt.suggestion.sentence), 2, hang=2), *commands])


def answers_text(question: Question) -> str:
    """What each answer to a question would come to, side by side."""
    before, columns, obstacles = question.proposal.before, {}, []
    for answer in question.answers:
        if not isinstance(result := answer.result, Proposal):
            obstacles.append(paragraph(f"{answer.value} cannot settle this. {result.error}"))
        elif before:
            net = net_in_words(settlement(before, result.after).net)
            columns[answer.value] = {**net, "": count(len(result.events), "event")}
    players = dict.fromkeys(player for net in columns.values() for player in net if player)
    rows = [
        [who, *(net.get(who, "no change") for net in columns.values())] for who in [*players, ""]
    ]
    return "\n".join([*obstacles, aligned(["player", *columns], rows, ["player"])])
