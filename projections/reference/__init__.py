"""What a rule set declares, as rows and as JSON Schema."""
