"""Names that change: a unit's or a model's by an amendment, and a player's since an entry's day."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import Event, Subject, listing, name_key
from ledger.rulebook.events import EventAmended, PlayerRenamed
from ledger.values.event_fields import given_fields, mentions, naming_fields
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.terms import LEAVE, Terms


def it_predates_a_players_name(proposal: Proposal, terms: Terms) -> Proposal | None:
    """A late entry goes in under the name that its player had at that point."""
    events = list(proposal.events)
    for finding in proposal.refusals:
        later = finding.repair.target if finding.repair and finding.missing else 0
        if 0 < later < proposal.positions.start <= finding.position:
            renamed = proposal.before.event(later)
            if isinstance(renamed, PlayerRenamed):
                index = finding.position - proposal.positions.start
                events[index] = _before(renamed, events[index])
    if events == proposal.events:
        return None
    earlier = proposal.with_events(events)
    return it_predates_a_players_name(earlier, terms) or earlier


def _before(renamed: PlayerRenamed, event: Event) -> Event:
    new = {subject.key for subject in renamed.introduces()}
    fields = naming_fields(type(event)).items()
    named = (it for it, kind in fields if Subject(kind, str(getattr(event, it))).key in new)
    return replace(event, **dict.fromkeys(named, renamed.player))


def later_entries_use_the_old_name(proposal: Proposal, terms: Terms) -> Question | Proposal | None:
    """Entries that use the old name would become refused, and a trim would strike them out."""
    is_left = LEAVE in terms.given("settle") or terms.keeps_refused
    if is_left or not proposal._amends or not proposal.fallen:
        return None
    amended = (at for at, event in proposal.told_anew if isinstance(event, EventAmended))
    renamed = {at: names for at in amended if (names := _new_names(proposal, at))}
    old = [subject.name for names in renamed.values() for subject in names]
    if not old:
        return None

    def keeping_them() -> Proposal:
        events = list(proposal.events)
        more: list[Event] = []
        for at, names in renamed.items():
            events[at - proposal.positions.start], *rest = _renaming(proposal, at, names)
            more += rest
        return proposal.with_events([*events, *more])

    # Where nothing but names is corrected, it is the same unit. A form is always asked.
    if not (terms.given("rename") or terms.is_form):
        kept = keeping_them()
        if not kept.has_corrections:
            return kept
    answers = (
        Answer("yes", "it only has a new name, so keep its entries", keeping_them),
        Answer("no", "it is another one, so settle those entries", lambda: proposal),
    )
    doubt = f"Later entries would be lost with the name {listing(old)}. Is it only being renamed?"
    return Question("rename", doubt, answers, proposal)


def _new_names(proposal: Proposal, position: int) -> dict[Subject, str]:
    """The units or models to which the amendment at this position gives other names."""
    target = proposal.after.target_of(position)
    if not target or target >= proposal.positions.start:
        return {}
    had = {s.key: s for s in proposal.before.event(target).introduces() if s.owner}
    has = {s.key: s for s in proposal.after.event(target).introduces() if s.owner}
    gone = [subject for key, subject in had.items() if key not in has]
    come = [subject for key, subject in has.items() if key not in had]
    pairs = zip(gone, come, strict=False)
    return {old: new.name for old, new in pairs if old.key.owner == new.key.owner}


def _renaming(proposal: Proposal, position: int, names: dict[Subject, str]) -> Iterator[Event]:
    """What to store in place of the amendment at this position."""
    now = proposal.before
    amendment = proposal.events[position - proposal.positions.start]
    assert isinstance(amendment, EventAmended)
    kind = next(iter(names)).kind
    target = now.history.position(amendment.target)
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
    signed = {"by": amendment.by, "note": amendment.reason, "ruling": amendment.ruling}
    for old, new in names.items():
        # It goes straight after the unit was last named, since by now the unit may have fallen.
        named_at, name = _last_named(now, target, old, rename)
        later = now.positions[now.index_of(named_at) + 1 :]
        before = next((at for at in later if now.event(at).is_play), None)
        yield rename(player=old.owner, name=new, **{kind: name}, before=before, **signed)


@query
def _last_named(now: Replay[Any], position: int, unit: Subject, rename: Any) -> tuple[int, str]:
    """Where the unit that this position introduced got the name that it has now, and that name."""
    find, names = now.campaign.find_player, [unit.name]
    for at in now.positions[now.index_of(position) + 1 :]:
        event: Any = now.event(at)
        is_theirs = type(event) is rename and find(event.player) is find(unit.owner)
        if (
            is_theirs
            and now.stands(at)
            and name_key(getattr(event, unit.kind)) in map(name_key, names)
        ):
            position = at
            names.append(event.name)
    return position, names[-1]


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {
            field: names.get(item, item) if field == "name" else _renamed(item, names)
            for field, item in value.items()
        }
    return [_renamed(item, names) for item in value] if isinstance(value, list) else value
