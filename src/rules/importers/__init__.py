"""Parsers that turn maps, army rosters and result posts into events."""
