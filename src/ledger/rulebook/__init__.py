"""The names with which a game's rules are written."""

from ledger.rulebook.accounts import Posting
from ledger.rulebook.campaign import (
    GAME_PLAYER,
    PLAYER_JOINED,
    Campaign,
    Game,
    Options,
    require_different,
)
from ledger.rulebook.documents import Document, Draft, Reader, ReadOptions
from ledger.rulebook.doubles import DOUBLES, Meeting, Meetings
from ledger.rulebook.due import Due, Owed
from ledger.rulebook.english import count, listing, ordinal
from ledger.rulebook.events import Event, GameEvent, GameOpening, Joining, Reporter
from ledger.rulebook.fields import (
    WITH_RANGES,
    Amount,
    Count,
    GameName,
    Name,
    PlayerName,
    Positive,
    Roll,
    Text,
    TimeZone,
    about,
    labelled,
    names_a,
    spelt_by,
)
from ledger.rulebook.findings import Finding
from ledger.rulebook.lifecycle import CAMPAIGN_ENDED, PLAYER_LEFT, THE_END, End, SetOption
from ledger.rulebook.messages import at_terminal, entry_at, field_called, game_called, joined, say
from ledger.rulebook.names import Named, did_you_mean, name_key
from ledger.rulebook.offers import Offered
from ledger.rulebook.outcomes import Effect, Objection, Rule, Ruling
from ledger.rulebook.players import Join, Leave, Player, Result
from ledger.rulebook.ruleset import BareResult, Period, RuleSet, Score
from ledger.rulebook.section import Section
from ledger.rulebook.snapshots import Influence, Snapshot
from ledger.rulebook.subjects import HasSubject, Subject

__all__ = [
    "CAMPAIGN_ENDED",
    "DOUBLES",
    "GAME_PLAYER",
    "PLAYER_JOINED",
    "PLAYER_LEFT",
    "THE_END",
    "WITH_RANGES",
    "Amount",
    "BareResult",
    "Campaign",
    "Count",
    "Document",
    "Draft",
    "Due",
    "Effect",
    "End",
    "Event",
    "Finding",
    "Game",
    "GameEvent",
    "GameName",
    "GameOpening",
    "HasSubject",
    "Influence",
    "Join",
    "Joining",
    "Leave",
    "Meeting",
    "Meetings",
    "Name",
    "Named",
    "Objection",
    "Offered",
    "Options",
    "Owed",
    "Period",
    "Player",
    "PlayerName",
    "Positive",
    "Posting",
    "ReadOptions",
    "Reader",
    "Reporter",
    "Result",
    "Roll",
    "Rule",
    "RuleSet",
    "Ruling",
    "Score",
    "Section",
    "SetOption",
    "Snapshot",
    "Subject",
    "Text",
    "TimeZone",
    "about",
    "at_terminal",
    "count",
    "did_you_mean",
    "entry_at",
    "field_called",
    "game_called",
    "joined",
    "labelled",
    "listing",
    "name_key",
    "names_a",
    "ordinal",
    "require_different",
    "say",
    "spelt_by",
]  # fmt: skip
