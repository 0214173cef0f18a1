"""The tables and sentences of Fallout: Factions."""

from projections.fallout_factions.aftermath import income, injuries, self_reported
from projections.fallout_factions.battlefields import Battlefield, battlefield
from projections.fallout_factions.briefings import briefing
from projections.fallout_factions.cards import Card, card, ploys
from projections.fallout_factions.chem_bills import ChemBill, chem_bill
from projections.fallout_factions.correctable_fields import as_played, correctable
from projections.fallout_factions.endings import Ending, ending
from projections.fallout_factions.moves import Move
from projections.fallout_factions.notes import notes
from projections.fallout_factions.repeated_steps import repeats_the_other_side
from projections.fallout_factions.sentences import chase, sentence
from projections.fallout_factions.statuses import status, subjects
from projections.fallout_factions.story_phases import story_actions, story_phase
from projections.fallout_factions.tables import (
    crews,
    games,
    history,
    map,
    roster,
    standings,
    tokens,
)
from projections.kit.projection import Projection
from rules.fallout_factions.aggregates import reputation_of

PROJECTION = Projection(
    tables=(standings, map, games, tokens, roster, crews, income, injuries),
    sentence=sentence,
    subjects=subjects,
    status=status,
    chase=chase,
    self_reported=self_reported,
    in_game_heading=("opponent", "date", "next", "scenarios"),
)

__all__ = [
    # its tables, as typed rows
    "history",
    "crews", "games", "income", "injuries", "map", "roster", "standings", "tokens",
    # before an arranged game
    "briefing",
    # at the table
    "Battlefield", "Card", "ChemBill", "Ending", "Move", "battlefield", "card", "chem_bill",
    "ending", "notes", "ploys", "repeats_the_other_side", "story_actions", "story_phase",
    # to put an entry right
    "as_played", "correctable",
    # for a form: what a roster would come to
    "reputation_of",
]  # fmt: skip
