"""A message as a page or a bot is told it: with no id, position or option of the command."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger import Replay, RulingMade, fields_of
from ledger.rulebook import GameOpening, Player, listing
from ledger.rulebook.messages import Message, Reference, parts_of
from projections.history.narrator import Narrator
from projections.history.set_up_changes import reading_before
from projections.kit.phrases import event_in_words

_DEEPEST_QUOTE = 2


@dataclass
class Wording:
    """Words messages for one reader. Call it with a finding's `message`, or any other text."""

    replay: Replay[Any] | None
    reader: str | None = None
    """The player who reads it, whose games are then `your game against Blue`."""
    here: str | None = None
    """The game that the page is about, which is then `this game`."""
    title_of: Callable[[str], str] | None = None
    """What the page calls recording an event, given the event's name."""
    for_bot: bool = False
    """A bot writes events out, so it is told the names of events and fields, and plain dates."""
    _worded: dict[str, str] = field(default_factory=dict, init=False, repr=False)

    def __call__(self, text: str) -> str:
        if type(text) is not Message:
            return text
        if text not in self._worded:
            self._worded[text] = "".join(words for words, _ in self.pieces(text))
        return self._worded[text]

    def pieces(self, text: str, depth: int = 0) -> Iterator[tuple[str, Reference | None]]:
        """Its words in order, each with what it refers to, so that a page can link them."""
        before, follows_place = "" if depth == 0 else " ", False
        named, said = set[str](), ""
        for part in parts_of(text):
            if isinstance(part, str):
                words, reference, is_ours = part, None, follows_place
            else:
                words, reference = self._words(part, depth, named, said), part
                named |= {part.name} if part.kind == "player" else set()
                is_ours = part.kind in ("game", "entry", "field", "rule") and words != part.text
            if words:
                # A name keeps its own spelling, so only our own words get a capital.
                is_first = not before or before.endswith((". ", "? ", "\n"))
                yield words[0].upper() + words[1:] if is_first and is_ours else words, reference
                before, follows_place, said = before[-1:] + words, False, said + words
            elif reference and reference.kind == "place":
                follows_place = True

    def _words(self, reference: Reference, depth: int, named: set[str], said: str) -> str:
        match reference.kind:
            case "option":
                return str(reference.name)
            case "game" if self.replay:
                return self._game(self.replay, reference.name, named, said)
            case "entry" if self.replay:
                return self._entry(self.replay, reference.name, reference.as_at, depth)
            case "rule" if self.replay and (rule := self.replay.ruleset.rules.get(reference.name)):
                return f"the rule “{rule.description.removesuffix('.').replace('`', '')}”"
            case "setting" if self.replay and not self.for_bot:
                options = {each.name: each for each in fields_of(self.replay.ruleset.options)}
                if option := options.get(reference.name):
                    return f"“{(option.help or option.label).partition('. ')[0].removesuffix('.')}”"
        return reference.text if self.for_bot else self._on_a_page(reference)

    def _on_a_page(self, reference: Reference) -> str:
        name = reference.name
        match reference.kind:
            case "place":
                return str(name)
            case "day":
                return f"{name:%A} {name.day} {name:%B}"
            case "event":
                return f"“{(self.title_of or event_in_words)(name)}”"
            case "field":
                labels = self.replay.cached(_labels).get(name, ()) if self.replay else ()
                label: str = labels[0] if len(labels) == 1 else name.replace("_", " ")
                return label if label[:2].isupper() else label[:1].lower() + label[1:]
        return reference.text

    def _game(self, replay: Replay[Any], name: str, named: set[str], said: str) -> str:
        """`named` has the players whom the message has referred to so far, and `said` its words."""
        sides = replay.cached(_sides, name)
        if not sides:
            return "that game"
        if self.here and replay.holder_of(self.here) == replay.holder_of(name):
            return "this game"
        ours, theirs = sides[::-1] if self.reader in sides[1] else sides
        if named.issuperset([*ours, *theirs]):
            return "their game"
        if self.reader in ours:
            if said.startswith(tuple(f"{other} " for other in theirs)):
                return "your game"
            whose = "the" if self.reader in named else "your"
            return f"{whose} game against {listing(theirs)}"
        if ours[1:] or theirs[1:]:
            return f"the game of {listing(ours)} against {listing(theirs)}"
        return f"the game between {ours[0]} and {theirs[0]}"

    def _entry(self, replay: Replay[Any], position: int, as_at: int, depth: int) -> str:
        if depth >= _DEEPEST_QUOTE or not 0 < position <= len(replay.history):
            return "another entry"
        if isinstance(event := replay.event(position), RulingMade):
            return f"the ruling “{event.reason}”"
        summary = replay.cached(_summary, position, as_at)
        quoted = "".join(words for words, _ in self.pieces(summary, depth + 1))
        return f"“{quoted[:1].upper()}{quoted[1:]}”"


def _sides(replay: Replay[Any], game: str) -> list[list[str]]:
    """Of any game that was entered, even if it is void or refused."""
    position = replay.holder_of(game)
    opening = replay.event(position) if position else None
    if not isinstance(opening, GameOpening):
        return []
    find: Callable[[str], Player | None] = replay.campaign.find_player
    return [[str(find(name) or name) for name in side] for side in opening.line_ups]


def _summary(replay: Replay[Any], position: int, as_at: int) -> str:
    event = reading_before(replay, position, as_at) if as_at else replay.event(position)
    return Narrator(replay, trail={}).told(event, position)


def _labels(replay: Replay[Any]) -> dict[str, list[str]]:
    """The labels that each field's name has, in one event or another."""
    labels: dict[str, dict[str, None]] = {}
    for kind in replay.ruleset.event_types:
        for each in fields_of(kind):
            labels.setdefault(each.name, {})[each.label] = None
    return {name: list(found) for name, found in labels.items()}
