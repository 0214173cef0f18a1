# Six warbands in two teams fight over an island. The club made up the rules.
- CampaignStarted:
    name: The Grey Sound
    rules: custom
    start: 2026-09-07
    options:
      feature_score: {town: 3}
      accounts: {glory: 2, silver: 0}
      rewards:
        - {when: win, account: points, amount: 3}
        - {when: draw, account: points, amount: 1}
        - {when: loss, account: silver, amount: 2}
        - {when: close, account: glory, amount: 1, feature: town}
        - {when: close, account: silver, amount: 5, feature: mine}

# A position is per cent across the picture, and per cent down it.
- MapDrawn:
    picture: island.png
    features: {town: [Oakshaw, Crossways, Kingsbury, Southport], mine: [Highmoor, Tarn, Millbrook, Slate Hill]}
    positions:
      Gull Point: [18, 19]
      Highmoor: [35, 15]
      Saltings: [52, 19]
      Old Wall: [68, 14]
      Northlight: [83, 21]
      Westhaven: [13, 40]
      Oakshaw: [31, 37]
      Crossways: [49, 41]
      Tarn: [66, 36]
      Eastgate: [86, 42]
      Reedmarsh: [19, 60]
      Millbrook: [36, 58]
      Kingsbury: [54, 62]
      Slate Hill: [70, 57]
      Seal Bay: [85, 63]
      Wreckers: [15, 80]
      Orchards: [33, 82]
      Southport: [50, 84]
      Barrows: [67, 79]
      Lands End: [81, 83]
    borders:
      Gull Point: [Highmoor, Westhaven, Oakshaw]
      Highmoor: [Saltings, Oakshaw]
      Saltings: [Old Wall, Crossways, Tarn]
      Old Wall: [Northlight, Tarn]
      Northlight: [Tarn, Eastgate]
      Westhaven: [Oakshaw, Reedmarsh]
      Oakshaw: [Crossways, Reedmarsh, Millbrook]
      Crossways: [Tarn, Millbrook, Kingsbury]
      Tarn: [Eastgate, Slate Hill]
      Eastgate: [Slate Hill, Seal Bay]
      Reedmarsh: [Millbrook, Wreckers, Orchards]
      Millbrook: [Kingsbury, Orchards]
      Kingsbury: [Slate Hill, Southport, Barrows]
      Slate Hill: [Seal Bay, Barrows]
      Seal Bay: [Lands End]
      Wreckers: [Orchards]
      Orchards: [Southport]
      Southport: [Barrows]
      Barrows: [Lands End]

- PlayerJoined: {player: Ravens, home: Gull Point, team: Crown}
- PlayerJoined: {player: Otters, home: Reedmarsh, team: Crown}
- PlayerJoined: {player: Stags, home: Orchards, team: Crown}
- PlayerJoined: {player: Wolves, home: Northlight, team: Clans}
- PlayerJoined: {player: Boars, home: Eastgate, team: Clans}
- PlayerJoined: {player: Herons, home: Lands End, team: Clans}

- UnitAdded: {player: Ravens, unit: Hearthguard, value: 120, notes: Mail and long axes}
- UnitAdded: {player: Ravens, unit: Scouts, value: 45}
- UnitAdded: {player: Otters, unit: Marsh bows, value: 80, notes: Never slowed by water}
- UnitAdded: {player: Stags, unit: Riders, value: 140}
- UnitAdded: {player: Wolves, unit: Oathsworn, value: 130, notes: Led by the chief's brother}
- UnitAdded: {player: Boars, unit: Shield wall, value: 110}
- UnitAdded: {player: Herons, unit: Slingers, value: 60}
