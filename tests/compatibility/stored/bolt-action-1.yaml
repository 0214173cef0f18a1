- CampaignStarted:
    name: Our campaign
    rules: bolt-action
    start: 2027-01-04
    options: {weeks: 8, zone: America/Chicago}
- MapDrawn:
    grid: hex
    columns: 8
    rows: 6
    features: {city: [20, 29], port: [3, 46], airbase: [25], field: [12], factory: [37], depot: [24]}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 48}
- GamePlayed: {id: g1, date: 2027-01-05, player: Red, opponent: Blue, result: win, roll: 4}
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3, 9, 10]}
- TerritoryClaimed: {game: g1, player: Blue, territories: [47, 46]}
- LogisticsSpent: {player: Red, amount: 100, note: A rifle squad}
- WeekClosed: {week: 1}
- PlayerJoined: {player: Grün, capital: 8, nation: US, aliases: [Green]}
- TerritoryAssigned: {player: Red, territories: [12, 24], reason: Set-up}
- CompanyFormed:
    player: Red
    waive: [company.hq]
    note: A small company
    units:
      - {name: Captain, kind: commander, quality: regular, cost: 110}
      - {name: Rifles, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5, weapons: [{name: SMG, count: 2, cost: 3}]}
      - {name: Tank, kind: armoured, quality: regular, cost: 185, traits: [no-pintle], upgrades: [{name: Flail, cost: 30}]}
- GamePlayed: {id: g2, date: 2027-01-12, player: Red, opponent: Blue, result: win, roll: 1, reroll: 4, points: 500, posted: "2027-01-13T02:00:00Z"}
- ArmyFielded: {game: g2, player: Red, units: [Captain, Tank, {unit: Rifles, men: 8}]}
- ExperienceEarned: {game: g2, player: Red, unit: Rifles, inflicted: true, assault_kills: 3}
- CasualtyRolled: {game: g2, player: Red, unit: Rifles, rolls: [1, 5, 2]}
- UnitPainted: {player: Red, unit: Rifles}
- UnitPromoted: {player: Red, unit: Rifles}
- SkillRolled: {player: Red, unit: Rifles, rolls: [3]}
- ModelsReplaced: {player: Red, unit: Rifles, men: 2}
- EquipmentRequisitioned: {player: Red, unit: Rifles, weapons: [{name: LMG, cost: 20}]}
- RecruitRolled: {player: Red, roll: 4, quality_roll: 1, using: [12], unit: {name: Mortar, kind: team, quality: regular, cost: 50, men: 3}}
- UnitDisbanded: {player: Red, unit: Tank}
- GamePlayed: {id: late, date: 2027-01-06, player: Red, opponent: Blue, result: draw, roll: 2}
- TerritoryClaimed: {game: late, player: Blue, territories: [40]}
- PlayerLeft: {player: Grün}
- OptionChanged: {option: lp_win, value: 300}
- BalanceAdjusted: {id: prize, player: Red, account: lp, amount: 30, reason: Best painted, by: Umpire}
- BalanceAdjusted: {id: twice, player: Red, account: lp, amount: 30, reason: Best painted}
- EventVoided: {target: twice, reason: Entered twice}
- EventAmended: {target: prize, set: {amount: 40}, reason: The prize was 40}
- BalanceAdjusted: {player: Blue, account: lp, amount: -900, reason: Refused and kept}
- BalanceAdjusted: {player: Blue, account: lp, amount: -800, reason: A loan, waive: [balance.funds], note: Agreed}
- BalanceStated: {player: Red, account: lp, amount: 1, before: prize}
