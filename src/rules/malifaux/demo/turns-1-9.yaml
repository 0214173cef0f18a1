# Turns 1 to 9. Five players need three missions, so each turn one of them has a bye.
# Each game takes the mission that its two players picked.

- TurnStarted:
    id: t1
    date: 2026-09-07
    missions:
      - {story: 8M, schemes: [5R, 1T], loot: 10R}
      - {story: 1R, schemes: [3C, 11T], loot: 13T}
      - {story: 10C, schemes: [8T, 6M], loot: 2C}
- PickOrderChosen: {player: Ash Court, picks: first}
- MissionPicked: {player: Ash Court, mission: 2}
- MissionPicked: {player: Brass Choir, mission: 2}
- MissionPicked: {player: Candle Gang, mission: 1}
- MissionPicked: {player: Dredge Union, mission: 1}
- MissionPicked: {player: Ember Ring, mission: 3}
- CrewHired:
    player: Ash Court
    opponent: Brass Choir
    models: [Bailiff, Duellist, Footman x2, Sweep x2, Signet Ring]
    cache: 4
- CrewHired:
    player: Brass Choir
    opponent: Ash Court
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 4
- GamePlayed: {id: g1, date: 2026-09-09, player: Ash Court, opponent: Brass Choir, result: win}
- TerritoryClaimed: {id: c1, game: g1, player: Ash Court, territories: [Slag Hill]}
- CrewHired:
    player: Dredge Union
    opponent: Candle Gang
    models: [Diving Suit, Harpooner, Bargee x2, Mudlark x3]
    cache: 3
- CrewHired:
    player: Candle Gang
    opponent: Dredge Union
    models: [Effigy, Snuffer, Lamplighter, Mourner x2, Taper, Black Wick]
    cache: 3
- GamePlayed: {id: g2, date: 2026-09-10, player: Dredge Union, opponent: Candle Gang, result: win}
- TerritoryClaimed: {id: c2, game: g2, player: Dredge Union, territories: [Eel Wharf]}

- TurnStarted:
    id: t2
    date: 2026-09-14
    missions:
      - {story: 4R, schemes: [2M, 10T], loot: 9R}
      - {story: 11T, schemes: [5C, 5M], loot: 11M}
      - {story: 13R, schemes: [7R, 8T], loot: 9C}
- PickOrderChosen: {player: Brass Choir, picks: first}
- MissionPicked: {player: Brass Choir, mission: 2}
- MissionPicked: {player: Candle Gang, mission: 2}
- MissionPicked: {player: Ember Ring, mission: 1}
- MissionPicked: {player: Ash Court, mission: 1}
- MissionPicked: {player: Dredge Union, mission: 3}
- CrewHired:
    player: Ember Ring
    opponent: Ash Court
    models: [Bouncer, Fire Eater, Card Sharp, Runner x2, Lookout, Loaded Dice]
    cache: 3
- CrewHired:
    player: Ash Court
    opponent: Ember Ring
    models: [Bailiff, Duellist, Footman x2, Sweep x2, Signet Ring]
    cache: 4
- GamePlayed: {id: g3, date: 2026-09-16, player: Ash Court, opponent: Ember Ring, result: loss}
- TerritoryClaimed: {id: c3, game: g3, player: Ember Ring, territories: [Velvet Row]}
- CrewHired:
    player: Brass Choir
    opponent: Candle Gang
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 4
- CrewHired:
    player: Candle Gang
    opponent: Brass Choir
    models: [Effigy, Snuffer, Lamplighter, Mourner x2, Taper, Black Wick]
    cache: 3
- GamePlayed: {id: g4, date: 2026-09-17, player: Brass Choir, opponent: Candle Gang, result: win}
- TerritoryClaimed: {id: c4, game: g4, player: Brass Choir, territories: [Bleak Seam]}

- TurnStarted:
    id: t3
    date: 2026-09-21
    missions:
      - {story: 5C, schemes: [8R, 8M], loot: 4R}
      - {story: 3M, schemes: [1C, 12R], loot: Red Joker}
      - {story: 9T, schemes: [2M, 5R], loot: 11M}
