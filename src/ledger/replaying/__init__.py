"""From recorded events to aggregates, findings and effects."""
