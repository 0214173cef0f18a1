"""A ruling: the events that make it up, its remedies, and what it leaves players owed."""
