"""Forms: their controls, what they send, and how the outcome of their write is shown."""
