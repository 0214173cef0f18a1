"""Events in words: one entry, one game, or the history of one subject."""
