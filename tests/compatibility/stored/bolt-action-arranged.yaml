# Format 3: arranged games, a rematch, and dice that the ledger rolled.
- CampaignStarted: {name: Arranged, rules: bolt-action, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 5, rows: 3}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 5}
- PlayerJoined: {player: Green, capital: 13}
- CompanyFormed:
    player: Red
    waive: [company.hq]
    note: A small one
    units: [{name: Rifles, kind: squad, quality: regular, cost: 50, men: 5, max_men: 10}]
- GameArranged: {player: Red, opponent: Green, day: 2019-05-15}
- GameCalledOff: {player: Green, opponent: Red}
- GameArranged: {player: Red, opponent: Blue, day: 2019-05-14, points: 500, opponent_hired_by: Green}
- GamePlayed: {id: g1, date: 2019-05-14, player: Red, opponent: Blue, result: win, roll: 3, opponent_hired_by: Green}
- GamePlayed: {id: g2, date: 2019-05-14, player: Red, opponent: Blue, result: win, roll: 3, rematch: true}
- ModelsReplaced: {player: Red, unit: Rifles, men: 1, rolled_by: the ledger}
- RecruitRolled:
    player: Red
    unit: {name: Scouts, kind: squad, quality: regular, cost: 50, men: 5}
    roll: 6
    quality_roll: 5
    rolled_by: the ledger
