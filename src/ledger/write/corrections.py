"""The questions about a correction that would do more harm than its writer means."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger.rulebook import Event, Subject, listing, say
from ledger.rulebook.events import EventAmended, EventVoided
from ledger.rulebook.messages import entry_at
from ledger.values.event_fields import given_fields, mentions
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.terms import LEAVE, Terms


def it_undoes_half_a_ruling(proposal: Proposal, terms: Terms) -> Question | None:
    """Striking out one part would leave the remedies without their cause, or the other way."""
    voids = [e for e in proposal.events if isinstance(e, EventVoided) and proposal.person]
    if not (voids and (now := proposal.before)):
        return None
    struck = {now.history.find(event.target) or 0: event for event in voids}
    ruling_of = {at: now.ruling_of(at) for at in struck if at not in now.void}
    halved = {
        ruling: struck[at]
        for at, ruling in ruling_of.items()
        if ruling and ruling not in struck
        if any(part not in struck and part not in now.void for part in now.parts_of(ruling))
    }
    if not halved:
        return None
    parts = [struck[at] for at, ruling in ruling_of.items() if ruling in halved]
    whole: list[Event] = [replace(void, target=ruling) for ruling, void in halved.items()]
    whole += (event for event in proposal.events if event not in parts)
    answers = (
        Answer("whole", "undo the whole ruling", partial(proposal.with_events, whole)),
        Answer("part", "strike out only this, and keep the rest", lambda: proposal),
    )
    doubt = say("That is only one part of a ruling: {}.", listing(map(entry_at, halved)))
    return Question("undo", doubt, answers, proposal)


def later_entries_use_the_old_name(proposal: Proposal, terms: Terms) -> Question | Proposal | None:
    """They would fall with a unit's or a model's name, and a trim would strike them out."""
    is_left = LEAVE in terms.given("settle") or terms.keeps_refused
    if is_left or EventAmended not in map(type, proposal.events) or not proposal.fallen:
        return None
    amended = (at for at, event in proposal.told_anew if isinstance(event, EventAmended))
    renamed = {at: names for at in amended if (names := _new_names(proposal, at))}
    old = [subject.name for names in renamed.values() for subject in names]
    if not old:
        return None

    def keeping_them() -> Proposal:
        events, more = list(proposal.events), list[Event]()
        for at, names in renamed.items():
            events[at - proposal.positions.start], *rest = _renaming(proposal, at, names)
            more += rest
        return proposal.with_events([*events, *more])

    # Where nothing but names is corrected, it is the same unit. A form has promised a look first.
    is_unasked = not (terms.given("rename") or terms.is_form)
    if is_unasked and not (kept := keeping_them()).has_corrections:
        return kept
    answers = (
        Answer("yes", "it only has a new name, so keep its entries", keeping_them),
        Answer("no", "it is another one, so settle those entries", lambda: proposal),
    )
    doubt = f"Later entries would be lost with the name {listing(old)}. Is it only being renamed?"
    return Question("rename", doubt, answers, proposal)


def _new_names(proposal: Proposal, position: int) -> dict[Subject, str]:
    """The units or models to which the amendment at this position gives other names."""
    target, replays = proposal.after.target_of(position), (proposal.before, proposal.after)
    if not target or target >= proposal.positions.start:
        return {}
    had, has = ([s for s in replay.event(target).introduces() if s.owner] for replay in replays)
    gone, come = (
        list({s.key: s for s in ours if s.key not in {other.key for other in theirs}}.values())
        for ours, theirs in ((had, has), (has, had))
    )
    pairs = zip(gone, come, strict=False)
    return {old: new.name for old, new in pairs if old.key.owner == new.key.owner}


def _renaming(proposal: Proposal, position: int, names: dict[Subject, str]) -> Iterator[Event]:
    """What to store in place of the amendment at this position."""
    now, amendment = proposal.before, proposal.events[position - proposal.positions.start]
    assert isinstance(amendment, EventAmended)
    kind, target = next(iter(names)).kind, now.history.position(amendment.target)
    rename: Any = now.ruleset.event_types.get(f"{kind.title()}Renamed")
    if rename is None:
        # In a game that has no such event, the later entries are corrected too.
        yield amendment
        for at in sorted(proposal.fallen):
            used = {subject.key.name for subject in mentions(now.event(at))}
            for old in (subject for subject in names if subject.key.name in used):
                yield replace(amendment, id=None, target=at, set={kind: names[old]})
        return
    old_names = {new: old.name for old, new in names.items()}
    was = given_fields(now.event(target))
    reads = _renamed(given_fields(proposal.after.event(target)), old_names)
    if rest := {name: reads.get(name) for name in was | reads if reads.get(name) != was.get(name)}:
        yield replace(amendment, set=rest)
    # It goes straight after its target, since by now the unit may have fallen.
    place = {"before": now.positions[now.index_of(target) + 1], "ruling": amendment.ruling}
    for old, new in names.items():
        signed = {"by": amendment.by, "note": amendment.reason, **place}
        yield rename(player=old.owner, name=new, **{kind: old.name}, **signed)


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {
            field: names.get(item, item) if field == "name" else _renamed(item, names)
            for field, item in value.items()
        }
    return [_renamed(item, names) for item in value] if isinstance(value, list) else value
