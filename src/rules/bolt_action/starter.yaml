# A Bolt Action campaign. Change these entries to suit your club, and add yours below.
#   campaign check FILE              lists what the rules refuse
#   campaign import club.db FILE     keeps it in a ledger; import again as it grows
#   campaign rules bolt-action       lists every event, field, rule and option

# Week 1 runs from the start to the first Sunday.
- CampaignStarted:
    name: Our campaign
    rules: bolt-action
    start: 2027-01-04
    options: {weeks: 8, zone: America/Chicago}

# Cells are numbered from 1, row by row. For named places, give instead
#   borders: {Bastogne: [Namur, Arlon], Namur: [Spa]}
- MapDrawn:
    grid: hex
    columns: 8
    rows: 6
    features: {city: [20, 29], port: [3, 46], airbase: [25], field: [12], factory: [37], depot: [24]}

- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 48}

# A game has an id of your choosing, its result for `player`, and one roll for both sides.
- GamePlayed: {id: g1, date: 2027-01-05, player: Red, opponent: Blue, result: win, roll: 4}
# The winner claims up to the roll, and the loser half of it.
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3, 9, 10]}
- TerritoryClaimed: {game: g1, player: Blue, territories: [47, 46]}
- LogisticsSpent: {player: Red, amount: 100, note: A rifle squad}

# On Sunday night: cut-off land lapses, ports pay, and the next week opens.
- WeekClosed: {week: 1}
