"""An event-sourced ledger for tabletop wargame campaigns. It knows no game.

A game's rules are written with the names in `ledger.rulebook`.
"""

from ledger.engine.history import History, Receipt, Request
from ledger.engine.progress_bar import showing_progress
from ledger.engine.replay import Replay, Status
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
from ledger.files.command_words import fields_from_words
from ledger.files.contents import read_document
from ledger.files.journal import Journal, read_journal
from ledger.files.journal_text import journal_text
from ledger.installed import rule_set, rule_set_names
from ledger.ledger import Ledger
from ledger.outputs import write_plan
from ledger.rulebook.documents import Document, Draft, ReadOptions
from ledger.rulebook.events import (
    BalanceAdjusted,
    BalancesCarried,
    BalanceStated,
    CampaignStarted,
    DisputeRaised,
    EventAmended,
    EventVoided,
    GameArranged,
    GameCalledOff,
    GameConfirmed,
    OptionChanged,
    PlayerLeft,
    PlayerRenamed,
    RulingMade,
)
from ledger.rulebook.findings import Finding
from ledger.rulebook.suggestions import Suggestion
from ledger.season_opening import next_season, write_opening
from ledger.settings import option_changes
from ledger.sources import Verified, replay, verify, with_files, with_ruling
from ledger.starters import demo_steps, games_with_demos, lay_out_demo, write_starter
from ledger.store.addresses import without_passwords
from ledger.store.invitations import Invitations
from ledger.store.people import Person
from ledger.store.tokens import link_to
from ledger.values.commands import commands_for, parse_event
from ledger.values.descriptions import Field, fields_of, types_within
from ledger.values.event_fields import given_fields
from ledger.values.shell import command_line, quoted, unescaped
from ledger.write.entered import Entered, Files, Grant, TurnedDown
from ledger.write.held_writes import Release
from ledger.write.outcomes import Answer, Held, Outcome, Question, QuestionError, Refused, Stored
from ledger.write.proposal import Proposal
from ledger.write.take_backs import TakeBack, may_undo, taken_back_with
from ledger.write.today import as_of_today

__all__ = [
    # to read a campaign
    "replay", "Replay", "Status", "Finding", "History", "with_files", "with_ruling", "verify",
    "Verified", "Receipt", "rule_set", "rule_set_names",
    # to write
    "Ledger", "Entered", "Draft", "Files", "Grant", "TakeBack", "TurnedDown", "Outcome", "Stored",
    "Refused", "Question", "Answer", "Proposal", "Suggestion", "Person", "may_undo", "Invitations",
    "link_to", "Request", "Held", "Release", "taken_back_with", "as_of_today", "option_changes",
    # events of every campaign
    "CampaignStarted", "OptionChanged", "PlayerRenamed", "PlayerLeft", "BalanceAdjusted",
    "BalanceStated", "EventAmended", "EventVoided", "GameConfirmed", "DisputeRaised", "RulingMade",
    "GameArranged", "GameCalledOff", "BalancesCarried",
    # files and typed text
    "Document", "read_document", "ReadOptions", "read_journal", "Journal", "journal_text",
    "parse_event", "fields_from_words", "fields_of", "Field", "types_within", "given_fields",
    "write_starter", "write_plan", "games_with_demos", "lay_out_demo", "demo_steps",
    "next_season", "write_opening",
    # for a command of your own
    "commands_for", "command_line", "quoted", "unescaped", "without_passwords", "showing_progress",
    # errors
    "LedgerError", "MalformedError", "Problem", "RefusedError", "UnsettledError", "QuestionError",
    "ChangedFileError", "ForbiddenError", "UsageError", "KeyReusedError", "StoreError",
    "ConflictError", "BrokenChainError",
]  # fmt: skip
