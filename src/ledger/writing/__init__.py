"""Opening a ledger or journal, and adding to a ledger."""
