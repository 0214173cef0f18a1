# The opening of the next season. Check its name and first day, and change who plays and where.
- CampaignStarted:
    name: 'T, season 2'
    rules: fallout-factions
    start: '2027-01-04'
    options: {chem_prices: {Jet: 12}}
    after: '51:492584a7f099fbfddc6ab2fba5b5e6b3678acac07e100612f720c07bbf18fab2'
- PlayerJoined:
    player: Blue
    models:
      - {name: Boss, role: champion, rating: 82}
      - {name: Doc, role: champion, rating: 71, absent: true}
      - {name: Grunt, role: grunt, rating: 89}
      - {name: Runt, role: grunt, rating: 81}
    home_turf: Diamond City
    games_played: 4
- InjuryCarried: {player: Blue, model: Doc, absent_for: 1}
- PlayerJoined:
    player: Green
    models:
      - {name: Boss, role: champion, rating: 47}
      - {name: Doc, role: champion, rating: 84, absent: true}
      - {name: Grunt, role: grunt, rating: 35}
      - {name: Runt, role: grunt, rating: 20}
    home_turf: Combat Zone
    games_played: 3
- InjuryCarried: {player: Green, model: Doc, absent_for: 1}
- BalancesCarried: {player: Blue, balances: {caps: 11, 'chem:Jet': 2, glory: -9999}, note: As it was in the last season, waive: [balance.funds]}
