# Five invented syndicates, and the quarter that they fight over.
- CampaignStarted: {name: The Lantern Quarter, rules: malifaux, start: 2026-09-07}

# Each border is listed once, and holds both ways.
- MapDrawn:
    borders:
      Cinder Gate: [Slag Hill, Tallow Lane, Gin Steps]
      Slag Hill: [Deep Adit, Gin Steps, Anvil Yard]
      Deep Adit: [Kite Ridge, Anvil Yard, Rook Cross]
      Kite Ridge: [Rook Cross, Bleak Seam]
      Tallow Lane: [Gin Steps, Old Kiln, Velvet Row]
      Gin Steps: [Anvil Yard, Velvet Row, Penny Court]
      Anvil Yard: [Rook Cross, Penny Court, Smelters]
      Rook Cross: [Bleak Seam, Smelters, Moth Market]
      Bleak Seam: [Belfry, Moth Market, Organ Walk]
      Belfry: [Organ Walk]
      Old Kiln: [Velvet Row, Dice Alley]
      Velvet Row: [Penny Court, Dice Alley, Rag Fair]
      Penny Court: [Smelters, Rag Fair, Sump Bridge]
      Smelters: [Moth Market, Sump Bridge, Rivet Square]
      Moth Market: [Organ Walk, Rivet Square, Locket Street]
      Organ Walk: [Locket Street, Wick End]
      Dice Alley: [Rag Fair, Mudlark Hall]
      Rag Fair: [Sump Bridge, Mudlark Hall, Eel Wharf]
      Sump Bridge: [Rivet Square, Eel Wharf, Long Pier]
      Rivet Square: [Locket Street, Long Pier, Salt Quay]
      Locket Street: [Wick End, Salt Quay, Chandlery]
      Wick End: [Chandlery]
      Mudlark Hall: [Eel Wharf]
      Eel Wharf: [Long Pier]
      Long Pier: [Salt Quay]
      Salt Quay: [Chandlery]
      Chandlery: []
    features:
      mine: [Slag Hill, Deep Adit, Bleak Seam]
      saloon: [Gin Steps, Velvet Row, Dice Alley]
      foundry: [Anvil Yard, Smelters, Rivet Square]
      docks: [Eel Wharf, Long Pier, Salt Quay]
      pawnshop: [Penny Court, Moth Market, Rag Fair, Locket Street]

- PlayerJoined:
    player: Ash Court
    base: Cinder Gate
    faction: Outcasts
    leader: The Grey Duchess
    leader_cache: 3
    models:
      - {name: Bailiff, cost: 12}
      - {name: Duellist, cost: 10}
      - {name: Footman, cost: 6}
      - {name: Footman, cost: 6}
      - {name: Sweep, cost: 5}
      - {name: Sweep, cost: 5}
      - {name: Signet Ring, cost: 2}

- PlayerJoined:
    player: Brass Choir
    base: Belfry
    faction: Arcanists
    leader: The Cantor
    leader_cache: 2
    models:
      - {name: Bell Golem, cost: 13}
      - {name: Soloist, cost: 9}
      - {name: Organist, cost: 8}
      - {name: Chorister, cost: 5}
      - {name: Chorister, cost: 5}
      - {name: Chorister, cost: 5}
      - {name: Tuning Fork, cost: 1}

- PlayerJoined:
    player: Candle Gang
    base: Chandlery
    faction: Resurrectionists
    leader: Mother Wax
    leader_cache: 4
    models:
      - {name: Effigy, cost: 11}
      - {name: Snuffer, cost: 9}
      - {name: Lamplighter, cost: 8}
      - {name: Mourner, cost: 6}
      - {name: Mourner, cost: 6}
      - {name: Taper, cost: 4}
      - {name: Black Wick, cost: 2}

- PlayerJoined:
    player: Dredge Union
    base: Mudlark Hall
    faction: Gremlins
    leader: The Foreman
    leader_cache: 1
    models:
      - {name: Diving Suit, cost: 12}
      - {name: Harpooner, cost: 9}
      - {name: Bargee, cost: 7}
      - {name: Bargee, cost: 7}
      - {name: Mudlark, cost: 4}
      - {name: Mudlark, cost: 4}
      - {name: Mudlark, cost: 4}

- PlayerJoined:
    player: Ember Ring
    base: Old Kiln
    faction: Ten Thunders
    leader: The Croupier
    leader_cache: 3
    models:
      - {name: Bouncer, cost: 11}
      - {name: Fire Eater, cost: 10}
      - {name: Card Sharp, cost: 8}
      - {name: Runner, cost: 5}
      - {name: Runner, cost: 5}
      - {name: Lookout, cost: 5}
      - {name: Loaded Dice, cost: 2}
