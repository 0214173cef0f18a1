"""The names with which a game's rules are written."""

from ledger.rulebook.accounts import Posting, unknown_account
from ledger.rulebook.campaign import GAME_PLAYER, PLAYER_JOINED, Campaign, Game, require_different
from ledger.rulebook.doubles import DOUBLES, Meeting, Meetings
from ledger.rulebook.due import Due, Owed
from ledger.rulebook.english import count, listing
from ledger.rulebook.events import Carried, Event, GameEvent, GameOpening, Joining, Reporter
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
from ledger.rulebook.names import Named, did_you_mean, name_and_copies, name_key
from ledger.rulebook.offers import Offered
from ledger.rulebook.options import Occasion, Options, Reward
from ledger.rulebook.outcomes import Effect, Objection, Rule, Ruling
from ledger.rulebook.players import Join, Player, Result
from ledger.rulebook.ruleset import Period, RuleSet, Score
from ledger.rulebook.section import Section
from ledger.rulebook.snapshots import Influence, Snapshot
from ledger.rulebook.subjects import HasSubject, Subject
from ledger.rulebook.week_rules import WEEKS, CloseWeek, Week, Weekly, WeeklyOptions
from ledger.rulebook.weeks import WeekEnding, WeekExtended

__all__ = [
    "PLAYER_JOINED", "Amount", "Campaign", "Count", "Due", "Effect", "End", "Event", "Forbidden",
    "Game", "GameEvent", "GameName", "GameOpening", "HasSubject", "Influence", "Join", "Joining",
    "Name", "NeedsConsent", "Objection", "Offered", "Options", "Owed", "Period", "Player",
    "PlayerName", "Positive", "Posting", "Reporter", "Result", "Roll", "RolledBy", "Rule",
    "RuleSet", "Ruling", "Score", "Secret", "Section", "ShutsOut", "Snapshot", "Subject", "Text",
    "about", "count", "game_called", "labelled", "listing", "name_key", "names_a",
    "require_different", "say", "GAME_PLAYER", "Named", "did_you_mean", "name_and_copies",
    # house rules
    "Occasion", "Reward", "unknown_account",
    # weeks
    "WEEKS", "CloseWeek", "Week", "WeekEnding", "WeekExtended", "Weekly", "WeeklyOptions",
    # games that are entered twice
    "DOUBLES", "Meeting", "Meetings",
    "Carried",
]  # fmt: skip
