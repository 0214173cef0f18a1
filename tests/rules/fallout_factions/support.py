"""Two crews, and short ways to write their journal."""

from tests.support import replayed, row, said

# Red's Reputation is 337 and Blue's 273. Green has never played, and Gold is level with Blue.
CREWS = """
- CampaignStarted: {name: Test, rules: fallout-factions, start: 2024-09-02}
- PlayerJoined:
    player: Red
    tier: 2
    games_played: 2
    caps: 30
    control: {Diamond City: 1, Combat Zone: 2}
    scouting: {Diamond City: 4}
    models:
      - {name: Boss, role: champion, rating: 100, health: 3, natural_leader: true}
      - {name: Ace, role: champion, rating: 90, health: 2}
      - {name: R1, role: grunt, rating: 49}
      - {name: R2, role: grunt, rating: 49}
      - {name: R3, role: grunt, rating: 49}
- PlayerJoined:
    player: Blue
    games_played: 1
    caps: 10
    home_turf: Goodneighbor
    control: {Goodneighbor: 3, Diamond City: 1, Trinity Tower: 1}
    scouting: {Diamond City: 2}
    models:
      - {name: Chief, role: champion, rating: 80, health: 3, natural_leader: true}
      - {name: Doc, role: champion, rating: 70, health: 2}
      - {name: B1, role: grunt, rating: 41}
      - {name: B2, role: grunt, rating: 41, health: 2}
      - {name: B3, role: grunt, rating: 41}
- PlayerJoined: {player: Green, models: [{name: Kid, role: champion, rating: 100}]}
- PlayerJoined: {player: Gold, games_played: 1, models: [{name: One, role: grunt, rating: 273}]}
"""


def entry(event, fields):
    return f"- {event}: {{{fields}}}\n"


def g1(event, fields=""):
    """An event of the game g1."""
    return entry(event, f"game: g1, {fields}")


def start(fields="", player="Red", opponent="Blue", game="g1"):
    return entry("GameStarted", f"id: {game}, player: {player}, opponent: {opponent}, {fields}")


def playing(scenario):
    """Red attacks Blue on its Home Turf."""
    return start(f"location: Goodneighbor, scenario: {scenario}")


def red_picks(location):
    return g1("LocationChosen", f"hits: {{Red: 2, Blue: 1}}, player: Red, location: {location}")


def change(model, fields, player="Blue"):
    return entry("ModelChanged", f"player: {player}, model: {model}, {fields}")


def option(name, value):
    return entry("OptionChanged", f"option: {name}, value: {value}")


def sit_out(player, models):
    return g1("ModelsSatOut", f"player: {player}, models: [{models}]")


def down(model, fields="", player="Blue"):
    return g1("ModelIncapacitated", f"player: {player}, model: {model}, {fields}")


def prime(*tokens):
    return "".join(g1("TokenPrimed", f"token: {token}") for token in tokens)


def in_round(number):
    return g1("RoundStarted", f"round: {number}")


def end(fields=""):
    return g1("GameEnded", fields)


def waiving(rule):
    return f"waive: [{rule}], note: Agreed"


KIDNAP, SABOTAGE = playing("Kidnap"), playing("Sabotage")


def played(*entries):
    """The replay of entries that must all stand."""
    replay = replayed(CREWS, *entries)
    assert [each.message for each in replay.findings if each.refuses] == []
    return replay


def against_last(*entries):
    """The ids of the rules that object to the last entry, when all before it stands."""
    replay = replayed(CREWS, *entries)
    assert replay.refused <= {len(replay.history)}
    return set(said(replay))


def side(replay, player, game="g1"):
    return row(replay, "games", game=game, player=player)


def crew(replay, player):
    return row(replay, "standings", player=player)


def control(replay, player, location="Goodneighbor"):
    return row(replay, "map", player=player, location=location)["control"]


def pick(found, *columns):
    return tuple(found[column] for column in columns)
