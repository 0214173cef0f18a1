"""The installed games, by name."""

from ledger.errors import UsageError
from ledger.rulebook import RuleSet
from ledger.rulebook.english import listing
from ledger.rulebook.entry_points import registered
from ledger.rulebook.names import did_you_mean


def rule_set_names() -> list[str]:
    """The names of the installed games."""
    return list(dict.fromkeys(entry.name for entry in registered("rules")))


def rule_set(name: str) -> RuleSet:
    """The installed game of this name."""
    entries = registered("rules", name)
    if not entries:
        names = rule_set_names()
        raise UsageError(
            f"No rule set called {name} is installed.{did_you_mean(name, names)} "
            f"There are {listing(names)}."
        )
    if len(values := dict.fromkeys(entry.value for entry in entries)) > 1:
        raise UsageError(
            f"Two games are called {name}: {listing(values)}. Rename one, or uninstall it."
        )
    found: RuleSet = entries[0].load()
    return found
