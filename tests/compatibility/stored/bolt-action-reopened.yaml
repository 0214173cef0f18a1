- CampaignStarted: {name: Reopened, rules: bolt-action, start: 2019-05-13}
- MapDrawn:
    grid: square
    columns: 10
    rows: 5
    features: {city: [35], port: [21, 22, 23], airbase: [31, 32], depot: [24]}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 10}
- PlayerJoined: {player: Green, capital: 41}
- PlayerJoined: {player: Gold, capital: 50}

- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 2}
- WeekClosed: {week: 1}
- ClaimReopened: {game: g1, player: Red, amount: 1}
- TerritoryClaimed: {game: g1, player: Red, territories: [2]}
