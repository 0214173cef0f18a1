"""What a channel is told next. It is all read from the chain, so nothing sealed can be in it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

import ledger
import projections
from campaign_web.chores.chats import Notice
from ledger import Replay, Status
from ledger.hosting import Channel, local_time
from ledger.rulebook import WeekExtended
from projections import text

REMINDER_HOUR = 9
_MOST_LINES, _LONGEST_LINE = 20, 400
_TOLD_AS_THEY_ARE = ledger.DisputeRaised, ledger.EventVoided, ledger.EventAmended, WeekExtended


def next_notice(replay: Replay[Any], channel: Channel) -> tuple[Notice, Channel] | None:
    """The notice, and the channel as it is once it has been told. One write is one notice."""
    position, length = channel.position, len(replay.history)
    while position < length:
        written = range(position + 1, replay.history.written_with(position + 1).stop)
        position, told = written[-1], channel
        lines = [line for at in written for line in _news(replay, at)]
        if position == length:
            turns = _turns(replay)
            lines += (what for digest, what in turns.items() if digest not in channel.turns)
            told = replace(channel, turns=tuple(turns))
        parts = [_bulletin(replay, written), _listed(replay, lines)]
        if words := "\n\n".join(filter(None, parts)):
            return Notice(words, position), replace(told, position=position)
    return _reminder(replay, channel)


def _news(replay: Replay[Any], position: int) -> Iterator[str]:
    event = replay.event(position)
    if replay.status(position) is not Status.APPLIED:
        return
    if isinstance(event, ledger.RulingMade):
        yield "A ruling: " + event.reason
    elif isinstance(event, _TOLD_AS_THEY_ARE):
        yield projections.entry(replay, position).summary
    elif isinstance(event, replay.ruleset.game_end):
        yield from _result(replay, projections.entry(replay, position))
    else:
        yield from _captures(projections.entry(replay, position))


def _result(replay: Replay[Any], entry: projections.Entry) -> Iterator[str]:
    record = projections.game_record(replay, entry.game or "")
    yield record.headline if record else entry.summary
    yield from _captures(entry)
    yield from (row.what for row in _due(replay) if row.game and row.game == entry.game)


def _captures(entry: projections.Entry) -> Iterator[str]:
    """The entry's effects in which land passes from one player to another."""
    for trace, effect in zip(entry.traces, entry.effects, strict=True):
        kinds = [subject.kind for subject in set(trace.subjects)]
        if "territory" in kinds and kinds.count("player") > 1:
            yield effect


def _bulletin(replay: Replay[Any], written: range) -> str:
    """The bulletin of the period or campaign that this write has ended, if it ended one."""
    period = replay.ruleset.period
    for at in reversed(written):
        if period and isinstance(replay.event(at), period.marker):
            if replay.status(at) is not Status.APPLIED:
                continue
            if not period.marker_opens:
                return projections.bulletin(replay.known_at(at)).strip()
            if (before := replay.known_at(at - 1)).periods:
                return projections.bulletin(before).strip()
    is_the_end = replay.cached(_has_ended) and any(
        type(replay.event(at)).__name__ == "CampaignEnded" for at in written
    )
    return projections.bulletin(replay).strip() if is_the_end else ""


def _has_ended(replay: Replay[Any]) -> bool:
    return bool(replay.campaign.ended)


def _due(replay: Replay[Any]) -> list[projections.DueRow]:
    return [row for row in projections.due.with_references(replay) if row.player]


def _turns(replay: Replay[Any]) -> dict[str, str]:
    """What the whole club waits for, such as a pick. A game's steps are for its two players."""
    turns = (row.what for row in _due(replay) if not row.game)
    return {sha256(what.encode()).hexdigest()[:8]: what for what in turns}


def _reminder(replay: Replay[Any], channel: Channel) -> tuple[Notice, Channel] | None:
    now = local_time(replay)
    if now.hour < REMINDER_HOUR or channel.reminded == str(now.date()):
        return None
    owed = [row.what for row in _due(replay) if row.until == now.date()]
    if not owed:
        return None
    words = _listed(replay, ["Today is the last day for these:", *owed])
    return Notice(words, len(replay.history)), replace(channel, reminded=str(now.date()))


def _listed(replay: Replay[Any], messages: Iterable[str]) -> str:
    """Puts each message on one line, so that nothing that someone typed passes for other news."""
    worded = map(projections.Wording(replay), messages)
    lines = list(dict.fromkeys(text.printable(" ".join(each.split())) for each in worded))
    shown = [
        line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
        for line in lines[:_MOST_LINES]
    ]
    if more := len(lines[_MOST_LINES:]):
        shown.append(f"And {more} more.")
    return "\n".join(shown)
