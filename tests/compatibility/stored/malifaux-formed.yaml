# Format 3: a crew that is given after joining, and a renamed model.
- CampaignStarted: {name: Formed, rules: malifaux, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 3, rows: 2}
- PlayerJoined: {player: Red, base: 1}
- PlayerJoined: {player: Blue, base: 3}
- CrewFormed: {player: Red, faction: Guild, leader: Boss, leader_cache: 3, models: [{name: Thug, cost: 5}]}
- CrewHired: {player: Red, opponent: Blue, models: [Thug]}
- ModelRenamed: {player: Red, model: Thug, name: Tough}
