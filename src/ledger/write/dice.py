"""Roll for me: the ledger throws the dice of a roll that is made alone."""

from functools import partial
from random import Random, SystemRandom
from typing import Any

from msgspec.structs import replace

from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.errors import UsageError
from ledger.rulebook import Event, Objection, name_key, say
from ledger.rulebook.documents import Draft
from ledger.values.commands import parse_event
from ledger.values.event_fields import given_fields
from ledger.write.proposal import Proposal

ROLLER = "the ledger"


def with_trial_dice(entered: object, replay: Replay[Any]) -> list[Event]:
    """Dice that are legal and always the same, with which the entry is judged and asked about."""
    if isinstance(entered, Event):
        entered = Draft(type(entered).__name__, given_fields(entered))
    kind = replay.ruleset.event_types.get(entered.event) if isinstance(entered, Draft) else None
    if not (isinstance(entered, Draft) and kind in replay.ruleset.rollers):
        raise UsageError(say("The dice of {} are rolled at the table.", kind or "that"))
    dice = replay.ruleset.rollers[kind][0].fields
    typed = {n: v for n, v in entered.fields.items() if name_key(n) not in map(name_key, dice)}
    event = parse_event(replay.ruleset, entered.event, typed | dict.fromkeys(dice, "1"))
    return [_rolled(replay, event, Random(0))]


def with_real_dice(proposal: Proposal) -> Proposal:
    """Throws the dice once nothing is left to ask, so nobody sees them before they are stored."""
    before = proposal.before
    return proposal.with_events(
        replace(_rolled(before, event, SystemRandom()), rolled_by=ROLLER)
        if type(event) in before.ruleset.rollers
        else event
        for event in proposal.events
    )


@query
def _rolled(replay: Replay[Any], event: Event, chance: Random) -> Event:
    die, roller = replay.ruleset.rollers[type(event)]
    throw = partial(chance.randint, 1, die.sides_in(replay.campaign))
    try:
        return replace(event, **roller(replay.campaign, event, throw))
    except Objection:
        # It names something that is not there, which the rules will say.
        return event
