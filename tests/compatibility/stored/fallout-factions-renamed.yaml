- CampaignStarted: {name: Renamed, rules: fallout-factions, start: 2027-01-04}
- PlayerJoined: {player: Red, games_played: 1, models: [{name: Boss, role: champion, rating: 90}]}
- PlayerJoined:
    player: Blue
    games_played: 1
    home_turf: Goodneighbor
    models: [{name: Doc, role: champion, rating: 80}]
- ModelRenamed: {player: Blue, model: Doc, name: Bones}
- GameStarted: {id: g1, player: Blue, opponent: Red, location: Goodneighbor, scenario: Kidnap, defends: true}
- GameEnded: {game: g1, kidnapped: [Doc]}
- CaptiveResolved: {game: g1, model: Bones, choice: ransom}
