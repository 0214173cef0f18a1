"""One section of a rulebook: its rule ids, and the functions that apply them."""

from collections.abc import Callable
from typing import Any, TypeVar

from ledger.rulebook.events import Event
from ledger.rulebook.outcomes import Effect, Outcome, Rule, RuleKind

RuleFunction = Callable[[Any, Any], Outcome]
F = TypeVar("F", bound=RuleFunction)


class Section:
    """Collects what one file of rules declares."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.declared: list[Rule] = []
        self.faulted: dict[Rule, list[str]] = {}
        self.trims: list[tuple[Rule, list[str], type[Event]]] = []
        self.judges: list[tuple[tuple[type[Event], ...], RuleFunction]] = []
        self.steps: list[tuple[tuple[type[Effect], ...], RuleFunction]] = []

    def refusal(self, rule_id: str, description: str, *, waivable: bool = True) -> Rule:
        """Declares a rule that refuses what the description says."""
        return self._declare(Rule(rule_id, description, RuleKind.REFUSAL, waivable))

    def warning(self, rule_id: str, description: str) -> Rule:
        """Declares a rule that points something out, and lets the event stand."""
        return self._declare(Rule(rule_id, description, RuleKind.WARNING, waivable=True))

    def effect(self, rule_id: str, description: str) -> Rule:
        """Declares a rule under which something is paid or changed."""
        return self._declare(Rule(rule_id, description, RuleKind.EFFECT, waivable=False))

    def point(self, *rules: Rule, at: str | list[str]) -> None:
        """Says which field these rules find fault with, or which several it may be.

        A kind of subject, such as `player`, stands for every field that names one.
        """
        self.faulted |= {rule: [at] if isinstance(at, str) else at for rule in rules}

    def trim(self, *rules: Rule, of: str | list[str], only_in: type[Event] = Event) -> None:
        """Says that an event may meet these rules by keeping less of this field, or of these.

        A list keeps the items that it can, a number is brought nearer to 0, and any other value
        is left out.
        """
        self.trims += [(rule, [of] if isinstance(of, str) else of, only_in) for rule in rules]

    def on(self, *events: type[Event]) -> Callable[[F], F]:
        """Registers `function(campaign, event)` to judge these events. It must change nothing."""

        def register(function: F) -> F:
            self.judges.append((events, function))
            return function

        return register

    def after(self, *effects: type[Effect]) -> Callable[[F], F]:
        """Registers `function(campaign, effect)` for what follows from the new state.

        It runs once all of the event's effects have applied, and may yield further effects and
        warnings, never a refusal. Steps run in the order of their sections, then of their file.
        """

        def register(function: F) -> F:
            self.steps.append((effects, function))
            return function

        return register

    def _declare(self, rule: Rule) -> Rule:
        self.declared.append(rule)
        return rule
