# Week 2, 14 September to 20 September. The die is a d8.

- GamePlayed:
    {id: g4, date: 2026-09-14, player: Baker, opponent: Wolfpack, result: draw, roll: 5,
     points: 1000, venue: Corner Games, mission: Meeting Engagement}
- TerritoryClaimed: {game: g4, player: Baker, territories: [41, 2]}
- TerritoryClaimed: {game: g4, player: Wolfpack, territories: [20, 21]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g4, player: Baker,
     units: [HQ Squad, First Lieutenant, First Squad, Browning, Bazooka, Greyhound, Sherman,
     {unit: Green Squad, men: 7}]}
- ExperienceEarned: {game: g4, player: Baker, unit: HQ Squad, inflicted: true, shooting_kills: 1}
- ExperienceEarned:
    {game: g4, player: Baker, unit: First Lieutenant, snap_to: true, morale_bonus: true}
- ExperienceEarned: {game: g4, player: Baker, unit: First Squad, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g4, player: Baker, unit: Browning, inflicted: true}
- ExperienceEarned: {game: g4, player: Baker, unit: Bazooka}
- ExperienceEarned: {game: g4, player: Baker, unit: Greyhound, inflicted: true, armour_kills: 1}
- ExperienceEarned: {game: g4, player: Baker, unit: Sherman, inflicted: true}
- ExperienceEarned: {game: g4, player: Baker, unit: Green Squad, inflicted: true, assault_kills: 1}
- CasualtyRolled: {game: g4, player: Baker, unit: HQ Squad, rolls: [6, 6, 1, 1, 5, 3]}
- CasualtyRolled: {game: g4, player: Baker, unit: First Squad, rolls: [3, 6, 2, 4, 2]}
- CasualtyRolled: {game: g4, player: Baker, unit: Bazooka, rolls: [1]}
- CasualtyRolled: {game: g4, player: Baker, unit: Green Squad, rolls: [3, 6, 6, 2, 5]}

# Baker spends experience and Logistics Points.
- ModelsReplaced: {player: Baker, unit: HQ Squad, men: 3}
- UnitPromoted: {player: Baker, unit: First Squad}
- ModelsReplaced: {player: Baker, unit: First Squad, men: 3}
- ModelsReplaced: {player: Baker, unit: Bazooka, men: 1}
- UnitPromoted: {player: Baker, unit: Sherman}
- UnitPromoted: {player: Baker, unit: Green Squad}
- ModelsReplaced: {player: Baker, unit: Green Squad, men: 3}

- GamePlayed:
    {id: g5, date: 2026-09-15, player: Thistle, opponent: Sokol, result: win, roll: 6, points: 750,
     venue: Tin Soldier, mission: Meeting Engagement}
- TerritoryClaimed: {game: g5, player: Thistle, territories: [88, 76, 85, 97, 73, 62]}
- TerritoryClaimed: {game: g5, player: Sokol, territories: [91, 79, 80]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g5, player: Thistle,
     units: [Major, One Section, Commandos, Vickers, Cromwell, Carrier]}
- ExperienceEarned: {game: g5, player: Thistle, unit: Major, morale_bonus: true}
- ExperienceEarned: {game: g5, player: Thistle, unit: One Section}
- ExperienceEarned: {game: g5, player: Thistle, unit: Commandos, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g5, player: Thistle, unit: Vickers}
- ExperienceEarned: {game: g5, player: Thistle, unit: Cromwell, inflicted: true}
- ExperienceEarned: {game: g5, player: Thistle, unit: Carrier}
- CasualtyRolled: {game: g5, player: Thistle, unit: One Section, rolls: [3]}
- CasualtyRolled: {game: g5, player: Thistle, unit: Vickers, rolls: [5]}

# Thistle spends experience and Logistics Points.
- ModelsReplaced: {player: Thistle, unit: One Section, men: 1}
- SkillRolled: {player: Thistle, unit: Commandos, rolls: [3]}
- UnitPromoted: {player: Thistle, unit: Cromwell}
- RecruitRolled:
    {player: Thistle, roll: 2, using: [87, 74],
     unit: {name: New Junior Subaltern, kind: lieutenant, slot: platoon-hq, quality: regular,
     cost: 50}}
- EquipmentRequisitioned:
    {player: Thistle, unit: One Section, weapons: [{name: Sten, count: 2, cost: 3}]}

# This result is the wrong way round. Nobody notices until week 6: see tour.txt.
- GamePlayed:
    {id: g6, date: 2026-09-17, player: Volga, opponent: Maple, result: win, roll: 5, points: 750,
     venue: Corner Games, mission: No Man's Land,
     note: Phoned in at closing time}
- TerritoryClaimed: {id: g6-volga, game: g6, player: Volga, territories: [47, 48, 59, 60, 71]}
- TerritoryClaimed: {game: g6, player: Maple, territories: [83, 84]}

- GamePlayed:
    {id: g7, date: 2026-09-19, player: Sokol, opponent: Wolfpack, result: win, roll: 3, points: 750,
     venue: the garage, mission: Key Positions}
- TerritoryClaimed: {game: g7, player: Sokol, territories: [92, 103, 104]}
- TerritoryClaimed: {game: g7, player: Wolfpack, territories: [33]}

# Spending from the rosters on paper.
- LogisticsSpent: {id: t34, player: Volga, amount: 250, note: A T-34 and its tank riders}
- LogisticsSpent: {player: Sokol, amount: 210, note: "Lancers, and men for the second squad"}
- LogisticsSpent: {player: Wolfpack, amount: 260, note: A Panzer IV}

- WeekClosed: {id: close-2, week: 2}
