"""An event-sourced ledger for tabletop wargame campaigns. It knows no game.

A game's rules are written with the names in `ledger.rulebook`.
"""

from ledger.engine.history import History, Origin, Receipt
from ledger.engine.replay import Replay, Status
from ledger.errors import (
    BrokenChainError,
    ChangedFileError,
    ConflictError,
    LedgerError,
    MalformedError,
    Problem,
    RefusedError,
    StoreError,
    UsageError,
)
from ledger.installed import rule_set, rule_set_names
from ledger.ledger import Ledger
from ledger.loading import Verified, replay, verify, with_files
from ledger.proposal import Proposal
from ledger.rulebook.events import (
    BalanceAdjusted,
    BalanceStated,
    CampaignStarted,
    Event,
    EventAmended,
    EventVoided,
    OptionChanged,
    PlayerLeft,
)
from ledger.rulebook.findings import Finding, Severity
from ledger.rulebook.readers import ReadOptions
from ledger.schema.journal import Journal, read_journal
from ledger.schema.journal_text import journal_text
from ledger.starters import write_starter

__all__ = [
    "BalanceAdjusted", "BalanceStated", "BrokenChainError", "CampaignStarted", "ChangedFileError",
    "ConflictError", "Event", "EventAmended", "EventVoided", "Finding", "History", "Journal",
    "Ledger", "LedgerError", "MalformedError", "OptionChanged", "Origin", "PlayerLeft", "Problem",
    "Proposal", "ReadOptions", "Receipt", "RefusedError", "Replay", "Severity", "Status",
    "StoreError", "UsageError", "Verified", "journal_text", "read_journal", "replay", "rule_set",
    "rule_set_names", "verify", "with_files", "write_starter",
]  # fmt: skip
