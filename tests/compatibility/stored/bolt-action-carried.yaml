# The opening of the next season. Check its name and first day, and change who plays and where.
- CampaignStarted:
    name: 'The Autumn Offensive, season 2'
    rules: bolt-action
    start: '2027-01-04'
    after: '50:9ecd15f5224160c92e996e423d5fb0edaf59ec177f968c6a59dcbcaa40ef764f'
- MapDrawn:
    grid: hex
    columns: 12
    rows: 9
    features:
      city: ['21', '38', '54', '71', '76', '104']
      port: ['1', '12', '48', '97', '108']
      airbase: ['6', '57', '62']
      field: ['15', '26', '33', '74', '87', '93']
      factory: ['28', '45', '75', '80']
      depot: ['40', '68']
- PlayerJoined: {player: Baker, capital: '14', nation: US, aliases: [Baker Company]}
- CompanyCarried:
    player: Baker
    units:
      - {name: Captain, kind: commander, quality: regular, cost: 110, man_cost: 10, painted: true, slot: company-hq}
      - {name: HQ Squad, kind: squad, quality: regular, cost: 60, men: 10, min_men: 6, max_men: 12, man_cost: 10, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}], painted: true, slot: company-hq}
      - {name: Reserve Squad, kind: squad, quality: regular, cost: 60, men: 10, min_men: 6, max_men: 12, man_cost: 10, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}], slot: company-hq}
      - {name: First Lieutenant, kind: lieutenant, quality: regular, cost: 75, man_cost: 10, painted: true, slot: platoon-hq}
      - {name: Second Lieutenant, kind: lieutenant, quality: regular, cost: 50, man_cost: 10, slot: platoon-hq}
      - {name: First Squad, kind: squad, quality: regular, cost: 60, men: 10, min_men: 6, max_men: 12, man_cost: 10, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}], painted: true, slot: platoon-hq, now: {weapons: [{name: BAR, count: 2, cost: 5}, {name: SMG, cost: 3}], upgrades: [{name: Anti-tank grenades, cost: 20}]}}
      - {name: Second Squad, kind: squad, quality: regular, cost: 60, men: 10, min_men: 6, max_men: 12, man_cost: 10, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}], painted: true, slot: platoon-hq}
      - {name: Third Squad, kind: squad, quality: regular, cost: 60, men: 10, min_men: 6, max_men: 12, man_cost: 10, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}], slot: platoon-hq}
      - {name: Fourth Squad, kind: squad, quality: regular, cost: 60, men: 10, min_men: 6, max_men: 12, man_cost: 10, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}], slot: platoon-hq}
      - {name: Paratroopers, kind: squad, quality: veteran, cost: 84, men: 9, min_men: 6, max_men: 12, man_cost: 14, weapons: [{name: SMG, count: 2, cost: 3}], veteran_only: true}
      - {name: Browning, kind: team, quality: regular, cost: 50, men: 3, man_cost: 10, painted: true, slot: machine-gun}
      - {name: Stovepipe, kind: team, quality: regular, cost: 50, men: 3, man_cost: 10, slot: mortar}
      - {name: Sharpshooter, kind: team, quality: regular, cost: 50, men: 2, man_cost: 10, slot: sniper}
      - {name: Bazooka, kind: team, quality: regular, cost: 60, men: 2, man_cost: 10, painted: true, slot: anti-tank}
      - {name: Pack Howitzer, kind: artillery, quality: regular, cost: 50, men: 3, man_cost: 10}
      - {name: Greyhound, kind: armoured, quality: regular, cost: 110, man_cost: 10, slot: armoured-car, traits: [armour-7]}
      - {name: Sherman, kind: armoured, quality: regular, cost: 195, man_cost: 10, weapons: [{name: Pintle HMG, cost: 25}], painted: true, slot: tank}
      - {name: Hellcat, kind: armoured, quality: regular, cost: 155, man_cost: 10, slot: tank}
      - {name: Half-track, kind: armoured-transport, quality: regular, cost: 99, man_cost: 10, slot: transport}
      - {name: Deuce, kind: transport, quality: regular, cost: 39, man_cost: 10, traits: [one-weapon]}
      - {name: Green Squad, kind: squad, quality: inexperienced, cost: 42, men: 10, min_men: 6, max_men: 12, man_cost: 7, weapons: [{name: SMG, count: 2, cost: 1}]}
    slots: {squad: 4, medic: 1, machine-gun: 1, mortar: 1, sniper: 1, anti-tank: 1, artillery: 1, armoured-car: 1, tank: 1, transport: 1}
