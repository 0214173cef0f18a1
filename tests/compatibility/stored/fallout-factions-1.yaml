- CampaignStarted:
    name: Our campaign
    rules: fallout-factions
    start: 2027-01-04
    options:
      chem_prices: {Rad-X: 5, Psycho: 6, Nuka-Cola: 8, Stimpak: 9, Steady: 10, Jet: 15}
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
- GameStarted: {id: g1, date: 2027-01-05, player: Red, opponent: Blue}
- GameEnded: {game: g1, winner: Blue}
- StoryActionTaken: {player: Red, action: Scout, scouting: {Goodneighbor: 2}}
- GameStarted: {id: g2, date: 2027-01-12, player: Blue, opponent: Red, location: Diamond City, scenario: Kidnap}
- GameEnded: {game: g2, kidnapped: [Medic], champions_out: 1}
- CaptiveResolved: {game: g2, model: Medic, choice: ransom}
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
- CrewChanged: {player: Red, tier: 2}
- ModelRecruited: {player: Red, model: {name: Pup, role: grunt, rating: 20}, caps: 5}
- ModelChanged: {player: Red, model: Pup, rating: 35}
- ModelRemoved: {player: Red, model: Scout}
- GameStarted: {id: g4, player: Red, opponent: Blue, location: Goodneighbor, scenario: Kidnap}
- LeaderNominated: {game: g4, player: Red, model: Captain}
- BattlefieldSet: {game: g4, major_terrain: 4}
- ModelsSatOut: {game: g4, player: Blue, models: [Scavver]}
- ModelsRepositioned: {game: g4, player: Red, points: 1}
- CrewDeployed: {game: g4, player: Blue, forward: [Butcher]}
- ChemUsed: {game: g4, player: Red, chem: Stimpak}
- ModelIncapacitated: {game: g4, player: Blue, model: Butcher}
- PloyUsed: {game: g4, player: Blue, ploy: Last Gasp Effort}
- ChampionKidnapped: {game: g4, model: Butcher, carrier: Pup}
- GameEnded: {game: g4, champions_out: 1}
- ModelChanged: {player: Red, model: Pup, rating: 50}
- GameStarted: {id: g5, player: Red, opponent: Blue, location: Goodneighbor, scenario: Sabotage}
- ReputationRolledOff: {game: g5, loser: Red}
- RoundStarted: {game: g5, round: 2}
- ReinforcementsArrived: {game: g5, group: 1}
- OptionChanged: {option: retreat_loses, value: true}
- BalanceAdjusted: {id: prize, player: Red, account: caps, amount: 30, reason: Best painted, by: Umpire}
- BalanceAdjusted: {id: twice, player: Red, account: caps, amount: 30, reason: Best painted}
- EventVoided: {target: twice, reason: Entered twice}
- EventAmended: {target: prize, set: {amount: 40}, reason: The prize was 40}
- BalanceAdjusted: {player: Blue, account: caps, amount: -900, reason: Refused and kept}
- BalanceAdjusted: {player: Blue, account: caps, amount: -800, reason: A loan, waive: [balance.funds], note: Agreed}
- BalanceStated: {player: Red, account: caps, amount: 1, before: prize}
- PlayerLeft: {player: Blue}
