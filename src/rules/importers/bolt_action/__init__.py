"""The maps and rosters that this game takes in place of a journal."""

from ledger import Document, Draft, ReadOptions
from ledger.rulebook.documents import Reader
from rules.importers.maps import MAP_READERS
from rules.importers.rosters import roster_in


def read_company(document: Document, options: ReadOptions) -> list[Draft] | None:
    """A roster as CompanyFormed."""
    roster = roster_in(document, "Bolt Action")
    if roster is None:
        return None
    from rules.importers.bolt_action.company import company_of

    return [company_of(roster, options)]


READERS: tuple[Reader, ...] = (*MAP_READERS, read_company)
