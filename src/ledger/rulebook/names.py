"""Names match whatever their letter case, spaces, hyphens and underscores."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# Phones type this for an apostrophe.
_CURLY = "\N{RIGHT SINGLE QUOTATION MARK}"
_IGNORED = re.compile(r"[\s_\-\u2010-\u2015]+")
_COUNTED = re.compile(r"(.*\S) +[x\u00d7] ?([1-9][0-9]?)", re.IGNORECASE)
# Comparing spellings is slow, and a finding must not cost more on a bigger campaign.
_MOST_CANDIDATES = 500


def name_and_copies(text: str) -> tuple[str, int]:
    """`Thug x2` as the name and how many it stands for."""
    match = _COUNTED.fullmatch(text)
    # `Thug x2 x2` stays as it is, or it would grow each time that it was spelt out.
    return (match[1], int(match[2])) if match and not _COUNTED.fullmatch(match[1]) else (text, 1)


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace(_CURLY, "'")
    return name if folded == name and name.isalnum() else _IGNORED.sub("", folded) or folded


def without_accents(name: str) -> str:
    """`Zoe` for `Zoë`."""
    return "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one most likely misspells, if any is close."""
    from difflib import get_close_matches

    spellings = {name_key(spelling): spelling for spelling in islice(known, _MOST_CANDIDATES)}
    close = get_close_matches(name_key(name[:100]), spellings, n=1)
    return spellings[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about an unknown name; empty if nothing is close."""
    import json

    spellings = list(islice(known, _MOST_CANDIDATES))
    for whole in spellings:
        # A list is split at its commas, so the whole name may be just what was typed.
        if len(parts := re.split("[,;]", whole)) > 1 and name_key(name) in map(name_key, parts):
            quoted = json.dumps([whole], ensure_ascii=False)
            return f" Did you mean {whole}? In a list, put such a name in quotes: {quoted}."
    close = nearest(name, spellings)
    return f" Did you mean {close}?" if close else ""


class _BySpelling(dict[str, Any]):
    """Finds a declared spelling without a call into Python: most of a replay's look-ups."""

    __slots__ = ("declared",)

    def __init__(self) -> None:
        self.declared: dict[str, str] = {}

    def __missing__(self, name: str) -> Any:
        spelling = self.declared.get(name_key(name))
        return None if spelling is None else self[spelling]


class Named(Generic[T]):
    """Things by name, in the order in which they were added. Iterating gives the things."""

    __slots__ = ("_things", "get")

    def __init__(self, pairs: Iterable[tuple[str, T]] = ()) -> None:
        self._things = _BySpelling()
        self.get: Callable[[str], T | None] = self._things.__getitem__
        for name, thing in pairs:
            self[name] = thing

    def __getstate__(self) -> tuple[dict[str, T], dict[str, str]]:
        """`get` is bound to this one's table, so a copy or a pickle must make its own."""
        return dict(self._things), dict(self._things.declared)

    def __setstate__(self, state: tuple[dict[str, T], dict[str, str]]) -> None:
        Named.__init__(self)
        self._things.update(state[0])
        self._things.declared = state[1]

    def rename(self, old: str, new: str) -> None:
        """The thing keeps its place, and its old names find it until it is deleted."""
        things, was = self._things, self._things.declared[name_key(old)]
        renamed = {new if name == was else name: thing for name, thing in things.items()}
        things.clear()
        things.update(renamed)
        keys = [name_key(new), *self._keys_of(was)]
        things.declared |= dict.fromkeys(keys, new)

    def _keys_of(self, spelling: str) -> list[str]:
        return [key for key, name in self._things.declared.items() if name == spelling]

    def names(self) -> list[str]:
        """As they were first spelt."""
        return list(self._things)

    def __getitem__(self, name: str) -> T:
        thing: T = self._things[self._things.declared[name_key(name)]]
        return thing

    def __setitem__(self, name: str, thing: T) -> None:
        self._things[self._things.declared.setdefault(name_key(name), name)] = thing

    def __delitem__(self, name: str) -> None:
        spelling = self._things.declared[name_key(name)]
        del self._things[spelling]
        for key in self._keys_of(spelling):
            del self._things.declared[key]

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._things.declared

    def __iter__(self) -> Iterator[T]:
        return iter(self._things.values())

    def __len__(self) -> int:
        return len(self._things)
