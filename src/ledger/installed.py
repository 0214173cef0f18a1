"""Finding the installed games, by their entry points."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ledger.errors import UsageError
from ledger.rulebook import Document, Draft, Reader, ReadOptions, RuleSet
from ledger.rulebook.english import listing
from ledger.rulebook.names import Named, did_you_mean

all_entry_points = cache(entry_points)
"""Looked for once, since that opens a file of every installed package."""


def installed(group: str) -> Named[EntryPoint]:
    """The entry points in `campaign_ledger.<group>`, by name."""
    found = all_entry_points().select(group=f"campaign_ledger.{group}")
    return Named((entry.name, entry) for entry in sorted(found, key=lambda entry: entry.name))


def rule_set_names() -> list[str]:
    """The names of the installed rule sets."""
    return [entry.name for entry in installed("rules")]


def rule_set(name: str) -> RuleSet:
    """The installed rule set of this name."""
    entry = installed("rules").get(name)
    if entry is None:
        names = rule_set_names()
        raise UsageError(
            f"No rule set called {name} is installed.{did_you_mean(name, names)} "
            f"There are {listing(names)}."
        )
    found: RuleSet = entry.load()
    return found


def installed_importer(name: str) -> Reader:
    """A reader that tries those of this entry point in `campaign_ledger.importers`.

    They are loaded when a file is first read, so a game's rules need not import any parser.
    """

    def read(document: Document, options: ReadOptions) -> Iterable[Draft] | None:
        results = (reader(document, options) for reader in installed("importers")[name].load())
        return next((drafts for drafts in results if drafts is not None), None)

    return read
