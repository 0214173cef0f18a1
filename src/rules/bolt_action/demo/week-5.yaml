# Week 5, 5 October to 11 October.

# Baker walks into what was Wolfpack's pocket.
- GamePlayed:
    {id: g15, date: 2026-10-05, player: Baker, opponent: Volga, result: win, roll: 5, points: 800,
     venue: Corner Games, mission: Envelopment}
- TerritoryClaimed: {game: g15, player: Baker, territories: [54, 53, 52, 65, 39]}
- TerritoryClaimed: {game: g15, player: Volga, territories: [46, 9]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g15, player: Baker,
     units: [Captain, First Squad, Second Squad, Fourth Squad, Paratroopers, Bazooka, Long Tom]}
- ExperienceEarned: {game: g15, player: Baker, unit: Captain, snap_to: true, morale_bonus: true}
- ExperienceEarned: {game: g15, player: Baker, unit: First Squad, inflicted: true, assault_kills: 1}
- ExperienceEarned:
    {game: g15, player: Baker, unit: Second Squad, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g15, player: Baker, unit: Fourth Squad, inflicted: true}
- ExperienceEarned: {game: g15, player: Baker, unit: Paratroopers}
- ExperienceEarned: {game: g15, player: Baker, unit: Bazooka, inflicted: true}
- ExperienceEarned: {game: g15, player: Baker, unit: Long Tom, inflicted: true, shooting_kills: 1}
- CasualtyRolled: {game: g15, player: Baker, unit: Second Squad, rolls: [1, 4, 5, 3, 1, 5, 6]}
- CasualtyRolled: {game: g15, player: Baker, unit: Fourth Squad, rolls: [3, 6]}
- CasualtyRolled: {game: g15, player: Baker, unit: Paratroopers, rolls: [3, 4, 3, 6, 6]}

# Baker spends experience and Logistics Points.
- UnitPromoted: {player: Baker, unit: Second Squad}
- ModelsReplaced: {player: Baker, unit: Second Squad, men: 3}
- ModelsReplaced: {player: Baker, unit: Fourth Squad, men: 1}
- ModelsReplaced: {player: Baker, unit: Paratroopers, men: 2}

# Thistle attacks Sokol's capital, so the mission is Point Defense. From now on Sokol fields 90%.
- GamePlayed:
    {id: g16, date: 2026-10-07, player: Thistle, opponent: Sokol, result: win, roll: 6,
     points: 1000, venue: the garage, capital: 90,
     note: Decided by the last order die of turn 7}
- TerritoryClaimed: {game: g16, player: Thistle, territories: [90, 102, 101]}
- TerritoryClaimed: {game: g16, player: Sokol, territories: [43, 44, 32]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g16, player: Thistle,
     units: [Major, One Section, Three Section, Vickers, Ghillie, Six-pounder, Daimler, Cromwell]}
- ExperienceEarned: {game: g16, player: Thistle, unit: Major, morale_bonus: true}
- ExperienceEarned:
    {game: g16, player: Thistle, unit: One Section, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g16, player: Thistle, unit: Three Section, inflicted: true}
- ExperienceEarned: {game: g16, player: Thistle, unit: Vickers, inflicted: true}
- ExperienceEarned: {game: g16, player: Thistle, unit: Ghillie, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g16, player: Thistle, unit: Six-pounder, inflicted: true}
- ExperienceEarned: {game: g16, player: Thistle, unit: Cromwell, inflicted: true}
- CasualtyRolled: {game: g16, player: Thistle, unit: One Section, rolls: [1, 2, 3, 5, 1, 6, 1]}
- CasualtyRolled: {game: g16, player: Thistle, unit: Three Section, rolls: [5, 6, 1]}
- CasualtyRolled: {game: g16, player: Thistle, unit: Six-pounder, rolls: [2]}
- CasualtyRolled: {game: g16, player: Thistle, unit: Daimler, rolls: [6]}

# Thistle spends experience and Logistics Points.
- SkillRolled: {player: Thistle, unit: One Section, rolls: [2]}
- ModelsReplaced: {player: Thistle, unit: One Section, men: 4}
- ModelsReplaced: {player: Thistle, unit: Three Section, men: 1}
- ModelsReplaced: {player: Thistle, unit: Six-pounder, men: 1}
- RecruitRolled:
    {player: Thistle, roll: 5, quality_roll: 1,
     unit: {name: Gurkhas, kind: squad, quality: veteran, painted: true, cost: 90, men: 7,
     min_men: 5, max_men: 10, man_cost: 18}}

- GamePlayed:
    {id: g17, date: 2026-10-09, player: Wolfpack, opponent: Maple, result: win, roll: 4,
     points: 1000, venue: Tin Soldier, mission: Hold Until Relieved}
- TerritoryClaimed: {game: g17, player: Wolfpack, territories: [4]}

# Spending from the rosters on paper.
- LogisticsSpent: {player: Maple, amount: 290, note: "A Wasp, and a section of recruits"}
- LogisticsSpent: {player: Sokol, amount: 330, note: Rebuilding after the siege}

# Maple's own sheet has 100 more than the ledger, which is how the mistake in g6 comes to light.
- BalanceStated: {player: Maple, amount: 690}

- WeekClosed: {id: close-5, week: 5}
