"""Small helpers that know nothing of events: names, wording, limits and progress."""