- PickOrderChosen: {player: Candle Gang, picks: last}
- MissionPicked: {player: Ash Court, mission: 1}
- MissionPicked: {player: Brass Choir, mission: 3}
- MissionPicked: {player: Dredge Union, mission: 1}
- MissionPicked: {player: Ember Ring, mission: 2}
- MissionPicked: {player: Candle Gang, mission: 2}
- CrewHired:
    player: Ash Court
    opponent: Dredge Union
    models: [Bailiff, Duellist, Footman x2, Sweep x2, Signet Ring]
    cache: 4
- CrewHired:
    player: Dredge Union
    opponent: Ash Court
    models: [Diving Suit, Harpooner, Bargee x2, Mudlark x3]
    cache: 3
- GamePlayed: {id: g5, date: 2026-09-23, player: Ash Court, opponent: Dredge Union, result: win}
- TerritoryClaimed: {id: c5, game: g5, player: Ash Court, territories: [Deep Adit]}
- ModelsAdded:
    player: Ash Court
    models: [{name: Executioner, cost: 13}, {name: Herald, cost: 7}, {name: Writ, cost: 2}]
- CrewHired:
    player: Candle Gang
    opponent: Ember Ring
    models: [Effigy, Snuffer, Lamplighter, Mourner x2, Taper, Black Wick]
    cache: 2
- CrewHired:
    player: Ember Ring
    opponent: Candle Gang
    models: [Bouncer, Fire Eater, Card Sharp, Runner x2, Lookout, Loaded Dice]
    cache: 4
- GamePlayed: {id: g6, date: 2026-09-24, player: Ember Ring, opponent: Candle Gang, result: loss}
- TerritoryClaimed: {id: c6, game: g6, player: Candle Gang, territories: [Salt Quay]}
- LootChosen: {player: Candle Gang, loot: Fated}

- TurnStarted:
    id: t4
    date: 2026-09-28
    missions:
      - {story: 10R, schemes: [2M, 11M], loot: 1C}
      - {story: 12C, schemes: [6M, 12R], loot: 3M}
      - {story: 8M, schemes: [10C, 1M], loot: 10M}
- PickOrderChosen: {player: Candle Gang, picks: first}
- MissionPicked: {player: Candle Gang, mission: 1}
- MissionPicked: {player: Brass Choir, mission: 2}
- MissionPicked: {player: Dredge Union, mission: 2}
- MissionPicked: {player: Ember Ring, mission: 1}
- MissionPicked: {player: Ash Court, mission: 3}
- CrewHired:
    player: Dredge Union
    opponent: Brass Choir
    models: [Diving Suit, Harpooner, Bargee x2, Mudlark x3]
    cache: 3
- CrewHired:
    player: Brass Choir
    opponent: Dredge Union
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 4
- GamePlayed: {id: g7, date: 2026-09-30, player: Dredge Union, opponent: Brass Choir, result: win}
- TerritoryClaimed: {id: c7, game: g7, player: Dredge Union, territories: [Long Pier]}
- ModelsAdded:
    player: Dredge Union
    models: [{name: Bilge Rat, cost: 3}, {name: Steam Crane, cost: 14}, {name: Pilot, cost: 8}]
- CrewHired:
    player: Ember Ring
    opponent: Candle Gang
    models: [Bouncer, Fire Eater, Card Sharp, Runner x2, Lookout, Loaded Dice]
    cache: 4
- CrewHired:
    player: Candle Gang
    opponent: Ember Ring
    models: [Effigy, Snuffer, Lamplighter, Mourner x2, Taper, Black Wick]
    cache: 3
- GamePlayed: {id: g8, date: 2026-10-01, player: Ember Ring, opponent: Candle Gang, result: win}
- TerritoryClaimed: {id: c8, game: g8, player: Ember Ring, territories: [Dice Alley]}
- ModelsAdded:
    player: Ember Ring
    models: [{name: Tout, cost: 4}, {name: Salamander, cost: 12}, {name: Knife Thrower, cost: 8}]

- TurnStarted:
    id: t5
    date: 2026-10-05
    missions:
      - {story: 13M, schemes: [13R, 9M], loot: 8R}
      - {story: 5C, schemes: [13T, 10C], loot: 13C}
      - {story: 2R, schemes: [5T, 6M], loot: 8T}
- PickOrderChosen: {player: Brass Choir, picks: first}
- MissionPicked: {player: Brass Choir, mission: 3}
- MissionPicked: {player: Candle Gang, mission: 2}
- MissionPicked: {player: Ash Court, mission: 1}
- MissionPicked: {player: Dredge Union, mission: 3}
- MissionPicked: {player: Ember Ring, mission: 1}
- CrewHired:
    player: Ash Court
    opponent: Ember Ring
    models: [Executioner, Herald, Writ, Bailiff, Duellist, Sweep]
    cache: 1
