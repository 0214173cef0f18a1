- CampaignStarted: {name: Renamed, rules: bolt-action, start: 2027-01-04}
- MapDrawn: {grid: square, columns: 3, rows: 1}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 3}
- CompanyFormed:
    player: Red
    units: [{name: Rifles, kind: squad, quality: regular, cost: 50, men: 5}]
    waive: [company.hq]
    note: A small Company
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
- ExperienceEarned: {game: g1, player: Red, unit: Rifles, assault_kills: 1}
- UnitRenamed: {player: Red, unit: Rifles, name: Tigers}
- CasualtyRolled: {game: g1, player: Red, unit: Rifles, rolls: [1]}
