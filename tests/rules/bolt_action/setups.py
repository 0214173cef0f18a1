"""Pieces of Bolt Action journals, and short ways to look at a replay of them."""

from rules.bolt_action import RULES, company
from tests.support import BOARD, journal, row, table


def entry(event, fields):
    return f"- {event}: {{{fields}}}\n"


def game(name="g1", sides="Red Blue", result="win", more=""):
    player, opponent = sides.split()
    fields = f"id: {name}, player: {player}, opponent: {opponent}, result: {result}"
    return entry("GamePlayed", f"{fields}, {more}")


def claim(land, player="Red", game="g1", more=""):
    return entry(
        "TerritoryClaimed", f"game: {game}, player: {player}, territories: [{land}], {more}"
    )


def give(player, land):
    return entry("TerritoryAssigned", f"player: {player}, territories: [{land}], reason: Set-up")


def close(*weeks):
    return "".join(entry("WeekClosed", f"week: {week}") for week in weeks)


def to_week(number):
    return close(*range(1, number))


def option(name, value):
    return entry("OptionChanged", f"option: {name}, value: {value}")


def waive(*rules):
    return f"waive: [{', '.join(rules)}], note: A ruling"


FRONT = BOARD + give("Red", "2, 3") + give("Blue", "4-9")
"""Red and Blue meet between 3 and 4."""
THREE_GAMES = "".join(game(f"early{number}", "Red Gold") for number in (1, 2, 3))


def red(event, fields=""):
    return entry(event, f"player: Red, {fields}")


def in_g1(event, unit, fields=""):
    return red(event, f"game: g1, unit: {unit}, {fields}")


def rifles(event, fields=""):
    return red(event, f"unit: Rifles, {fields}")


def losses(name, fields):
    return in_g1("CasualtyRolled", name, fields)


def deeds(name, fields=""):
    return in_g1("ExperienceEarned", name, fields)


def army(units, more=""):
    return red("ArmyFielded", f"game: g1, units: [{units}], {more}")


def xp(unit, amount):
    return red("BalanceAdjusted", f"account: 'xp:{unit}', amount: {amount}, reason: Set-up")


def unit(name, kind="squad", quality="regular", cost=50, more=""):
    return f"{{name: {name}, kind: {kind}, quality: {quality}, cost: {cost}, {more}}}"


def recruit(bought, fields="roll: 6, quality_roll: 6"):
    return red("RecruitRolled", f"unit: {bought}, {fields}")


def small_company(*units):
    return red("CompanyFormed", f"units: [{', '.join(units)}], {waive('company.hq')}")


def full_company(*units, major="regular", squads=4, more=""):
    """Both HQs, for 450 points, and any other units."""
    hq = [
        unit("Major", "commander", major, more="slot: company-hq"),
        *(unit(name, more="slot: company-hq") for name in "AB"),
        *(unit(f"Lt {n}", "lieutenant", more="slot: platoon-hq") for n in (1, 2)),
        *(unit(name, more="slot: platoon-hq") for name in "CDEFG"[:squads]),
    ]
    return red("CompanyFormed", f"units: [{', '.join([*hq, *units])}], {more}")


# Red, an American, holds the fields 2 and 3 and the factory 4, and has 1,000 LP.
HOME = journal("""
- CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 10, rows: 1, features: {field: [2, 3, 9], factory: [4]}}
- PlayerJoined: {player: Red, capital: 1, nation: United States}
- PlayerJoined: {player: Blue, capital: 10}
- PlayerJoined: {player: Green, capital: 7}
- TerritoryAssigned: {player: Red, territories: [2, 3, 4], reason: Set-up}
- BalanceAdjusted: {player: Red, amount: 1000, reason: Set-up}
""")
RIFLES = """{name: Rifles, kind: squad, quality: regular, cost: 50, men: 10, min_men: 5,
  weapons: [{name: SMG, count: 4, cost: 3}, {name: LMG, cost: 20}],
  upgrades: [{name: Grenades, cost: 8}]}"""
COMPANY = (
    HOME
    + small_company(
        unit("Captain", "commander", cost=110),
        RIFLES,
        unit("Guards", "squad", "veteran", 65, "painted: yes, men: 5, max_men: 10"),
        unit("Doc", "medic", "veteran", 30, "veteran_only: yes"),
        unit("Howitzer", "artillery", cost=60, more="men: 4"),
        unit("Sherman", "armoured", cost=185, more="weapons: [{name: MMG, count: 2, cost: 15}]"),
    )
    + game(more="points: 500")
)


def on_roster(replay, name):
    return row(replay, "roster", unit=name)


def posted(replay, rule):
    """Each posting under a rule, as `(player, amount)`."""
    return [(each["player"], each["amount"]) for each in table(replay, "postings", rule=rule)]


def told(replay):
    """What the last event did, as `record` says it."""
    return "; ".join(each.sentence for each in replay.trail[len(replay.history)])


def message(replay):
    """The only thing that is said against the last event."""
    (only,) = (each for each in replay.findings if each.position == len(replay.history))
    return only.message


COMPANY_SECTIONS = RULES.sections[RULES.sections.index(company.rules) :]
