"""Seeded random campaigns of each game. Events are made up, and only the legal ones are kept."""

import datetime as dt
import random

import ledger
from benchmarks import campaigns
from ledger.engine.fold import Fold
from ledger.engine.timeline import Timeline
from ledger.rulebook import GameOpening
from ledger.values.event_fields import given_fields
from rules.fallout_factions import Location
from rules.malifaux.conquest import open_to

PLAYERS = ["Red", "Blue", "Green", "Gold"]
RESULTS = ["win", "loss", "draw"]
PLACES = [str(place) for place in Location]


class Club:
    def __init__(self, rules, **options):
        self.ruleset = ledger.rule_set(rules)
        start = {"name": "T", "rules": rules, "start": dt.date(2019, 5, 13), "options": options}
        self.events = [ledger.parse_event(self.ruleset, "CampaignStarted", start)]
        self._fold = Fold(self.ruleset, Timeline(self.ruleset, self.events)).run([1])
        self.campaign = self._fold.campaign

    def report(self, event_name, **fields):
        event = ledger.parse_event(self.ruleset, event_name, fields)
        verdict = self._fold.judge(len(self.events) + 1, event)
        if not verdict.refusals:
            self._fold.apply(verdict)
            self.events.append(event)


def bolt_action(dice):
    return list(campaigns.campaign(dice.randint(100, 160), dice.randrange(10**6)))


