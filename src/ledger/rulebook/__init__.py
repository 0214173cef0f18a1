"""The names with which a game's rules are written."""

from ledger.rulebook.accounts import Posting
from ledger.rulebook.campaign import PLAYER_JOINED, Campaign, Game, Options, require_different
from ledger.rulebook.due import Due, Owed
from ledger.rulebook.english import count, listing
from ledger.rulebook.events import Event, GameEvent, GameOpening, Joining, Reporter
from ledger.rulebook.fair_play import Forbidden, NeedsConsent, Secret, ShutsOut
from ledger.rulebook.fields import (
    Amount,
    Count,
    GameName,
    Name,
    PlayerName,
    Positive,
    Roll,
    RolledBy,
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
    "PLAYER_JOINED", "Amount", "Campaign", "Count", "Due", "Effect", "End", "Event", "Forbidden",
    "Game", "GameEvent", "GameName", "GameOpening", "HasSubject", "Influence", "Join", "Joining",
    "Name", "NeedsConsent", "Objection", "Offered", "Options", "Owed", "Period", "Player",
    "PlayerName", "Positive", "Posting", "Reporter", "Result", "Roll", "RolledBy", "Rule",
    "RuleSet", "Ruling", "Score", "Secret", "Section", "ShutsOut", "Snapshot", "Subject", "Text",
    "about", "count", "game_called", "labelled", "listing", "name_key", "names_a",
    "require_different", "say",
]  # fmt: skip
