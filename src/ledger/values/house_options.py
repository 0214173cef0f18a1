"""The checks of a club's house rules that depend on which game is played."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.rulebook import Occasion, RuleSet
from ledger.rulebook.outcomes import RuleKind
from ledger.values.faults import Fault, unknown


def house_rule_faults(ruleset: RuleSet, options: Mapping[str, Any]) -> Iterator[Fault]:
    for name in options.get("rules_off", ()):
        rule = ruleset.rules.get(name)
        if rule is None:
            checks = (rule.id for rule in ruleset.rules if rule.waivable)
            yield Fault(unknown("a rule", name, checks), ("rules_off",))
        elif rule.kind is RuleKind.EFFECT:
            message = f"{rule.id} raises no finding, so it cannot be off. Change its numbers."
            yield Fault(message, ("rules_off",))
        elif not rule.waivable:
            message = f"{rule.id} cannot be off, since what it refuses would make no sense."
            yield Fault(message, ("rules_off",))
    for index, reward in enumerate(options.get("rewards", ())):
        if reward.when is Occasion.CLOSE and ruleset.period is None:
            message = f"{ruleset.title} has no weeks or turns to close. Reward a result instead."
            yield Fault(message, ("rewards", index, "when"))
