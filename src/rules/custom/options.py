"""The figures that a club sets for its own campaign."""

from typing import Annotated

from ledger.rulebook import Count, Name, Occasion, Reward, WeeklyOptions, about, names_a

POINTS = "points"


class CustomOptions(WeeklyOptions, frozen=True, kw_only=True):
    rewards: Annotated[tuple[Reward, ...], about("Rewards. What the club pays, and when.")] = (
        Reward(when=Occasion.WIN, account=POINTS, amount=3),
        Reward(when=Occasion.DRAW, account=POINTS, amount=1),
    )
    in_weeks: Annotated[
        bool, about("Played in weeks. Without them, a game may have any date, and no claim lapses.")
    ] = True
    claim_win: Annotated[Count, about("Territories that a win may claim.")] = 1
    claim_draw: Annotated[Count, about("Territories that a draw may claim.")] = 0
    claim_loss: Annotated[Count, about("Territories that a loss may claim.")] = 0
    territory_score: Annotated[Count, about("The score of a territory.")] = 1
    feature_score: Annotated[
        dict[Name, Count],
        names_a("feature"),
        about("The score of a territory with a feature. The highest applies."),
    ] = {}

    source = "Usual"
    headings = {"week_days": "Weeks", "claim_win": "Claims", "territory_score": "Games and victory"}
