"""An event-sourced ledger for tabletop wargame campaigns. It knows no game.

A game's rules are written with the names in `ledger.rulebook`.
"""

from ledger.engine.history import History, Origin, Receipt, Request
from ledger.engine.replay import Replay, Status
from ledger.engine.rights import Person, as_request, local_time, may_undo
from ledger.errors import (
    BrokenChainError,
    ChangedFileError,
    ConflictError,
    ForbiddenError,
    KeyReusedError,
    LedgerError,
    MalformedError,
    Problem,
    RefusedError,
    StoreError,
    UnsettledError,
    UsageError,
)
from ledger.formats.documents import read_document
from ledger.installed import installed_importer, rule_set, rule_set_names
from ledger.invitations import Invitations, link_to
from ledger.ledger import Ledger
from ledger.loading import Verified, replay, verify, with_files, with_ruling
from ledger.proposal import Proposal
from ledger.rulebook.events import (
    BalanceAdjusted,
    BalanceStated,
    CampaignStarted,
    DisputeRaised,
    Event,
    EventAmended,
    EventVoided,
    GameConfirmed,
    OptionChanged,
    PlayerLeft,
    PlayerRenamed,
    RulingMade,
)
from ledger.rulebook.findings import Finding, Severity
from ledger.rulebook.readers import ReadOptions
from ledger.rulebook.suggestions import Suggestion
from ledger.saving import write_plan, write_text
from ledger.schema.descriptions import Field, fields_of, types_within
from ledger.schema.journal import Journal, read_journal
from ledger.schema.journal_text import journal_text
from ledger.schema.shapes import given_fields
from ledger.schema.shell import command_line, quoted, unescaped
from ledger.schema.words import commands_for, fields_from_words, parse_event
from ledger.starters import demo_steps, lay_out_demo, write_starter
from ledger.store.addresses import without_passwords
from ledger.util.progress import showing_progress

__all__ = [
    "BalanceAdjusted", "BalanceStated", "BrokenChainError", "CampaignStarted", "ChangedFileError",
    "ConflictError", "DisputeRaised", "Event", "EventAmended", "EventVoided", "Field", "Finding",
    "ForbiddenError", "GameConfirmed", "History", "Invitations", "Journal", "KeyReusedError",
    "Ledger", "LedgerError", "MalformedError", "OptionChanged", "Origin", "Person", "PlayerLeft",
    "PlayerRenamed", "Problem", "Proposal", "ReadOptions", "Receipt", "RefusedError", "Replay",
    "Request", "RulingMade", "Severity", "Status", "StoreError", "Suggestion", "UnsettledError",
    "UsageError", "Verified", "as_request", "command_line", "commands_for", "demo_steps",
    "fields_from_words", "fields_of", "given_fields", "installed_importer", "journal_text",
    "lay_out_demo", "link_to", "local_time", "may_undo", "parse_event", "quoted", "read_document",
    "read_journal", "replay", "rule_set", "rule_set_names", "showing_progress", "types_within",
    "unescaped", "verify", "with_files", "with_ruling", "without_passwords", "write_plan",
    "write_starter", "write_text",
]  # fmt: skip
