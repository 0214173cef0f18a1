"""From files and typed text to checked events."""
