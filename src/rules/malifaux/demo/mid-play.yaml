# Another first turn, with its missions flipped and nobody seated yet.
- TurnStarted:
    date: 2026-09-07
    missions:
      - {story: 4 of Rams, schemes: [2 of Crows, 9 of Masks], loot: 8 of Tomes}
      - {story: Queen of Tomes, schemes: [5 of Rams, 7 of Crows], loot: Red Joker}
      - {story: 10 of Masks, schemes: [Ace of Tomes, 6 of Rams], loot: 3 of Crows}
