"""A ledger to paste into, and the commands that its decisions give."""

import shlex
from functools import cache

import ledger
from ledger.engine.history import Origin
from rules.bolt_action.posts import Document, review
from tests.ledger.files.saving import SAMPLES


@cache
def opening():
    return ledger.replay(SAMPLES / "opening.yaml")


def reviewed(content, replay=None, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return review(replay or opening(), Document("thread", content), **options)


def after(events, replay=None):
    history = (replay or opening()).history
    return ledger.Replay(history.followed_by(events, [Origin()] * len(events)))


def land(replay):
    return {each.name: sorted(int(x.name) for x in each.land) for each in replay.campaign.players}


def command(output, purpose):
    """The arguments of the command that follows this purpose."""
    lines = output.splitlines()
    (at,) = (number for number, line in enumerate(lines) if line.strip().startswith(purpose))
    return shlex.split(lines[at + 1])[1:]


def answered(thread, answer, replay=None):
    """All that a sitting stores, if the first decision, where there is one, gets this answer."""
    review = reviewed(thread, replay)
    events = list(review.events)
    for decision in review.decisions[:1]:
        (suggestion,) = (each for each in decision.suggestions if each.sentence.startswith(answer))
        events += suggestion.events
    return [*events, *reviewed(thread, after(events, replay)).events]
