"""The tables of every campaign, and finding any table by name."""
