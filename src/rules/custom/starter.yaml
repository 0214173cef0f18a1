# A campaign of your club's own. Change these entries to suit it, and add yours below.
#   campaign check FILE              lists what the rules refuse
#   campaign import club.db FILE     keeps it in a ledger; import again as it grows
#   campaign due club.db             lists who still has to record what
#   campaign rules custom            lists every event, field, rule and option

# A score is the player's land, their points, and what the club's own currencies are worth.
- CampaignStarted:
    name: Our campaign
    rules: custom
    start: 2027-01-04
    options:
      claim_win: 1
      feature_score: {city: 3}
      accounts: {supplies: 0}
      rewards:
        - {when: win, account: points, amount: 3}
        - {when: draw, account: points, amount: 1}
        - {when: close, account: supplies, amount: 2, feature: city}

# Territories are numbered from 1, row by row. For named places, give instead
#   borders: {Ford: [Mill, Abbey], Mill: [Harbour]}
# A league needs no map, and its players no home.
- MapDrawn: {grid: hex, columns: 6, rows: 5, features: {city: [9, 22]}}

- PlayerJoined: {player: Red, home: 1, team: North}
- PlayerJoined: {player: Blue, home: 30, team: South}
- PlayerJoined: {player: Green, home: 6, team: North}

- UnitAdded: {player: Red, unit: Town guard, value: 120, notes: Ten spears and a drummer}

# An ally has their side's result, rewards and claim.
- GamePlayed: {id: g1, date: 2027-01-05, player: Red, allies: [Green], opponent: Blue, result: win}
- TerritoryClaimed: {game: g1, player: Red, territories: [2]}
- TerritoryClaimed: {game: g1, player: Green, territories: [5]}
- BalanceSpent: {player: Red, account: points, amount: 1, item: A banner}

# Closing a week ends its claims and pays its rewards. A club need close none.
- WeekClosed: {week: 1}
