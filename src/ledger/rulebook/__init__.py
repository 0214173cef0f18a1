"""The names with which a game's rules are written."""

from ledger.rulebook.accounts import Posting
from ledger.rulebook.campaign import PLAYER_JOINED, Campaign, Game, Options, require_different
from ledger.rulebook.due import Due, Owed
from ledger.rulebook.english import count, listing
from ledger.rulebook.events import Event, GameEvent, GameOpening, Joining, Reporter
from ledger.rulebook.fields import (
    Amount,
    Count,
    GameName,
    Name,
    PlayerName,
    Positive,
    Roll,
    Text,
    about,
    labelled,
    names_a,
)
from ledger.rulebook.lifecycle import End
from ledger.rulebook.messages import game_called, say
from ledger.rulebook.names import name_key
from ledger.rulebook.offers import Offered
from ledger.rulebook.outcomes import Effect, Objection, Rule, Ruling
from ledger.rulebook.players import Join, Player, Result
from ledger.rulebook.ruleset import Period, RuleSet, Score
from ledger.rulebook.section import Section
from ledger.rulebook.snapshots import Influence, Snapshot
from ledger.rulebook.subjects import HasSubject, Subject

__all__ = [
    # to declare a game
    "RuleSet", "Period", "Score", "Options", "about",
    # to declare its events
    "Event", "Joining", "GameOpening", "GameEvent", "Reporter", "Name", "Text", "Count", "Positive",
    "Amount", "Roll", "PlayerName", "GameName", "Result", "labelled", "names_a",
    # to keep its state
    "Campaign", "Player", "Game", "Snapshot", "Influence",
    # to write its rules
    "Section", "Rule", "Ruling", "Objection", "require_different", "Effect", "Posting", "Join",
    "PLAYER_JOINED", "End", "Subject", "HasSubject",
    # to say what is awaited and legal
    "Due", "Owed", "Offered",
    # to word its messages
    "say", "game_called", "count", "listing", "name_key",
]  # fmt: skip
