"""Companies: the rosters that a player may keep in the ledger. Land and LP work without one."""
