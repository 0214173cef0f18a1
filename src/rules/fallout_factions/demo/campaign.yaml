# Four made-up crews, and a month of Thursdays.
- CampaignStarted: {name: The Battle for Boston, rules: fallout-factions, start: 2027-03-04}

- PlayerJoined:
    player: Lamplight
    faction: Survivors
    home_turf: Diamond City
    caps: 25
    control: {Diamond City: 2}
    models:
      - {name: Wick, role: champion, rating: 78, health: 3, natural_leader: true}
      - {name: Tallow, role: champion, rating: 56, health: 2}
      - {name: Flint, role: grunt, rating: 34}
      - {name: Ember, role: grunt, rating: 31}
      - {name: Moth, role: grunt, rating: 27}
      - {name: Cinder, role: grunt, rating: 27}
- PlayerJoined:
    player: Rust Gang
    faction: Raiders
    home_turf: Combat Zone
    caps: 15
    control: {Combat Zone: 2}
    models:
      - {name: Sprocket, role: champion, rating: 82, health: 3, natural_leader: true}
      - {name: Rivet, role: champion, rating: 58, health: 2}
      - {name: Tetanus, role: grunt, rating: 30}
      - {name: Hubcap, role: grunt, rating: 28}
      - {name: Fuse, role: grunt, rating: 26}
      - {name: Scrap, role: grunt, rating: 24}
- PlayerJoined:
    player: Ninth Patrol
    faction: Brotherhood of Steel
    home_turf: C.I.T. Ruins
    caps: 10
    control: {C.I.T. Ruins: 2}
    models:
      - {name: Anvil, role: champion, rating: 118, health: 4, natural_leader: true}
      - {name: Quill, role: champion, rating: 72, health: 2}
      - {name: Picket, role: grunt, rating: 44}
      - {name: Lantern, role: grunt, rating: 42}
      - {name: Bugle, role: grunt, rating: 40}
- PlayerJoined:
    player: Tower Mob
    faction: Super Mutants
    home_turf: Trinity Tower
    caps: 10
    control: {Trinity Tower: 2}
    models:
      - {name: Girder, role: champion, rating: 104, health: 4, natural_leader: true}
      - {name: Gristle, role: champion, rating: 70, health: 3}
      - {name: Lump, role: grunt, rating: 46, health: 2}
      - {name: Thud, role: grunt, rating: 44, health: 2}
      - {name: Hound, role: grunt, rating: 25}

# 4 March: first clashes, in the Wasteland.
- GameStarted: {id: g1, date: 2027-03-04, player: Lamplight, opponent: Rust Gang}
- GameEnded: {game: g1, winner: Rust Gang}
- IncomeCollected: {game: g1, player: Rust Gang, caps: 14, xp: 1}
- ModelInjured: {game: g1, player: Lamplight, model: Cinder, injury: Concussion, absent_for: 1}
- GameStarted: {id: g2, date: 2027-03-04, player: Ninth Patrol, opponent: Tower Mob}
- GameEnded: {game: g2}
- IncomeCollected: {game: g2, player: Ninth Patrol, caps: 8, parts: 1}
- StoryActionTaken: {player: Rust Gang, action: Scout, scouting: {Trinity Tower: 3}}
- StoryActionTaken: {player: Lamplight, action: Barter, caps: 12}
- StoryActionTaken: {player: Ninth Patrol, action: Scout, scouting: {Diamond City: 2}}
- StoryActionTaken: {player: Tower Mob, action: Barter, caps: 9}

