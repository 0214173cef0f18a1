"""What a player's write would do to another player, as its game and its secrets have it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ledger.engine.fold import Fold
from ledger.engine.history import History
from ledger.engine.replay import Replay
from ledger.engine.reveals import were_shown
from ledger.rulebook import Campaign, name_key
from ledger.rulebook.events import game_of
from ledger.rulebook.fair_play import Forbidden, NeedsConsent, Secret, ShutsOut


class Concern(Struct, frozen=True):
    """A stake, with the other player as the position of their joining, since names change."""

    kind: type[Forbidden | NeedsConsent | ShutsOut | Secret]
    why: str
    player: int = 0


def concerns_of(
    before: Replay[Any], history: History, own: Sequence[int], name: str
) -> Iterator[Concern]:
    """`history` ends with the write, and `own` has the positions of the player's events in it."""
    ruleset, events = history.ruleset, {at: history.events[at - 1] for at in own}
    secret = ruleset.secret
    hidden = [at for at in own if secret and type(events[at]) is secret.event]
    watched = [at for at in own if ruleset.guards[type(events[at])] or at in hidden]
    results = (event for event in events.values() if isinstance(event, ruleset.game_end))
    ended = {name_key(game_of(event) or "") for event in results}
    for position, campaign in _campaigns_before(before, history, watched):
        event = events[position]
        if secret and position in hidden:
            yield from _secrecy(secret, campaign, history, position, own)
            continue
        for guard in ruleset.guards[type(event)]:
            for stake in guard(campaign, event, campaign.player(name)):
                if isinstance(stake, Forbidden):
                    yield Concern(Forbidden, stake.why)
                # The steps of a game that comes with its result are all past.
                elif isinstance(stake, NeedsConsent) or name_key(game_of(event) or "") not in ended:
                    yield Concern(type(stake), stake.why, stake.player.joined_at)


def _campaigns_before(
    before: Replay[Any], history: History, positions: list[int]
) -> Iterator[tuple[int, Campaign[Any, Any, Any]]]:
    """Each of these new events' positions, with the campaign that it meets."""
    if positions == [len(before.history) + 1]:
        with before.reading():
            yield positions[0], before.campaign
    elif positions:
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
