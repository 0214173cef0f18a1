# A Malifaux campaign. Change these entries to suit your club, and add yours below.
#   campaign check FILE              lists what the rules refuse
#   campaign import club.db FILE     keeps it in a ledger; import again as it grows
#   campaign due club.db             lists who still has to record what
#   campaign rules malifaux          lists every event, field, rule and option

# The last day is the day before the start comes round again, three months on.
- CampaignStarted:
    name: Our campaign
    rules: malifaux
    start: 2027-01-04
    options: {months: 3, monopoly: majority}

# Sections are numbered from 1, row by row. For named places, give instead
#   borders: {Quay: [Market, Old Gaol], Market: [Chapel]}
# Each feature is a kind of business, under any name. Over half of its sections is a monopoly.
- MapDrawn:
    grid: hex
    columns: 6
    rows: 5
    features: {mine: [2, 8, 16], saloon: [5, 14, 29], docks: [13, 18, 27], foundry: [10, 20, 23]}

# `models` is the fixed starting list, of 50 soulstones at most. List upgrades like models.
- PlayerJoined:
    player: Red
    base: 1
    leader: The Boss
    leader_cache: 3
    models:
      - {name: Enforcer, cost: 14}
      - {name: Sharpshooter, cost: 12}
      - {name: Thug, cost: 10}
      - {name: Thug, cost: 10}
      - {name: Lucky Charm, cost: 2}
# Without a list, the ledger takes the player's crews on trust.
- PlayerJoined: {player: Blue, base: 30}

# One mission for each two players, rounded up. A card is 7 of Rams, 7R, 7, Ace of Rams,
# Red Joker or Black Joker.
- TurnStarted:
    date: 2027-01-04
    missions:
      - {story: 7 of Rams, schemes: [2C, King of Masks], loot: 3 of Tomes}

# Picks and crews are optional. A player with the fewest sections chooses first or last.
- PickOrderChosen: {player: Red, picks: first}
- MissionPicked: {player: Red, mission: 1}
- MissionPicked: {player: Blue, mission: 1}
# `cache` is the soulstones bought. The ledger adds the leader's, and any sponsorship.
- CrewHired: {player: Red, opponent: Blue, models: [Enforcer, Sharpshooter, Thug x2], cache: 4}

# A game has an id of your choosing, and its result for `player`. The winner gets the loot,
# and may claim one section before the next turn starts. Add `mission: 1` if you record no picks.
- GamePlayed: {id: g1, date: 2027-01-06, player: Red, opponent: Blue, result: win}
- TerritoryClaimed: {game: g1, player: Red, territories: [2]}

# Later on:
#   - LootChosen: {player: Red, loot: Fated}                       after winning the Red Joker
#   - ModelsAdded: {player: Red, models: [{name: Ogre, cost: 9}]}  when a monopoly grows the pool
#   - CampaignEnded: {date: 2027-04-03}                            if nobody has three monopolies
