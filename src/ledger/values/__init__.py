"""From typed text to fields and back, and what the fields of an event say about themselves."""
