"""One section of a rulebook: its rule ids, and the functions that apply them."""

from collections.abc import Callable
from typing import Any, TypeVar

from ledger.rulebook.events import Event
from ledger.rulebook.fair_play import Guard, Roller
from ledger.rulebook.offers import Die, Offer, Offered
from ledger.rulebook.outcomes import Effect, Rule, RuleKind, Ruling

RuleFunction = Callable[[Any, Any], Ruling]
F = TypeVar("F", bound=RuleFunction)
GuardT = TypeVar("GuardT", bound=Guard)
RollerT = TypeVar("RollerT", bound=Roller)
OfferT = TypeVar("OfferT", bound=Callable[..., Offered])


class Section:
    """Collects what one file of rules declares."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.declared: list[Rule] = []
        self.faulted: dict[Rule, list[str]] = {}
        self.trims: list[tuple[Rule, list[str], type[Event]]] = []
        self.judges: list[tuple[tuple[type[Event], ...], RuleFunction]] = []
        self.steps: list[tuple[tuple[type[Effect], ...], RuleFunction]] = []
        self.offered: list[Offer] = []
        self.guarded: list[tuple[tuple[type[Event], ...], Guard]] = []
        self.rolled: dict[type[Event], tuple[Die, Roller]] = {}

    def refusal(self, rule_id: str, description: str, *, waivable: bool = True) -> Rule:
        """Declares a rule that refuses what the description says."""
        return self._declare(Rule(rule_id, description, RuleKind.REFUSAL, waivable))

    def warning(self, rule_id: str, description: str, *, serious: bool = False) -> Rule:
        """Declares a rule that points something out, and lets the event stand.

        Someone at a form or a terminal is shown a `serious` one before the event is stored.
        """
        return self._declare(Rule(rule_id, description, RuleKind.WARNING, True, serious))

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

    def die(self, event: type[Event], *fields: str, sides: int | Callable[[Any], int]) -> Die:
        """Declares the die that these fields report. `sides` may be a function of the campaign."""
        die = Die(fields, sides)
        self.offered.append(Offer(event, die.faces, die))
        return die

    def offers(self, event: type[Event]) -> Callable[[OfferT], OfferT]:
        """Registers `function(campaign, game, player, ...)` to list the legal values of fields.

        Its parameters after the first are named for the event's fields that it depends on.
        """

        def register(function: OfferT) -> OfferT:
            self.offered.append(Offer(event, function))
            return function

        return register

    def guards(self, *events: type[Event]) -> Callable[[GuardT], GuardT]:
        """Registers `function(campaign, event, writer)` for legal events from a player's link.

        It yields what the event would do to another: Forbidden, NeedsConsent or ShutsOut.
        """

        def register(function: GuardT) -> GuardT:
            self.guarded.append((events, function))
            return function

        return register

    def rolls(self, event: type[Event], die: Die) -> Callable[[RollerT], RollerT]:
        """Registers `function(campaign, event, roll)` to give the dice of a roll made alone.

        Each call of `roll` throws the die. The event needs a field `rolled_by: RolledBy = None`.
        """

        def register(function: RollerT) -> RollerT:
            self.rolled[event] = die, function
            return function

        return register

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
