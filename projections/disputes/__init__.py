"""What a correction changes, and why."""
