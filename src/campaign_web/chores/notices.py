"""Telling each channel its next notice. No request ever waits for this."""

import time
from typing import Any

from msgspec.structs import replace

from campaign_web.chores import chats
from campaign_web.chores.news import next_notice
from campaign_web.club import Club
from ledger import Replay
from ledger.hosting import Channel, Channels, local_time

_LEASE = 3 * chats.PATIENCE
"""The seconds for which other servers leave a channel to the one that is sending to it."""
_LONGEST_WAIT, _LONGEST_RETRY = 3600, 300


def addresses(club: Club) -> dict[str, tuple[str, Channel]]:
    """The channels that this server tells, by key. A ledger cannot name any but a known service."""
    given = {Channels.key_of(address): address for address in club.notify}
    return {
        key: (given.get(key, channel.address), channel)
        for key, channel in Channels(club.book).all().items()
        if key in given or chats.service_at(channel.address)
    }


class Notices:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._quiet: dict[str, object] = {}
        """For each channel, how things stood when it last had no news."""

    def open_given(self) -> None:
        club = self._club
        if club.notify and club.catch_up():
            channels = Channels(club.book)
            for address in club.notify:
                if Channels.key_of(address) not in channels.all():
                    channels.add(address, remember=False)

    def send_next(self) -> bool:
        """Sends at most one notice to each channel, and says whether any was sent."""
        self.open_given()
        # Read before the events, so that a restore in between shows as a changed channel.
        ready = {key: each for key, each in addresses(self._club).items() if _is_ready(each[1])}
        if not (ready and self._club.catch_up()):
            return False
        replay = self._club.book.replay()
        sent = [self._tell(replay, key, *each) for key, each in ready.items()]
        return any(sent)

    def _tell(self, replay: Replay[Any], key: str, address: str, channel: Channel) -> bool:
        state = channel, replay.history.receipt, f"{local_time(replay):%Y-%m-%d %H}"
        found = None if self._quiet.get(key) == state else next_notice(replay, channel)
        if found is None:
            self._quiet[key] = state
            return False
        notice, told = found
        channels = Channels(self._club.book)
        leased = replace(channel, not_before=_in(_LEASE))
        if not channels.swap(key, channel, leased):
            return False
        failure = chats.send(address, notice)
        if failure is None or failure.is_rejected:
            trouble = f"{failure.why} One notice was left out." if failure else ""
            pause = _in(chats.pause_for(address))
            after = replace(told, failures=0, trouble=trouble, not_before=pause)
        else:
            after = _put_off(channel, failure)
        channels.swap(key, leased, after)
        return failure is None


def _put_off(channel: Channel, failure: chats.Failure) -> Channel:
    if failure.wait and failure.wait > 0:
        wait = min(failure.wait, _LONGEST_WAIT)
    else:
        wait = min(2 ** min(channel.failures + 1, 10), _LONGEST_RETRY)
    then = "Give it a new one." if failure.is_gone else "Its notices wait, and none is lost."
    return replace(
        channel,
        failures=channel.failures + 1,
        trouble=f"{failure.why} {then}",
        is_gone=failure.is_gone,
        not_before=_in(wait),
    )


def _is_ready(channel: Channel) -> bool:
    # A longer wait than any that we set was set under a wrong clock.
    return not (channel.is_gone or 0 < channel.not_before - time.time() <= _LONGEST_WAIT)


def _in(seconds: float) -> float:
    return time.time() + seconds
