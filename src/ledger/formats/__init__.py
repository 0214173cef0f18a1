"""File formats: from the bytes of YAML, JSON, CSV and xlsx to drafts of events."""
