# Week 3, 21 September to 27 September. From here on the die is a d6. Each player may still take
# one territory a week from a rival.

# Baker cuts Wolfpack's road at 42. The three hexes beyond it have until the close of week 4.
- GamePlayed:
    {id: g8, date: 2026-09-21, player: Baker, opponent: Wolfpack, result: win, roll: 4, points: 750,
     venue: Corner Games, mission: Envelopment,
     note: First Squad holds the crossroads}
- TerritoryClaimed: {game: g8, player: Baker, territories: [42, 29, 16, 3]}
- TerritoryClaimed: {game: g8, player: Wolfpack, territories: [7, 17]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g8, player: Baker,
     units: [First Lieutenant, First Squad, Paratroopers, Bazooka, Sherman, Half-track]}
- ExperienceEarned: {game: g8, player: Baker, unit: First Lieutenant, morale_bonus: true}
- ExperienceEarned: {game: g8, player: Baker, unit: First Squad, inflicted: true}
- ExperienceEarned: {game: g8, player: Baker, unit: Paratroopers, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g8, player: Baker, unit: Bazooka, inflicted: true}
- ExperienceEarned: {game: g8, player: Baker, unit: Half-track}
- CasualtyRolled: {game: g8, player: Baker, unit: Paratroopers, rolls: [1, 4, 3, 1]}
- CasualtyRolled: {game: g8, player: Baker, unit: Bazooka, rolls: [1]}
- CasualtyRolled: {game: g8, player: Baker, unit: Sherman, rolls: [2]}

# Baker spends experience and Logistics Points.
- UnitPromoted: {player: Baker, unit: First Lieutenant}
- SkillRolled: {player: Baker, unit: Paratroopers, rolls: [1]}
- ModelsReplaced: {player: Baker, unit: Paratroopers, men: 3}
- ModelsReplaced: {player: Baker, unit: Bazooka, men: 1}
- UnitPainted: {player: Baker, unit: Greyhound}
- UnitPromoted: {player: Baker, unit: Greyhound}
- RecruitRolled:
    {player: Baker, roll: 1, using: [28],
     unit: {name: New Sherman, kind: armoured, slot: tank, quality: regular, cost: 195,
     painted: true}}

- GamePlayed:
    {id: g9, date: 2026-09-22, player: Thistle, opponent: Maple, result: draw, roll: 4, points: 800,
     venue: Tin Soldier, mission: Envelopment}
- TerritoryClaimed: {game: g9, player: Thistle, territories: [98, 99]}
- TerritoryClaimed: {game: g9, player: Maple, territories: [93, 107]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g9, player: Thistle,
     units: [Major, One Section, Four Section, Commandos, Vickers, Cromwell]}
- ExperienceEarned: {game: g9, player: Thistle, unit: Major}
- ExperienceEarned: {game: g9, player: Thistle, unit: One Section, inflicted: true}
- ExperienceEarned:
    {game: g9, player: Thistle, unit: Four Section, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g9, player: Thistle, unit: Commandos, inflicted: true}
- ExperienceEarned: {game: g9, player: Thistle, unit: Vickers, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g9, player: Thistle, unit: Cromwell, inflicted: true, soft_kills: 1}
- CasualtyRolled: {game: g9, player: Thistle, unit: One Section, rolls: [3, 5]}
- CasualtyRolled: {game: g9, player: Thistle, unit: Four Section, rolls: [3]}
- CasualtyRolled: {game: g9, player: Thistle, unit: Commandos, rolls: [1, 4, 6, 1, 6, 6, 5]}

# Thistle spends experience and Logistics Points.
- ModelsReplaced: {player: Thistle, unit: One Section, men: 1}
- ModelsReplaced: {player: Thistle, unit: Four Section, men: 1}
- ModelsReplaced: {player: Thistle, unit: Commandos, men: 2}
- UnitPromoted: {player: Thistle, unit: Vickers}
- RecruitRolled:
    {player: Thistle, roll: 4, quality_roll: 6, using: [87, 74],
     unit: {name: New Junior Subaltern, kind: lieutenant, slot: platoon-hq, quality: regular,
     cost: 50}}
- RecruitRolled:
    {player: Thistle, roll: 3,
     unit: {name: Sappers, kind: squad, quality: veteran, painted: true, cost: 65, men: 10,
     min_men: 5}}

- GamePlayed:
    {id: g10, date: 2026-09-24, player: Sokol, opponent: Volga, result: win, roll: 4, points: 750,
     venue: Corner Games, mission: Top Secret}
- TerritoryClaimed: {game: g10, player: Sokol, territories: [102, 68, 66, 67]}
- TerritoryClaimed: {id: g10-volga, game: g10, player: Volga, territories: [70, 72]}

# Posted twenty minutes after the deadline. The organiser lets it stand.
- GamePlayed:
    {id: g11, date: 2026-09-27, player: Maple, opponent: Volga, result: win, roll: 3, points: 1000,
     venue: Corner Games, mission: Meeting Engagement, posted: "2026-09-28T00:20:00",
     waive: [game.late],
     note: "The shop had a power cut, and both players rang the organiser in time", by: Organiser}
- TerritoryClaimed: {game: g11, player: Maple, territories: [82, 106, 69]}
- TerritoryClaimed: {game: g11, player: Volga, territories: [22]}

# Spending from the rosters on paper.
- LogisticsSpent: {player: Maple, amount: 340, note: "A Sherman, and replacements"}
- LogisticsSpent: {player: Sokol, amount: 300, note: An anti-tank gun and a new lieutenant}

- WeekClosed: {id: close-3, week: 3}
