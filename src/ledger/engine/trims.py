"""Making a refused event legal where it stands: by keeping less of it, or by waiving its rules."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ledger.engine.verdicts import Verdict
from ledger.rulebook import RuleSet
from ledger.rulebook.findings import Finding
from ledger.values.event_fields import given_fields

PLACING_FIELDS = frozenset(["before", "date", "game"])
"""An amendment of one of these may move its event in the timeline."""

Retry = Callable[[Verdict, Mapping[str, Any]], Verdict | None]
Fits = Callable[[Any], bool]

_MOST_ROUNDS = 12
# Each item or count that is tried costs a judging of the whole event.
_MOST_TO_TRY = 100


class Attempt(NamedTuple):
    changes: dict[str, Any]
    verdict: Verdict
    """On the event with those changes. Some refusals may remain."""


def trimmed(ruleset: RuleSet, retry: Retry, verdict: Verdict) -> Attempt:
    """Meets one refusal after another, for as long as any has a trim."""
    changes: dict[str, Any] = {}
    for _ in range(_MOST_ROUNDS):
        steps = (
            step
            for refusal in verdict.refusals
            for step in _steps(ruleset, retry, verdict, refusal)
        )
        tried = (Attempt(dict(step), new) for step in steps if (new := retry(verdict, step)))
        attempt = next(
            (attempt for attempt in tried if attempt.verdict.event != verdict.event), None
        )
        if attempt is None:
            break
        changes, verdict = changes | attempt.changes, attempt.verdict
    return Attempt(changes, verdict)


def waived(retry: Retry, verdict: Verdict) -> Attempt:
    """Adds to the event's waivers. Waiving one rule may let it reach another."""
    changes: dict[str, Any] = {}
    while verdict.refusals and all(refusal.waivable for refusal in verdict.refusals):
        rules = [*verdict.event.waive, *(refusal.rule for refusal in verdict.refusals)]
        more = {"waive": list(dict.fromkeys(rules))}
        if more == changes or (new := retry(verdict, more)) is None:
            break
        changes, verdict = more, new
    return Attempt(changes, verdict)


def _steps(
    ruleset: RuleSet, retry: Retry, verdict: Verdict, refusal: Finding
) -> Iterator[Mapping[str, Any]]:
    """Less of each field that the rule may trim, and then the repair that it proposes."""
    given, trims = given_fields(verdict.event), ruleset.trims(verdict.event)
    fields = [field for field in trims.get(refusal.rule, ()) if field in given]
    for field in sorted(fields, key=lambda field: field != refusal.field):

        def fits(value: Any, field: str = field) -> bool:
            new = retry(verdict, {field: value})
            return new is not None and not any(_blames(trims, f, field) for f in new.refusals)

        if fits(kept := _largest_part(given[field], fits)):
            yield {field: kept}
    if refusal.repair and PLACING_FIELDS.isdisjoint(refusal.repair.changes):
        yield refusal.repair.changes


def _blames(trims: Mapping[str, list[str]], refusal: Finding, field: str) -> bool:
    """Whether keeping less of this field, and not of another, might meet the refusal."""
    fields = trims.get(refusal.rule, [])
    return field in fields and (refusal.field == field or refusal.field not in fields)


def _largest_part(value: Any, fits: Fits) -> Any:
    """None if no part of it fits."""
    if isinstance(value, list):
        return _items_kept(value, fits)
    if isinstance(value, dict):
        kept: dict[str, Any] = {}
        for key, item in value.items():

            def fits_too(part: Any, key: str = key) -> bool:
                return fits({**kept, key: part})

            if (part := item if fits_too(item) else _largest_part(item, fits_too)) is not None:
                kept[key] = part
        return kept or None
    sizes = range(min(abs(value) - 1, _MOST_TO_TRY), 0, -1) if type(value) is int else ()
    return next(filter(fits, (size if value > 0 else -size for size in sizes)), None)


def _items_kept(items: list[Any], fits: Fits) -> list[Any] | None:
    """Earlier items come first. One that does not fit yet is tried again once others are in."""
    kept: list[int] = []
    waiting = list(range(len(items))) if len(items) <= _MOST_TO_TRY else []
    while True:
        options = (n for n in waiting if fits([items[at] for at in sorted([*kept, n])]))
        if (found := next(options, None)) is None:
            return [items[at] for at in sorted(kept)] or None
        kept.append(found)
        waiting.remove(found)
