- CampaignStarted: {name: A round, rules: fallout-factions, start: 2027-01-04, options: {story_actions: 1}}
- PlayerJoined:
    player: Red
    games_played: 1
    models:
      - {name: Boss, role: champion, rating: 90, natural_leader: true}
      - {name: Pup, role: grunt, rating: 30}
      - {name: Scout, role: grunt, rating: 35}
- PlayerJoined:
    player: Blue
    games_played: 1
    control: {Goodneighbor: 1}
    models:
      - {name: Chief, role: champion, rating: 80, natural_leader: true}
      - {name: Runt, role: grunt, rating: 25}
- GameStarted: {id: g1, player: Red, opponent: Blue, location: Goodneighbor}
- ScenarioRolled: {game: g1, roll: 6}
- ScenarioChosen: {game: g1, player: Red, scenario: Sabotage, waive: [scenario.chooser], note: Agreed}
- GameEnded: {game: g1, primed: 3}
- IncomeCollected: {game: g1, player: Red, caps: 25, parts: 2, xp: 1, control: 1, scouting: 2}
- ModelInjured: {game: g1, player: Red, model: Pup, injury: Broken Leg, absent_for: 1, rating: 28}
- ModelInjured: {game: g1, player: Red, model: Scout, absent_for: 3}
- ModelInjured: {game: g1, player: Blue, model: Runt, dead: true}
- StoryActionTaken: {player: Red, action: Modify Weapon, model: Boss, parts: -2, rating: 95, health: 2}
- GameStarted: {id: g2, player: Blue, opponent: Red, location: Wasteland, scenario: Skirmish}
- GameEnded: {game: g2, winner: Blue}
- CampaignEnded: {}
