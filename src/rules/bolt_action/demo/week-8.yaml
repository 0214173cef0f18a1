# Week 8, 26 October to 1 November. The last week. This file has the game of the two Companies; the
# rest is in thread.txt.

- GamePlayed:
    {id: g25, date: 2026-10-26, player: Thistle, opponent: Baker, result: win, roll: 3, points: 750,
     venue: Corner Games, mission: No Man's Land}
- TerritoryClaimed: {game: g25, player: Thistle, territories: [76, 75, 87]}

# Thistle's army, its deeds and its casualties.
- ArmyFielded:
    {game: g25, player: Thistle,
     units: [Cooks and Clerks, One Section, Commandos, Vickers, Cromwell, Bedford, Jeep,
     New Junior Subaltern]}
- ExperienceEarned: {game: g25, player: Thistle, unit: Cooks and Clerks}
- ExperienceEarned: {game: g25, player: Thistle, unit: One Section, inflicted: true}
- ExperienceEarned:
    {game: g25, player: Thistle, unit: Commandos, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g25, player: Thistle, unit: Vickers}
- ExperienceEarned: {game: g25, player: Thistle, unit: Cromwell}
- ExperienceEarned: {game: g25, player: Thistle, unit: Bedford}
- ExperienceEarned: {game: g25, player: Thistle, unit: New Junior Subaltern, snap_to: true}
- CasualtyRolled: {game: g25, player: Thistle, unit: Cooks and Clerks, rolls: [4, 4, 5, 1, 3, 1]}
- CasualtyRolled: {game: g25, player: Thistle, unit: Commandos, rolls: [2, 1, 1, 6]}
- CasualtyRolled: {game: g25, player: Thistle, unit: Jeep, rolls: [2]}

# Thistle spends experience and Logistics Points.
- ModelsReplaced: {player: Thistle, unit: Cooks and Clerks, men: 5}
- SkillRolled: {player: Thistle, unit: One Section, rolls: [3]}
- SkillRolled: {player: Thistle, unit: Commandos, rolls: [5]}
- ModelsReplaced: {player: Thistle, unit: Commandos, men: 3}
- RecruitRolled:
    {player: Thistle, roll: 5, using: [75],
     unit: {name: New Jeep, kind: soft-skin, slot: armoured-car, quality: inexperienced, cost: 25}}
- EquipmentRequisitioned:
    {player: Thistle, unit: Commandos, weapons: [{name: Vickers K, count: 2, cost: 20}]}

# Baker's army, its deeds and its casualties. The Sharpshooter's experience is forgotten.
- ArmyFielded:
    {game: g25, player: Baker,
     units: [First Lieutenant, First Squad, Stovepipe, Sharpshooter, Bazooka, Pack Howitzer,
     {unit: Green Squad, men: 7}, New Sherman]}
- ExperienceEarned: {game: g25, player: Baker, unit: First Lieutenant, morale_bonus: true}
- ExperienceEarned: {game: g25, player: Baker, unit: First Squad}
- ExperienceEarned: {game: g25, player: Baker, unit: Stovepipe, inflicted: true}
- ExperienceEarned: {game: g25, player: Baker, unit: Bazooka}
- ExperienceEarned:
    {game: g25, player: Baker, unit: Pack Howitzer, inflicted: true, shooting_kills: 1}
- ExperienceEarned: {game: g25, player: Baker, unit: Green Squad, inflicted: true}
- ExperienceEarned: {game: g25, player: Baker, unit: New Sherman, inflicted: true, soft_kills: 1}
- CasualtyRolled: {game: g25, player: Baker, unit: First Squad, rolls: [1, 2, 4, 3, 3, 5, 1]}
- CasualtyRolled: {game: g25, player: Baker, unit: Bazooka, rolls: [4]}
- CasualtyRolled: {game: g25, player: Baker, unit: Green Squad, rolls: [2, 2, 1, 3]}

# Baker spends experience and Logistics Points.
- SkillRolled: {player: Baker, unit: First Lieutenant, rolls: [4, 3]}
- ModelsReplaced: {player: Baker, unit: First Squad, men: 3}
- SkillRolled: {player: Baker, unit: Pack Howitzer, rolls: [5]}
- ModelsReplaced: {player: Baker, unit: Green Squad, men: 4}
- EquipmentRequisitioned:
    {player: Baker, unit: Second Squad, weapons: [{name: SMG, count: 2, cost: 3}]}
