# Turn 10, as far as the last pick.
- TurnStarted:
    id: t10
    date: 2026-11-09
    missions:
      - {story: 2C, schemes: [King of Crows, Jack of Tomes], loot: King of Tomes}
      - {story: 2M, schemes: [4C, 6T], loot: Queen of Rams}
      - {story: 6C, schemes: [3T, 4M], loot: 7R}
- PickOrderChosen: {player: Candle Gang, picks: first}
- MissionPicked: {player: Candle Gang, mission: 3}
- MissionPicked: {player: Dredge Union, mission: 2}
- MissionPicked: {player: Ember Ring, mission: 2}
- MissionPicked: {player: Brass Choir, mission: 1}
