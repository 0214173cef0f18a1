"""Showing what a write would do, and getting the organiser's agreement to it."""

from dataclasses import dataclass

from ledger import LedgerError, Proposal
from projections.disputes.differences import preview
from projections.text.differences import difference_text
from projections.text.findings import findings_text
from projections.text.log import proposal_text
from projections.text.streams import confirmed, print_data, print_note


class DeclinedError(LedgerError):
    """The write was refused, or not agreed."""


@dataclass(frozen=True, kw_only=True)
class Consent:
    dry_run: bool
    yes: bool
    by: str | None
    keep_refused: bool = False

    def agrees(self, proposal: Proposal, *, always_ask: bool) -> bool:
        """Asks if the write changes the past. False is a dry run. Raises DeclinedError."""
        # Worded first, so that the one replay serves for the effects and the findings.
        wording = proposal_text(proposal)
        name = proposal.after.history.as_argument
        if not self.keep_refused and (refusals := proposal.refusals):
            print_note(findings_text(proposal.after, refusals, name, proposal.positions.start - 1))
            for remark in proposal.remarks:
                print_note(remark)
            keep = (
                " --keep-refused stores them all the same, as evidence. To edit a map or a "
                "roster, `campaign convert` writes it as a journal."
            )
            raise DeclinedError(f"\nNothing was stored.{keep if proposal.imported else ''}")
        print_data(wording)
        if difference := preview(proposal):
            print_data(f"\n{difference_text(difference, name)}\n")
        if self.dry_run:
            print_note("This was a dry run. Nothing was stored.")
            return False
        must_ask = proposal.positions and (difference or always_ask) and not self.yes
        if must_ask and not confirmed("Store this?"):
            raise DeclinedError("Nothing was stored. --yes agrees without being asked.")
        return True
