# Format 3: arranged games and a rematch.
- CampaignStarted: {name: Arranged, rules: malifaux, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 3, rows: 2}
- PlayerJoined: {player: Red, base: 1}
- PlayerJoined: {player: Blue, base: 3}
- GameArranged: {player: Red, opponent: Blue, day: 2019-05-14}
- GameCalledOff: {player: Blue, opponent: Red}
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
- GamePlayed: {id: g2, player: Red, opponent: Blue, result: win, rematch: true}
