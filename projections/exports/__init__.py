"""Writing the events or the tables to a file."""
