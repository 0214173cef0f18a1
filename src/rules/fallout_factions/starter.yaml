# A Fallout: Factions campaign. Change these entries to suit your club, and add yours below.
#   campaign check FILE                 lists what the rules refuse
#   campaign show FILE games            is the card to play from, with the step that comes next
#   campaign import club.db FILE        keeps it in a ledger; import again as it grows
#   campaign rules fallout-factions     lists every event, field, rule and option

- CampaignStarted:
    name: Our campaign
    rules: fallout-factions
    start: 2027-01-04
    options:
      # These prices are from fan-made lists. Check them against your book.
      chem_prices: {Rad-X: 5, Psycho: 6, Nuka-Cola: 8, Stimpak: 9, Steady: 10, Jet: 15}

# A crew in mid-campaign may also give its tier, games_played, parts, xp, control and scouting.
- PlayerJoined:
    player: Red
    home_turf: Diamond City
    caps: 20
    models:
      - {name: Captain, role: champion, rating: 90, health: 3, natural_leader: true}
      - {name: Medic, role: champion, rating: 60, health: 2}
      - {name: Scout, role: grunt, rating: 35}
      - {name: Rifleman, role: grunt, rating: 40}
- PlayerJoined:
    player: Blue
    home_turf: Goodneighbor
    caps: 20
    models:
      - {name: Boss, role: champion, rating: 95, health: 3, natural_leader: true}
      - {name: Butcher, role: champion, rating: 70, health: 2}
      - {name: Scavver, role: grunt, rating: 30}
      - {name: Bruiser, role: grunt, rating: 45, health: 2}

# A crew's first game is always a Skirmish in the Wasteland. With no winner, it is a draw.
- GameStarted: {id: g1, date: 2027-01-05, player: Red, opponent: Blue}
- GameEnded: {game: g1, winner: Blue}

# Income, injuries and the Story Phase are entered as they happened, with signed changes.
- IncomeCollected: {game: g1, player: Blue, caps: 15, parts: 2}
- ModelInjured: {game: g1, player: Red, model: Rifleman, injury: Broken Arm, absent_for: 1}
- StoryActionTaken: {player: Red, action: Scout, scouting: {Goodneighbor: 2}}
- StoryActionTaken: {player: Blue, action: Modify Weapon, model: Butcher, parts: -2, rating: 75}

# Two events are enough for a game. `player` attacks, and the figures give the winner.
- GameStarted: {id: g2, date: 2027-01-12, player: Blue, opponent: Red, location: Diamond City, scenario: Kidnap}
- GameEnded: {game: g2, kidnapped: [Medic], champions_out: 1}
- CaptiveResolved: {game: g2, model: Medic, choice: ransom}

# Or record as many of the steps as you like, and each is checked.
- GameStarted: {id: g3, date: 2027-01-19, player: Red, opponent: Blue}
- LocationChosen: {game: g3, hits: {Red: 2, Blue: 1}, player: Red, location: Goodneighbor}
- ScenarioRolled: {game: g3, roll: 5, scouting: {Red: 1}}
- ScenarioChosen: {game: g3, player: Red, scenario: Sabotage}
- ChemsPurchased: {game: g3, player: Red, rolls: [4], chems: {Stimpak: 1}}
- TokenPrimed: {game: g3, token: 1, model: Scout}
- TokenPrimed: {game: g3, token: 2}
- RoundStarted: {game: g3, round: 2}
- TokenDetonated: {game: g3, token: 1}
- ExplosivesTested: {game: g3, token: 2, hits: 1}
- GameEnded: {game: g3}

# When you call time, the most Control wins.
# - CampaignEnded: {}
