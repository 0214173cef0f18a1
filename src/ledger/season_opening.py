"""The opening of a campaign's next season, made from the end of the last."""

import datetime as dt
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ledger.engine.history import History, Origin
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.errors import UsageError
from ledger.files.journal_text import journal_text
from ledger.outputs import write_pictures
from ledger.rulebook import Event, Player
from ledger.rulebook.events import BalancesCarried, CampaignStarted
from ledger.rulebook.names import Named
from ledger.starters import write_new_journal
from ledger.values.event_fields import given_fields
from ledger.values.event_reader import EventReader
from ledger.write.today import local_time

_AS_IT_WAS = "As it was in the last season"
_NO_ENVELOPE: dict[str, Any] = {**dict.fromkeys(Event.__struct_fields__), "waive": ()}
_HEADING = """\
# The opening of the next season. Check its name and first day, and change who plays and where.
"""


@query
def next_season(
    last: Replay[Any], *, carry: bool = False, name: str | None = None, start: dt.date | None = None
) -> Replay[Any]:
    """The opening of the season after this one: its options, map and players. Nothing is stored.

    With `carry`, each force and balance starts as it ended, whatever the limits for a new one.
    """
    campaign, ruleset = last.campaign, last.ruleset
    started = CampaignStarted(
        name=_following(campaign.name) if name is None else name,
        rules=ruleset.name,
        start=start or max(local_time(last).date(), campaign.latest_date + dt.timedelta(days=1)),
        options=given_fields(campaign.options),
        after=str(receipt) if (receipt := last.history.receipt) else None,
    )
    lasting = (at for at in last.positions if last.event(at).recurs and last.stands(at))
    events = [started, *(replace(last.event(at), **_NO_ENVELOPE) for at in lasting)]
    staying = [player for player in campaign.players if not player.left]
    for player in staying:
        names = {"player": player.name, "aliases": player.aliases, "team": player.team}
        joining = replace(last.event(player.joined_at), **_NO_ENVELOPE, **names)
        events += ruleset.rejoin(player, joining, carry)
    opening = _allowed(last.history, events)
    if carry:
        opening = _allowed(last.history, [*opening.history.events, *_balances(staying, opening)])
    return opening


def write_opening(opening: Replay[Any], file: str | Path) -> None:
    """Writes what `next_season` gives as a journal, with its picture. It replaces no file."""
    path = write_new_journal(_HEADING + "".join(journal_text(opening.history.events)), file)
    write_pictures(opening.history, path.parent)


def _following(name: str) -> str:
    """The next season's name. A season's number or a year at its end goes up by one."""
    numbered = re.fullmatch(r"(.*(?:\bseason (?=\d{1,3}$)|\b(?=20\d\d$)))(\d+)", name, re.I | re.S)
    return f"{numbered[1]}{int(numbered[2]) + 1}" if numbered else f"{name}, season 2"


def _balances(staying: list[Player], opening: Replay[Any]) -> Iterator[BalancesCarried]:
    """Joining may have paid something already, so an account that ended empty may be listed."""
    for old in staying:
        new = opening.campaign.players.get(old.name) or Player(old.name)
        names = Named((each.name, each.name) for each in (*new.accounts, *old.accounts))
        balances = {n: old.balance(n) for n in names if old.balance(n) != new.balance(n)}
        if balances:
            yield BalancesCarried(player=old.name, balances=balances)


def _allowed(last: History, events: list[Event]) -> Replay[Any]:
    """Replays the events, and waives each rule that would refuse one, as the organiser could."""
    checked = list(map(EventReader(last.ruleset).checked, events))
    history = History("the next season", last.ruleset, checked, _unrecorded, picture=last.picture)
    opening = Replay[Any](history)
    # What follows a refused event may be refused only for the want of it.
    first = next((finding for finding in opening.findings if finding.refuses), None)
    if first is None:
        return opening
    if not first.waivable:
        raise UsageError("The next season cannot begin as this one ends. " + first.message)
    event = checked[first.position - 1]
    checked[first.position - 1] = replace(event, waive=(*event.waive, first.rule), note=_AS_IT_WAS)
    return _allowed(last, checked)


def _unrecorded(position: int) -> Origin:
    return Origin()