# 11 March: a Kidnap, and a Sabotage that is recorded blow by blow.
- GameStarted: {id: g3, date: 2027-03-11, player: Ninth Patrol, opponent: Lamplight}
- LocationChosen: {game: g3, hits: {Ninth Patrol: 2, Lamplight: 1}, player: Ninth Patrol, location: Diamond City}
- ScenarioRolled: {game: g3, roll: 6, scouting: {Ninth Patrol: 2}}
- ScenarioChosen: {game: g3, player: Ninth Patrol, scenario: Kidnap}
- ChemsPurchased: {game: g3, player: Lamplight, rolls: [7], chems: {Stimpak: 2, Rad-X: 1}}
- CrewDeployed: {game: g3, player: Lamplight, forward: [Tallow, Flint, Moth]}
- ModelIncapacitated: {game: g3, player: Lamplight, model: Tallow}
- RoundStarted: {game: g3, round: 2}
- PloyUsed: {game: g3, player: Lamplight, ploy: Last Gasp Effort}
- ChemUsed: {game: g3, player: Lamplight, chem: Stimpak}
- RoundStarted: {game: g3, round: 3}
- ChampionKidnapped: {game: g3, model: Tallow, carrier: Picket}
- RoundStarted: {game: g3, round: 4}
- GameEnded: {game: g3, champions_out: 1}
- CaptiveResolved: {game: g3, model: Tallow, choice: ransom}
- StoryActionTaken: {player: Lamplight, action: Recuperate, model: Tallow, free: true}

- GameStarted: {id: g4, date: 2027-03-11, player: Rust Gang, opponent: Tower Mob}
- LocationChosen: {game: g4, hits: {Rust Gang: 3, Tower Mob: 0}, player: Rust Gang, location: Trinity Tower}
- ScenarioRolled: {game: g4, roll: 6, scouting: {Rust Gang: 2}}
- ScenarioChosen: {game: g4, player: Rust Gang, scenario: Sabotage}
- TokenPrimed: {game: g4, token: 1, model: Fuse}
- RoundStarted: {game: g4, round: 2}
- TokenDetonated: {game: g4, token: 1}
- TokenPrimed: {game: g4, token: 3, model: Rivet}
- ExplosivesTested: {game: g4, token: 3, hits: 1, model: Lump}
- RoundStarted: {game: g4, round: 3}
- ExplosivesTested: {id: last-test, game: g4, token: 3, hits: 1, model: Gristle}
- GameEnded: {game: g4}
- ModelInjured: {game: g4, player: Tower Mob, model: Hound, injury: Caught in the blast, dead: true}
- StoryActionTaken: {id: new-rifle, player: Rust Gang, action: Modify Weapon, model: Rivet, parts: -2, rating: 64}

# 18 March: two games of two events each.
- ModelRecruited: {date: 2027-03-18, player: Ninth Patrol, model: {name: Recruit, role: grunt, rating: 28}, caps: 28}
- GameStarted: {id: g5, date: 2027-03-18, player: Lamplight, opponent: Rust Gang, location: Combat Zone, scenario: Sabotage}
- GameEnded: {game: g5, primed: 2, detonated: 1}
- IncomeCollected: {game: g5, player: Lamplight, caps: 11, scouting: 1}
- GameStarted: {id: g6, date: 2027-03-18, player: Tower Mob, opponent: Ninth Patrol, location: C.I.T. Ruins, scenario: Kidnap}
- GameEnded: {game: g6, retreated: Tower Mob, champions_out: 1}
- ModelInjured: {game: g6, player: Tower Mob, model: Thud, injury: Broken Leg, absent_for: 2}
- CrewChanged: {player: Ninth Patrol, tier: 2}
- BalanceStated: {player: Lamplight, amount: 48}

# 25 March: this one is still being set up.
- GameStarted: {id: g7, date: 2027-03-25, player: Rust Gang, opponent: Ninth Patrol}
- LeaderNominated: {game: g7, player: Rust Gang, model: Sprocket}
- LeaderNominated: {game: g7, player: Ninth Patrol, model: Anvil}
- LocationChosen: {game: g7, hits: {Rust Gang: 2, Ninth Patrol: 1}, player: Rust Gang, location: C.I.T. Ruins}
- ScenarioRolled: {game: g7, roll: 3}
