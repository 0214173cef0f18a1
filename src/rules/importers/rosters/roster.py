"""A roster in no game's terms: units, each a tree of what was selected, with its points."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ledger import Draft, ReadOptions
from ledger.rulebook import count, limits, listing
from ledger.rulebook.names import Named
from rules.importers.rosters.packs import pack_name, pack_size


@dataclass(frozen=True)
class Selection:
    """A unit, a model or an upgrade. Catalogues use these three `type`s loosely."""

    name: str
    type: str = "upgrade"
    number: int = 1
    cost: float = 0
    """For all `number` of them, without the selections beneath."""
    selections: tuple["Selection", ...] = ()
    custom_name: str = ""
    categories: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    profiles: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The characteristics, by the type of profile, all names in lower case."""

    @cached_property
    def points(self) -> float:
        return self.cost + sum(selection.points for selection in self.selections)

    @cached_property
    def models(self) -> int:
        own = self.number if self.type == "model" else 0
        return own + sum(selection.models for selection in self.selections)

    @cached_property
    def batch(self) -> int:
        """How many men each of its `number` is, where the name says so.

        A name that only repeats the number, or the models beneath it, is no pack. A champion
        beneath it is one of the pack.
        """
        size, beneath = pack_size(self.name), sum(part.models for part in self.selections)
        is_headed = 0 < 2 * beneath < size and self.number == 1
        if size == self.number or (beneath and not is_headed):
            return 1
        return size - beneath

    def packs(self) -> list["Selection"]:
        """The selections that are its men. Catalogues file a pack as an upgrade, too."""
        beneath = [part for part in self.walk() if part is not self]
        models = [part for part in self.walk() if part.type == "model"]
        theirs = {pack_name(part.name) for part in (self, *models)} | {"m", "model"}
        packs = [p for p in beneath if p.type != "model" and pack_size(p.name) > 1 and not p.models]
        named = [part for part in packs if pack_name(part.name) in theirs]
        # With no models and no price of its own, what it pays for is its men.
        packs = named or [p for p in packs if p.cost > 0 and not (models or self.cost)][:1]
        if packs and models == [self] and not self.cost:
            return packs
        return [*models, *packs] or [self]

    @property
    def repeats_a_count(self) -> bool:
        """Ten of `10 Spearmen` are taken for ten men, though they could be a hundred."""
        return pack_size(self.name) == self.number > 1

    @property
    def heads(self) -> int:
        """How many men it is, if it is men."""
        return self.number * self.batch

    def walk(self) -> Iterator["Selection"]:
        """This selection, and all beneath it."""
        yield self
        for selection in self.selections:
            yield from selection.walk()

    def has(self, words: str) -> bool:
        """Whether a name or a rule, here or beneath, has one of these words."""
        return any(mentions(words, part.name, *part.rules) for part in self.walk())

    def characteristic(self, *names: str) -> str:
        """The first of these that any of its profiles has."""
        profiles = self.profiles.values()
        return next(
            (profile[name] for name in names for profile in profiles if name in profile), ""
        )

    def upgrades(self) -> list[tuple[str, int]]:
        """The name and whole price of each upgrade that one of these has paid for."""
        beneath = (part for part in self.walk() if part is not self and part.type == "upgrade")
        prices = ((part.name, int(part.cost / max(self.number, 1))) for part in beneath)
        return [(name, price) for name, price in prices if price > 0]

    def one_of(self, number: int) -> "Selection":
        """A single one, where the selection stands for this many alike."""
        beneath = tuple(selection.one_of(number) for selection in self.selections)
        fewer = math.ceil(self.number / number)
        return replace(self, number=fewer, cost=self.cost / number, selections=beneath)


@dataclass(frozen=True)
class Roster:
    name: str
    game: str
    faction: str
    forces: tuple[str, ...]
    platoons: tuple[str, ...]
    """The forces that have units. One inside a platoon goes by that platoon's name."""
    units: tuple[Selection, ...]
    prices: tuple[int, ...]
    """Each unit's points as a whole number. They add up to the roster's total."""
    settings: tuple[Selection, ...]
    """The top-level selections that are no units."""
    checked: str
    """How the total compares with the file's own."""
    guesses: tuple[str, ...] = ()

    def is_for(self, game: str) -> bool:
        return game.lower() in self.game.lower()

    def draft(
        self,
        event: str,
        options: ReadOptions,
        fields: Mapping[str, Any],
        guesses: Iterable[str],
        remarked: Iterable[str] = (),
    ) -> Draft:
        """The event, with all that was guessed in its note."""
        guessed = [*self.guesses, *guesses]
        if not options.player:
            guessed.insert(0, "the player is the roster's name (give --player NAME)")
        note = f"From the roster {self.name}" + (f" ({self.game})." if self.game else ".")
        note += f" Guessed: {'; '.join(guessed)}." if guessed else ""
        remarks = [f"{self.name} has {count(len(self.units), 'unit')}. {self.checked}"]
        if self.settings:
            remarks.append(f"Left out as settings: {listing(e.name for e in self.settings)}.")
        remarks += remarked
        remarks += (f"Guessed: {guess}." for guess in guessed)
        given = {"player": options.player or self.name, "note": note[: limits.FIELD_CHARACTERS]}
        return Draft(event, {**given, **fields}, None, tuple(remarks))


def apportion(total: int, shares: Sequence[float]) -> list[int]:
    """Whole numbers near the shares, none below 0, that add up to the total."""
    shares = [max(share, 0) for share in shares] if max(shares) > 0 else [1] * len(shares)
    together = sum(shares)
    exact = [round(share / together * total, 6) for share in shares]
    whole = [math.floor(share) for share in exact]
    for index in sorted(range(len(whole)), key=lambda i: whole[i] - exact[i])[: total - sum(whole)]:
        whole[index] += 1
    return whole


def distinct(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered, since a ledger tells units by their names."""
    times: Named[int] = Named()
    for name in names:
        times[name] = (times.get(name) or 0) + 1
    last: Named[int] = Named()
    taken = Named((name, name) for name in names)
    result = []
    for name in names:
        numbered = name
        while times[name] > 1 and numbered in taken:
            last[name] = (last.get(name) or 0) + 1
            numbered = f"{name} {last[name]}"
        taken[numbered] = numbered
        result.append(numbered)
    return result


def mentions(words: str, *texts: str) -> bool:
    """Whether any of the texts has one of these `|`-separated words, or its plural."""
    return any(re.search(rf"(?i)\b({words})s?\b", text) for text in texts)
