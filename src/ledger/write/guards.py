"""Asks a game's guards, and its secret choice, what a player's write would do to another player."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ledger.engine.fold import Fold
from ledger.engine.history import History
from ledger.engine.replay import Replay
from ledger.engine.reveals import were_shown
from ledger.rulebook import Campaign, GameOpening, name_key
from ledger.rulebook.events import game_of
from ledger.rulebook.fair_play import Forbidden, NeedsConsent, Secret, ShutsOut


class Concern(Struct, frozen=True):
    """What a guard found. The other player is the position of their joining, as names change."""

    kind: type[Forbidden | NeedsConsent | ShutsOut | Secret]
    why: str
    player: int = 0


class Guarding:
    """Asks the guards about a player's events, each against the campaign that it meets."""

    def __init__(self, history: History, own: Sequence[int], name: str) -> None:
        """`history` ends with the write, and `own` has the positions of the player's events."""
        self._history = history
        self._own = own
        self._name = name
        ruleset, secret = history.ruleset, history.ruleset.secret
        events = {at: history.events[at - 1] for at in own}
        self._hidden = [at for at in own if secret and type(events[at]) is secret.event]
        self._watched = [at for at in own if ruleset.guards[type(events[at])] or at in self._hidden]
        results = (event for event in events.values() if isinstance(event, ruleset.game_end))
        self._ended = {name_key(game_of(event) or "") for event in results}
        self._found: dict[int, list[Concern]] = {}

    def look_on(self, position: int, campaign: Campaign[Any, Any, Any]) -> None:
        """The fold that judges the write calls this, so the guards need no fold of their own."""
        if position in self._watched:
            self._found[position] = list(self._concerns_at(position, campaign))

    def forget(self) -> None:
        self._found.clear()

    def concerns(self, before: Replay[Any]) -> list[Concern]:
        if len(self._found) < len(self._watched):
            for position, campaign in _campaigns_before(before, self._history, self._watched):
                self.look_on(position, campaign)
        return [concern for found in self._found.values() for concern in found]

    def _concerns_at(self, position: int, campaign: Campaign[Any, Any, Any]) -> Iterator[Concern]:
        ruleset, event = self._history.ruleset, self._history.events[position - 1]
        is_finished = name_key(game_of(event) or "") in self._ended
        # The steps of a game that comes with its result are all past, and a seal ends nothing yet.
        is_past = is_finished and not isinstance(event, GameOpening)
        can_shut_out = not is_past and position not in self._hidden
        for guard in ruleset.guards[type(event)]:
            for stake in guard(campaign, event, campaign.player(self._name)):
                if isinstance(stake, Forbidden):
                    yield Concern(Forbidden, stake.why)
                elif isinstance(stake, NeedsConsent):
                    kind = ShutsOut if is_finished and stake.unless_finished else NeedsConsent
                    yield Concern(kind, stake.why, stake.player.joined_at)
                elif can_shut_out:
                    yield Concern(ShutsOut, stake.why, stake.player.joined_at)
        if ruleset.secret and position in self._hidden:
            yield from _secrecy(ruleset.secret, campaign, self._history, position, self._own)


def _campaigns_before(
    before: Replay[Any], history: History, positions: list[int]
) -> Iterator[tuple[int, Campaign[Any, Any, Any]]]:
    """Each of these new events' positions, with the campaign that it meets."""
    if positions == [len(before.history) + 1]:
        with before.reading():
            yield positions[0], before.campaign
    else:
        fold = Fold(history.ruleset, history.timeline)
        for position in history.timeline.order.positions:
            if position in positions:
                yield position, fold.campaign
            fold.run([position])


def _secrecy(
    secret: Secret,
    campaign: Campaign[Any, Any, Any],
    history: History,
    position: int,
    own: Sequence[int],
) -> Iterator[Concern]:
    event: Any = history.events[position - 1]
    other = secret.against(campaign, event)
    if other is None:
        return
    theirs, later = secret.stored_at(campaign, event, other), history.events[position:]
    if were_shown(history, campaign, event):
        yield Concern(Forbidden, "The choices for this game have been shown, so they are fixed.")
    elif theirs or any(secret.is_opened_by(campaign, event, each) for each in later):
        return
    elif len(own) > 1:
        yield Concern(Forbidden, "A secret choice is sealed by itself, so send it alone.")
    else:
        yield Concern(Secret, f"It is sealed until {other} has chosen too.", other.joined_at)
