"""Every figure of the rulebook, with its printed value as the default."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import Count, Positive, WeeklyOptions, about
from ledger.rulebook.fields import TimeZone
from ledger.rulebook.weeks import WeekNumber

Percent = Annotated[int, Meta(ge=0, le=100)]
ByQuality = tuple[Count, Count, Count]
"""For inexperienced, regular and veteran."""
Prices = tuple[Count, ...]


class CaptureLimit(StrEnum):
    PER_GAME = "per-game"
    BEST_ROLL = "best-roll"


class BoltActionOptions(WeeklyOptions, frozen=True, kw_only=True):
    weeks: Annotated[WeekNumber, about("Closing this week ends the campaign.")] = 8
    zone: Annotated[TimeZone, about("The wall clock of Sunday's deadline.")] = "America/Chicago"
    games_per_week: Annotated[Count, about("The games a week that give LP, and land.")] = 3

    lp_win: Annotated[Count, about("Logistics Points for a win.")] = 250
    lp_draw: Annotated[Count, about("Logistics Points for a draw.")] = 200
    lp_loss: Annotated[Count, about("Logistics Points for a loss.")] = 150
    lp_port: Annotated[Count, about("Paid each week for a port or an airbase.")] = 25
    lp_port_limit: Annotated[Count, about("The most that ports and airbases pay a week.")] = 100

    territory_dice: Annotated[
        tuple[Positive, ...],
        Meta(min_length=1),
        about("The sides of the die in weeks 1, 2 and so on. The last goes on to the end."),
    ] = (10, 8, 6)
    loser_share: Annotated[Percent, about("The loser's part of the roll, in per cent.")] = 50
    draw_share: Annotated[Percent, about("Each side's part of the roll in a draw.")] = 50
    draw_minimum: Annotated[Count, about("The least allowance from a draw.")] = 1

    early_captures: Annotated[Count, about("Captures a week from one player, at first.")] = 1
    half_roll_week: Annotated[
        WeekNumber, about("From this week, half the roll may be captures.")
    ] = 4
    full_roll_week: Annotated[
        WeekNumber, about("From this week, all the roll may be captures.")
    ] = 7
    capture_limit: Annotated[
        CaptureLimit, about("Whether the roll caps each game's captures, or the whole week's.")
    ] = CaptureLimit.PER_GAME
    occupied_points: Annotated[
        Percent, about("The part of a game's points left to a player whose capital is occupied.")
    ] = 90
    cut_off_weeks: Annotated[Count, about("The weeks after this one to reconnect land.")] = 1

    territory_score: Annotated[Count, about("The score of a territory.")] = 1
    city_score: Annotated[Count, about("The score of a city.")] = 3
    capital_score: Annotated[Count, about("The score of another player's capital.")] = 5
    own_capital: Annotated[Count, about("The score of a player's own capital.")] = 1

    company_points: Annotated[Count, about("The most that a starting Company may cost.")] = 2000
    commanders: Annotated[Count, about("The commanders in the Company HQ.")] = 1
    company_hq_squads: Annotated[Count, about("The squads in the Company HQ.")] = 2
    lieutenants: Annotated[Count, about("The lieutenants in the Platoon HQ.")] = 2
    platoon_hq_squads: Annotated[Count, about("The squads in the Platoon HQ.")] = 4
    slot_multiple: Annotated[Count, about("A Company holds so many times a slot's limit.")] = 2
    platoon_squads: Annotated[Count, about("The squads that each fielded platoon must have.")] = 2

    xp_survival: Annotated[Count, about("Experience for surviving a game.")] = 1
    xp_inflicted: Annotated[Count, about("Experience for inflicting any casualties.")] = 1
    xp_shooting_kill: Annotated[Count, about("Experience for a unit destroyed by shooting.")] = 1
    xp_assault_kill: Annotated[Count, about("Experience for a unit destroyed by assault.")] = 3
    xp_soft_kill: Annotated[Count, about("Experience for a vehicle's soft kill.")] = 1
    xp_armour_kill: Annotated[Count, about("Experience for a vehicle's armour kill.")] = 3
    xp_snap_to: Annotated[Count, about("An officer's experience for a snap to action.")] = 1
    xp_morale_bonus: Annotated[Count, about("An officer's experience for a morale bonus.")] = 1
    xp_medic_save: Annotated[Count, about("A medic's experience for a save.")] = 1
    medic_saves: Annotated[Count, about("The most saves in a game that earn experience.")] = 3
    promotion_cost: Annotated[Count, about("The experience that a step of quality costs.")] = 5
    infantry_skill_prices: Annotated[Prices, about("What infantry's skills cost.")] = (
        5,
        10,
        15,
    )
    artillery_skill_prices: Annotated[Prices, about("What artillery's skills cost.")] = (
        5,
        10,
        15,
    )
    vehicle_skill_prices: Annotated[Prices, about("What a combat vehicle's skills cost.")] = (
        10,
        15,
    )
    transport_skill_prices: Annotated[Prices, about("What a transport's skills cost.")] = (5, 10)

    survival_rolls: Annotated[ByQuality, about("What saves a model, by rising quality.")] = (
        6,
        5,
        4,
    )
    vehicle_survival_roll: Annotated[Count, about("What saves a vehicle.")] = 4
    painted_survival_bonus: Annotated[Count, about("Added to a painted unit's casualty rolls.")] = 1
    recovery_bonus: Annotated[Count, about("Added to the roll of a Recovery Vehicle.")] = 1

    man_costs: Annotated[ByQuality, about("The cost of a man, by rising quality.")] = (7, 10, 13)
    quality_step_cost: Annotated[Count, about("What a step of quality adds to a squad's men.")] = 3
    crew_share: Annotated[Percent, about("The per cent of a crew replaced with no roll.")] = 50
    replacement_drop: Annotated[Count, about("The highest roll that dilutes a unit.")] = 3

    infantry_arrival: Annotated[Count, about("The roll on which infantry arrives.")] = 5
    artillery_arrival: Annotated[Count, about("The roll on which artillery arrives.")] = 3
    soft_skin_arrival: Annotated[Count, about("The roll for an unarmoured vehicle.")] = 3
    armoured_arrival: Annotated[Count, about("The roll for an armoured vehicle.")] = 4
    painted_recruit_bonus: Annotated[Count, about("Added to a painted recruit's roll.")] = 1
    territory_bonus: Annotated[
        Count, about("Added to a recruit's roll by a field or a factory.")
    ] = 1
    recruit_drop: Annotated[Count, about("The highest quality roll that drops a recruit.")] = 1
    vehicle_recruit_drop: Annotated[Count, about("The highest roll that drops a vehicle.")] = 2

    headings = {
        "zone": "Weeks",
        "games_per_week": "Games",
        "lp_win": "Logistics Points",
        "territory_dice": "Games",
        "early_captures": "Claims",
        "occupied_points": "Capitals",
        "cut_off_weeks": "Cut off",
        "territory_score": "Victory",
        "company_points": "Companies: forming",
        "platoon_squads": "Companies: army lists",
        "xp_survival": "Companies: experience",
        "infantry_skill_prices": "Companies: skills",
        "survival_rolls": "Companies: casualties",
        "man_costs": "Companies: replacements and equipment",
        "infantry_arrival": "Companies: recruits",
    }
