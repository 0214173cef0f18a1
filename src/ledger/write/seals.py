"""Opening sealed choices: with the other side's, or just ahead of the event that ends the wait."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ledger.rulebook import Event
from ledger.store.held import HeldWrite
from ledger.write.held_writes import events_in, origins_of
from ledger.write.proposal import Proposal


def with_seals(proposal: Proposal, seals: Iterable[HeldWrite]) -> tuple[Proposal, list[HeldWrite]]:
    """The write with each seal that it opens, and the seals whose wait it ends.

    A seal that the rules refuse by now is left out, so that it can never hold a game up.
    """
    ended = []
    for seal in seals:
        if opened := _opened(proposal, seal):
            ended.append(seal)
            if len(opened.refusals) <= len(proposal.refusals):
                proposal = opened
    return proposal, ended


def word_of_failure(seal: HeldWrite) -> HeldWrite:
    """What its player is shown in place of a seal that was left out."""
    why = "By the time that it was opened, the rules no longer allowed it."
    return replace(seal, is_sealed=False, waits_for=(), why=why)


def _opened(proposal: Proposal, seal: HeldWrite) -> Proposal | None:
    before, secret = proposal.before, proposal.ruleset.secret
    if not (before and secret) or proposal.carries(seal.request):
        return None
    sealed: Any = events_in(before, seal)[0]

    def opens(position: int, event: Any) -> bool:
        is_a_choice = type(event) is secret.event
        if is_a_choice:
            # It is the other side's choice if each is made against the other's player.
            choosers = campaign.find_player(event.player), campaign.find_player(sealed.player)
            return choosers == (secret.against(campaign, sealed), secret.against(campaign, event))
        return secret.is_opened_by(campaign, sealed, event) and not is_late(position)

    def is_late(position: int) -> bool:
        """What goes back into an earlier turn has nothing to do with this one's choices."""
        if not (campaign.period_began_at and proposal.reaches_back):
            return False
        return proposal.after.index_of(position) < proposal.after.index_of(campaign.period_began_at)

    with before.reading():
        campaign = before.campaign
        openers = map(opens, proposal.positions, proposal.events)
        index = next((index for index, is_it in enumerate(openers) if is_it), None)
    if index is None:
        return None
    opener: Event = proposal.events[index]
    placed = replace(sealed, date=opener.date, before=opener.before)
    # A file's entries are stored in one run.
    return proposal.inserting(0 if proposal.imported else index, placed, origins_of(seal)[0])