- PlayerJoined: {player: Wolfpack, capital: '18', nation: Germany, aliases: [Kampfgruppe Wolf]}
- PlayerJoined: {player: Volga, capital: '23', nation: Soviet Union, aliases: [Volga Guards]}
- PlayerJoined: {player: Thistle, capital: '86', nation: Britain, aliases: [Thistle Highlanders]}
- CompanyCarried:
    player: Thistle
    units:
      - {name: Major, kind: commander, quality: veteran, cost: 165, man_cost: 13, painted: true, slot: company-hq}
      - {name: Pipers, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, man_cost: 10, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}], painted: true, slot: company-hq, now: {quality: inexperienced}}
      - {name: Cooks and Clerks, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, man_cost: 10, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}], slot: company-hq}
      - {name: Senior Subaltern, kind: lieutenant, quality: regular, cost: 75, man_cost: 10, painted: true, slot: platoon-hq}
      - {name: One Section, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, man_cost: 10, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}], painted: true, slot: platoon-hq}
      - {name: Two Section, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, man_cost: 10, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}], painted: true, slot: platoon-hq}
      - {name: Three Section, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, man_cost: 10, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}], painted: true, slot: platoon-hq}
      - {name: Four Section, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, man_cost: 10, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}], slot: platoon-hq}
      - {name: Commandos, kind: squad, quality: veteran, cost: 70, men: 8, min_men: 5, max_men: 10, man_cost: 14, weapons: [{name: Sten, count: 4, cost: 3}], veteran_only: true}
      - {name: Vickers, kind: team, quality: regular, cost: 50, men: 3, man_cost: 10, painted: true, slot: machine-gun}
      - {name: Three-inch, kind: team, quality: regular, cost: 50, men: 3, man_cost: 10, painted: true, slot: mortar}
      - {name: Ghillie, kind: team, quality: veteran, cost: 65, men: 2, man_cost: 13, painted: true, slot: sniper}
      - {name: PIAT, kind: team, quality: regular, cost: 40, men: 2, man_cost: 10, slot: anti-tank}
      - {name: Six-pounder, kind: artillery, quality: regular, cost: 75, men: 3, man_cost: 10, now: {quality: inexperienced}}
      - {name: Daimler, kind: armoured, quality: regular, cost: 115, man_cost: 10, slot: armoured-car, traits: [armour-7, no-pintle]}
      - {name: Cromwell, kind: armoured, quality: regular, cost: 205, man_cost: 10, painted: true, slot: tank, traits: [no-pintle]}
      - {name: Stuart, kind: armoured, quality: inexperienced, cost: 124, man_cost: 7, slot: tank}
      - {name: Carrier, kind: armoured-transport, quality: regular, cost: 60, man_cost: 10, painted: true, slot: transport}
      - {name: Bedford, kind: transport, quality: regular, cost: 39, man_cost: 10, traits: [one-weapon]}
      - {name: Jeep, kind: soft-skin, quality: inexperienced, cost: 25, man_cost: 7, slot: armoured-car}
    slots: {squad: 4, medic: 1, machine-gun: 1, mortar: 1, sniper: 1, anti-tank: 1, artillery: 1, armoured-car: 1, tank: 1, transport: 1}
- PlayerJoined: {player: Sokol, capital: '90', nation: Poland, aliases: [Sokol Brigade]}
- PlayerJoined: {player: Maple, capital: '95', nation: Canada, aliases: [Maple Rifles]}
- BalancesCarried:
    player: Baker
    balances: {lp: 475, 'xp:First Lieutenant': 1, 'xp:First Squad': 2, 'xp:Second Squad': 2, 'xp:Bazooka': 1, 'xp:Sherman': 3, 'xp:Deuce': 1}
- BalancesCarried: {player: Wolfpack, balances: {lp: 305}}
- BalancesCarried: {player: Volga, balances: {lp: 45}}
- BalancesCarried: {player: Thistle, balances: {lp: 40, 'xp:Cooks and Clerks': 2, 'xp:One Section': 1, 'xp:Vickers': 2, 'xp:Six-pounder': 2, 'xp:Cromwell': 3}}
- BalancesCarried: {player: Sokol, balances: {lp: 200}}
- BalancesCarried: {player: Maple, balances: {lp: 145}}
