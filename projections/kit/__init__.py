"""What every projection is made with, and what a game supplies to be shown."""
