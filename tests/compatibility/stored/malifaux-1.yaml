- CampaignStarted:
    name: Our campaign
    rules: malifaux
    start: 2027-01-04
    options: {months: 3, monopoly: majority}
- MapDrawn:
    grid: hex
    columns: 6
    rows: 5
    features: {mine: [2, 8, 16], saloon: [5, 14, 29], docks: [13, 18, 27], foundry: [10, 20, 23]}
- PlayerJoined:
    player: Red
    base: 1
    leader: The Boss
    leader_cache: 3
    models:
      - {name: Enforcer, cost: 14}
      - {name: Sharpshooter, cost: 12}
      - {name: Thug, cost: 10}
      - {name: Thug, cost: 10}
      - {name: Lucky Charm, cost: 2}
- PlayerJoined: {player: Blue, base: 30}
- TurnStarted:
    date: 2027-01-04
    missions:
      - {story: 7 of Rams, schemes: [2C, 13M], loot: 3 of Tomes}
- PickOrderChosen: {player: Red, picks: first}
- MissionPicked: {player: Red, mission: 1}
- MissionPicked: {player: Blue, mission: 1}
- CrewHired: {player: Red, opponent: Blue, models: [Enforcer, Sharpshooter, Thug, Thug], cache: 4}
- GamePlayed: {id: g1, date: 2027-01-06, player: Red, opponent: Blue, result: win, mission: 1}
- TerritoryClaimed: {game: g1, player: Red, territories: [2]}
- PlayerJoined: {player: Grün, base: 6, aliases: [Green]}
- TerritoryAssigned: {player: Red, territories: [8], reason: Set-up}
- ModelsAdded: {player: Red, models: [{name: Ogre, cost: 9}]}
- PlayerLeft: {player: Grün}
- TurnStarted: {missions: [{loot: Red Joker}]}
- GamePlayed: {id: g2, player: Red, opponent: Blue, result: loss, mission: 1}
- LootChosen: {player: Blue, loot: 8}
- OptionChanged: {option: monopoly, value: most}
- BalanceAdjusted: {id: prize, player: Red, account: scrip, amount: 30, reason: Best painted, by: Umpire}
- BalanceAdjusted: {id: twice, player: Red, account: scrip, amount: 30, reason: Best painted}
- EventVoided: {target: twice, reason: Entered twice}
- EventAmended: {target: prize, set: {amount: 40}, reason: The prize was 40}
- BalanceAdjusted: {player: Blue, account: scrip, amount: -900, reason: Refused and kept}
- BalanceAdjusted: {player: Blue, account: scrip, amount: -800, reason: A loan, waive: [balance.funds], note: Agreed}
- BalanceStated: {player: Red, account: scrip, amount: 1, before: prize}
- CampaignEnded: {date: 2027-04-03}
