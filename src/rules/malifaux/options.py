"""Every figure of the rulebook, with its printed value as the default."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import Count, Options, Positive, about
from rules.malifaux.cards import Chart


class Monopoly(StrEnum):
    MAJORITY = "majority"
    MOST = "most"


class MalifauxOptions(Options, frozen=True, kw_only=True):
    months: Annotated[Positive, about("The campaign's length, in calendar months.")] = 3
    players_per_mission: Annotated[
        Positive, about("A turn has one mission for so many players, rounded up.")
    ] = 2
    sections_per_win: Annotated[Count, about("The sections that a win may claim.")] = 1

    crew_size: Annotated[Count, about("The most for a crew's models and bought soulstones.")] = 50
    cache_limit: Annotated[Count, about("Soulstones may be bought up to this cache.")] = 7

    monopoly: Annotated[
        Monopoly, about("Over half of a business's sections, or more than any other player has.")
    ] = Monopoly.MAJORITY
    monopolies_to_win: Annotated[Positive, about("So many monopolies win at once.")] = 3
    pool_limits: Annotated[
        tuple[Count, ...],
        Meta(min_length=1),
        about("The pool's limit with 0, 1, 2... monopolies. The first is the starting list's too."),
    ] = (50, 75, 100)

    story_chart: Annotated[Chart, about("The name of a story, by card, value or suit.")] = {}
    scheme_chart: Annotated[Chart, about("The name of a scheme, by card, value or suit.")] = {}

    headings = {
        "players_per_mission": "Turns",
        "sections_per_win": "Conquest",
        "crew_size": "Crews",
        "monopoly": "Monopolies",
        "pool_limits": "Forces",
        "story_chart": "Turns",
    }
