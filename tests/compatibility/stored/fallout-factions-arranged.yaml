# Format 3: arranged games and a rematch.
- CampaignStarted: {name: Arranged, rules: fallout-factions, start: 2027-01-04}
- PlayerJoined: {player: Red, models: [{name: Boss, role: champion, rating: 90, natural_leader: true}]}
- PlayerJoined: {player: Blue, models: [{name: Chief, role: champion, rating: 80, natural_leader: true}]}
- GameArranged: {player: Red, opponent: Blue, day: 2027-01-05}
- GameCalledOff: {player: Blue, opponent: Red}
- GameStarted: {id: g1, player: Red, opponent: Blue}
- GameEnded: {game: g1, winner: Red}
- GameStarted: {id: g2, player: Blue, opponent: Red, location: Wasteland, scenario: Skirmish, rematch: true}
- GameEnded: {game: g2, winner: Red}
