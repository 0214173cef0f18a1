"""Tables, findings, statements and differences as plain text. Nothing here prints it."""

from ledger.util.wording import in_words
from projections.text.differences import difference_text
from projections.text.due import due_journal, due_text
from projections.text.findings import changed_file_text, findings_text, tally
from projections.text.layout import fitted_to, paragraph
from projections.text.log import log_text, proposal_text
from projections.text.reconciling import reconciliation_text, verdict
from projections.text.reference import reference_text
from projections.text.rulings import policies_text, preview_text, ruling_text
from projections.text.statements import statement_text
from projections.text.tables import FORMATS, as_json, render
from projections.wording import printable

__all__ = [
    "FORMATS", "as_json", "changed_file_text", "difference_text", "due_journal", "due_text",
    "findings_text", "fitted_to", "in_words", "log_text", "paragraph", "policies_text",
    "preview_text", "printable", "proposal_text", "reconciliation_text", "reference_text", "render",
    "ruling_text", "statement_text", "tally", "verdict",
]  # fmt: skip
