"""The web site of a report."""
