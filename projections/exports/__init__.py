"""Writing files: the events, the tables, or a whole report."""