- CrewHired:
    player: Ember Ring
    opponent: Ash Court
    models: [Salamander, Knife Thrower, Tout, Bouncer, Fire Eater, Loaded Dice]
    cache: 3
- GamePlayed: {id: g9, date: 2026-10-07, player: Ember Ring, opponent: Ash Court, result: loss}
- TerritoryClaimed: {id: c9, game: g9, player: Ash Court, territories: [Gin Steps]}
- CrewHired:
    player: Brass Choir
    opponent: Dredge Union
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 4
- CrewHired:
    player: Dredge Union
    opponent: Brass Choir
    models: [Steam Crane, Pilot, Bilge Rat, Diving Suit, Harpooner]
    cache: 4
- GamePlayed: {id: g10, date: 2026-10-08, player: Brass Choir, opponent: Dredge Union, result: draw}

- TurnStarted:
    id: t6
    date: 2026-10-12
    missions:
      - {story: 9C, schemes: [1C, 3M], loot: 6T}
      - {story: 13R, schemes: [3C, 12T], loot: Black Joker}
      - {story: 5T, schemes: [12R, 9R], loot: 2R}
- PickOrderChosen: {player: Candle Gang, picks: last}
- MissionPicked: {player: Ash Court, mission: 2}
- MissionPicked: {player: Dredge Union, mission: 3}
- MissionPicked: {player: Ember Ring, mission: 1}
- MissionPicked: {player: Brass Choir, mission: 2}
- MissionPicked: {player: Candle Gang, mission: 3}
- CrewHired:
    player: Brass Choir
    opponent: Ash Court
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 3
- CrewHired:
    player: Ash Court
    opponent: Brass Choir
    models: [Executioner, Herald, Writ, Bailiff, Duellist, Sweep]
    cache: 1
- GamePlayed: {id: g11, date: 2026-10-14, player: Brass Choir, opponent: Ash Court, result: win}
- TerritoryClaimed: {id: c11, game: g11, player: Brass Choir, territories: [Rook Cross]}
- CrewHired:
    player: Candle Gang
    opponent: Dredge Union
    models: [Effigy, Snuffer, Lamplighter, Mourner x2, Taper, Black Wick]
    cache: 2
- CrewHired:
    player: Dredge Union
    opponent: Candle Gang
    models: [Steam Crane, Pilot, Bilge Rat, Diving Suit, Harpooner]
    cache: 4
- GamePlayed: {id: g12, date: 2026-10-15, player: Dredge Union, opponent: Candle Gang, result: loss}
- TerritoryClaimed: {id: c12, game: g12, player: Candle Gang, territories: [Long Pier]}
- ModelsAdded:
    player: Candle Gang
    models: [{name: Wax Giant, cost: 15}, {name: Undertaker, cost: 9}]

- TurnStarted:
    id: t7
    date: 2026-10-19
    missions:
      - {story: 11C, schemes: [12C, 9T], loot: 13R}
      - {story: 2T, schemes: [11M, 6M], loot: 2M}
      - {story: 10T, schemes: [1T, 13T], loot: 1M}
- PickOrderChosen: {player: Dredge Union, picks: first}
- MissionPicked: {player: Dredge Union, mission: 2}
- MissionPicked: {player: Brass Choir, mission: 3}
- MissionPicked: {player: Candle Gang, mission: 1}
- MissionPicked: {player: Ember Ring, mission: 3}
- MissionPicked: {player: Ash Court, mission: 1}
- CrewHired:
    player: Ash Court
    opponent: Candle Gang
    models: [Executioner, Herald, Writ, Bailiff, Duellist, Sweep]
    cache: 1
- CrewHired:
    player: Candle Gang
    opponent: Ash Court
    models: [Wax Giant, Undertaker, Effigy, Snuffer, Taper]
    cache: 2
- GamePlayed: {id: g13, date: 2026-10-21, player: Ash Court, opponent: Candle Gang, result: win}
- TerritoryClaimed: {id: c13, game: g13, player: Ash Court, territories: [Anvil Yard]}
- CrewHired:
    player: Ember Ring
    opponent: Brass Choir
    models: [Salamander, Knife Thrower, Tout, Bouncer, Fire Eater, Loaded Dice]
    cache: 3
