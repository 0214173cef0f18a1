"""The new entries of a file that look like those of an earlier import."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from ledger.engine.history import History
from ledger.files.digests import likeness
from ledger.files.earlier_imports import EarlierImport, EarlierImports
from ledger.files.journal import Journal
from ledger.rulebook import Event
from ledger.rulebook.english import numbered
from ledger.values.event_fields import given_fields

Repeat = tuple[str, dict[int, int]]
"""What is in doubt, and for each of those entries, by its index, the event that it looks like."""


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
        self._earlier, self._taken = earlier, set(matched.values())
        unmatched = (it for it in enumerate(journal.events) if it[0] not in matched)
        # An event with no fields, such as the end of a turn, is always the same.
        self._new = {index: e for index, e in unmatched if not e.id and given_fields(e)}

    def found(self, name: str, *, named: bool) -> Iterator[Repeat]:
        """One for each earlier import whose entries this file would store a second time."""
        imports = [it for it in reversed(self._earlier.imports) if not named or it.file == name]
        for earlier, twins in self._twins(imports, figures=True):
            yield self._doubt(twins, earlier), twins

    def mended(self, name: str, *, named: bool) -> dict[int, int]:
        """A copy that has no entry in common may be the same file, with its figures put right."""
        copies = (it for it in reversed(self._earlier.imports) if it.is_copy_of(name))
        copies = (it for it in copies if not named or it.file == name)
        strangers = [it for it in copies if self._taken.isdisjoint(it.positions)]
        found = self._twins(strangers, figures=False)
        return {index: at for _, twins in found for index, at in twins.items()}

    def of_namesake(self, name: str, stored: Mapping[int, int]) -> Iterator[str]:
        """A remark for a file that has only its name in common with an earlier one."""
        positions = {at for it in self._earlier.imports if it.file == name for at in it.positions}
        stands = positions - self._history.timeline.corrections.void
        # A list or a map has no lines, and is matched as a whole.
        if stands and any(self._journal.lines) and not stored:
            yield (
                f"None of these entries was in {name} when it was imported before. They are taken "
                "as new, and the earlier ones still count."
            )

    def _twins(
        self, imports: list[EarlierImport], *, figures: bool
    ) -> Iterator[tuple[EarlierImport, dict[int, int]]]:
        """Each entry is paired only once."""
        new = self._new
        if not (new and imports):
            return
        events, spell_out = self._history.events, self._history.ruleset.spell_out
        entries: dict[str, list[int]] = {}

        def key_of(event: Event) -> str:
            return likeness(spell_out(event), self._earlier.aliases, figures=figures)

        for index, event in new.items():
            entries.setdefault(key_of(event), []).append(index)
        kinds = set(map(type, new.values()))
        for earlier in imports:
            alike = (
                (key_of(e), at) for at in earlier.positions if type(e := events[at - 1]) in kinds
            )
            twins: dict[int, int] = {}
            for key, position in alike:
                unpaired = (i for i in entries.get(key, ()) if i in new and i not in twins)
                if self._stands_unmatched(position):
                    twins |= dict.fromkeys(islice(unpaired, 1), position)
            if twins and self._is_no_chance(earlier, twins.values()):
                for index in twins:
                    del new[index]
                yield earlier, twins

    def _doubt(self, twins: dict[int, int], earlier: EarlierImport) -> str:
        lines = sorted({line for index in twins if (line := self._journal.lines[index])})
        which = f"{numbered('Line', lines)} of " if lines else ""
        events = numbered("event", sorted(twins.values()))
        doubt = f"{which}{self._journal.name} would store again what {earlier.file} did ({events})."
        stored = {self._earlier.digests[at - 1] for at in earlier.positions}
        if stored.isdisjoint(self._digests):
            return f"{doubt} Only a spelling or a note differs."
        return doubt

    def _is_no_chance(self, earlier: EarlierImport, twins: Collection[int]) -> bool:
        """Two weeks' files may well have the same undated entry here and there."""
        shared = len(twins) + len(self._taken.intersection(earlier.positions))
        is_much = 3 * shared > earlier.header.entries or shared == len(self._digests)
        return is_much or any(self._history.events[at - 1].date for at in twins)

    def _stands_unmatched(self, position: int) -> bool:
        void = self._history.timeline.corrections.void
        return position not in self._taken and position not in void
