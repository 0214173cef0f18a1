- CampaignStarted: {name: Rulings, rules: fallout-factions, start: 2027-01-04}
- PlayerJoined: {player: Red, games_played: 1, models: [{name: Boss, role: champion, rating: 40}]}
- PlayerJoined: {player: Blue, games_played: 1, models: [{name: Chief, role: champion, rating: 40}]}
- GameStarted: {id: g1, player: Red, opponent: Blue, location: Wasteland, scenario: Skirmish}
- GameEnded: {id: e1, game: g1, winner: Red}
- GameConfirmed: {game: g1, player: Blue}
- DisputeRaised: {id: d1, player: Blue, reason: I won, target: e1, set: {winner: Blue}}
- RulingMade: {id: r1, reason: The photo agrees, dispute: d1, by: Umpire}
- EventAmended: {target: e1, set: {winner: Blue}, reason: The photo agrees, ruling: r1}
- DisputeRaised: {id: d2, player: Red, reason: It was a practice game, target: g1, void: true}
- RulingMade: {reason: It was not, dispute: d2}
- DisputeRaised:
    player: Red
    reason: My prize is missing
    events: [{event: BalanceAdjusted, player: Red, account: caps, amount: 5, reason: A prize}]
- RulingMade: {id: r3, reason: A bonus}
- BalanceAdjusted: {player: Red, account: caps, amount: 10, reason: A bonus, ruling: r3}
- EventVoided: {target: r3, reason: Overturned}
- PlayerRenamed: {player: Red, name: Zoë, aliases: [Z]}
