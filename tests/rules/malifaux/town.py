"""The journals that Malifaux's tests begin with, and short ways to write their entries."""

from tests.support import journal, row

#  1  2  3  4  5  6     Bases: Red 1, Blue 6, Green 19, Gold 24.
#  7  8  9 10 11 12     Mines 2, 3, 8, 9. Saloons 7, 13, 14. The mill 10.
# 13 14 15 16 17 18     Red's list costs 49. The last day is 12 August 2019.
# 19 20 21 22 23 24
TOWN = """
- CampaignStarted: {name: Test, rules: malifaux, start: 2019-05-13}
- MapDrawn:
    grid: square
    columns: 6
    rows: 4
    features: {mine: [2, 3, 8, 9], saloon: [7, 13, 14], mill: [10]}
- PlayerJoined:
    player: Red
    base: 1
    leader: Boss
    leader_cache: 3
    models:
      - {name: Thug, cost: 10}
      - {name: Thug, cost: 10}
      - {name: Brute, cost: 15}
      - {name: Sniper, cost: 12}
      - {name: Charm, cost: 2}
- PlayerJoined: {player: Blue, base: 6, models: [{name: Golem, cost: 40}]}
- PlayerJoined: {player: Green, base: 19}
- PlayerJoined: {player: Gold, base: 24}
"""


def entry(name, /, **fields):
    given = (f"{key}: {_flow(value)}" for key, value in fields.items() if value is not None)
    return f"- {name}: {{{', '.join(given)}}}\n"


def _flow(value):
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list | tuple) else value


def give(player, *sections, **more):
    return entry("TerritoryAssigned", player=player, territories=sections, reason="Test", **more)


def turn(*loot, **more):
    return entry("TurnStarted", missions=[f"{{loot: {each}}}" for each in loot or (1, 2)], **more)


def order(player, picks="first", **more):
    return entry("PickOrderChosen", player=player, picks=picks, **more)


def pick(player, mission, **more):
    return entry("MissionPicked", player=player, mission=mission, **more)


def hire(player, opponent, *models, **more):
    return entry("CrewHired", player=player, opponent=opponent, models=models, **more)


def game(name, player, opponent, mission=None, result="win", **more):
    fields = {"player": player, "opponent": opponent, "result": result, "mission": mission}
    return entry("GamePlayed", id=name, **fields, **more)


def claim(name, player, *sections, **more):
    return entry("TerritoryClaimed", game=name, player=player, territories=sections, **more)


def models(**costs):
    return [f"{{name: {name}, cost: {cost}}}" for name, cost in costs.items()]


def add(player, ruling=None, **costs):
    return entry("ModelsAdded", player=player, models=models(**costs), **(ruling or {}))


def form(player, leader=None, leader_cache=None, **costs):
    fields = {"leader": leader, "leader_cache": leader_cache, "models": models(**costs)}
    return entry("CrewFormed", player=player, **fields)


def rename(player, model, name):
    return entry("ModelRenamed", player=player, model=model, name=name)


def choose(player, loot, **more):
    return entry("LootChosen", player=player, loot=loot, **more)


def leave(player, **more):
    return entry("PlayerLeft", player=player, **more)


def option(name, value):
    return entry("OptionChanged", option=name, value=value)


def end(**more):
    return entry("CampaignEnded", **more)


def waiving(*rules):
    return {"waive": rules, "note": "By agreement"}


def standing(replay, player):
    return row(replay, "standings", player=player)


# Red 1, Green 2, Gold 3, Blue 4.
UNEVEN = journal(TOWN, give("Green", 20), give("Gold", 22, 23), give("Blue", 5, 11, 12))
# Red has the mine and saloon monopolies, and borders the mill.
NEARLY_WON = journal(TOWN, give("Red", 2, 8, 9, 7, 13))
