# Format 3: a roster that is given after joining.
- CampaignStarted: {name: Formed, rules: fallout-factions, start: 2019-05-13}
- PlayerJoined: {player: Red}
- CrewFormed: {player: Red, faction: Raiders, home_turf: Goodneighbor, models: [{name: Ace, role: champion, rating: 50}]}
