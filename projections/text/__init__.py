"""Tables, findings, statements and differences as plain text. Nothing here prints it."""

from ledger.rulebook.english import in_words
from projections.kit.phrases import printable
from projections.text.difference_text import difference_text
from projections.text.due_text import due_journal, due_text
from projections.text.findings_text import changed_file_text, findings_text, tally
from projections.text.log_text import log_text, proposal_text
from projections.text.preview_text import answers_text, preview_text, settlement_text
from projections.text.reconciliation_text import reconciliation_text, verdict
from projections.text.reference_text import reference_text
from projections.text.ruling_text import ruling_text
from projections.text.statement_text import statement_text
from projections.text.table_text import as_json, render
from projections.text.widths import fitted_to, paragraph

__all__ = [
    "answers_text", "as_json", "changed_file_text", "difference_text", "due_journal", "due_text",
    "findings_text", "fitted_to", "in_words", "log_text", "paragraph", "preview_text", "printable",
    "proposal_text", "reconciliation_text", "reference_text", "render", "ruling_text",
    "settlement_text", "statement_text", "tally", "verdict",
]  # fmt: skip
