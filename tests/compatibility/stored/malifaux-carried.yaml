# The opening of the next season. Check its name and first day, and change who plays and where.
- CampaignStarted: {name: 'T, season 2', rules: malifaux, start: '2027-01-04', after: '7:7ed64ac1caa43e9d36f9aa4ee6ebe24460ed1ddec86287881d87e3a939bc88be'}
- MapDrawn: {grid: square, columns: 3, rows: 1, features: {mill: ['2'], bar: ['3']}}
- PlayerJoined:
    player: Red
    base: '1'
    leader: Boss
    models: [{name: Thug, cost: 50}, {name: Brute, cost: 25}]
    note: As it was in the last season
    waive: [pool.limit]
- BenchCarried: {player: Red, models: [{name: Spy, cost: 25}]}
- BalancesCarried: {player: Red, balances: {scrip: 4}}