- CrewHired:
    player: Brass Choir
    opponent: Ember Ring
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 4
- GamePlayed: {id: g14, date: 2026-10-22, player: Ember Ring, opponent: Brass Choir, result: win}
- TerritoryClaimed: {id: c14, game: g14, player: Ember Ring, territories: [Penny Court]}

- TurnStarted:
    id: t8
    date: 2026-10-26
    missions:
      - {story: 6M, schemes: [12R, 6C], loot: 4T}
      - {story: 7M, schemes: [11M, 1M], loot: 13R}
      - {story: 6T, schemes: [3R, 13C], loot: 1C}
- PickOrderChosen: {player: Dredge Union, picks: last}
- MissionPicked: {player: Ash Court, mission: 1}
- MissionPicked: {player: Ember Ring, mission: 1}
- MissionPicked: {player: Brass Choir, mission: 3}
- MissionPicked: {player: Candle Gang, mission: 2}
- MissionPicked: {player: Dredge Union, mission: 2}
- CrewHired:
    player: Ash Court
    opponent: Ember Ring
    models: [Executioner, Herald, Writ, Bailiff, Duellist, Sweep]
    cache: 1
- CrewHired:
    player: Ember Ring
    opponent: Ash Court
    models: [Salamander, Knife Thrower, Tout, Bouncer, Fire Eater, Loaded Dice]
    cache: 3
- GamePlayed: {id: g15, date: 2026-10-28, player: Ember Ring, opponent: Ash Court, result: loss}
- TerritoryClaimed: {id: c15, game: g15, player: Ash Court, territories: [Velvet Row]}
- ModelsAdded:
    player: Ash Court
    models: [{name: Champion, cost: 15}, {name: Physician, cost: 8}]
- CrewHired:
    player: Dredge Union
    opponent: Candle Gang
    models: [Bilge Rat, Diving Suit, Harpooner, Bargee x2, Mudlark x2]
    cache: 4
- CrewHired:
    player: Candle Gang
    opponent: Dredge Union
    models: [Wax Giant, Undertaker, Effigy, Snuffer, Taper]
    cache: 2
- GamePlayed: {id: g16, date: 2026-10-29, player: Dredge Union, opponent: Candle Gang, result: win}
- TerritoryClaimed: {id: c16, game: g16, player: Dredge Union, territories: [Long Pier]}

- TurnStarted:
    id: t9
    date: 2026-11-02
    missions:
      - {story: 12R, schemes: [9T, 8T], loot: 13C}
      - {story: 4C, schemes: [11C, 7R], loot: 8M}
      - {story: 3C, schemes: [8C, 1R], loot: 9C}
- PickOrderChosen: {player: Candle Gang, picks: first}
- MissionPicked: {player: Candle Gang, mission: 3}
- MissionPicked: {player: Brass Choir, mission: 2}
- MissionPicked: {player: Dredge Union, mission: 2}
- MissionPicked: {player: Ember Ring, mission: 3}
- MissionPicked: {player: Ash Court, mission: 1}
- CrewHired:
    player: Brass Choir
    opponent: Dredge Union
    models: [Bell Golem, Soloist, Organist, Chorister x3, Tuning Fork]
    cache: 4
- CrewHired:
    player: Dredge Union
    opponent: Brass Choir
    models: [Steam Crane, Pilot, Bilge Rat, Diving Suit, Harpooner]
    cache: 4
- GamePlayed: {id: g17, date: 2026-11-04, player: Brass Choir, opponent: Dredge Union, result: win}
- TerritoryClaimed: {id: c17, game: g17, player: Brass Choir, territories: [Moth Market]}
- CrewHired:
    player: Ember Ring
    opponent: Candle Gang
    models: [Tout, Bouncer, Fire Eater, Card Sharp, Runner x2, Lookout]
    cache: 2
- CrewHired:
    player: Candle Gang
    opponent: Ember Ring
    models: [Effigy, Snuffer, Lamplighter, Mourner x2, Taper, Black Wick]
    cache: 2
- GamePlayed: {id: g18, date: 2026-11-05, player: Ember Ring, opponent: Candle Gang, result: win}
- TerritoryClaimed: {id: c18, game: g18, player: Ember Ring, territories: [Rag Fair]}
