"""What a correction or a ruling would come to: the net result, and what it leaves owed."""

from typing import Any

from msgspec import Struct

from ledger import Refused, Replay, RulingMade, Status, Suggestion
from ledger.engine.awaited import awaited
from ledger.engine.queries import query
from ledger.rulebook import say
from ledger.rulebook.events import game_of
from ledger.rulebook.messages import entry_at
from ledger.write.rulings.owed import owed
from projections.disputes.figures import NetChange, figures_of
from projections.history.narrator import Narrator


class Touched(Struct, frozen=True):
    """One part of the write."""

    position: int
    target: int | None
    """The event that it corrects, if it is a correction."""
    sentence: str
    note: str | None
    """For a remedy, what the rules said against its target."""

    @property
    def is_remedy(self) -> bool:
        return bool(self.target and self.note)


class Debt(Struct, frozen=True):
    """What a player is owed."""

    suggestion: Suggestion
    """Its sentence says what is owed. Its events grant it, if anything can now."""
    grant: str | None
    """Those events in words."""
    has_expired: bool
    """Whether it is too late for the player to enter it, and so make their own choices."""


class Settlement(Struct, frozen=True):
    """What a correction or a ruling would come to."""

    ruling: int | None
    """The position of the RulingMade, if the write has one."""
    net: tuple[NetChange, ...]
    touched: tuple[Touched, ...]
    """What was asked for, and then the remedies in timeline order."""
    revived: tuple[Touched, ...]
    """The refused events that would now apply."""
    owed: tuple[Debt, ...]
    due: tuple[str, ...] = ()
    """What players could or must then enter, and could not before, such as a claim."""
    balances: tuple[NetChange, ...] = ()
    """The accounts that would move outside the standings, such as a unit's experience."""


@query
def settlement(before: Replay[Any], after: Replay[Any]) -> Settlement:
    """What the events that `after` adds to `before` would come to."""
    new = range(len(before.history) + 1, len(after.history) + 1)
    ruling = next((at for at in new if isinstance(after.event(at), RulingMade)), None)
    was, now = before.cached(figures_of, None), after.cached(figures_of, None)
    net, balances = now.net_since(was), now.balances_since(was)
    narrator = Narrator(after, trail={})
    touched = (_touched(after, narrator, at) for at in new if at != ruling)
    legal = (at for at in sorted(before.refused) if after.status(at) is Status.APPLIED)
    revived = (Touched(at, None, narrator.entry(at), None) for at in legal)
    debts = (_debt(after, narrator, debt) for debt in owed(before, after))
    was_due = {due.what for due in awaited(before)}
    due = (each.what for each in awaited(after) if each.players and each.what not in was_due)
    return Settlement(
        ruling, net, tuple(touched), tuple(revived), tuple(debts), tuple(due), balances
    )


def obstacles(refused: Refused) -> list[str]:
    """Why a ruling cannot be stored. Of the entries that would fall, the first is the cause."""
    proposal, findings = refused.proposal, refused.findings
    if not (proposal and proposal.fallen.intersection(f.position for f in findings)):
        return [problem.message for problem in refused.problems]
    first = min(proposal.fallen, key=proposal.after.index_of)
    causes = (f for f in proposal.after.findings if f.position == first and f.refuses)
    told = (
        say("{} could not stand. {}", entry_at(f.position), f.message)
        if f.position not in proposal.positions
        else f.message
        for f in (*causes, *findings)
    )
    return list(dict.fromkeys(told))


def _touched(after: Replay[Any], narrator: Narrator, position: int) -> Touched:
    target = after.target_of(position)
    return Touched(position, target, narrator.part(position), after.event(position).note)


def _debt(after: Replay[Any], narrator: Narrator, debt: Suggestion) -> Debt:
    wanted = {(type(event), game_of(event)) for event in debt.events}
    is_due = any((due.event, due.game and due.game.name) in wanted for due in awaited(after))
    return Debt(debt, narrator.told(debt.events[0]) if debt.events else None, not is_due)
