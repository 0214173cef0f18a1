- CampaignStarted: {name: Rulings, rules: bolt-action, start: 2027-01-04}
- MapDrawn: {grid: square, columns: 4, rows: 3}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 12}
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 4}
- TerritoryClaimed: {id: c1, game: g1, player: Red, territories: [2, 3, 4, 5]}
- GameConfirmed: {game: g1, player: Blue}
- DisputeRaised: {id: d1, player: Blue, reason: I won, target: g1, set: {result: loss}}
- RulingMade: {id: r1, reason: The photo agrees, dispute: d1, by: Umpire}
- EventAmended: {target: g1, set: {result: loss}, reason: The photo agrees, ruling: r1}
- EventAmended: {target: c1, set: {territories: [2, 3]}, reason: The photo agrees, ruling: r1}
- DisputeRaised: {id: d2, player: Red, reason: It was a practice game, target: g1, void: true}
- RulingMade: {reason: It was not, dispute: d2}
- DisputeRaised:
    player: Red
    reason: My prize is missing
    events: [{event: BalanceAdjusted, player: Red, account: lp, amount: 5, reason: A prize}]
- RulingMade: {id: r3, reason: A bonus}
- BalanceAdjusted: {player: Red, account: lp, amount: 10, reason: A bonus, ruling: r3}
- EventVoided: {target: r3, reason: Overturned}
- PlayerRenamed: {player: Red, name: Zoë, aliases: [Z]}
