"""Events in words, and the history of one subject."""
