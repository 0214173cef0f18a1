"""Tables as typed rows: those of every campaign, and what a game supplies of its own."""
