"""Tables, findings, statements and differences as text for a terminal or a pipe."""
