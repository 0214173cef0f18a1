"""Files: from their bytes to events and back, and matching one with earlier imports."""
