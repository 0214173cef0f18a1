# Baker and Thistle keep their Companies in the ledger. The other four keep theirs on paper, and
# report only what they spend. `cost` is the price at the minimum size, without extras.

- CompanyFormed:
    player: Baker
    selector: Normandy, 1944
    slots: {squad: 4, medic: 1, machine-gun: 1, mortar: 1, sniper: 1, anti-tank: 1,
            artillery: 1, armoured-car: 1, tank: 1, transport: 1}
    units:
      # Company HQ
      - {name: Captain, kind: commander, slot: company-hq, quality: regular, cost: 110,
         painted: true}
      - {name: HQ Squad, kind: squad, slot: company-hq, quality: regular, cost: 60,
         men: 10, min_men: 6, max_men: 12, painted: true,
         weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}]}
      - {name: Reserve Squad, kind: squad, slot: company-hq, quality: regular, cost: 60,
         men: 10, min_men: 6, max_men: 12, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}]}
      # Platoon HQ
      - {name: First Lieutenant, kind: lieutenant, slot: platoon-hq, quality: regular, cost: 75,
         painted: true}
      - {name: Second Lieutenant, kind: lieutenant, slot: platoon-hq, quality: regular, cost: 50}
      - {name: First Squad, kind: squad, slot: platoon-hq, quality: regular, cost: 60,
         men: 10, min_men: 6, max_men: 12, painted: true,
         weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}]}
      - {name: Second Squad, kind: squad, slot: platoon-hq, quality: regular, cost: 60,
         men: 10, min_men: 6, max_men: 12, painted: true,
         weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}]}
      - {name: Third Squad, kind: squad, slot: platoon-hq, quality: regular, cost: 60,
         men: 10, min_men: 6, max_men: 12, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}]}
      - {name: Fourth Squad, kind: squad, slot: platoon-hq, quality: regular, cost: 60,
         men: 10, min_men: 6, max_men: 12, weapons: [{name: BAR, cost: 5}, {name: SMG, cost: 3}]}
      # Additional units
      - {name: Paratroopers, kind: squad, quality: veteran, cost: 84,
         men: 9, min_men: 6, max_men: 12, man_cost: 14, veteran_only: true,
         weapons: [{name: SMG, count: 2, cost: 3}]}
      - {name: Doc, kind: medic, quality: veteran, cost: 30, veteran_only: true}
      - {name: Browning, kind: team, slot: machine-gun, quality: regular, cost: 50,
         men: 3, painted: true}
      - {name: Stovepipe, kind: team, slot: mortar, quality: regular, cost: 50, men: 3}
      - {name: Sharpshooter, kind: team, slot: sniper, quality: regular, cost: 50, men: 2}
      - {name: Bazooka, kind: team, slot: anti-tank, quality: regular, cost: 60,
         men: 2, painted: true}
      - {name: Pack Howitzer, kind: artillery, quality: regular, cost: 50, men: 3}
      - {name: Greyhound, kind: armoured, slot: armoured-car, quality: regular, cost: 110,
         traits: [armour-7]}
      - {name: Sherman, kind: armoured, slot: tank, quality: regular, cost: 195,
         painted: true, weapons: [{name: Pintle HMG, cost: 25}]}
      - {name: Hellcat, kind: armoured, slot: tank, quality: regular, cost: 155}
      - {name: Half-track, kind: armoured-transport, slot: transport, quality: regular, cost: 99}
      - {name: Deuce, kind: transport, quality: regular, cost: 39, traits: [one-weapon]}
      - {name: Green Squad, kind: squad, quality: inexperienced, cost: 42,
         men: 10, min_men: 6, max_men: 12, weapons: [{name: SMG, count: 2, cost: 1}]}

# Thistle names no HQ, so the first officers and squads of the list make up the two.
- CompanyFormed:
    player: Thistle
    selector: Into the Reich, 1945
    slots: {squad: 4, medic: 1, machine-gun: 1, mortar: 1, sniper: 1, anti-tank: 1,
            artillery: 1, armoured-car: 1, tank: 1, transport: 1}
    units:
      # Company HQ
      - {name: Major, kind: commander, quality: veteran, cost: 165,
         painted: true}
      - {name: Pipers, kind: squad, quality: regular, cost: 50,
         men: 10, min_men: 5, painted: true,
         weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}]}
      - {name: Cooks and Clerks, kind: squad, quality: regular, cost: 50,
         men: 10, min_men: 5, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}]}
      # Platoon HQ
      - {name: Senior Subaltern, kind: lieutenant, quality: regular, cost: 75,
         painted: true}
      - {name: Junior Subaltern, kind: lieutenant, quality: regular, cost: 50}
      - {name: One Section, kind: squad, quality: regular, cost: 50,
         men: 10, min_men: 5, painted: true,
         weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}]}
      - {name: Two Section, kind: squad, quality: regular, cost: 50,
         men: 10, min_men: 5, painted: true,
         weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}]}
      - {name: Three Section, kind: squad, quality: regular, cost: 50,
         men: 10, min_men: 5, painted: true,
         weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}]}
      - {name: Four Section, kind: squad, quality: regular, cost: 50,
         men: 10, min_men: 5, weapons: [{name: Bren, cost: 20}, {name: Sten, cost: 3}]}
      # Additional units
      - {name: Commandos, kind: squad, quality: veteran, cost: 70,
         men: 8, min_men: 5, max_men: 10, man_cost: 14, veteran_only: true,
         weapons: [{name: Sten, count: 4, cost: 3}]}
      - {name: Vickers, kind: team, slot: machine-gun, quality: regular, cost: 50,
         men: 3, painted: true}
      - {name: Three-inch, kind: team, slot: mortar, quality: regular, cost: 50,
         men: 3, painted: true}
      - {name: Ghillie, kind: team, slot: sniper, quality: veteran, cost: 65,
         men: 2, painted: true}
      - {name: PIAT, kind: team, slot: anti-tank, quality: regular, cost: 40, men: 2}
      - {name: Six-pounder, kind: artillery, quality: regular, cost: 75, men: 3}
      - {name: Daimler, kind: armoured, slot: armoured-car, quality: regular, cost: 115,
         traits: [armour-7, no-pintle]}
      - {name: Cromwell, kind: armoured, slot: tank, quality: regular, cost: 205,
         painted: true, traits: [no-pintle]}
      - {name: Stuart, kind: armoured, slot: tank, quality: inexperienced, cost: 124}
      - {name: Carrier, kind: armoured-transport, slot: transport, quality: regular, cost: 60,
         painted: true}
      - {name: Bedford, kind: transport, quality: regular, cost: 39, traits: [one-weapon]}
      - {name: Jeep, kind: soft-skin, slot: armoured-car, quality: inexperienced, cost: 25}
