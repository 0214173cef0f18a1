# Another week 2, just begun. Baker has a game to confirm and land to claim.
- GamePlayed:
    {id: g4, date: 2026-09-14, player: Wolfpack, opponent: Baker, result: loss, roll: 4, points: 750,
     by: Wolfpack}
- TerritoryClaimed: {game: g4, player: Wolfpack, territories: [5, 7], by: Wolfpack}
