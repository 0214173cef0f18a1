"""Matching a file with earlier imports, so that importing it again adds only what is new."""
