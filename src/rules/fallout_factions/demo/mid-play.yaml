# Three made-up crews that have all played before. Two of them have just sat down to a game.
- CampaignStarted: {name: The Battle for Boston, rules: fallout-factions, start: 2027-03-01}
- PlayerJoined:
    player: Lamplight
    games_played: 2
    caps: 40
    home_turf: Diamond City
    control: {Diamond City: 3}
    scouting: {Goodneighbor: 2}
    models:
      - {name: Wick, role: champion, rating: 78, health: 3, natural_leader: true}
      - {name: Tallow, role: champion, rating: 56, health: 2}
      - {name: Flint, role: grunt, rating: 34}
      - {name: Ember, role: grunt, rating: 31}
- PlayerJoined:
    player: Rust Gang
    games_played: 3
    caps: 22
    home_turf: Combat Zone
    control: {Combat Zone: 2, Goodneighbor: 2}
    models:
      - {name: Sprocket, role: champion, rating: 96, health: 3, natural_leader: true}
      - {name: Rivet, role: champion, rating: 64, health: 2}
      - {name: Hubcap, role: grunt, rating: 38}
      - {name: Fuse, role: grunt, rating: 36}
      - {name: Scrap, role: grunt, rating: 30}
- PlayerJoined:
    player: Tower Mob
    games_played: 1
    caps: 10
    control: {Trinity Tower: 2}
    models:
      - {name: Girder, role: champion, rating: 104, health: 4, natural_leader: true}
      - {name: Lump, role: grunt, rating: 46, health: 2}
      - {name: Hound, role: grunt, rating: 25}
- GameStarted: {id: g1, date: 2027-03-01, player: Lamplight, opponent: Rust Gang, by: Lamplight}
