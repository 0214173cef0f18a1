"""One well-formed event of every kind that a game has, in one player's name."""

import datetime as dt

import msgspec
from msgspec import inspect

import ledger

# Written out from the manual's table of rights, and not asked of the code.
ORGANISERS_ALONE = {
    "BalanceAdjusted", "CampaignEnded", "CampaignStarted", "EventAmended", "EventVoided",
    "MapDrawn", "OptionChanged", "PlayerJoined", "PlayerLeft", "PostSettled", "RulingMade",
    "TerritoryAssigned", "TurnStarted", "WeekClosed", "WeekExtended", "ClaimReopened",
    "BalancesCarried", "BenchCarried", "CompanyCarried", "InjuryCarried",
}  # fmt: skip

_BESIDES = {
    "EventAmended": {"target": 2, "set": {"note": "Checked"}},
    "EventVoided": {"target": 2},
    "PlayerRenamed": {"name": "Another"},
    "MapDrawn": {"grid": "hex", "columns": 2, "rows": 2},
    "BalanceAdjusted": {"account": "lp"},
    "BalanceStated": {"account": "lp"},
    "LocationChosen": {"hits": {"Lamplight": 0, "Rust Gang": 1}, "location": "Wasteland"},
    "CasualtyRolled": {"rolls": [3]},
    "UnitChanged": {"value": 1},
    "WeekExtended": {"days": 7},
}


def specimens(club):
    """The player whose they are, a player with no part in them, and the events by name."""
    replay = club.book.replay()
    right, opponent, wrong, *_ = (player.name for player in replay.campaign.players)
    opening = next(k for k in replay.ruleset.events if issubclass(k, ledger.rulebook.GameOpening))
    if not replay.campaign.games:
        game = {"player": opponent, "opponent": right, "result": "draw", "mission": 1}
        club.bot("Umpire", [{"event": opening.__name__, **game}])
    if right == "Lamplight":
        right, opponent = opponent, right
    known = {"player": right, "opponent": wrong, "rules": replay.ruleset.name}
    known |= {"option": "zone", "value": "Europe/London"}
    known["game"] = list(club.book.replay().campaign.games)[-1].name

    def specimen(kind):
        wanted = ("player", "models") if kind.__name__ == "CrewFormed" else ("player",)
        fields = [f for f in ledger.fields_of(kind) if f.required or f.name in wanted]
        given = {f.name: known.get(f.name) or _any(f.type) for f in fields if f.name != "id"}
        return {"event": kind.__name__, **given, **_BESIDES.get(kind.__name__, {})}

    return right, wrong, {kind.__name__: specimen(kind) for kind in replay.ruleset.event_types}


def _any(declared):
    match declared:
        case inspect.Metadata():
            return _any(declared.type)
        case inspect.UnionType():
            return _any(declared.types[0])
        case inspect.EnumType():
            return msgspec.to_builtins(next(iter(declared.cls)))
        case inspect.LiteralType():
            return declared.values[0]
        case inspect.StructType():
            return {f.name: _any(f.type) for f in declared.fields if f.required}
        case inspect.CollectionType():
            return [_any(declared.item_type)]
        case inspect.DictType():
            return {"Thing": _any(declared.value_type)}
        case inspect.DateType():
            return str(dt.date.today())
    return 1
