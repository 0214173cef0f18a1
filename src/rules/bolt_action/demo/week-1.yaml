# Week 1, 7 September to 13 September. Opening week. The die is a d10, and there is land enough for
# all.

- GamePlayed:
    {id: g1, date: 2026-09-07, player: Baker, opponent: Thistle, result: win, roll: 6, points: 750,
     venue: Corner Games, mission: Demolition}
- TerritoryClaimed: {game: g1, player: Baker, territories: [15, 26, 27, 28, 38, 40]}
- TerritoryClaimed: {game: g1, player: Thistle, territories: [87, 74, 75]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g1, player: Baker,
     units: [First Lieutenant, First Squad, Second Squad, Doc, Bazooka, Greyhound, Sherman, Deuce]}
- ExperienceEarned: {game: g1, player: Baker, unit: First Lieutenant}
- ExperienceEarned: {game: g1, player: Baker, unit: First Squad, inflicted: true}
- ExperienceEarned: {game: g1, player: Baker, unit: Second Squad, inflicted: true}
- ExperienceEarned: {game: g1, player: Baker, unit: Bazooka}
- ExperienceEarned: {game: g1, player: Baker, unit: Sherman, inflicted: true, soft_kills: 1}
- ExperienceEarned: {game: g1, player: Baker, unit: Deuce}
- CasualtyRolled: {game: g1, player: Baker, unit: Doc, rolls: [3]}
- CasualtyRolled: {game: g1, player: Baker, unit: Greyhound, rolls: [6]}

# Baker spends experience and Logistics Points.
- EquipmentRequisitioned:
    {player: Baker, unit: First Squad, weapons: [{name: BAR, cost: 5}],
     upgrades: [{name: Anti-tank grenades, cost: 20}]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g1, player: Thistle,
     units: [Pipers, Cooks and Clerks, Junior Subaltern, One Section, Vickers, Six-pounder,
     Cromwell]}
- ExperienceEarned: {game: g1, player: Thistle, unit: Cooks and Clerks, inflicted: true}
- ExperienceEarned: {game: g1, player: Thistle, unit: One Section}
- ExperienceEarned: {game: g1, player: Thistle, unit: Vickers, inflicted: true}
- ExperienceEarned: {game: g1, player: Thistle, unit: Six-pounder, inflicted: true}
- ExperienceEarned: {game: g1, player: Thistle, unit: Cromwell, inflicted: true, soft_kills: 1}
- CasualtyRolled: {game: g1, player: Thistle, unit: Pipers, rolls: [3, 1, 1, 1, 5, 5, 1, 2, 4, 3]}
- CasualtyRolled: {game: g1, player: Thistle, unit: Cooks and Clerks, rolls: [5, 3]}
- CasualtyRolled: {game: g1, player: Thistle, unit: Junior Subaltern, rolls: [2]}
- CasualtyRolled: {game: g1, player: Thistle, unit: One Section, rolls: [6, 1]}
- CasualtyRolled: {game: g1, player: Thistle, unit: Six-pounder, rolls: [3, 3]}

# Thistle spends experience and Logistics Points.
- ModelsReplaced: {player: Thistle, unit: Pipers, men: 7, roll: 3}
- ModelsReplaced: {player: Thistle, unit: Cooks and Clerks, men: 1}
- ModelsReplaced: {player: Thistle, unit: One Section, men: 1}
- ModelsReplaced: {player: Thistle, unit: Six-pounder, men: 2, roll: 2}

# Wolfpack drives south for the city at 54, along a road one hex wide.
- GamePlayed:
    {id: g2, date: 2026-09-08, player: Wolfpack, opponent: Volga, result: win, roll: 8, points: 800,
     venue: Tin Soldier, mission: Hold Until Relieved}
- TerritoryClaimed: {game: g2, player: Wolfpack, territories: [6, 19, 30, 31, 42, 54, 53, 65]}
- TerritoryClaimed: {game: g2, player: Volga, territories: [11, 12, 24, 35]}

- GamePlayed:
    {id: g3, date: 2026-09-10, player: Sokol, opponent: Maple, result: draw, roll: 7, points: 800,
     venue: Corner Games, mission: Hold Until Relieved}
- TerritoryClaimed: {game: g3, player: Sokol, territories: [89, 78, 77]}
- TerritoryClaimed: {game: g3, player: Maple, territories: [94, 96, 108]}

# Spending from the rosters on paper.
- LogisticsSpent: {player: Wolfpack, amount: 120, note: Eight grenadiers and two LMGs}
- LogisticsSpent: {player: Volga, amount: 130, note: Replacements for two rifle squads}
- LogisticsSpent: {player: Maple, amount: 80, note: A mortar team and three men}

- WeekClosed: {id: close-1, week: 1}
