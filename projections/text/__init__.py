"""Tables, findings, statements and differences as plain text, to print or to save."""

from ledger.rulebook.english import in_words
from projections.kit.phrases import printable
from projections.text.club_text import club_audit_text
from projections.text.difference_text import difference_text
from projections.text.due_text import due_journal, due_text
from projections.text.findings_text import changed_file_text, findings_text, tally
from projections.text.log_text import log_text, proposal_text
from projections.text.preview_text import answers_text, preview_text, settlement_text
from projections.text.printouts import write_text
from projections.text.reconciliation_text import reconciliation_text, verdict
from projections.text.reference_text import reference_text
from projections.text.restoration_text import restoration_text
from projections.text.ruling_text import ruling_text
from projections.text.statement_text import statement_text
from projections.text.table_text import as_json, render, table_json
from projections.text.widths import fitted_to, paragraph

__all__ = [
    # to print a table
    "render", "as_json", "table_json",
    # to print a write
    "proposal_text", "preview_text", "settlement_text", "answers_text", "findings_text",
    "changed_file_text", "tally",
    # to print an audit
    "statement_text", "club_audit_text", "reconciliation_text", "verdict",
    # to print what a command does
    "log_text", "difference_text", "ruling_text", "due_text", "due_journal", "reference_text",
    "restoration_text", "write_text",
    # to fit text to a terminal
    "paragraph", "fitted_to", "printable", "in_words",
]  # fmt: skip
