"""Statements, and comparing one with a player's own sheet."""
