"""From a page of settings to the entries that would make them so."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.errors import MalformedError, Problem, UsageError
from ledger.rulebook import Named, listing, name_key
from ledger.rulebook.documents import Draft
from ledger.rulebook.events import (
    BalancesCarried,
    CampaignStarted,
    Event,
    OptionChanged,
)
from ledger.rulebook.option_items import as_stored, edited, items_of
from ledger.values.descriptions import fields_of
from ledger.values.faults import Fault
from ledger.values.readers import field_readers, read_fields

_REASON = "The house rules are changed from the start"

Values = dict[str, Any]
"""Options, as they are stored."""


@query
def option_changes(
    replay: Replay[Any],
    values: Mapping[str, Any],
    *,
    from_the_start: bool = False,
    shown_at: int | None = None,
    renamed: Mapping[str, str] | None = None,
) -> list[Draft]:
    """The entries that give options these values, as they were typed. Raises MalformedError.

    Only the numbers, switches, currencies and rewards that differ from what the ledger had at
    `shown_at` are changed, so what was changed at another time stays, and keeps its date.
    A currency that is `renamed` has its new name in every entry, and so keeps its balances.
    """
    length = len(replay.history)
    shown = replay.known_at(shown_at) if shown_at and 0 < shown_at < length else replay
    shown_options, options = shown.cached(_options), replay.cached(_options)
    if gone := shown_options["accounts"].keys() - options["accounts"].keys():
        raise UsageError(
            f"Since this page was opened, {listing(sorted(gone))} has been renamed or removed. "
            "Open the house rules again, and start afresh."
        )
    names = _new_names(replay, renamed or {})
    was = _renamed(shown_options, names)
    typed = _renamed(_read(replay, values), names)
    touched = {n: (was[n], it) for n, it in typed.items() if items_of(n, it) != items_of(n, was[n])}
    now = _renamed(options, names)
    then = _Edit(touched).applied_to(now)
    if touched.keys() & {"accounts", "rewards"}:
        _require_currencies(replay, then)
    fixed = {f.name for f in fields_of(replay.ruleset.options) if f.marks.get("at_the_start")}
    backdated = {name: touched[name] for name in touched if from_the_start or name in fixed}
    later = (name for name in touched if name not in backdated and then[name] != now[name])
    return [
        *_amendments(replay, _Edit(backdated, then["accounts"]), names),
        *(Draft("OptionChanged", {"option": name, "value": then[name]}) for name in later),
    ]


@dataclass
class _Edit:
    """What a form touched: for each such option, what it showed and what it sent."""

    touched: dict[str, tuple[Any, Any]]
    currencies: dict[str, int] | None = None
    """The club's currencies, if the edit is back-dated: a reward needs its own at every date."""

    def applied_to(self, options: Values) -> Values:
        new = options | {n: edited(n, options[n], *pair) for n, pair in self.touched.items()}
        if self.currencies is None:
            return new
        paid = edited("rewards", [], *self.touched.get("rewards", ([], [])))
        lacking = {name_key(each["account"]) for each in paid} - set(map(name_key, new["accounts"]))
        brought = {
            name: worth for name, worth in self.currencies.items() if name_key(name) in lacking
        }
        return new | {"accounts": new["accounts"] | brought}

    @property
    def given_up(self) -> set[str]:
        old, new = self.touched.get("accounts", ((), ()))
        return set(map(name_key, old)) - set(map(name_key, new))


def _options(replay: Replay[Any]) -> Values:
    return as_stored(replay.campaign.options)


def _read(replay: Replay[Any], values: Mapping[str, Any]) -> Values:
    """Reads typed values, in the options' own order, so a currency comes before its rewards."""
    options = replay.ruleset.options
    typed, faults = read_fields(field_readers(options), values, "an option")
    if faults:
        raise MalformedError(_problem(fault, options) for fault in faults)
    plain = msgspec.json.decode(msgspec.json.encode(typed))
    return {name: plain[name] for name in options.__struct_fields__ if name in plain}


def _problem(fault: Fault, options: type[msgspec.Struct]) -> Problem:
    """A fault as a problem that names only the row, since a page shows it under its option."""
    message = fault.message
    match fault.path[1:]:
        case (int(row), str(part), *_):
            message = f"The {part} in row {row + 1}: {message}"
        case (int(row),):
            message = f"Row {row + 1}: {message}"
        case (str(name), *_):
            message = f"The figure for {name}: {message}"
    return Problem(message, field=fault.field_of(options))


def _require_currencies(replay: Replay[Any], options: Values) -> None:
    """A stored reward in an unknown currency only draws a warning. A new one is a slip."""
    declared = (*replay.campaign.known_accounts, *options["accounts"])
    known = Named((name, name) for name in declared)
    for account in (reward["account"] for reward in options["rewards"]):
        kind, colon, _ = account.partition(":")
        if kind + colon not in known:
            message = f"A reward pays {account}. Add that currency, or change the reward."
            raise MalformedError([Problem(message, field="rewards")])


def _new_names(replay: Replay[Any], renamed: Mapping[str, str]) -> Named[str]:
    """The renamings that are allowed: none of a game's own account, and none to a name in use."""
    campaign = replay.campaign
    own = set(map(name_key, campaign.known_accounts))
    taken = set(map(name_key, campaign.declared_accounts))
    return Named(
        (old, new)
        for old, new in renamed.items()
        if old != new
        and name_key(old) in taken - own
        and name_key(new) not in taken - {name_key(old)}
    )


def _renamed(options: Values, names: Named[str]) -> Values:
    new = dict(options)
    if "accounts" in new:
        new["accounts"] = {names.get(name) or name: n for name, n in new["accounts"].items()}
    if "rewards" in new:
        new["rewards"] = [
            reward | {"account": names.get(reward["account"]) or reward["account"]}
            for reward in new["rewards"]
        ]
    return new


def _amendments(replay: Replay[Any], edit: _Edit, names: Named[str]) -> Iterator[Draft]:
    """Amends the start, and each later change of an option, which would else hide the edit."""
    if not (edit.touched or names):
        return
    usual = as_stored(replay.ruleset.options())
    gone = edit.given_up - set(map(name_key, replay.campaign.known_accounts))

    def amended(options: Values) -> Values:
        new = edit.applied_to(_renamed(options, names))
        return new | {"rewards": [r for r in new["rewards"] if name_key(r["account"]) not in gone]}

    reason = _REASON if edit.touched else "A currency has a new name"
    old = usual
    for position in filter(replay.stands, replay.positions):
        event = replay.event(position)
        if isinstance(event, CampaignStarted):
            old = usual | event.options
            differing = {name: it for name, it in amended(old).items() if it != old[name]}
            changes = {"options": event.options | differing} if differing else {}
        elif isinstance(event, OptionChanged):
            before = amended(old)[event.option]
            old = old | {event.option: event.value}
            value = amended(old)[event.option]
            if value == before:
                if event.option in edit.touched or value != event.value:
                    yield Draft("EventVoided", {"target": position, "reason": reason})
                continue
            changes = {"value": value} if value != event.value else {}
        else:
            changes = _with_new_names(event, names)
        if changes:
            yield Draft("EventAmended", {"target": position, "set": changes, "reason": reason})


def _with_new_names(event: Event, names: Named[str]) -> dict[str, Any]:
    if isinstance(event, BalancesCarried):
        balances = {names.get(name) or name: amount for name, amount in event.balances.items()}
        return {"balances": balances} if balances != event.balances else {}
    account = getattr(event, "account", None)
    return {"account": names[account]} if isinstance(account, str) and account in names else {}
