"""From text and drafts to typed events, and what the fields of an event say about themselves."""
