"""Finding the installed games, by their entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ledger.errors import UsageError
from ledger.rulebook import RuleSet
from ledger.util.names import Named, did_you_mean
from ledger.util.wording import listing


@cache
def installed(group: str) -> Named[EntryPoint]:
    """The entry points in `campaign_ledger.<group>`, by name."""
    found = entry_points(group=f"campaign_ledger.{group}")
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
