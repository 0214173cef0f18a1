"""The pages that deserve more than a form. Each game names its own in an entry point."""
