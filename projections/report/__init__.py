"""The report: its site, its pictures and its bulletin."""
