# Week 4, 28 September to 4 October. Captures may now be half the roll.

# Sokol is away this week, and hires Baker. Baker gets the points and Sokol the land.
- GamePlayed:
    {id: g12, date: 2026-09-28, player: Baker, opponent: Volga, result: loss, roll: 4, points: 1000,
     venue: Corner Games, mission: Envelopment, hired_by: Sokol}
- TerritoryClaimed: {game: g12, player: Volga, territories: [36, 10, 34, 45]}
- TerritoryClaimed: {game: g12, player: Sokol, territories: [101, 57]}

# Baker's army, its deeds and its casualties.
- ArmyFielded:
    {game: g12, player: Baker,
     units: [Reserve Squad, First Lieutenant, First Squad, Stovepipe, Bazooka, Pack Howitzer,
     Hellcat, Deuce]}
- ExperienceEarned:
    {game: g12, player: Baker, unit: Reserve Squad, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g12, player: Baker, unit: First Lieutenant, morale_bonus: true}
- ExperienceEarned: {game: g12, player: Baker, unit: First Squad, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g12, player: Baker, unit: Stovepipe, inflicted: true}
- ExperienceEarned: {game: g12, player: Baker, unit: Bazooka}
- ExperienceEarned: {game: g12, player: Baker, unit: Pack Howitzer, inflicted: true}
- ExperienceEarned: {game: g12, player: Baker, unit: Deuce}
- CasualtyRolled: {game: g12, player: Baker, unit: First Squad, rolls: [4]}
- CasualtyRolled: {game: g12, player: Baker, unit: Hellcat, rolls: [5]}

# Baker spends experience and Logistics Points.
- SkillRolled: {player: Baker, unit: First Squad, rolls: [2]}
- UnitPromoted: {player: Baker, unit: Bazooka}
- RecruitRolled:
    {player: Baker, roll: 4, quality_roll: 6, using: [28],
     unit: {name: New Sherman, kind: armoured, slot: tank, quality: regular, cost: 195,
     painted: true}}
- RecruitRolled:
    {player: Baker, roll: 4, quality_roll: 5,
     unit: {name: Long Tom, kind: artillery, quality: regular, cost: 115, men: 5}}

- GamePlayed:
    {id: g13, date: 2026-09-29, player: Thistle, opponent: Sokol, result: win, roll: 4, points: 750,
     venue: Tin Soldier, mission: Hold Until Relieved}
- TerritoryClaimed: {game: g13, player: Thistle, territories: [89, 77, 63, 64]}
- TerritoryClaimed: {game: g13, player: Sokol, territories: [55, 56]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g13, player: Thistle,
     units: [Major, One Section, {unit: Three Section, men: 7}, Vickers, Cromwell, Carrier]}
- ExperienceEarned: {game: g13, player: Thistle, unit: Major, morale_bonus: true}
- ExperienceEarned:
    {game: g13, player: Thistle, unit: One Section, inflicted: true, assault_kills: 1}
- ExperienceEarned: {game: g13, player: Thistle, unit: Vickers}
- ExperienceEarned: {game: g13, player: Thistle, unit: Cromwell, inflicted: true}
- ExperienceEarned: {game: g13, player: Thistle, unit: Carrier}
- CasualtyRolled: {game: g13, player: Thistle, unit: Three Section, rolls: [2, 3, 4, 2, 4, 6, 4]}

# Thistle spends experience and Logistics Points.
- SkillRolled: {player: Thistle, unit: Major, rolls: [6]}
- UnitPromoted: {player: Thistle, unit: One Section}
- ModelsReplaced: {player: Thistle, unit: Three Section, men: 3}

# Wolfpack needed to beat Baker to reopen the road, and could not find an evening.
- GamePlayed:
    {id: g14, date: 2026-10-01, player: Maple, opponent: Wolfpack, result: win, roll: 5,
     points: 1000, venue: Corner Games, mission: Key Positions}
- TerritoryClaimed: {game: g14, player: Maple, territories: [81, 105]}
- TerritoryClaimed: {game: g14, player: Wolfpack, territories: [5, 8]}

# Spending from the rosters on paper.
- LogisticsSpent: {player: Wolfpack, amount: 410, note: "Two squads rebuilt, and a Hanomag"}
- LogisticsSpent: {player: Volga, amount: 280, note: "A Katyusha, and replacements"}

# Cut-off land lapses: Wolfpack loses 53, 54 and 65.
- WeekClosed: {id: close-4, week: 4}
