"""Every figure of the rulebook, with its printed value as the default."""

from typing import Annotated

from msgspec import Meta, field

from ledger.rulebook import Count, Name, Options, Positive, about

Length = Annotated[float, Meta(ge=0, le=1000)]
BoardLength = Annotated[float, Meta(ge=1, le=1000)]
Tokens = Annotated[int, Meta(ge=0, le=100)]


def _fan_made_prices() -> dict[str, int]:
    return {"Rad-X": 5, "Psycho": 6, "Nuka-Cola": 8, "Stimpak": 9, "Steady": 10, "Jet": 15}


class FalloutOptions(Options, frozen=True, kw_only=True):
    die: Annotated[Positive, about("The sides of the die.")] = 10
    first_clash_games: Annotated[Count, about("With fewer games played, it is a first clash.")] = 1
    roll_off_penalty: Annotated[Count, about("The Reputation that losing a Roll Off costs.")] = 1
    scouting_limit: Annotated[Count, about("The Scouting Points a crew may put on the roll.")] = 3
    skirmish_from: Annotated[Count, about("Below this score, the lower Reputation chooses.")] = 5
    skirmish_to: Annotated[Count, about("Above this score, the higher Reputation chooses.")] = 7
    trapped_gap: Annotated[Count, about("The Defender's lead for Trapped! in the Wasteland.")] = 50
    story_actions: Annotated[
        Count,
        about(
            "More Story Actions between games, free ones aside, draw a warning. "
            "The default is from players' summaries: check it in your book."
        ),
    ] = 2

    board_width: Annotated[BoardLength, about("The Battlefield's long edge, in inches.")] = 36
    board_depth: Annotated[BoardLength, about("The Battlefield's short edge, in inches.")] = 24
    major_terrain: Annotated[Count, about("Fewer pieces of Major Terrain draw a warning.")] = 4
    token_spacing: Annotated[Length, about("Tokens must be further apart than this.")] = 4

    playing_share: Annotated[
        int, Meta(ge=0, le=100), about("The part of a roster that must play, in per cent.")
    ] = 50
    leg_up_step: Annotated[Positive, about("The Reputation gap that gives a Bonus Ploy.")] = 50
    bonus_ploy_limit: Annotated[Count, about("The most Bonus Ploys that a Leg-Up gives.")] = 3
    ploys_per_tier: Annotated[Count, about("Ploy Tokens for each Tier.")] = 1
    chem_dice_per_tier: Annotated[Count, about("Dice of Chem Budget for each Tier.")] = 1
    dose_limit: Annotated[Count, about("The most doses of one Chem that a crew holds.")] = 3
    chem_prices: Annotated[
        dict[Name, Count],
        about("The Caps for a dose. The default is from fan-made lists: check it in your book."),
    ] = field(default_factory=_fan_made_prices)
    forward_health: Annotated[Count, about("The Health of a Defender's forward Grunts.")] = 3
    retreat_loses: Annotated[
        bool, about("Whether a retreat loses a Sabotage or a Kidnap, whatever the points.")
    ] = False

    sabotage_rounds: Annotated[Positive, about("The Rounds of a Sabotage.")] = 3
    sabotage_objectives: Annotated[Tokens, about("The Objective Tokens of a Sabotage.")] = 4
    sabotage_search_tokens: Annotated[Tokens, about("The Search Tokens of a Sabotage.")] = 4
    sabotage_setup_radius: Annotated[Length, about("The radius of a Defender Setup Area.")] = 6
    line_tolerance: Annotated[Length, about("How far off the diagonal an Objective may be.")] = 0.5
    group_difference: Annotated[Count, about("By how many models the two groups may differ.")] = 1
    reinforcements_round: Annotated[Positive, about("The first Round for Reinforcements.")] = 2
    short_fuse_round: Annotated[Positive, about("The first Round for Short Fuse!.")] = 2
    defuse_hits: Annotated[Positive, about("The Hits that make a primed token safe.")] = 2
    harm_hits: Annotated[Positive, about("The Hits that at least add a Harm Token.")] = 1
    primed_points: Annotated[Count, about("The Attacker's points a primed or blown token.")] = 2
    safe_points: Annotated[Count, about("The Defender's points for a safe token.")] = 1
    sabotage_retreat_points: Annotated[
        Count, about("The Defender's points if the Attacker retreats from a Sabotage.")
    ] = 6
    sabotage_control: Annotated[Count, about("The Control for winning a Sabotage.")] = 1
    sabotage_control_lost: Annotated[Count, about("The Control that a beaten Defender loses.")] = 2
    detonation_parts: Annotated[Count, about("A winning Attacker's Parts a detonated token.")] = 2
    free_modifications: Annotated[
        Tokens, about("A winning Defender's free Modify Weapon or Modify Armor actions.")
    ] = 1

    kidnap_rounds: Annotated[Positive, about("The Rounds of a Kidnap.")] = 4
    kidnap_search_tokens: Annotated[Tokens, about("The Search Tokens of a Kidnap.")] = 5
    kidnap_setup_radius: Annotated[Length, about("The radius of either Setup Area.")] = 18
    forward_champions: Annotated[Count, about("The Champions that a Defender puts forward.")] = 1
    captive_points: Annotated[Count, about("The Attacker's points for a captive.")] = 5
    rescue_points: Annotated[
        Count, about("The Defender's points for a body at home, or a Champion standing outside.")
    ] = 3
    rescue_points_limit: Annotated[Count, about("The most that those score together.")] = 9
    kidnap_retreat_points: Annotated[
        Count, about("The other crew's points if one retreats from a Kidnap.")
    ] = 3
    kidnap_control: Annotated[Count, about("The Control for winning a Kidnap.")] = 1
    ransom_caps: Annotated[Count, about("The Caps for a ransom.")] = 20
    interrogation_xp: Annotated[Count, about("The XP for an interrogation.")] = 1
    no_captives_xp: Annotated[Count, about("The Defender's XP if nobody is kidnapped.")] = 1
    free_recuperations: Annotated[
        Tokens, about("The free Recuperate actions of each defending Champion.")
    ] = 1

    headings = {
        "first_clash_games": "Starting a game",
        "roll_off_penalty": "Step 1: Leaders",
        "scouting_limit": "Step 3: the Scenario",
        "story_actions": "The Story Phase",
        "board_width": "Step 4: the Battlefield",
        "playing_share": "Step 5: Sitting Out",
        "leg_up_step": "Reputation, and step 6: the Leg-Up",
        "chem_dice_per_tier": "Step 7: Chems",
        "forward_health": "Step 8: starting positions",
        "retreat_loses": "Results",
        "sabotage_rounds": "Sabotage",
        "kidnap_rounds": "Kidnap",
    }
