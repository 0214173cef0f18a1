- CampaignStarted:
    name: The Marches
    rules: custom
    start: 2026-09-07
    options:
      claim_draw: 1
      feature_score: {city: 3}
      accounts: {glory: 2, fuel: 0}
      rewards:
        - {when: win, account: points, amount: 3}
        - {when: loss, account: fuel, amount: 4}
        - {when: close, account: glory, amount: 1, feature: city}
- MapDrawn: {grid: square, columns: 5, rows: 3, features: {city: [2, 13]}}
- PlayerJoined: {player: Red, home: 1, team: North, faction: Levy}
- PlayerJoined: {player: Blue, home: 15, team: South}
- PlayerJoined: {player: Green, team: north, aliases: [Moss]}
- PlayerJoined: {player: Gold, home: 5}
- UnitAdded: {player: Red, unit: Guard, value: 90, notes: Spears}
- UnitAdded: {player: Red, unit: Scouts}
- GameArranged: {player: Red, opponent: Blue, day: 2026-09-08}
- GameArranged: {player: Gold, opponent: Blue, day: 2026-09-09}
- GameCalledOff: {player: Gold, opponent: Blue}
- GamePlayed: {id: g1, date: 2026-09-08, player: Red, allies: [Moss], opponent: Blue, result: win, points: 500, mission: Ambush}
- GameConfirmed: {game: g1, player: Blue}
- TerritoryClaimed: {game: g1, player: Red, territories: [2]}
- TerritoryClaimed: {game: g1, player: Green, territories: [13]}
- UnitChanged: {player: Red, unit: Guard, value: 75}
- UnitRemoved: {player: Red, unit: Scouts}
- BalanceSpent: {player: Blue, account: fuel, amount: 3, item: A lorry}
- WeekExtended: {week: 1, days: 7}
- WeekClosed: {week: 1}
- OptionChanged: {option: rules_off, value: [claim.adjacent]}
- GamePlayed: {id: g2, date: 2026-09-22, player: Gold, opponent: Blue, result: win}
- TerritoryClaimed: {game: g2, player: Gold, territories: [11]}
- DisputeRaised: {id: d1, player: Blue, target: g2, set: {result: draw}, reason: We called it even}
- RulingMade: {id: r1, dispute: d1, reason: Both agree}
- EventAmended: {target: g2, set: {result: draw}, reason: Both agree, ruling: r1}
- BalanceAdjusted: {id: a1, player: Gold, account: glory, amount: 9, reason: Best painted}
- EventVoided: {target: a1, reason: The wrong player}
- BalanceAdjusted: {player: Blue, account: glory, amount: 5, reason: Best painted}
- BalanceStated: {player: Red, amount: 3}
- TerritoryAssigned: {player: Green, territories: [8], reason: A late start}
- PlayerRenamed: {player: Green, name: Fern}
- PlayerLeft: {player: Gold}
- CampaignEnded: {}
