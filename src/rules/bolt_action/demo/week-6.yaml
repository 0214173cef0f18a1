# Week 6, 12 October to 18 October. The week of the ruling on g6.

- GamePlayed:
    {id: g18, date: 2026-10-13, player: Wolfpack, opponent: Baker, result: win, roll: 6,
     points: 1000, venue: Tin Soldier, mission: Hold Until Relieved}
- TerritoryClaimed: {game: g18, player: Wolfpack, territories: [41, 54, 40]}
- TerritoryClaimed: {game: g18, player: Baker, territories: [1, 13, 25]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g18, player: Baker,
     units: [Captain, HQ Squad, First Squad, Fourth Squad, Browning, Bazooka, Pack Howitzer,
     Hellcat]}
- ExperienceEarned: {game: g18, player: Baker, unit: Captain, snap_to: true, morale_bonus: true}
- ExperienceEarned: {game: g18, player: Baker, unit: HQ Squad, inflicted: true}
- ExperienceEarned: {game: g18, player: Baker, unit: First Squad, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g18, player: Baker, unit: Fourth Squad}
- ExperienceEarned: {game: g18, player: Baker, unit: Bazooka}
- ExperienceEarned: {game: g18, player: Baker, unit: Pack Howitzer, inflicted: true}
- ExperienceEarned: {game: g18, player: Baker, unit: Hellcat, inflicted: true, soft_kills: 1}
- CasualtyRolled: {game: g18, player: Baker, unit: HQ Squad, rolls: [5, 2, 5, 1, 4, 5, 1, 3]}
- CasualtyRolled: {game: g18, player: Baker, unit: First Squad, rolls: [3, 3, 3, 6]}
- CasualtyRolled: {game: g18, player: Baker, unit: Fourth Squad, rolls: [6]}
- CasualtyRolled: {game: g18, player: Baker, unit: Browning, rolls: [2, 1, 5]}
- CasualtyRolled: {game: g18, player: Baker, unit: Bazooka, rolls: [1]}

# Baker spends experience and Logistics Points.
- UnitPromoted: {player: Baker, unit: Captain}
- UnitPromoted: {player: Baker, unit: HQ Squad}
- ModelsReplaced: {player: Baker, unit: HQ Squad, men: 4}
- SkillRolled: {player: Baker, unit: First Squad, rolls: [6]}
- ModelsReplaced: {player: Baker, unit: Browning, men: 2, roll: 1}
- ModelsReplaced: {player: Baker, unit: Bazooka, men: 1}
- RecruitRolled:
    {player: Baker, roll: 2,
     unit: {name: Engineers, kind: squad, quality: veteran, painted: true, cost: 78, men: 8,
     min_men: 6}}

- GamePlayed:
    {id: g19, date: 2026-10-14, player: Maple, opponent: Thistle, result: loss, roll: 4,
     points: 1000, venue: the garage, mission: Top Secret}
- TerritoryClaimed: {game: g19, player: Thistle, territories: [61, 100, 49, 50]}
- TerritoryClaimed: {game: g19, player: Maple, territories: [58]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g19, player: Thistle,
     units: [One Section, Two Section, Commandos, Vickers, Ghillie, Cromwell, Bedford,
     New Junior Subaltern]}
- ExperienceEarned:
    {game: g19, player: Thistle, unit: One Section, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g19, player: Thistle, unit: Two Section, inflicted: true}
- ExperienceEarned:
    {game: g19, player: Thistle, unit: Commandos, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g19, player: Thistle, unit: Vickers, inflicted: true}
- ExperienceEarned: {game: g19, player: Thistle, unit: Ghillie, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g19, player: Thistle, unit: Cromwell, inflicted: true, soft_kills: 1}
- ExperienceEarned: {game: g19, player: Thistle, unit: Bedford}
- ExperienceEarned:
    {game: g19, player: Thistle, unit: New Junior Subaltern, snap_to: true, morale_bonus: true}
- CasualtyRolled: {game: g19, player: Thistle, unit: One Section, rolls: [1, 6, 6, 1, 2, 4, 1]}
- CasualtyRolled: {game: g19, player: Thistle, unit: Two Section, rolls: [4, 4, 1, 2, 2, 1, 4, 4]}

# Thistle spends experience and Logistics Points.
- ModelsReplaced: {player: Thistle, unit: One Section, men: 4}
- ModelsReplaced: {player: Thistle, unit: Two Section, men: 4}
- SkillRolled: {player: Thistle, unit: Vickers, rolls: [2]}
- SkillRolled: {player: Thistle, unit: Ghillie, rolls: [2]}
- SkillRolled: {player: Thistle, unit: Cromwell, rolls: [3]}
- RecruitRolled:
    {player: Thistle, roll: 4, quality_roll: 3,
     unit: {name: Sappers, kind: squad, quality: veteran, painted: true, cost: 65, men: 10,
     min_men: 5, weapons: [{name: Flamethrower, cost: 20}]}}

- GamePlayed:
    {id: g20, date: 2026-10-16, player: Sokol, opponent: Volga, result: draw, roll: 5, points: 1000,
     venue: Tin Soldier, mission: Meeting Engagement}

- GamePlayed:
    {id: g21, date: 2026-10-17, player: Volga, opponent: Wolfpack, result: win, roll: 4,
     points: 800, venue: the garage, mission: Meeting Engagement}
- TerritoryClaimed: {game: g21, player: Volga, territories: [21, 33]}

# Spending from the rosters on paper.
- LogisticsSpent: {player: Volga, amount: 360, note: Naval infantry and a ZiS-3}
- LogisticsSpent: {player: Wolfpack, amount: 450, note: A Panther}

- WeekClosed: {id: close-6, week: 6}
