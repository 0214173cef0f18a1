- CampaignStarted:
    name: 'Isle, season 2'
    rules: custom
    start: '2027-01-04'
    options: {accounts: {glory: 2}}
    after: '7:baded3a44ceb4b4c7b9f8f4fd1c6c0d8e9d5a95cc2a69d789d03ffcc2f592be8'
    by: Umpire
- MapDrawn:
    picture: ec61bedabf7b49aedca32c4c7e83f8b53fbc0b37a6b0e17b594e63fd2d7f4132
    borders: {Cape: [Moor], Moor: [Keep]}
    positions: {Cape: [20.0, 30.0], Moor: [50.0, 60.0], Keep: [80.0, 30.0]}
    by: Umpire
- PlayerJoined: {player: Red, home: Cape, by: Umpire, team: North}
- UnitAdded: {player: Red, unit: Guard, value: 90, by: Umpire}
- PlayerJoined: {player: Blue, home: Keep, by: Umpire, team: South}
- BalancesCarried: {player: Red, balances: {points: 3}, by: Umpire}
