"""A ledger at one length. All of one try at a write is worked out against the same one."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ledger.engine.history import History, Origin
from ledger.engine.replay import Replay
from ledger.engine.shorthand import needs_history, spelt_out
from ledger.engine.tip import Tip
from ledger.errors import ForbiddenError, UsageError
from ledger.files.batches import (
    Batch,
    batch_of,
    copy_of,
    read_journals,
    require_pictures,
    require_room,
)
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import Event, GameOpening, RuleSet, name_key
from ledger.rulebook.documents import Document, Draft, ReadOptions
from ledger.rulebook.events import CampaignStarted, DisputeRaised, PlayerRenamed
from ledger.rulebook.fair_play import Forbidden
from ledger.rulebook.names import Named
from ledger.rulebook.suggestions import Suggestion
from ledger.store.chain import Chain, no_ledger_at, stored_history
from ledger.store.held import HeldWrite, held_in
from ledger.store.invitations import Invitations
from ledger.store.locations import store_at
from ledger.store.people import Person
from ledger.store.season_notes import left_behind
from ledger.values.event_reader import EventReader
from ledger.write.blank_figures import require_figures
from ledger.write.entered import Entered, Files, Grant, events_of, id_of
from ledger.write.held_writes import (
    Release,
    as_of_now,
    held_under,
    origins_of,
    require_awaited,
    still_waiting,
)
from ledger.write.lookalikes import require_own_words
from ledger.write.proposal import Proposal
from ledger.write.quotas import reading_little, require_few, require_within_quota
from ledger.write.rights import as_request, require_organiser, signed
from ledger.write.rulings.parts import require_grantable
from ledger.write.take_backs import require_harmless


@dataclass(frozen=True)
class Head:
    """The first `known` events of a ledger, against which proposals are made."""

    name: str
    stored_rules: RuleSet | None
    """None until the first write has made the ledger."""
    known: int
    hash: bytes
    tip: Tip
    chain: Chain | None = None
    """None in a what-if, which has nothing beside its events."""

    @classmethod
    def of(cls, chain: Chain, tip: Tip) -> "Head":
        with chain.lock:
            chain.catch_up()
            return cls(chain.store.name, chain.ruleset, len(chain.events), chain.head, tip, chain)

    @property
    def ruleset(self) -> RuleSet:
        if self.stored_rules is None:
            raise no_ledger_at(self.name)
        return self.stored_rules

    @property
    def history(self) -> History:
        return self.tip.history(self.ruleset, self.known)

    @property
    def replay(self) -> Replay[Any]:
        return self.tip.replay(self.ruleset, self.known)

    def held(self) -> list[HeldWrite]:
        """What waits beside the chain."""
        writes = held_in(self.chain) if self.chain and self.known else []
        return still_waiting(self.replay, writes) if writes else []

    def seals(self) -> list[HeldWrite]:
        if not (self.stored_rules and self.stored_rules.secret):
            return []
        return [write for write in self.held() if write.is_sealed]

    def propose(
        self,
        entered: Sequence[Entered],
        by: Person | str | None = None,
        options: ReadOptions | None = None,
        *,
        asking: str | None = None,
        is_form: bool = False,
    ) -> Proposal:
        """Gives ids, checks rights and signs. With `asking`, it is a request for these events."""
        person = by if isinstance(by, Person) else None
        name = by.name if isinstance(by, Person) else by
        if any(isinstance(entry, Files) for entry in entered):
            require_organiser(person, "import a file")
            return self.proposal(self._imported(entered, name, options), person)
        if len(entered) == 1 and isinstance(entered[0], Release):
            return self._released(held_under(self.held(), entered[0].key), person)
        entries = [entry for each in entered for entry in self._entries(each)]
        is_player = person is not None and not person.is_organiser
        if is_player:
            require_few(entries)
        elif name:
            entries = [_signed_by(name, entry) for entry in entries]
        ruleset = self._rules_for(entries)
        with reading_little() if is_player else nullcontext():
            dates = options.dates if options else None
            events = events_of(entries, ruleset, self._free_ids(), dates)
        is_granted = any(isinstance(entry, Grant) for entry in entered)
        if is_form and self.known and not is_granted:
            require_figures(self.replay, events)
        if person and is_player:
            if asking is not None:
                events = [as_request(self.replay, person, events, asking)]
            events = list(map(EventReader(ruleset).checked, signed(self.replay, person, events)))
            require_within_quota(self.history, person, events)
        for event in events:
            if isinstance(event, DisputeRaised) and (event.set or event.events) and self.known:
                require_grantable(self.replay, event)
        batch = self._batch_of(ruleset, entries, events)
        if is_granted:
            batch.made_ids = _ids_in(events)
        return self._within_rights(self.proposal(batch, person))

    def _batch_of(
        self, ruleset: RuleSet, entries: list[Event | Draft], events: list[Event]
    ) -> Batch:
        """The events as a batch, with a remark on each id that the ledger chose."""
        batch = Batch(ruleset=ruleset, events=events, origins=[Origin()] * len(events))
        batch.history = 0 if self.known else len(events)
        for entry, event in zip(entries, events, strict=False):
            if isinstance(event, GameOpening) and not id_of(entry):
                batch.remarks.append(f"The game has no id, so it is {event.id}.")
                batch.made_ids |= {event.id}
        return batch

    def _within_rights(self, proposal: Proposal) -> Proposal:
        """Those of a player's rights that depend on what the write does. Raises ForbiddenError."""
        if proposal.by_organiser or proposal.refusals:
            return proposal
        for concern in proposal.concerns:
            if concern.kind is Forbidden:
                raise ForbiddenError(concern.why)
        for event in proposal.events:
            if isinstance(event, PlayerRenamed):
                with (now := self.replay).reading():
                    require_own_words(now.campaign, event, self._organisers())
        require_harmless(proposal)
        return proposal

    def _organisers(self) -> set[str]:
        """Those with a link, and whoever else has signed an entry and is not a player."""
        now = self.replay
        linked = Invitations(self.chain, lambda: now).people() if self.chain else []
        signatures = {event.by for event in now.history.events if event.by}
        strangers = {name for name in signatures if not now.campaign.find_player(name)}
        return strangers | {person.name for person in linked if person.is_organiser}

    def _released(self, write: HeldWrite, person: Person | None) -> Proposal:
        require_awaited(write, person)
        events = list(as_of_now(self.replay, write))
        ids = _ids_in(events)
        batch = Batch(ruleset=self.ruleset, events=events, origins=origins_of(write), made_ids=ids)
        proposal = self.proposal(batch, person)
        proposal.request = write.request
        require_harmless(proposal)
        return proposal

    def proposal(self, batch: Batch, person: Person | None = None) -> Proposal:
        require_room(self.known, batch)
        if batch.sealed is None:
            batch.events = self._spelt_out(batch)
            require_pictures(
                batch, lambda name: self.tip.history(batch.ruleset, self.known).picture(name)
            )
        return Proposal(batch, self, person)

    def _entries(self, entered: Entered) -> list[Event | Draft]:
        if isinstance(entered, Event | Draft):
            return [entered]
        if isinstance(entered, Suggestion):
            return list(entered.events)
        if isinstance(entered, Release):
            raise UsageError("What is held is let in by a write of its own.")
        if not callable(entered):
            raise UsageError(f"A write takes events, and this is a {type(entered).__name__}.")
        return list(entered(self.replay))

    def _free_ids(self) -> Iterator[str]:
        """A generator, so that the history is read only if an id is needed."""
        yield from self.history.free_ids()

    def _rules_for(self, entries: list[Event | Draft]) -> RuleSet:
        """The ledger's rules or, for the write that creates it, those that it names."""
        match entries[0] if entries and not self.known else None:
            case CampaignStarted(rules=name):
                return rule_set(name)
            case Draft(event="CampaignStarted", fields=fields):
                # Without its rules it is malformed, and any rule set can say so.
                return rule_set(str(Named(fields.items()).get("rules") or rule_set_names()[0]))
        return self.ruleset

    def _imported(
        self, entered: Sequence[Entered], by: str | None, options: ReadOptions | None
    ) -> Batch:
        files = entered[0]
        history = self.history if self.known else None
        if len(entered) > 1 or not isinstance(files, Files):
            raise UsageError("Files are imported in a write of their own.")
        paths = [path for path in files.paths if not isinstance(path, Document)]
        if files.paths and not any(store_at(path).is_database() for path in paths):
            journals = read_journals(files.paths, self.stored_rules, options)
            return batch_of(journals, history, files.source, by)
        if len(files.paths) != 1:
            raise UsageError("Import one ledger alone, or else one or more journals.")
        source = stored_history(paths[0])
        batch = copy_of(source, history)
        batch.remarks += filter(None, [left_behind(source)])
        return batch

    def _spelt_out(self, batch: Batch) -> list[Event]:
        if not any(map(needs_history, batch.events)):
            # An ordinary write must not pay for the history.
            return list(map(batch.ruleset.spell_out, batch.events))
        history = self.tip.history(batch.ruleset, self.known)
        longer = history.followed_by(batch.events, batch.origins)
        return list(spelt_out(longer, self.known).events[self.known :])


def _ids_in(events: list[Event]) -> frozenset[str]:
    return frozenset(event.id for event in events if event.id)


def _signed_by(name: str, entry: Event | Draft) -> Event | Draft:
    """The entry with this name as its `by`, unless it says who recorded it."""
    if isinstance(entry, Event):
        return replace(entry, by=entry.by or name)
    others = {field: value for field, value in entry.fields.items() if name_key(field) != "by"}
    return replace(entry, fields={**others, "by": Named(entry.fields.items()).get("by") or name})
