# Wolves and Herons have yet to claim their land.
- GamePlayed: {id: g9, date: 2026-09-28, player: Stags, allies: [Otters], opponent: Wolves, opponent_allies: [Herons], result: loss}