def malifaux(dice):
    club = Club("malifaux")
    businesses = {"mill": [2, 3], "bar": [5, 9], "bank": [8, 12], "dock": [14, 15]}
    club.report("MapDrawn", grid="square", columns=4, rows=4, features=businesses)
    for player, base in zip(PLAYERS, (1, 4, 13, 16), strict=True):
        club.report(
            "PlayerJoined", player=player, base=base, models=[{"name": "Thug", "cost": 5}] * 6
        )
    for turn in range(dice.randint(3, 6)):
        loot = [{"loot": dice.choice([1, 5, 9, "Red Joker"])} for _ in range(2)]
        club.report("TurnStarted", missions=loot)
        order = dice.sample(PLAYERS, 4)
        for player in order:
            club.report("PickOrderChosen", player=player, picks=dice.choice(["first", "last"]))
        for player in order * 4 * (dice.random() < 0.5):
            club.report("MissionPicked", player=player, mission=order.index(player) // 2 + 1)
        for mission, (one, other) in enumerate((order[:2], order[2:]), 1):
            _malifaux_game(club, dice, f"g{turn}{mission}", mission, one, other)
    return club.events


def _malifaux_game(club, dice, game, mission, one, other):
    hired = ["Thug"] * dice.randint(2, 5) + ["Brute"] * dice.randint(0, 2)
    club.report("CrewHired", player=one, opponent=other, models=hired, cache=dice.randint(0, 7))
    result = dice.choice(RESULTS[:2])
    club.report("GamePlayed", id=game, player=one, opponent=other, result=result, mission=mission)
    if game not in club.campaign.games:
        return
    club.report("GameConfirmed", game=game, player=other)
    for player in (one, other):
        near = open_to(club.campaign, club.campaign.games[game], club.campaign.players[player])
        for section in dice.sample(near, min(1, len(near))):
            club.report("TerritoryClaimed", game=game, player=player, territories=[section.name])
        club.report("LootChosen", player=player, loot=dice.randint(1, 13))
        club.report("ModelsAdded", player=player, models=[{"name": "Brute", "cost": 7}] * 2)


def fallout_factions(dice):
    club = Club("fallout-factions", chem_prices={"Jet": 12})
    for player in PLAYERS[:3]:
        roles = {"Boss": "champion", "Doc": "champion", "Grunt": "grunt", "Runt": "grunt"}
        models = [
            {"name": n, "role": role, "rating": dice.randint(20, 90)} for n, role in roles.items()
        ]
        joins = {"home_turf": dice.choice(PLACES), "games_played": 1, "caps": 10}
        club.report("PlayerJoined", player=player, models=models, **joins)
    for number in range(dice.randint(3, 7)):
        pair = dice.sample(PLAYERS[:3], 2)
        _fallout_game(club, dice, f"g{number}", pair)
        for player in pair:
            free = {"action": "Recuperate", "model": "Boss", "free": True}
            club.report("StoryActionTaken", player=player, **free)
            club.report("StoryActionTaken", player=player, action="Barter", caps=-20)
            change = {"model": "Grunt", "rating": dice.randint(20, 90), "absent": False}
            club.report("StoryActionTaken", player=player, action="Train", parts=-1, **change)
    if dice.random() < 0.5:
        club.report("CampaignEnded")
    return club.events


def _fallout_game(club, dice, game, pair):
    def report(event_name, **fields):
        club.report(event_name, game=game, **fields)

    club.report("GameStarted", id=game, player=pair[0], opponent=pair[1])
    turf = club.campaign.players[dice.choice(pair)].home_turf
    report(
        "LocationChosen", hits=dict(zip(pair, (2, 1), strict=True)), player=pair[0], location=turf
    )
    report("ScenarioRolled", roll=dice.randint(1, 10), higher=pair[0])
    for scenario in (*dice.sample(["Kidnap", "Sabotage"], 2), "Skirmish"):
        for player in pair:
            report("ScenarioChosen", player=player, scenario=scenario)
    for player in pair:
        report("ChemsPurchased", player=player, rolls=[dice.randint(1, 10)], chems={"Jet": 1})
    for token in (1, 2, 3):
        report("TokenPrimed", token=token)
        report("ExplosivesTested", token=token, hits=dice.randint(0, 2))
        report("ModelIncapacitated", player=dice.choice(pair), model=dice.choice(["Boss", "Doc"]))
        report("ChampionKidnapped", model=dice.choice(["Boss", "Doc"]))
    report("ChemUsed", player=dice.choice(pair), chem="Jet")
    report("GameEnded", winner=dice.choice(pair))
    report("GameEnded")
    report("GameConfirmed", player=pair[1])
    for model in ("Boss", "Doc"):
        report("CaptiveResolved", model=model, choice=dice.choice(["ransom", "interrogate"]))
    for player in pair:
        gains = {"caps": dice.randint(0, 12), "parts": dice.randint(0, 1)}
        report("IncomeCollected", player=player, control=dice.randint(-1, 1), **gains)
        harm = dice.choice([{"absent_for": 1}, {"absent_for": 2}, {"rating": 20}, {"dead": True}])
        report("ModelInjured", player=player, model=dice.choice(["Doc", "Grunt", "Runt"]), **harm)


SIMULATIONS = {game.__name__: game for game in (bolt_action, malifaux, fallout_factions)}


def correction_of(events, dice):
    """A result, a die or a count that was entered wrongly, or an entry that never happened."""
    others = {"result": RESULTS, "roll": range(1, 7), "hits": range(3), "winner": [None]}
    others["absent_for"] = range(3)
    first = next(n for n, event in enumerate(events) if isinstance(event, GameOpening))
    amendments = [
        ledger.EventAmended(target=position, set={field: value}, reason="The photo")
        for position, event in enumerate(events[first:], first + 1)
        for field, held in given_fields(event).items()
        for value in others.get(field, ())
        if value != held and not isinstance(held, dict)
    ]
    if dice.random() < 0.7:
        return dice.choice(amendments[: len(amendments) * 2 // 3])
    kept = ("WeekClosed", "TurnStarted", "GameEnded", "EventAmended")
    entries = [n for n, e in enumerate(events[first:], first + 1) if type(e).__name__ not in kept]
    return ledger.EventVoided(target=dice.choice(entries), reason="It never happened")


def simulated(game, seed):
    dice = random.Random(seed)
    events = SIMULATIONS[game](dice)
    return events, correction_of(events, dice)
