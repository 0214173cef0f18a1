# Week 7, 19 October to 25 October. The whole roll may now be captures.

- GamePlayed:
    {id: g22, date: 2026-10-19, player: Baker, opponent: Thistle, result: win, roll: 4,
     points: 1000, venue: Corner Games, mission: Envelopment}
- TerritoryClaimed: {game: g22, player: Baker, territories: [63, 76, 75, 87]}
- TerritoryClaimed: {game: g22, player: Thistle, territories: [51, 37]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g22, player: Baker,
     units: [Reserve Squad, Second Lieutenant, First Squad, Second Squad, Bazooka, Hellcat,
     Half-track, Green Squad]}
- ExperienceEarned: {game: g22, player: Baker, unit: Reserve Squad, inflicted: true}
- ExperienceEarned: {game: g22, player: Baker, unit: First Squad, inflicted: true, assault_kills: 1}
- ExperienceEarned:
    {game: g22, player: Baker, unit: Second Squad, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g22, player: Baker, unit: Bazooka, inflicted: true}
- ExperienceEarned: {game: g22, player: Baker, unit: Hellcat}
- ExperienceEarned: {game: g22, player: Baker, unit: Half-track}
- ExperienceEarned: {game: g22, player: Baker, unit: Green Squad, inflicted: true}
- CasualtyRolled:
    {game: g22, player: Baker, unit: Reserve Squad, rolls: [6, 4, 5, 3, 2, 3, 4, 4, 2]}
- CasualtyRolled: {game: g22, player: Baker, unit: Second Lieutenant, rolls: [4]}
- CasualtyRolled: {game: g22, player: Baker, unit: First Squad, rolls: [6, 4, 3, 3, 2, 5]}
- CasualtyRolled: {game: g22, player: Baker, unit: Second Squad, rolls: [6, 5, 6, 6, 4, 4, 1, 2]}

# Baker spends experience and Logistics Points.
- UnitPainted: {player: Baker, unit: Reserve Squad}
- UnitPromoted: {player: Baker, unit: Reserve Squad}
- ModelsReplaced: {player: Baker, unit: Reserve Squad, men: 7, roll: 1}
- ModelsReplaced: {player: Baker, unit: First Squad, men: 1}
- SkillRolled: {player: Baker, unit: Second Squad, rolls: [4, 1]}
- ModelsReplaced: {player: Baker, unit: Second Squad, men: 2}
- SkillRolled: {player: Baker, unit: Bazooka, rolls: [6]}
- RecruitRolled:
    {player: Baker, roll: 6, quality_roll: 6, using: [15, 26],
     unit: {name: New Second Lieutenant, kind: lieutenant, slot: platoon-hq, quality: regular,
     cost: 50}}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g22, player: Thistle,
     units: [{unit: Cooks and Clerks, men: 7}, One Section, Three Section, Commandos, Vickers,
     Cromwell, Carrier, New Junior Subaltern]}
- ExperienceEarned: {game: g22, player: Thistle, unit: Cooks and Clerks}
- ExperienceEarned: {game: g22, player: Thistle, unit: One Section, inflicted: true}
- ExperienceEarned: {game: g22, player: Thistle, unit: Three Section}
- ExperienceEarned: {game: g22, player: Thistle, unit: Commandos, inflicted: true}
- ExperienceEarned: {game: g22, player: Thistle, unit: Vickers, inflicted: true}
- ExperienceEarned: {game: g22, player: Thistle, unit: Cromwell, inflicted: true}
- ExperienceEarned: {game: g22, player: Thistle, unit: New Junior Subaltern, snap_to: true}
- CasualtyRolled: {game: g22, player: Thistle, unit: Cooks and Clerks, rolls: [3, 1]}
- CasualtyRolled: {game: g22, player: Thistle, unit: One Section, rolls: [1]}
- CasualtyRolled: {game: g22, player: Thistle, unit: Commandos, rolls: [4, 4, 2]}
- CasualtyRolled: {game: g22, player: Thistle, unit: Carrier, rolls: [6]}

# Thistle spends experience and Logistics Points.
- ModelsReplaced: {player: Thistle, unit: Cooks and Clerks, men: 2}
- ModelsReplaced: {player: Thistle, unit: One Section, men: 1}
- ModelsReplaced: {player: Thistle, unit: Commandos, men: 1}
- SkillRolled: {player: Thistle, unit: New Junior Subaltern, rolls: [6]}
- RecruitRolled:
    {player: Thistle, roll: 3, quality_roll: 4,
     unit: {name: Twenty-five-pounder, kind: artillery, quality: regular, cost: 65, men: 4}}

- GamePlayed:
    {id: g23, date: 2026-10-21, player: Maple, opponent: Sokol, result: win, roll: 4, points: 800,
     venue: the garage, mission: Top Secret}
- TerritoryClaimed: {game: g23, player: Maple, territories: [104, 80, 91, 92]}

- GamePlayed:
    {id: g24, date: 2026-10-22, player: Wolfpack, opponent: Volga, result: win, roll: 3,
     points: 800, venue: Corner Games, mission: Sectors}
- TerritoryClaimed: {game: g24, player: Wolfpack, territories: [21, 33, 45]}

# Spending from the rosters on paper.
- LogisticsSpent: {player: Volga, amount: 440, note: An IS-2 and its crew}
- LogisticsSpent: {player: Wolfpack, amount: 310, note: "Veteran pioneers, and replacements"}
- LogisticsSpent: {player: Maple, amount: 620, note: "Two Fireflies, and replacements"}
- LogisticsSpent: {player: Sokol, amount: 380, note: Two squads and a tankette}

# Cut-off land lapses: Baker loses 42.
- WeekClosed: {id: close-7, week: 7}
