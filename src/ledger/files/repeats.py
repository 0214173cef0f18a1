"""Warnings for new entries that look like those of an earlier import."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from ledger.engine.history import History
from ledger.files.digests import likeness
from ledger.files.earlier_imports import EarlierImport, EarlierImports
from ledger.files.journal import Journal
from ledger.rulebook import Event
from ledger.rulebook.english import numbered
from ledger.rulebook.names import name_key
from ledger.values.event_fields import given_fields


class Repeats:
    """`matched` has the position of each entry, by its index, that is stored already."""

    def __init__(
        self,
        history: History,
        journal: Journal,
        digests: list[str],
        earlier: EarlierImports,
        matched: Mapping[int, int],
    ) -> None:
        self._history, self._journal, self._digests = history, journal, digests
        self._earlier, self._matched, self._taken = earlier, matched, set(matched.values())

    def warnings(self, name: str, *, named: bool) -> Iterator[str]:
        """A warning for each earlier import whose entries this file would store a second time."""
        imports = [it for it in reversed(self._earlier.imports) if not named or it.file == name]
        unmatched = (it for it in enumerate(self._journal.events) if it[0] not in self._matched)
        # An event with no fields, such as the end of a turn, is always the same.
        new = {index: e for index, e in unmatched if not e.id and given_fields(e)}
        yield from self._repeats(new, imports, figures=True)
        # A copy that has no entry in common may be the same file, with its figures put right.
        copies = (it for it in imports if it.is_copy_of(name))
        strangers = [it for it in copies if self._taken.isdisjoint(it.positions)]
        yield from self._repeats(new, strangers, figures=False)

    def _repeats(
        self, new: dict[int, Event], imports: list[EarlierImport], *, figures: bool
    ) -> Iterator[str]:
        """Takes those that it names out of `new`."""
        if not (new and imports):
            return
        events, spell_out = self._history.events, self._history.ruleset.spell_out
        entries: dict[str, list[int]] = {}

        def key_of(event: Event) -> str:
            return likeness(spell_out(event), self._aliases, figures=figures)

        for index, event in new.items():
            entries.setdefault(key_of(event), []).append(index)
        kinds = set(map(type, new.values()))
        for earlier in imports:
            alike = (
                (key_of(e), at) for at in earlier.positions if type(e := events[at - 1]) in kinds
            )
            twins = {key: at for key, at in alike if key in entries and self._stands_unmatched(at)}
            if twins and self._is_no_chance(earlier, twins.values()):
                doubled = [index for key in twins for index in entries.pop(key)]
                for index in doubled:
                    del new[index]
                yield self._warning(doubled, sorted(twins.values()), earlier)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """The keys of the players' other names, each with that of their own."""
        return {
            name_key(alias): name_key(getattr(event, "player", alias))
            for event in self._history.events
            for alias in getattr(event, "aliases", ())
        }

    def _warning(self, indexes: list[int], positions: list[int], earlier: EarlierImport) -> str:
        lines = sorted({line for index in indexes if (line := self._journal.lines[index])})
        which = f"{numbered('line', lines)} of " * bool(lines)
        events = numbered("event", positions)
        stored = {self._earlier.digests[at - 1] for at in earlier.positions}
        advice = (
            "Only a spelling, a note or a figure differs. Leave out what is the same happening"
            if stored.isdisjoint(self._digests)
            else "If it is that file under another name, give its old name with --source"
        )
        return (
            f"Take care: {which}{self._journal.name} would store again what {earlier.file} did "
            f"({events}). {advice}, and void anything that was doubled."
        )

    def _is_no_chance(self, earlier: EarlierImport, twins: Collection[int]) -> bool:
        """Two weeks' files may well have the same undated entry here and there."""
        shared = len(twins) + len(self._taken.intersection(earlier.positions))
        is_much = 3 * shared > earlier.header.entries or shared == len(self._digests)
        return is_much or any(self._history.events[at - 1].date for at in twins)

    def _stands_unmatched(self, position: int) -> bool:
        void = self._history.timeline.corrections.void
        return position not in self._taken and position not in void
