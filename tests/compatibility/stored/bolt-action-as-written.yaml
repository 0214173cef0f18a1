# Release 1.0 wrote the ledger beside this file, with --keep-refused, and gave its tables. It knew
# no shorthand, so Sea Port pays nothing, Cities score 1, and no unit is put into an HQ.
- CampaignStarted: {name: As Written, rules: bolt-action, start: 2026-09-07}
- MapDrawn:
    id: map
    grid: square
    columns: 6
    rows: 2
    features: {Sea Port: [1], Train Depot: [6], Cities: [2], airbase: [12]}
- PlayerJoined: {player: Red, capital: 1, aliases: [Sam]}
- PlayerJoined: {player: Blue, capital: 6, aliases: [Sam]}
- PlayerJoined: {player: Green, capital: 9}
- CompanyFormed:
    id: reds
    player: Red
    waive: [company.hq]
    note: The slots were left out
    units:
      - {name: Major, kind: commander, quality: regular, cost: 150}
      - {name: Lt 1, kind: lieutenant, quality: regular, cost: 75}
      - {name: Lt 2, kind: lieutenant, quality: regular, cost: 75}
      - {name: A, kind: squad, quality: veteran, painted: true, cost: 130}
      - {name: B, kind: squad, quality: regular, cost: 100}
      - {name: C, kind: squad, quality: regular, cost: 100}
      - {name: D, kind: squad, quality: regular, cost: 100}
      - {name: E, kind: squad, quality: regular, cost: 100}
      - {name: F, kind: squad, quality: regular, cost: 100}
# Refused under company.hq, and kept.
- CompanyFormed:
    id: blues
    player: Blue
    units:
      - {name: Major, kind: commander, quality: regular, cost: 150}
      - {name: Lt 1, kind: lieutenant, quality: regular, cost: 75}
      - {name: Lt 2, kind: lieutenant, quality: regular, cost: 75}
      - {name: A, kind: squad, quality: regular, cost: 100}
      - {name: B, kind: squad, quality: regular, cost: 100}
      - {name: C, kind: squad, quality: regular, cost: 100}
      - {name: D, kind: squad, quality: regular, cost: 100}
      - {name: E, kind: squad, quality: regular, cost: 100}
      - {name: F, kind: squad, quality: regular, cost: 100}
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 4}
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3]}
- TerritoryClaimed: {game: g1, player: Blue, territories: [12]}
- ExperienceEarned: {game: g1, player: Red, unit: A, inflicted: true}
# Both are refused, and kept: Blue has no depot, and Sam could be either player.
- GamePlayed: {id: g2, player: Blue, opponent: Green, result: win, roll: 1, reroll: 5}
- LogisticsSpent: {player: Sam, amount: 50}
- WeekClosed: {week: 1}
- EventAmended: {target: map, set: {features.Ports: [3]}, reason: One was missed}
