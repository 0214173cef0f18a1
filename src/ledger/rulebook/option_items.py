"""An option that holds several things, such as the rewards, changes and is told one at a time."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

import msgspec

from ledger.rulebook.english import listing
from ledger.rulebook.messages import Reference, say
from ledger.rulebook.names import name_key
from ledger.rulebook.options import Options, Reward

Items = dict[Hashable, Any]

OF_THE_CLUB = ("rules_off", "accounts", "rewards")


def as_stored(options: Options) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(options))
    return stored


def items_of(option: str, value: Any) -> Items:
    """A stored value's items, each under what makes it that item. Most options are one item."""
    if option == "rewards":
        return dict(_rewards(value))
    if option == "rules_off":
        return {name_key(rule): rule for rule in value}
    if isinstance(value, dict):
        return {name_key(name): (name, item) for name, item in value.items()}
    return {None: value}


def _rewards(rewards: list[dict[str, Any]]) -> Iterator[tuple[Hashable, Any]]:
    """Two may differ only in their amounts, and are then told apart by their order."""
    seen = Counter[Hashable]()
    for reward in rewards:
        kind = reward["when"], name_key(reward["account"]), name_key(reward.get("feature", ""))
        seen[kind] += 1
        yield (kind, seen[kind]), reward


def edited(option: str, value: Any, old: Any, new: Any) -> Any:
    """The value, changed in just those items in which `new` differs from `old`."""
    had, has = items_of(option, old), items_of(option, new)
    items = {key: it for key, it in items_of(option, value).items() if key in has or key not in had}
    items |= {key: item for key, item in has.items() if key not in had or had[key] != item}
    if None in items:
        return items[None]
    return dict(items.values()) if isinstance(value, dict) else list(items.values())


def club_change_in_words(option: str, old: Any, new: Any) -> str:
    """For one of `OF_THE_CLUB`: `the club pays 4 points for a win (was 3)`."""
    had, has = items_of(option, old), items_of(option, new)
    swapped = [(was, now) for was, now in zip(had, has, strict=False) if was != now]
    if option == "accounts" and len(had) == len(has) and len(swapped) == 1:
        (old_name, worth), (new_name, new_worth) = had[swapped[0][0]], has[swapped[0][1]]
        if worth == new_worth and all(had[key] == has[key] for key in had.keys() & has.keys()):
            return f"the currency {new_name} takes the place of {old_name}"
    changes = ((had.get(key), has.get(key)) for key in had | has)
    told = (_item_in_words(option, was, now) for was, now in changes if was != now)
    return listing(told, most=5) or "the house rules stay as they are"


def _item_in_words(option: str, was: Any, now: Any) -> str:
    if option == "rules_off":
        rule = Reference("rule", was or now, was or now)
        return say("{} is {}", rule, "off" if now else "on again")
    if option == "rewards":
        reward = msgspec.convert(now or was, Reward).in_words()
        before = f" (was {was['amount']})" if was and now else ""
        return f"the club {'pays' if now else 'no longer pays'} {reward}{before}"
    if not now:
        return f"the club gives up the currency {was[0]}"
    if was:
        return f"each of {now[0]} adds {now[1]} to the score (was {was[1]})"
    return f"the club has the currency {now[0]} (worth {now[1]})"
